//! What symbols mean when nobody says.

use maze_io::Format;
use maze_model::{Room, TileMap, Wall};

use crate::*;

#[test]
fn unknown_characters_are_all_named() {
    refused("S.T...\n..T.~.\n..T.~E\n", &["line 1, column 3", "--tile T=solid --tile '~=solid'"]);
    refused("S.B...\n.....E\n", &["`B`"]);
    refused("S,5,1\n9,#N/A,2\n", &["`#N/A`"]);
    refused("S.B.B.\n.B..B.\n", &["`B`"]);
    refused(
        "XXOX\nOOOX\nXOXO\n",
        &["--tile O=floor --tile X=solid", "--tile O=solid --tile X=floor"],
    );
    refused("... .\n.   .\n  .. \n", &["--tile .=solid"]);
}

#[test]
fn the_last_mark_may_be_any_character_that_occurs_once() {
    assert_eq!(ends(&read("S.#.\n.#W.\n")), "0,0 to 1,2");
    assert_eq!(ends(&read("E.#.\n.#@.\n")), "1,2 to 0,0");
    assert_eq!(ends(&read("S,5,1\n9,X,2\n")), "0,0 to 1,1");
    refused("#.#####\n#...>.#\n###v#.#\n#####.#\n", &["`>`", "`v`"]);
    refused("..#.\n.#W.\n", &["--tile W=start"]);
}

#[test]
fn among_0_and_1_the_border_and_the_corners_tell_the_wall() {
    for (text, wall) in [
        ("0100\n0101\n0000\n", "1"),
        ("101111\n100001\n111101\n100001\n101111\n", "1"),
        ("010000\n011110\n000010\n011110\n010000\n", "0"),
        ("100\n110\n011\n", "0"),
        ("101111\n101010\n101011\n111011\n", "0"),
        ("00000\n01110\n00010\n01110\n00000\n", "0"),
        ("00000\n01100\n00110\n00000\n", "1"),
        ("00100\n00100\n00100\n00100\n", "1"),
        ("S0000\n01110\n0000E\n", "1"),
        ("00000\n0S110\n00010\n0E110\n00000\n", "0"),
    ] {
        assert_eq!(read(text).solid, [wall], "{text}");
    }
    for text in [
        "0000000\n0111110\n0000000\n0111110\n0000000\n",
        "1010111\n1000001\n1110101\n1000001\n1110111\n",
    ] {
        refused(text, &["--tile 0=solid", "--tile 1=solid"]);
    }
}

#[test]
fn ends_that_contradict_a_guessed_wall_name_the_other_reading() {
    let file = read("0,1,1\n0,0,1\n1,1,0\n");
    assert!(file.check_end(Room::new(0, 1)).unwrap_err().to_string().contains("--solid 0"));
    assert!(file.check_end(Room::new(0, 0)).is_ok());
    assert!(read_with("--solid 1", "0,1,1\n0,0,1\n").check_end(Room::new(0, 1)).is_ok());
    for text in ["11111\n00001\n11111\n10000\n11111\n", "S110\n0010\n011E\n", "1001\n1111\n0010\n"]
    {
        assert!(ends(&read(text)).contains("--solid 0"), "{text}");
    }
    assert_eq!(ends(&read("11111\n1S1E1\n11111\n")), "1,1 to 1,3");
}

#[test]
fn numbers_that_may_be_codes_are_not_read_as_costs() {
    refused("9,9,9,9\n9,1,2,9\n9,9,9,9\n", &["--solid 9", "--format costs"]);
    refused("7,7,7,7\n7,-1,-1,7\n7,7,7,7\n", &["--solid 7"]);
    refused("1,1,1,1\n1,,,1\n1,1,1,1\n", &["--solid 1"]);
    refused(
        "11111\n13221\n11121\n14221\n11111\n",
        &["--tile 1=solid --tile 2=floor --tile 3=start --tile 4=goal"],
    );
    refused("11111\n13221\n11121\n12221\n11111\n", &["--solid 1"]);
    refused("12111\n12221\n11121\n12221\n12111\n", &["--solid 1"]);
    refused(
        "2,0,1,0,0\n0,0,1,0,1\n1,0,0,0,0\n0,1,1,1,0\n0,0,0,0,3\n",
        &["--tile 0=floor\n", "--tile 2=start --tile 3=goal"],
    );
    refused("1,2,1,1\n1,0,0,1\n1,1,3,1\n", &["--tile 2=start --tile 3=goal"]);
    for text in [
        "1,1,1,1\n1,50,50,1\n1,1,1,1\n",
        "1,9,1\n1,2,1\n",
        "1,2,3\n4,5,6\n7,8,9\n",
        "1,1,1\n1,-1,1\n1,1,1\n",
    ] {
        assert_eq!(read(text).format, Format::Costs, "{text}");
    }
}

