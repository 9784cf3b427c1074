//! Tile maps and drawn mazes, in the styles that people write them.

use maze_model::{AnyMap, Map, Room};

use crate::*;

const TILES: &str = "#####\n#S..#\n###.#\n#E..#\n#####\n";
const DRAWN: &str = "+--+--+\n|S    |\n+--+  +\n|E |  |\n+--+--+\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";

#[test]
fn tiles_in_every_style() {
    let file = read(TILES);
    assert_eq!(
        rows(&file),
        "-1,-1,-1,-1,-1 / -1,.,.,.,-1 / -1,-1,-1,.,-1 / -1,.,.,.,-1 / -1,-1,-1,-1,-1"
    );
    assert_eq!((ends(&file), file.solid), ("1,1 to 3,1".into(), vec!["#".into()]));
    let matrix = TILES.replace('#', "1").replace('.', "0");
    let words = between(TILES, ",", ["", ""]).replace('#', "wall").replace('.', "path");
    check_same(
        TILES,
        &[
            TILES.replace('.', " "),
            TILES.replace('.', "-"),
            TILES.replace('#', "%").replace('.', " "),
            TILES.replace('#', "█").replace('.', " "),
            TILES.replace('#', "X").replace('.', "O"),
            TILES.replace('#', "⬛\u{fe0f}").replace('.', "⬜"),
            TILES.replace('S', "A").replace('E', "B"),
            TILES.replace('S', "@").replace('E', "$"),
            TILES.to_lowercase(),
            format!("5 5\n{TILES}"),
            format!("5\n5\n{TILES}"),
            format!("01234\n{TILES}"),
            between(&TILES.replace('#', "*"), " ", ["", ""]),
            between(&TILES.replace('.', " "), " ", ["", ""]),
            between(&TILES.replace('#', "W"), "', '", ["['", "'],"]),
            between(&TILES.replace('#', "@"), "\t", ["", ""]),
            between(TILES, ",", ["", ""]).replace('.', ""),
            format!("maze = [\n{}]\n", between(TILES, "", ["    \"", "\","])),
            format!("maze = [{}]\n", between(&matrix, ", ", ["[", "],"]).trim_end()),
            format!("int maze[5][5] = {{\n{}}};\n", between(&matrix, ", ", ["  {", "},"])),
            between(&matrix, " ", ["", ""]),
            format!("5\n{matrix}"),
            matrix.replace('S', "2").replace('E', "3"),
            matrix,
            words,
        ],
    );
    assert_eq!(read(TILES.replace('#', "█")).character(Room::new(0, 0)), Some('█'));
}

#[test]
fn ends_come_from_marks_then_gaps_then_open_rooms() {
    for (text, expected) in [
        ("#.###\n#...#\n###.#\n", "0,1 to 2,3"),
        ("#####\n#..S#\n#.###\n", "1,3 to 2,1"),
        ("#...\n....\n...#\n", "0,1 to 2,2"),
        ("S..S\n...E\n", "0,0 0,3 to 1,3"),
        ("+--+  +\n|     |\n+  +--+\n", "0,1 to 0,0"),
        ("%%%%%\n%  P%\n%%%%%\n", "1,3 to 1,1"),
        ("%%%%%\n%. P%\n% %%%\n%%%%%\n", "1,3 to 1,1"),
        ("+--+--+\n|   S |\n+--+--+\n", "0,1 to 0,0"),
        ("+--+--+\n| G   |\n+--+--+\n", "0,1 to 0,0"),
        ("G...\n....\n", "0,1 to 0,0"),
        ("A   ###\n### ###\n#     #\n# ### B\n", "0,0 to 3,6"),
    ] {
        assert_eq!(ends(&read(text)), expected, "{text}");
    }
}

#[test]
fn no_ends_are_invented_where_the_file_may_mean_others() {
    for text in [
        "##.##.##\n#......#\n#.####.#\n###.####\n",
        "##.#####\n#..S...#\n#.####.#\n###.####\n",
        "+  +  +\n|     |\n+  +--+\n",
        "3 4\n0 2\n2 0\n....\n.##.\n....\n",
        "....\n.##.\n....\n0 2\n2 0\n",
        "start: (0, 2)\n0,0,0\n0,1,0\n0,0,0\n",
    ] {
        assert!(ends(&read(text)).contains("add --from R,C and --to R,C"), "{text}");
    }
}

