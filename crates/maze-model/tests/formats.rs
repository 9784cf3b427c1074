//! Tile maps, cost grids and drawn mazes, in the styles that people write them.

mod readers;

use std::io::Read;

use maze_model::{
    AnyMap, Format, Map, MapFile, MapReader, MapWarning, ReadErrorKind as Kind, Room, TileMap, Wall,
};
use readers::{Endless, Trickle};

const TILES: &str = "#####\n#S..#\n###.#\n#E..#\n#####\n";
const COSTS: &str = "10,35,32\n13,-1,160\n70000,5,2\n";
const DRAWN: &str = "+--+--+\n|S    |\n+--+  +\n|E |  |\n+--+--+\n";

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> MapFile {
    let [file, trickled] =
        [MapReader::new().read(text.as_ref()), MapReader::new().read(Trickle(text.as_ref()))].map(
            |file| {
                file.unwrap_or_else(|error| panic!("{error} in {}", text.as_ref().escape_ascii()))
            },
        );
    assert_eq!(file.map, trickled.map);
    file
}

#[track_caller]
fn check_same(plain: &str, styles: &[String]) {
    let expected = read(plain);
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let indented: String = plain.lines().map(|line| format!("  {line} \n")).collect();
    let common = [
        plain.replace('\n', "\r\n"),
        plain.trim_end().into(),
        plain.replace('\n', "\t\n").replace(',', ";"),
        format!("\n\nLevel 1\n{plain}"),
        format!("# A title\n\n{plain}\n\nExpected: 12\n"),
        format!("Level 1\n=======\n\n{plain}"),
        format!("{plain}Made in 2020\n"),
        indented,
    ];
    for text in styles.iter().chain(&common).map(String::as_bytes).chain([&utf16[..]]) {
        let file = read(text);
        let [found, expected] =
            [&file, &expected].map(|file| (&file.map, file.format, file.ends()));
        assert_eq!(found, expected, "{}", text.escape_ascii());
    }
}

macro_rules! check_error {
    ($text:expr, $kind:pat, $line:expr) => {
        let error = MapReader::new().read(AsRef::<[u8]>::as_ref(&$text)).unwrap_err();
        assert!(matches!(error.kind(), $kind) && error.line() == Some($line), "{error}");
    };
}

fn between(text: &str, separator: &str, [open, close]: [&str; 2]) -> String {
    let row = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(separator);
    text.lines().map(|line| format!("{open}{}{close}\n", row(line))).collect()
}