#[test]
fn zero_is_a_cost_wherever_it_can_be_nothing_else() {
    assert_eq!(tiles("", "0.5,0\nS,2\n"), "5,0 / .,20");
    assert_eq!(tiles("", "ncols 2\nnrows 1\n0 7\n"), "0,7");
    assert_eq!(tiles("--format costs", "30\n05\n"), "3,0 / 0,5");
    assert_eq!(tiles("--tile ~=0", "S~.\n#~E\n"), ".,0,. / -1,0,.");
}

#[test]
fn zero_is_floor_beside_nothing_but_solid_tiles() {
    assert_eq!(tiles("", "0,-1\n0,0\n"), ".,-1 / .,.");
    assert_eq!(tiles("", "0#\n00\n"), ".,-1 / .,.");
}

#[test]
fn among_whole_numbers_zero_needs_a_meaning() {
    for (meaning, tile) in [("0", "0"), ("solid", "-1"), ("floor", ".")] {
        let flag = format!("--tile 0={meaning}");
        refused("3,5\n0,2\n", &["line 2, cell 1", &flag]);
        assert_eq!(tiles(&flag, "3,5\n0,2\n"), format!("3,5 / {tile},2"));
    }
    assert_eq!(read("Costa Rica\n0,1\n1,0\n").format, Format::Tiles);
    refused("Step cost\n0,1\n1,0\n", &["--format costs --tile 0=floor"]);
}

#[test]
fn a_saved_map_of_version_1_is_never_changed_in_silence() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let most = rng.choice([2, 3, 9, 300]).unwrap();
        let solid = rng.choice([0, 3]).unwrap();
        let map = TileMap::from_fn(rng.u32(1..=9), rng.u32(2..=4), |_| {
            if rng.u8(..10) < solid { Wall::Solid } else { Wall::with_scariness(rng.u32(..=most)) }
        });
        let map = map.unwrap();
        let body =
            String::from_iter(map.to_string().replace('.', "0").split_inclusive('\n').skip(1));
        let is_matrix = body.split([',', '\n']).all(|cell| ["", "0", "1"].contains(&cell));
        let text = if is_matrix { format!("costs\n{body}") } else { body };
        assert_eq!(
            read_with("--format costs --tile 0=floor", &text).map.as_tiles(),
            Some(&map),
            "{text}"
        );
        match reader("").read(text.as_bytes()) {
            Ok(file) => {
                assert!(file.map.as_tiles() == Some(&map), "{text}")
            }
            Err(refusal) => {
                let opens = |remedy: &maze_io::Remedy| {
                    let file = reader("").with_flags(&remedy.flags).read(text.as_bytes());
                    file.unwrap().map.as_tiles() == Some(&map)
                };
                assert!(refusal.remedies.iter().any(opens), "{refusal}\n{text}");
            }
        }
    }
}

#[test]
fn every_small_map_reads_back_from_its_text_without_a_remark() {
    let walls = [
        Wall::Solid,
        Wall::Empty,
        Wall::with_cost(0),
        Wall::with_cost(1),
        Wall::with_cost(u32::MAX),
    ];
    for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2)] {
        for mut digits in 0..walls.len().pow(rows * cols) {
            let map = TileMap::from_fn(rows, cols, |_| {
                let wall = walls[digits % walls.len()];
                digits /= walls.len();
                wall
            });
            let map = map.unwrap();
            let file = read(map.to_string());
            assert_eq!((file.map.as_tiles(), &file.left_out[..]), (Some(&map), &[][..]));
        }
    }
}

#[test]
fn a_maps_text_survives_a_spreadsheet_and_its_surroundings() {
    for text in [
        "# costs; version 2;\n.;0;5\n",
        "\"# costs, version 2\"\t\t\r\n.\t0\t5\r\n",
        "```\n# costs, version 2\n.,0,5\n```\n",
    ] {
        assert_eq!(tiles("", text), ".,0,5");
    }
    assert_eq!(
        left_out("# costs, version 2\n1,2\n3,4\n\nSee the old map\n"),
        "line 5 left out as a note"
    );
}