#[test]
fn text_around_a_map_is_reported_in_every_format() {
    for map in ["###\n# #\n###\n", DRAWN, TILES, "10,35\n13,-1\n", MOVING_AI] {
        assert_eq!(left_out(&format!("\n{map}\n \n")), "");
        let note = map.lines().count() + 4;
        assert_eq!(
            left_out(&format!("Level one\n\n{map}\nMade in 2020\n\nThe end\n")),
            format!("line 1 left out as a title; lines {note} to {} left out as a note", note + 2)
        );
    }
    assert_eq!(left_out("  ###\n0 # #\n  ###\n"), "columns 1 to 2 left out as labels");
}

#[test]
fn every_line_is_accounted_for() {
    refused("5 6\nS..#..\n.#....\n...#.E\n", &["line 1,", "3 rows", "--skip 1,0"]);
    refused("######\n#S.#.#\n#..\n#..#E#\n######\n", &["line 3,", "3 tiles"]);
    for last_row in [".kdE", "#kd.E", "##1E", ".keyE"] {
        refused(format!("S.....\n.####.\n......\n{last_row}\n"), &["line 4,"]);
    }
    for blank in ["", "     "] {
        refused(TILES.replace("###.#\n", &format!("###.#\n{blank}\n")), &["line 4,", "blank line"]);
    }
    refused("S . . . .\n. ... . #\n. # . . E\n", &["line 2,"]);
    refused(TILES.replace('\n', "\n\n"), &["line 2,", "blank line"]);
    refused(b"S.\xfc\n..E\n", &["line 1, column 3", "UTF-8"]);

    let trimmed = read("#S####\n#\n#### #\nG    #\n");
    assert_eq!((trimmed.map.cols(), trimmed.first_short_line), (6, Some(2)));
    refused("  S #\n   ##\n    E\n", &["--skip 0,0", "--skip 0,2"]);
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
    refused(DRAWN.replace("|E |", "|E| "), &["line 4,", "`|` out of line"]);
    refused(DRAWN.replace("+--+  +\n", "+--+  +\n\n"), &["line 4,", "blank line"]);
    refused(&DRAWN[..32], &["line 4,", "bottom wall"]);
    refused(DRAWN.replacen('+', " ", 1), &["line 1,", "top wall"]);
    refused(DRAWN.replace("S    |", "S* **|"), &["line 2, column 3", "--tile '*=floor'"]);
}

#[test]
fn moving_ai_maps_have_their_own_letters_and_no_marks() {
    let file = read(MOVING_AI);
    assert_eq!(rows(&file), ".,.,.,. / -1,-1,-1,-1");
    assert!(file.starts.is_empty() && file.goals.is_empty());
    refused(MOVING_AI.replace("height 2", "height 900000"), &["2 rows", "height 900000"]);
    refused(MOVING_AI.replace("height 2", "height 1"), &["2 rows", "height 1"]);
    refused(MOVING_AI.replace("width 4", "width 99999999999999999999"), &["4 columns"]);
    refused(MOVING_AI.replace("@OTW", "@OT"), &["tiles; expected"]);
    refused(MOVING_AI.replace('W', "?"), &["line 6, column 4", "`?`"]);
}

#[test]
fn what_is_no_map_is_refused_by_name_and_without_advice() {
    for (text, name) in [
        ("", "empty"),
        ("Dear reader,\nthis is no map.", "no map"),
        ("Dear reader,\nwe have\n12 34\nmazes here,\nbut not this one.", "no map"),
        ("{\n\"rows\": 2,\n\"cells\": [\n0,\n1\n]\n}", "JSON"),
        ("[[0, 1], [0, 0]]\n", "JSON"),
        ("<map width=\"2\">\n1,2,\n1,1\n</map>\n", "XML"),
        ("x,y,z\n10,10,6\n20,10,4\n10,20,11\n", "list"),
        ("cell,E,W\n\"(1, 1)\",1,0\n\"(1, 2)\",0,1\n", "list"),
        ("┌─┐\n│ │\n└─┘", "box-drawing"),
        (" _ _\n|_  |\n|_|_|", "`_`"),
        (" - -\n|   |\n -\n|   |\n - -\n", "without posts"),
        ("PK\x03\x04\0\0", ".npz"),
        ("II*\0\x08\0\0\0", "gdal_translate"),
        ("RIFF\0\0\0\0WEBPVP8 ", "webp"),
    ] {
        assert_eq!(refused(text, &[name]).remedies, [], "{text}");
    }
    refused("1 1 5\n1 2 7\n2 1 3\n2 2 8\n3 1 9\n3 2 4\n", &["list", "--skip 0,0"]);
}
