//! Cost grids, with their headers and labels.

use super::*;

#[test]
fn costs_in_every_style() {
    assert!(matches!(read(COSTS).map, AnyMap::Tiles(tiles) if crate::rows(&tiles) == COSTS));
    let labelled: String =
        COSTS.lines().enumerate().map(|(row, line)| format!("{row},{line}\n")).collect();
    check_same(
        COSTS,
        &[
            COSTS.replace(',', "\t"),
            COSTS.replace(',', "    "),
            COSTS.replace(',', ", "),
            COSTS.replace("-1", "#"),
            COSTS.replace("-1", ""),
            COSTS.replace("-1", "NaN"),
            COSTS.replace("-1", "inf"),
            COSTS.replace("-1", "NA"),
            COSTS.replace("-1", "-9999.5").replace("70000", "7e4").replace("35", "35.0"),
            COSTS.replace(',', ";").replace("35", "35,0"),
            COSTS.replace('\n', ",\n"),
            COSTS.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
            COSTS.lines().map(|line| format!("  [{line}],\n")).collect(),
            format!("Heights,,\n,,\na,b,c\n{COSTS},,\n"),
            format!("3 3\n{COSTS}"),
            format!("```\n{COSTS}```\n"),
            format!("ncols 3\nnrows 3\nNODATA_value -1\n{}", COSTS.replace(',', " ")),
            format!(",0,1,2\n{labelled}"),
            format!(",x,y,z\n{labelled}"),
            format!("a,b,c\n{}", COSTS.replace('\n', ",\n")),
        ],
    );
    check_same("1911\n2#19\n", &["2 4\n1911\n2#19\n".into(), "1 9 1 1\n2 # 1 9\n".into()]);
    assert_eq!(read("Costa Rica\n0,1\n1,0\n").format, Format::Tiles);
    check_error!("Step cost\n0,1\n1,0\n", Kind::AmbiguousZero, 2);
    assert!(read("1,2,3,4,5\n5,5,5,5,5\n").warnings.contains(&Warning::NumberedHeader));
}

#[test]
fn a_damaged_cost_grid_is_refused_where_it_is_damaged() {
    check_error!(COSTS.replace("35", "3.5"), Kind::Fraction, 1);
    check_error!("1,5;2\n3,5;4\n", Kind::Fraction, 1);
    check_error!("7;2\n1.000;4\n", Kind::Fraction, 2);
    check_error!("7,2\n\"1,000\",4\n", Kind::Fraction, 2);
    check_error!(COSTS.replace("35", "3x"), Kind::NotANumber, 1);
    for slip in ["None", "#DIV/0!", "about 10"] {
        check_error!(COSTS.replace("10", slip), Kind::NotANumber, 1);
        check_error!(format!("{slip},2\n3,4\n5,6\n"), Kind::NotANumber, 1);
        check_error!(format!("1,2\n3,4\n{slip},6\n"), Kind::NotANumber, 3);
    }
    check_error!(COSTS.replace("160", "#N/A"), Kind::NotANumber, 2);
    check_error!(COSTS.replace("160", "4294967296"), Kind::CostTooLarge, 2);
    check_error!(COSTS.replace(",160", ""), Kind::RowLength { found: 2, expected: 3 }, 2);
    check_error!(COSTS.replace(",32", ""), Kind::SizeLine { rows: 2, cols: 3 }, 1);
    check_error!(COSTS.replace("160\n", "160\n\n"), Kind::BlankLine, 3);
}

