//! What arrays and the greys of pictures are taken for.

use maze_model::{
    Format, Map, MapFile, MapReader, Raster, ReadErrorKind as Kind, Room, Scale, TileMeaning, Wall,
    Warning,
};

/// `#` is black, `+` a dark grey, `-` a light one, and anything else white.
fn picture(lines: &[&str]) -> Raster {
    let grey = |c| {
        [('#', 0), ('+', 100), ('-', 205)]
            .iter()
            .find(|pair| pair.0 == c)
            .map_or(255, |pair| pair.1)
    };
    let greys = lines.concat().chars().map(grey).collect();
    Raster::of_greys(lines.len() as u32, lines[0].len() as u32, greys, 255).unwrap()
}

fn costs(file: &MapFile) -> String {
    crate::rows(file.map.as_tiles().unwrap())
}

const WITH_MARGIN: [&str; 7] = [
    "...........",
    "..#...####.",
    "..#......#.",
    "..#......#.",
    "..#......#.",
    "..####...#.",
    "...........",
];

#[test]
fn a_margin_is_solid_and_the_ends_are_the_middles_of_wide_gaps() {
    let file = MapReader::new().read_raster(picture(&WITH_MARGIN)).unwrap();
    assert_eq!(
        file.warnings,
        [Warning::SolidMargin { first: Room::new(1, 2), last: Room::new(5, 9) }]
    );
    assert_eq!(file.ends(), (Room::new(1, 4), vec![Room::new(5, 7)]));
    let tiles = file.map.as_tiles().unwrap();
    assert_eq!(tiles.rooms().filter(|&room| tiles.tile(room) == Some(Wall::Empty)).count(), 18 + 6);

    let file = MapReader::new().with_skip(0, 0).read_raster(picture(&WITH_MARGIN)).unwrap();
    assert!(file.warnings.is_empty() && costs(&file).starts_with(".,.,."));
}

#[test]
fn obstacles_on_open_ground_have_no_margin() {
    let block = [".....", ".###.", ".###.", ".###.", "....."];
    let corner = ["......", ".####.", ".#....", ".#....", ".#....", ".#....", "......"];
    for lines in [&block[..], &corner] {
        let file = MapReader::new().read_raster(picture(lines)).unwrap();
        assert!(file.warnings.is_empty() && file.ends().0 == Room::new(0, 0), "{lines:?}");
    }
}

#[test]
fn a_third_grey_is_reported_until_it_is_named() {
    let read = |reader: MapReader| reader.read_raster(picture(&["#--.", "+..."])).unwrap();
    let plain = read(MapReader::new());
    assert_eq!(plain.warnings, [Warning::ThirdGrey { grey: 205, is_solid: false }]);
    assert_eq!(costs(&plain), "-1,.,.,.\n-1,.,.,.\n");
    let named = read(
        MapReader::new()
            .with_tile("205", TileMeaning::Cost(3))
            .with_tile("100", TileMeaning::Start),
    );
    assert!(named.warnings.is_empty() && named.start == Some(Room::new(1, 0)));
    assert_eq!(costs(&named), "-1,3,3,.\n.,.,.,.\n");
    assert_eq!(costs(&read(MapReader::new().with_solid("255"))), ".,.,.,-1\n.,-1,-1,-1\n");
    assert_eq!(
        costs(&read(MapReader::new().with_format(Format::Costs))),
        "0,205,205,255\n100,255,255,255\n"
    );
    assert_eq!(costs(&read(MapReader::new().with_skip(1, 2))), ".,.\n");
}

#[test]
fn an_array_is_scaled_and_named_as_a_table_is() {
    let array = || Raster::of_f32(2, 3, vec![0.1, 2.5, f32::NAN, 0.0, -1.0, 9.9]).unwrap();
    let scaling = MapReader::new().with_scale(Scale::Auto);
    let file = scaling.read_raster(array()).unwrap();
    assert_eq!(
        (costs(&file).as_str(), file.scale.get(), file.rounding),
        ("1,25,-1\n0,-1,99\n", 10, 0.0)
    );
    let named =
        scaling.clone().with_tile("9.9", TileMeaning::Solid).with_tile("nan", TileMeaning::Cost(7));
    assert_eq!(costs(&named.read_raster(array()).unwrap()), "1,25,70\n0,-1,-1\n");
    assert_eq!(
        costs(&scaling.with_solid("2.5").read_raster(array()).unwrap()),
        ".,-1,-1\n.,-1,.\n"
    );

    let error = |reader: MapReader| reader.read_raster(array()).unwrap_err();
    assert!(matches!(error(MapReader::new()).kind(), Kind::Fraction));
    assert!(matches!(error(MapReader::new().with_skip(2, 0)).kind(), Kind::NoMap));
    assert!(matches!(error(MapReader::new().with_format(Format::Walls)).kind(), Kind::NotText(_)));
    assert!(Raster::of_f64(2, 3, vec![1.0; 5]).is_err());
}

#[test]
fn the_rounded_corners_of_a_thick_wall_are_no_gaps() {
    let lines =
        [".###.####.", "####.#####", "##......##", "##......##", "######.###", ".#####.##."];
    let file = MapReader::new().read_raster(picture(&lines)).unwrap();
    assert_eq!(file.ends(), (Room::new(0, 4), vec![Room::new(5, 6)]));

    // Enlarged, each corner is rounded off far into the wall.
    let wider = lines.map(|line| String::from_iter(line.chars().flat_map(|tile| [tile; 9])));
    let larger = Vec::from_iter(wider.iter().flat_map(|line| [line.as_str(); 9]));
    let file = MapReader::new().read_raster(picture(&larger)).unwrap();
    assert_eq!(file.ends(), (Room::new(0, 40), vec![Room::new(53, 58)]));
}
