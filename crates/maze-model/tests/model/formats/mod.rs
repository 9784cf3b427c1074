//! Tile maps, cost grids and drawn mazes, in the styles that people write them.

use std::io::Read;

use maze_model::{
    AnyMap, Format, Map, MapFile, MapReader, ReadErrorKind as Kind, Room, TileMap, Wall, Warning,
};

use crate::readers::{Endless, Trickle};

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

// These come after the macro, so that they can use it.
mod costs;
mod limits;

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
        AnyMap::Tiles(tiles) => crate::rows(&tiles),
        AnyMap::Maze(maze) => panic!("{maze:?}"),
    };
    assert_eq!(tiles(MapReader::new().with_solid("T~"), "T.~\n#..\n"), "-1,.,-1\n.,.,.\n");
    assert_eq!(tiles(MapReader::new().with_solid("0"), "0 1\n1 1\n"), "-1,.\n.,.\n");
    assert_eq!(tiles(MapReader::new().with_format(Format::Costs), "0 1\n1 1\n"), "0,1\n1,1\n");
    assert_eq!(
        tiles(MapReader::new().with_format(Format::Tiles), "###\n#\n   \n# #\n"),
        "-1,-1,-1\n-1,.,.\n.,.,.\n-1,.,-1\n"
    );
    assert_eq!(
        MapReader::new().with_format(Format::Walls).read(TILES.as_bytes()).unwrap().map.rows(),
        2
    );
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
        matches!(&file.map, AnyMap::Tiles(tiles) if crate::rows(tiles) == ".,.,.,.\n-1,-1,-1,-1\n")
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
        file.warnings
            .into_iter()
            .find(|warning| !matches!(warning, Warning::Mark(_) | Warning::OuterGap(_)))
    };
    let ends = |start, goal| Some(Warning::IgnoredEnds { start, goal });
    assert_eq!(hint("#####\n#  S#\n# ###\n#E  #\n#####"), ends(room(0, 1), room(1, 0)));
    assert_eq!(hint("# ###\n#   #\n### #"), ends(room(0, 0), room(0, 1)));
    assert_eq!(hint("#####\n#  ##\n## ##\n##  #\n#####"), Some(Warning::LooksLikeTiles));
    assert_eq!(hint("#####\n#   #\n#####\n#####\n#####"), None);
    assert_eq!(hint("#####\n#---#\n#####"), Some(Warning::LooksLikeTiles));
    assert_eq!(hint("#####\n#Aa #\n#####"), None);
    assert_eq!(hint("#######\n# S a #\n#E#.#.#\n# . . #\n#######"), None);
    assert_eq!(read("#####\n#. .#\n#####").format, Format::Tiles);
    assert_eq!(read("S.>.\n..~E").warnings, [Warning::UnknownTiles(vec![">".into(), "~".into()])]);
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