#[track_caller]
fn left_out(text: &str) -> String {
    read(text).left_out.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn room(row: u32, col: u32) -> Room {
    Room::new(row, col)
}

#[test]
fn tiles_in_every_style() {
    let file = read(TILES);
    assert_eq!(
        file.map.to_digraph().unwrap().neighbors(room(1, 3)).collect::<Vec<_>>(),
        [room(2, 3), room(1, 2)]
    );
    assert_eq!((file.ends(), &*file.solid), ((room(1, 1), vec![room(3, 1)]), "#"));
    let matrix = TILES.replace('#', "1").replace('.', "0");
    check_same(
        TILES,
        &[
            TILES.replace('#', "%").replace('.', " "),
            TILES.replace('#', "█").replace('.', " "),
            TILES.replace('#', "X").replace('.', "O"),
            TILES.replace('#', "⬛\u{fe0f}").replace('.', "⬜"),
            TILES.replace('S', "A").replace('E', "B"),
            format!("5 5\n{TILES}"),
            format!("01234\n{TILES}"),
            between(&TILES.replace('#', "*"), " ", ["", ""]),
            between(&TILES.replace('#', "W"), "', '", ["['", "'],"]),
            between(&TILES.replace('#', "@"), "\t", ["", ""]),
            between(&matrix, ", ", ["  [", "],"]),
            between(&matrix, " ", ["", ""]),
            format!("5\n{matrix}"),
            matrix,
        ],
    );
    assert_eq!(read(TILES.replace('#', "█")).character(room(0, 0)), Some('█'));
}

#[test]
fn ends_come_from_marks_then_gaps_then_open_rooms() {
    let ends = |text: &str| read(text).ends();
    assert_eq!(ends("#.###\n#...#\n###.#\n"), (room(0, 1), vec![room(2, 3)]));
    assert_eq!(ends("#####\n#..S#\n#.###\n"), (room(1, 3), vec![room(2, 1)]));
    assert_eq!(ends("#...\n....\n...#\n"), (room(0, 1), vec![room(2, 2)]));
    assert_eq!(ends("G..S\n...F\n"), (room(0, 3), vec![room(0, 0), room(1, 3)]));
    assert_eq!(ends("+--+  +\n|     |\n+  +--+\n"), (room(0, 1), vec![room(0, 0)]));
    assert_eq!(ends("%%%%%\n%  P%\n%%%%%\n"), (room(1, 3), vec![room(1, 1)]));
    assert_eq!(ends("%%%%%\n%. P%\n% %%%\n%%%%%\n"), (room(1, 3), vec![room(1, 1)]));
    assert_eq!(ends("G...\n....\n"), (room(0, 1), vec![room(0, 0)]));
    assert_eq!(ends("A   ###\n### ###\n#     #\n# ### B\n"), (room(0, 0), vec![room(3, 6)]));
}

#[test]
fn text_around_a_map_is_reported_in_every_format() {
    let moving_ai = "type octile\nheight 2\nwidth 2\nmap\n..\n@.\n";
    for map in ["###\n# #\n###\n", DRAWN, TILES, COSTS, moving_ai] {
        assert_eq!(left_out(&format!("\n{map}\n \n")), "");
        let note = map.lines().count() + 4;
        assert_eq!(
            left_out(&format!("Level one\n\n{map}\nMade in 2020\n\nThe end\n")),
            format!("line 1 left out as a title; lines {note} to {} left out as a note", note + 2)
        );
    }
    assert_eq!(left_out("  ###\n0 # #\n  ###\n"), "columns 1 to 2 left out as labels");
    assert_eq!(left_out(" +-+\n0| |\n +-+\n"), "column 1 left out as labels");
}

#[test]
fn flags_override_the_guess() {
    let tiles = |reader: MapReader, text: &str| match reader.read(text.as_bytes()).unwrap().map {
        AnyMap::Tiles(tiles) => tiles.to_string().replace("costs\n", ""),
        AnyMap::Maze(maze) => panic!("{maze:?}"),
    };
    assert_eq!(tiles(MapReader::new().with_solid("T~"), "T.~\n#..\n"), "-1,0,-1\n0,0,0\n");
    assert_eq!(tiles(MapReader::new().with_solid("0"), "0 1\n1 1\n"), "-1,0\n0,0\n");
    assert_eq!(tiles(MapReader::new().with_format(Format::Costs), "0 1\n1 1\n"), "0,1\n1,1\n");
    assert_eq!(
        tiles(MapReader::new().with_format(Format::Tiles), "###\n#\n   \n# #\n"),
        "-1,-1,-1\n-1,0,0\n0,0,0\n-1,0,-1\n"
    );
    assert_eq!(
        MapReader::new().with_format(Format::Walls).read(TILES.as_bytes()).unwrap().map.rows(),
        2
    );
}

#[test]
fn costs_in_every_style() {
    assert!(matches!(read(COSTS).map, AnyMap::Tiles(tiles) if tiles.to_string() == COSTS));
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
    assert_eq!(read("305\n099\n").warnings, [MapWarning::ZeroCost { line: 1 }]);
    assert_eq!(read("Costa Rica\n0,1\n1,0\n").format, Format::Tiles);
    assert_eq!(read("Step cost\n0,1\n1,0\n").format, Format::Costs);
    assert!(read("0,1,2\n5,5,5\n").warnings.contains(&MapWarning::NumberedHeader));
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
        assert_eq!((file.map.cols(), file.warnings), (4, vec![MapWarning::NumberedRows]));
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
        let (rows, cols, solid) = (rng.u32(1..=5), rng.u32(1..=5), rng.choice([0, 3, 9]).unwrap());
        let tile = |_| {
            if rng.u8(..10) < solid { Wall::Solid } else { Wall::with_scariness(rng.u32(..=most)) }
        };
        let tiles = TileMap::from_fn(rows, cols, tile).unwrap();
        assert_eq!(read(tiles.to_string()).map, AnyMap::Tiles(tiles));
    }
}

#[test]
fn drawn_mazes_in_every_style() {
    let AnyMap::Maze(maze) = read(DRAWN).map else { panic!("no maze") };
    assert_eq!(maze.to_string(), "#####\n#   #\n### #\n# # #\n#####\n");
    check_same(
        DRAWN,
        &[
            "o---o---o\n| S     |\no---o   o\n| G |   |\no---o---o\n".into(),
            "+-+-+\n|S  |\n+-+ +\n|E| |\n+-+-+\n".into(),
            "+-----+\n|S    |\n|--+  |\n|E |  |\n+-----+\n".into(),
            "+--+--+\n|S    |\n|     |\n+--+  +\n|  |  |\n|E |  |\n+--+--+\n".into(),
            DRAWN.replace("S    |", "S . ."),
        ],
    );
    check_error!(DRAWN.replace("|E |", "|E| "), Kind::WallOutOfPlace('|'), 4);
    check_error!(DRAWN.replace("+--+  +\n", "+--+  +\n\n"), Kind::BlankLine, 4);
    check_error!(&DRAWN[..32], Kind::Unfinished(4), 4);
}

