//! Costs with fractions, and where an ASCII grid lies.

use maze_model::{MapFile, MapReader, ReadError, ReadErrorKind as Kind, Room, Scale, TileMeaning};

fn by(scale: u32) -> Scale {
    Scale::By(scale.try_into().unwrap())
}

fn read(text: &str, scale: Scale) -> Result<MapFile, ReadError> {
    MapReader::new().with_scale(scale).read(text.as_bytes())
}

fn costs(file: &MapFile) -> (u32, String) {
    (file.scale.get(), crate::rows(maze_model::Map::as_tiles(&file.map).unwrap()))
}

#[test]
fn every_spelling_of_a_table_gives_the_same_costs() {
    for text in [
        "1.5,2,-1\n0.25,4,3\n",
        "1,5;2;#\n0,25;4;3\n",
        "1,500;2,000;-1,000\n0,250;4,000;3,000\n",
        "1,5\t2\tNA\n0,25\t4\t3\n",
        "1,5 2 -1\n0,25 4,0 3\n",
        "\"1,5\",2,\n\"0,25\",4,3\n",
        "1.5e+00 2e+00 nan\n2.5e-01 4e+00 3e+00\n",
        ",a,b,c\nx,1.5,2,inf\ny,.25,4,3\n",
        "ncols 3\nnrows 2\nNODATA_value 9,5\n1,5 2 9,5\n0,25 4 3\n",
    ] {
        let file = read(text, Scale::Auto).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(costs(&file), (100, "150,200,-1\n25,400,300\n".into()), "{text}");
        assert_eq!(file.rounding, 0.0);
    }
}

#[test]
fn the_scale_makes_all_whole_or_else_keeps_seven_digits() {
    for (text, scale, expected) in [
        ("3,4\n5,4294967295\n", 1, "3,4\n5,4294967295\n"),
        ("0.1,0.7\n1234.56789,2\n", 100_000, "10000,70000\n123456789,200000\n"),
        ("0.3333333333333,2\n12.5,1\n", 100_000, "33333,200000\n1250000,100000\n"),
        ("0.0003333333333,2\n12.5,1\n", 100_000_000, "33333,200000000\n1250000000,100000000\n"),
    ] {
        assert_eq!(costs(&read(text, Scale::Auto).unwrap()), (scale, expected.into()), "{text}");
    }
    let file = read("1.26,2\nS,3\n", by(10)).unwrap();
    assert_eq!(costs(&file), (10, "13,20\n.,30\n".into()));
    assert!((file.rounding - 0.04).abs() < 1e-12 && file.start == Some(Room::new(1, 0)));
}

#[test]
fn a_named_cost_is_scaled_like_the_others() {
    let reader = MapReader::new().with_scale(Scale::Auto).with_tile("9.5", TileMeaning::Cost(2));
    let file = reader.read("1.5,9.50\n3,4\n".as_bytes()).unwrap();
    assert_eq!(costs(&file), (10, "15,20\n30,40\n".into()));
}

#[test]
fn a_cost_that_the_scale_would_spoil_is_named() {
    let message = |text: &str, scale| read(text, scale).unwrap_err().to_string();
    assert!(
        message("1,2\n0.04,3\n", by(10))
            .contains("0.04 in room 1,0, which rounds to 0 at the scale 10")
    );
    assert!(
        message("1,5e8\n2,3\n", by(10))
            .contains("room 0,1, which is over 4294967295 at the scale 10")
    );
    assert!(message("1e-9,4e9\n2,3\n", Scale::Auto).contains("--tile 4000000000=solid"));
    assert!(message("1.234e-12,4e-12\n", Scale::Auto).contains("too small"));
}

#[test]
fn rounding_moves_at_most_one_cost_in_a_thousand_by_over_a_thousandth() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..200 {
        let size = 10_f64.powi(rng.i32(-6..3));
        let mut numbers = Vec::from_iter((0..2000).map(|_| size * rng.f64()));
        numbers[7] = 10_f64.powf(9.0 * rng.f64()).max(size);
        let text = numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        let file = match read(&text, Scale::Auto) {
            Ok(file) => file,
            Err(error) => {
                assert!(error.to_string().contains(&format!("--tile {}=solid", numbers[7])));
                refused += 1;
                continue;
            }
        };
        let (scale, text) = costs(&file);
        let read =
            text.trim_end().split(',').map(|cost| cost.parse::<f64>().unwrap() / f64::from(scale));
        assert!(
            read.zip(numbers).filter(|(read, cost)| (read - cost).abs() > cost / 1e3).count() <= 2
        );
    }
    assert!((50..180).contains(&refused), "{refused}");
}

#[test]
fn what_may_mark_thousands_needs_another_cell_or_a_scale_to_settle_it() {
    for text in ["7;2\n1.000;4\n", "7,2\n\"1,000\",4\n", "7\t2\n1,250\t4\n", "7,5;2\n1.250;4\n"] {
        let error = read(text, Scale::Auto).unwrap_err();
        assert!(
            matches!(error.kind(), Kind::ThousandsOrFraction) && error.line() == Some(2),
            "{text}"
        );
    }
    assert_eq!(costs(&read("7\t2\n1,250\t4\n", by(100)).unwrap()).1, "700,200\n125,400\n");
    assert_eq!(costs(&read("7\t2,5\n1,250\t4\n", Scale::Auto).unwrap()).1, "700,250\n125,400\n");
    assert_eq!(costs(&read("7;2\n1,250;4\n", Scale::Auto).unwrap()).1, "700,200\n125,400\n");
    assert!(read("7,5;2\n1.250;4\n", by(100)).is_err());
}

#[test]
fn each_kind_of_header_gives_the_same_place() {
    for header in [
        "ncols 3\nnrows 2\nxllcorner 100.5\nyllcorner -40\ncellsize 30\n",
        "NCOLS 3\nNROWS 2\nXLLCENTER 115,5\nYLLCENTER -25\nDX 30\nDY 30\n",
        "north: 20\nsouth: -40\neast: 190.5\nwest: 100.5\nrows: 2\ncols: 3\n",
    ] {
        let place =
            read(&format!("{header}1 2 3\n4 5 6\n"), Scale::Auto).unwrap().georeference.unwrap();
        assert_eq!(
            [place.west, place.south, place.cell_width, place.cell_height],
            [100.5, -40.0, 30.0, 30.0]
        );
    }
    assert_eq!(read("ncols 3\nnrows 2\n1 2 3\n4 5 6\n", Scale::Auto).unwrap().georeference, None);
}
