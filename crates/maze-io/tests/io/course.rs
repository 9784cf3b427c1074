//! Course maze or tile map.

use maze_io::Format;
use maze_model::{AnyMap, Maze, Wall};

use crate::*;

#[test]
fn a_clean_course_maze_is_always_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let spirits = Vec::from_iter(
            rng.choice(["", "SE", ".", "01", ",", "|+-", "aü█`\"["]).unwrap().chars(),
        );
        let solid = rng.u8(..=10);
        let maze = Maze::from_fn(rng.u32(1..6), rng.u32(1..6), |_, _| match rng.choice(&spirits) {
            _ if rng.u8(..10) < solid => Wall::Solid,
            Some(&spirit) if rng.u8(..4) > 0 => Wall::with_scariness(spirit.into()),
            _ => Wall::Empty,
        });
        let maze = maze.unwrap();
        let title = rng
            .choice(["", "Week 7\n", "3 3\n", "P1\n", "BM\n", "<b>x</b>\n", "ncols 2\n"])
            .unwrap();
        let file = read(format!("{title}{maze}"));
        assert!(file.warnings.is_empty() && file.map == AnyMap::Maze(maze));
    }
    for text in ["#####\n#   #\n#####\n#####\n#####", "###\n###\n###", "```\n###\n# #\n###\n```"] {
        assert_eq!(read(text).format, Format::Walls);
    }
    assert_eq!(
        read(format!("{}###\n# #\n###\n", "A long title\n".repeat(900))).format,
        Format::Walls
    );
}

#[test]
fn ends_or_a_way_into_a_solid_room_make_a_tile_map() {
    for text in [
        "#####\n#  S#\n# ###\n#E  #\n#####",
        "#######\n# A  ##\n#### ##\n## B  #\n#######",
        "# ###\n#   #\n### #",
        "#####\n    #\n### #\n#\n#####",
        "#####\n#  ##\n## ##\n##  #\n#####",
        "######\n#  # #\n#    #\n######",
        "#####\n#...#\n#####",
        "#####\n#---#\n#####",
    ] {
        assert_eq!(read(text).format, Format::Tiles, "{text}");
    }
}

#[test]
fn a_gap_alone_leaves_a_course_maze() {
    for text in ["# ###\n#   #\n#####", "# #####\n# W a #\n#l#l# #\n#   ü #\n##### #"] {
        let file = read(text);
        assert_eq!((file.format, file.warnings.len()), (Format::Walls, 1), "{text}");
    }
}

#[test]
fn anything_else_is_refused_with_both_readings() {
    refused(
        "#########\n#S ~~~  #\n# ##### #\n#   K  E#\n#########",
        &["--tile '~=solid' --tile K=solid", "--format walls"],
    );
    refused("#######\n# W*a #\n#######", &["line 2", "--format walls"]);
    refused("# # ###\n#     #\n##### #", &["--format walls", "--format tiles"]);
    refused("#####\n# a #\n#.#.#\n#  ##\n#####", &["--format walls", "--format tiles"]);
    refused("#x###\n#   #\n###x#", &["`x`", "--format walls"]);
    refused("#S###\n#   #\n#####", &["--format walls", "--format tiles"]);
    refused("####\n#  #\n####", &["odd number", "--format tiles"]);
}

#[test]
fn a_damaged_course_maze_keeps_its_error() {
    refused("#######\n# 1 2 #\n# 3 #\n#######", &["line 3,", "5 characters wide"]);
    refused("#####\n# a #\n# # #\n# 7 #\n", &["line 4,", "bottom wall"]);
    refused("#####\n# # #\n# # #\n# # #\n", &["line 4,", "bottom wall"]);
    refused("#####\n#   #\n# # #\n# #\n#####", &["line 4,", "3 characters wide"]);
    refused("#####\n#\u{a0}a #\n#####", &["no-break"]);
    refused(b"#####\n# \xfc #\n#####", &["UTF-8"]);
}