#[test]
fn moving_ai_maps_have_their_own_letters_and_no_marks() {
    let text = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";
    let file = read(text);
    assert!(
        matches!(&file.map, AnyMap::Tiles(tiles) if tiles.to_string() == "0,0,0,0\n-1,-1,-1,-1\n")
    );
    assert_eq!((file.start, file.goals), (None, vec![]));
    check_error!(text.replace("height 2", "height 900000"), Kind::Height { found: 2, .. }, 7);
    check_error!(text.replace("height 2", "height 1"), Kind::Height { expected: 1, .. }, 6);
    check_error!(text.replace("width 4", "width 99999999999999999999"), Kind::TooLarge, 4);
    check_error!(text.replace("@OTW", "@OT"), Kind::RowLength { .. }, 6);
    check_error!(text.replace('W', "?"), Kind::UnknownTerrain('?'), 6);
}

#[test]
fn a_course_maze_stays_one_and_says_what_it_looks_like() {
    let hint = |text: &str| {
        let file = read(text);
        assert_eq!((file.format, file.ends().0), (Format::Walls, room(0, 0)));
        file.warnings.into_iter().find(|warning| !matches!(warning, MapWarning::Text(_)))
    };
    let ends = |start, goal| Some(MapWarning::IgnoredEnds { start, goal });
    assert_eq!(hint("#####\n#  S#\n# ###\n#E  #\n#####"), ends(room(0, 1), room(1, 0)));
    assert_eq!(hint("# ###\n#   #\n### #"), ends(room(0, 0), room(0, 1)));
    assert_eq!(hint("#####\n#  ##\n## ##\n##  #\n#####"), Some(MapWarning::LooksLikeTiles));
    assert_eq!(hint("#####\n#   #\n#####\n#####\n#####"), None);
    assert_eq!(hint("#####\n#---#\n#####"), Some(MapWarning::LooksLikeTiles));
    assert_eq!(hint("#####\n#Aa #\n#####"), None);
    assert_eq!(hint("#######\n# S a #\n#E#.#.#\n# . . #\n#######"), None);
    assert_eq!(read("#####\n#. .#\n#####").format, Format::Tiles);
    assert_eq!(read("S.>.\n..~E").warnings, [MapWarning::UnknownTiles(">~".into())]);
}

#[test]
fn a_damaged_course_maze_keeps_its_error_and_other_things_are_named() {
    let alternative =
        |text: &str| MapReader::new().read(text.as_bytes()).unwrap_err().alternative();
    check_error!("#######\n# 1 2 #\n# 3 #\n#######", Kind::Width { .. }, 3);
    assert_eq!(alternative("####\n#  #\n####"), Some(Format::Tiles));
    assert_eq!(alternative("Dear reader,\nthis is no map."), None);
    check_error!("{\n\"rows\": 2,\n\"cells\": [\n0,\n1\n]\n}", Kind::UnknownFormat, 1);
    check_error!("┌─┐\n│ │\n└─┘", Kind::Unsupported(_), 1);
    check_error!(" _ _\n|_  |\n|_|_|", Kind::Unsupported(_), 1);
    check_error!(b"\x89PNG\r\n\x1a\n\0\0", Kind::Unsupported("an image"), 1);
    check_error!(TILES.replace("###.#\n", "###.#\n\n"), Kind::BlankLine, 4);
}

#[test]
fn endless_input_ends_in_every_format() {
    let header = "type octile\nheight 2\nwidth 2\nmap\n";
    for (head, again) in [
        ("", "1,2\n"),
        ("", "12\n"),
        ("", "1,"),
        ("", "#..\n"),
        ("", "\n"),
        ("1,2\n", ",\n"),
        ("+-+\n", "| |\n+-+\n"),
        (header, "..\n"),
        (header, "@\n"),
        (TILES, "\n"),
    ] {
        for format in Format::ALL.iter().copied().map(Some).chain([None]) {
            let input = head.as_bytes().chain(Endless(again.repeat(1000).into(), 0));
            // Sixteen million blank lines are slow in a test build, so one format stands for all.
            if format.is_none() || again.trim().len() > 1 {
                assert!(MapReader::new().with_format(format).read(input).is_err(), "{head}{again}");
            }
        }
    }
}

#[test]
fn the_limits_count_padding_and_goals() {
    let padding = " ".repeat(100_000);
    for (head, again) in [
        ("", "###\n# #\n"),
        ("", "#..\n"),
        ("", "1,2\n"),
        ("+-+\n", "| |\n+-+\n"),
        ("type octile\nheight 900000\nwidth 2\nmap\n", "..\n"),
    ] {
        let rows = Endless(again.replace('\n', &format!("{padding}\n")).into(), 0);
        let error = MapReader::new().read(head.as_bytes().chain(rows)).unwrap_err();
        assert!(matches!(error.kind(), Kind::TooMuchText), "{again}: {error}");
    }
    let goals = Endless(format!("{}1\n", "G,".repeat(1000)).into(), 0);
    let error = MapReader::new().with_format(Format::Costs).read(goals).unwrap_err();
    assert!(matches!(error.kind(), Kind::TooManyGoals), "{error}");
}