#[test]
fn headers_and_labels_are_left_out_and_reported() {
    let labelled = |header: &str, labels: [&str; 3]| -> String {
        let rows = labels.iter().zip(COSTS.lines()).map(|(label, row)| format!("{label},{row}\n"));
        format!("{header}\n{}", String::from_iter(rows))
    };
    for text in [
        labelled(",4,5,6", ["7", "8", "9"]),
        labelled(",0,1,2", ["2", "0", "1"]),
        labelled(",52.5,52.0,51.5", ["13.0", "13.5", "14.0"]),
        labelled(",x,y,z", ["north", "middle", "south"]),
        labelled("row,a,b,c", ["1", "2", "3"]),
        labelled("index,west,middle,east", ["0", "1", "2"]),
        labelled("V1,V2,V3", ["5", "9", "2"]),
        labelled(r#""V1","V2","V3""#, [r#""1""#, r#""2""#, r#""3""#]).replace(',', " "),
        labelled("  0,1,2", ["0", "1", "2"]).replace(',', "  "),
    ] {
        assert_eq!(read(&text).map, read(COSTS).map, "{text}");
        assert_eq!(left_out(&text), "line 1 left out as a header; column 1 left out as labels");
    }
    // Where the first column may as well be costs, it stays, with a warning.
    for header in ["", "a,b,c,d", "Three rows"] {
        let file = read(labelled(header, ["1", "2", "3"]));
        assert_eq!((file.map.cols(), file.warnings), (4, vec![Warning::NumberedRows]));
    }
}

#[test]
fn a_header_without_rows_is_no_map() {
    let reader = MapReader::new().with_format(Format::Costs);
    let error = reader.read(&b"hei-ght 4\nwi0h 1\nmap\n.\n"[..]).unwrap_err();
    assert!(matches!(error.kind(), Kind::NoMap), "{error}");
}

#[test]
fn empty_cells_at_the_edge_are_solid_only_under_a_header() {
    let size = |text: &str| (read(text).map.rows(), read(text).map.cols());
    assert_eq!(size("a,b,c\n,,\n,5,\n,,\n"), (3, 3));
    assert_eq!(size(",0,1,2\n0,,,\n1,,5,\n"), (2, 3));
    assert_eq!(size(",a,b\n0,5,6\n1,7,8\n,,\n,,\n"), (2, 2));
    assert_eq!(size(",,\n,5,6\n,7,8\n"), (2, 2));
    assert_eq!(
        left_out(",,\n,5,6\n,7,8\n"),
        "line 1 left out as an empty margin; column 1 left out as an empty margin"
    );
    assert_eq!((size("5,6,\n7,8\n"), left_out("5,6,\n7,8\n")), ((2, 2), String::new()));
}

#[test]
fn a_line_that_may_be_a_damaged_row_is_a_row_or_an_error() {
    for last_row in [".kdE", "#kd.E", "##1E", ".keyE"] {
        let file = read(format!("S.....\n.####.\n......\n{last_row}\n"));
        assert_eq!((file.map.rows(), file.goals.len()), (4, 1), "{last_row}");
    }
    assert_eq!(read("1111\n1..1\n1..1\n1111\n").map.rows(), 4);
    check_error!("9;9;9;9\n1,1,1,1\n1,1,1,1\n", Kind::RowLength { .. } | Kind::NotANumber, 1);
    check_error!(DRAWN.replacen('+', " ", 1), Kind::DrawnTopWall, 1);
    check_error!("#####\n# a #\n# # #\n# 7 #\n", Kind::Unfinished(4), 4);
}

#[test]
fn an_ascii_grid_has_the_shape_and_the_no_data_value_of_its_header() {
    let esri = "NCOLS 3\nnrows\t3\nxllcorner -1.5\nyllcorner 0\ncellsize 30\nNODATA_value 255\n";
    let grass = "north: 3\nsouth: 0\neast: 3\nwest: 0\nrows: 3\ncols:3\n";
    let body = COSTS.replace(',', " ");
    for text in [
        format!("{esri}{}", body.replace("-1", "255.0")),
        format!("{esri} 10 35\n32 13 255 160\n\n70000 5 2"),
        format!("{grass}{}", body.replace("-1", "*")),
        format!("{grass}null: 0\n{}", body.replace("-1", "0")),
    ] {
        assert_eq!((read(&text).map, left_out(&text)), (read(COSTS).map, String::new()), "{text}");
    }
    assert_eq!(left_out(&format!("{grass}multiplier: 2\n{body}")), "line 7 left out as a title");
    check_error!(format!("{esri}1 2 3\n4 5 6\n"), Kind::CellCount { found: 6, .. }, 8);
    check_error!(format!("{esri}{body}7\n"), Kind::CellCount { found: 10, .. }, 10);
    check_error!(format!("{}{body}", esri.replace("\t3", " 99999999999")), Kind::TooLarge, 6);
}

#[test]
fn a_written_tile_map_reads_back_equal() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let most = rng.choice([0, 1, 3, 9, 300, u32::MAX]).unwrap();
        let rows = rng.u32(1..=5);
        let cols = rng.u32(1..=5);
        let solid = rng.choice([0, 3, 9]).unwrap();
        let tile = |_| {
            if rng.u8(..10) < solid { Wall::Solid } else { Wall::with_scariness(rng.u32(..=most)) }
        };
        let tiles = TileMap::from_fn(rows, cols, tile).unwrap();
        assert_eq!(read(tiles.to_string()).map, AnyMap::Tiles(tiles));
    }
}
