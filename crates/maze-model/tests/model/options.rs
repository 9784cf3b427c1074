//! How a user says what a file means.

use maze_model::{AnyMap, Format, Map, MapFile, MapReader, ReadErrorKind, Room, Warning};

/// A reader with entries such as `~=5`.
fn legend(entries: &[&str]) -> MapReader {
    entries.iter().fold(MapReader::new(), |reader, entry| {
        let (value, meaning) = entry.rsplit_once('=').unwrap();
        reader.with_tile(value, meaning.parse().unwrap())
    })
}

#[track_caller]
fn read(reader: MapReader, text: &str) -> MapFile {
    reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// The rows of costs, with -1 for a solid tile.
#[track_caller]
fn costs(reader: MapReader, text: &str) -> String {
    let AnyMap::Tiles(tiles) = read(reader, text).map else { panic!("a maze in {text}") };
    crate::rows(&tiles).trim_end().replace('\n', " / ")
}

#[test]
fn a_character_gets_a_meaning_and_the_rest_keep_theirs() {
    assert_eq!(costs(legend(&["~=5", "≈=900"]), "S~≈\n.#E\n"), ".,5,900 / .,-1,.");
    assert_eq!(costs(legend(&["T=solid", "#=floor"]), "T.#\n...\n"), "-1,.,. / .,.,.");
    assert_eq!(costs(legend(&[".=floor", "other=solid"]), "a.b\n..\n"), "-1,.,-1 / .,.,-1");
    assert_eq!(costs(legend(&["~=2", "~=3"]), "###\n#~#\n###\n"), "-1,-1,-1 / -1,3,-1 / -1,-1,-1");
    let moving_ai = "type octile\nheight 1\nwidth 4\nmap\n.S?@\n";
    assert_eq!(costs(legend(&["S=4", "?=solid"]), moving_ai), ".,4,-1,-1");
}

#[test]
fn a_value_gets_a_meaning_however_it_is_written() {
    assert_eq!(costs(legend(&["255=solid"]), "7,255\n255.0,9\n"), "7,-1 / -1,9");
    assert_eq!(costs(legend(&["9=solid"]), "197\n229\n"), "1,-1,7 / 2,2,-1");
    assert_eq!(costs(legend(&["-1=floor", "other=solid"]), "7,-1\n-1,3\n"), "-1,. / .,-1");
    assert_eq!(costs(legend(&["mud=8", "wall=solid"]), "mud,wall\nmud,mud\n"), "8,-1 / 8,8");
    assert_eq!(costs(legend(&["255=solid", "0=floor"]), "0,2\n2,255\n"), ".,2 / 2,-1");
}

#[test]
fn a_matrix_stays_one() {
    let matrix = "0,1\n1,0\n";
    assert_eq!(costs(legend(&["0=solid"]), matrix), "-1,. / .,-1");
    assert_eq!(costs(legend(&["0=5"]), matrix), "5,-1 / -1,5");
    assert_eq!(costs(legend(&["255=solid"]), matrix), ".,-1 / -1,.");
}

#[test]
fn ends_can_be_named_in_every_format_that_has_marks() {
    let ends = (Room::new(0, 1), vec![Room::new(0, 0)]);
    for text in ["W@A\n...\n", "W,@,A\n1,2,3\n", "+-+-+-+\n|W @ A|\n+-+-+-+\n"] {
        assert_eq!(read(legend(&["@=start", "W=goal"]), text).ends(), ends, "{text}");
    }
    let error = legend(&["@=start"]).with_format(Format::Walls).read(&b"###\n#@#\n###"[..]);
    assert!(matches!(error.unwrap_err().kind(), ReadErrorKind::NoTiles(Format::Walls)));
}

#[test]
fn solid_on_a_table_means_values() {
    let solid = |values: &str| MapReader::new().with_solid(values);
    assert_eq!(costs(solid("1"), "1,51\n0,1.0\n"), "-1,. / .,-1");
    assert_eq!(costs(solid("10,-1"), "1 10\n-1 0\n"), ".,-1 / -1,.");
    assert_eq!(costs(solid("12"), "1,2\n3,0\n"), "-1,-1 / .,.");
    assert_eq!(costs(solid("255").with_format(Format::Costs), "7,255\n2,5\n"), "7,-1 / 2,5");

    // The long value comes after the lines that the layout is told from.
    let file = read(solid("1"), &format!("{}1,51\n", "1,0\n".repeat(500)));
    assert_eq!((file.map.rows(), file.map.cols()), (501, 2));
    assert_eq!(file.warnings, [Warning::UnknownTiles(vec!["0".into(), "51".into()])]);
}

#[test]
fn after_a_skip_nothing_else_is_trimmed_or_taken_for_a_header() {
    let skip = |lines, columns| MapReader::new().with_skip(lines, columns);
    assert_eq!(costs(skip(0, 0), ",,\n,5,\n,6,7\n,,\n"), "-1,-1,-1 / -1,5,-1 / -1,6,7 / -1,-1,-1");
    assert_eq!(
        costs(skip(0, 0).with_format(Format::Costs), ",0,1\n0,5,6\n1,7,8\n"),
        "-1,0,1 / 0,5,6 / 1,7,8"
    );
    assert_eq!(costs(skip(2, 2), "9 9\n1,2,3,4\nnorth,x,5,6\nsouth,x,7,8\n"), "5,6 / 7,8");
    assert_eq!(costs(skip(1, 0), "<data>\n2,3,\n4,5\n"), "2,3 / 4,5");
    assert_eq!(costs(skip(1, 2), "  ###\n1 S.#\n2 #.E\n"), ".,.,-1 / -1,.,.");
    assert_eq!(costs(skip(0, 0), " S#\n .E\n"), ".,.,-1 / .,.,.");
    assert!(skip(0, 0).read(&b"a,b\n1,2\n3,4\n"[..]).is_err());
    assert!(skip(usize::MAX, 0).read(&b"1,2\n"[..]).is_err());
    assert!(skip(0, usize::MAX).read(&b"1,2\n"[..]).is_err());
}

#[test]
fn a_maze_begins_where_the_skip_says() {
    for maze in ["###\n# #\n###\n", "+-+\n| |\n+-+\n"] {
        let text = format!("{maze}\n{maze}");
        let file = read(MapReader::new().with_skip(3, 0), &text);
        assert_eq!((file.first_line, file.map.rows()), (5, 1));
        assert_eq!(file.left_out[0].to_string(), "lines 1 to 3 left out as asked");

        let titled = MapReader::new().with_skip(0, 0).read(format!("Title\n{maze}").as_bytes());
        assert_eq!(titled.unwrap_err().line(), Some(1));
        let cut = MapReader::new().with_format(file.format).with_skip(0, 1).read(maze.as_bytes());
        assert!(matches!(cut.unwrap_err().kind(), ReadErrorKind::NoTiles(_)));
    }
}

#[test]
fn only_spaces_make_an_indent() {
    let tiles = || MapReader::new().with_format(Format::Tiles);
    assert_eq!(costs(tiles(), "  .#\n  #.\n"), ".,-1 / -1,.");
    assert_eq!(costs(tiles(), "\u{c}.#\n\u{c}#.\n"), ".,.,-1 / .,-1,.");
}
