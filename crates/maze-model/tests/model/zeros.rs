//! What a 0 in a file means.

use maze_model::{
    Format, Map, MapFile, MapReader, Raster, ReadError, ReadErrorKind, Scale, TileMap, TileMeaning,
    Wall,
};

fn reader() -> MapReader {
    MapReader::new().with_scale(Scale::Auto)
}

fn tiles(file: Result<MapFile, ReadError>) -> String {
    crate::rows(file.unwrap().map.as_tiles().unwrap())
}

#[test]
fn it_is_a_cost_wherever_it_can_be_nothing_else() {
    let read = |reader: MapReader, text: &str| tiles(reader.read(text.as_bytes()));
    assert_eq!(read(reader(), "0.5,0\nS,2\n"), "5,0\n.,20\n");
    assert_eq!(read(reader(), "ncols 2\nnrows 1\n0 7\n"), "0,7\n");
    assert_eq!(read(reader().with_format(Format::Costs), "30\n05\n"), "3,0\n0,5\n");
    assert_eq!(
        read(reader().with_tile("~", TileMeaning::Cost(0)), "S~.\n#~E\n"),
        ".,0,.\n-1,0,.\n"
    );
    let array = Raster::of_f64(1, 3, vec![0.0, 0.5, 9.0]).unwrap();
    assert_eq!(tiles(reader().with_tile("9", TileMeaning::Floor).read_raster(array)), "0,5,.\n");
}

#[test]
fn it_is_floor_beside_nothing_but_solid_tiles() {
    assert_eq!(tiles(reader().read("0,-1\n0,0\n".as_bytes())), ".,-1\n.,.\n");
    for solid in [f64::NAN, 1.0] {
        let array = Raster::of_f64(1, 2, vec![0.0, solid]).unwrap();
        assert_eq!(tiles(reader().read_raster(array)), ".,-1\n");
    }
}

#[test]
fn among_whole_numbers_it_needs_a_meaning() {
    let text = "3,5\n0,2\n".as_bytes();
    let error = reader().read(text).unwrap_err();
    assert!(matches!(error.kind(), ReadErrorKind::AmbiguousZero) && error.line() == Some(2));
    for (meaning, tile) in [("0", "0"), ("solid", "-1"), ("floor", ".")] {
        assert!(error.to_string().contains(&format!("--tile 0={meaning}")));
        let told = reader().with_tile("0", meaning.parse().unwrap());
        assert_eq!(tiles(told.read(text)), format!("3,5\n{tile},2\n"));
    }
}

#[test]
fn every_small_map_reads_back_from_its_text_without_a_remark() {
    let walls =
        [Wall::Solid, Wall::Empty, Wall::with_cost(0), Wall::with_cost(1), Wall::with_cost(25)];
    for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2)] {
        for mut digits in 0..walls.len().pow(rows * cols) {
            let map = TileMap::from_fn(rows, cols, |_| {
                let wall = walls[digits % walls.len()];
                digits /= walls.len();
                wall
            });
            let map = map.unwrap();
            let file = reader().read(map.to_string().as_bytes()).unwrap();
            assert_eq!(file.map.as_tiles(), Some(&map));
            assert!(file.warnings.is_empty() && file.left_out.is_empty());
        }
    }
}

#[test]
fn a_maps_text_survives_a_spreadsheet() {
    for text in ["# costs; version 2;\n.;0;5\n", "\"# costs, version 2\"\t\t\r\n.\t0\t5\r\n"] {
        assert_eq!(tiles(reader().read(text.as_bytes())), ".,0,5\n");
    }
}

#[test]
fn a_note_below_a_maps_text_is_reported() {
    let file =
        reader().read("# costs, version 2\n1,2\n3,4\n\nSee the old map\n".as_bytes()).unwrap();
    assert!(file.left_out.iter().map(ToString::to_string).eq(["line 5 left out as a note"]));
}
