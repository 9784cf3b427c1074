//! How a user says what a file means.

use maze_io::Format;

use crate::*;

#[test]
fn a_character_gets_a_meaning_and_the_rest_keep_theirs() {
    assert_eq!(tiles("--tile ~=5 --tile ≈=900", "S~≈\n.#E\n"), ".,5,900 / .,-1,.");
    assert_eq!(tiles("--tile T=solid --tile #=floor", "T.#\n...\n"), "-1,.,. / .,.,.");
    assert_eq!(tiles("--tile .=floor --tile other=solid", "a.b\n..c\n"), "-1,.,-1 / .,.,-1");
    assert_eq!(tiles("--tile ~=2 --tile ~=3", "###\n#~#\n###\n"), "-1,-1,-1 / -1,3,-1 / -1,-1,-1");
    let moving_ai = "type octile\nheight 1\nwidth 4\nmap\n.S?@\n";
    assert_eq!(tiles("--tile S=4 --tile ?=solid", moving_ai), ".,4,-1,-1");
    assert_eq!(tiles("--solid S", moving_ai), ".,-1,.,.");
}

#[test]
fn a_value_gets_a_meaning_however_it_is_written() {
    assert_eq!(tiles("--tile 255=solid", "7,255\n255.0,9\n"), "7,-1 / -1,9");
    assert_eq!(tiles("--tile 9=solid", "197\n229\n"), "1,-1,7 / 2,2,-1");
    assert_eq!(tiles("--tile -1=floor --tile other=solid", "7,-1\n-1,3\n"), "-1,. / .,-1");
    assert_eq!(tiles("--tile mud=8 --tile wall=solid", "mud,wall\nmud,mud\n"), "8,-1 / 8,8");
    assert_eq!(tiles("--tile 255=solid --tile 0=floor", "0,2\n2,255\n"), ".,2 / 2,-1");
    // The first numbers use up the spare codes.
    assert_eq!(
        tiles("--tile 99=solid", "11,31,21,41,61\n51,81,71,99,-12\n"),
        "11,31,21,41,61 / 51,81,71,-1,-1"
    );
}

#[test]
fn a_matrix_stays_one() {
    let matrix = "0,1\n1,0\n";
    assert_eq!(tiles("--tile 0=solid", matrix), "-1,. / .,-1");
    assert_eq!(tiles("--tile 1=floor", matrix), "-1,. / .,-1");
    assert_eq!(tiles("--tile 0=5", matrix), "5,-1 / -1,5");
    assert_eq!(tiles("--tile 255=solid", matrix), ".,-1 / -1,.");
    assert_eq!(tiles("--format costs", matrix), "0,1 / 1,0");
}

#[test]
fn ends_can_be_named_in_every_format_that_has_marks() {
    let flags = "--tile @=start --tile W=goal";
    for text in ["W@.\n...\n", "W,@,4\n1,2,3\n", "+-+-+-+\n|W @  |\n+-+-+-+\n"] {
        assert_eq!(ends(&read_with(flags, text)), "0,1 to 0,0", "{text}");
    }
    refused_with("--format walls --tile @=start", "###\n#@#\n###", &["use `tiles`"]);
}

#[test]
fn solid_keeps_the_costs_and_makes_the_rest_floor() {
    assert_eq!(tiles("--solid T~", "T.~\n#..\n"), "-1,.,-1 / .,.,.");
    assert_eq!(tiles("--solid 0", "0 1\n1 1\n"), "-1,. / .,.");
    assert_eq!(tiles("--solid 999", "5,999\n9,7\n"), "5,-1 / 9,7");
    assert_eq!(tiles("--solid 10,20", "4 10\n20 1\n"), "4,-1 / -1,1");
    assert_eq!(tiles("--solid 12", "1,2\n3,4\n"), "-1,-1 / 3,4");
    assert_eq!(tiles("--solid 7", "7,-1\n-1,-1\n"), "-1,. / .,.");
    assert_eq!(tiles("--solid 1 --format tiles", "1,51\n0,1.0\n"), "-1,. / .,-1");
}

#[test]
fn after_a_skip_nothing_else_is_trimmed_or_taken_for_a_header() {
    assert_eq!(
        tiles("--skip 0,0", ",,\n,5,\n,6,7\n,,\n"),
        "-1,-1,-1 / -1,5,-1 / -1,6,7 / -1,-1,-1"
    );
    assert_eq!(
        tiles("--skip 0,0 --format costs", ",0,1\n0,5,6\n1,7,8\n"),
        "-1,0,1 / 0,5,6 / 1,7,8"
    );
    assert_eq!(tiles("--skip 2,2", "9 9\n1,2,3,4\nnorth,x,5,6\nsouth,x,7,8\n"), "5,6 / 7,8");
    assert_eq!(tiles("--skip 1,0", "<data>\n2,3,\n4,5\n"), "2,3 / 4,5");
    assert_eq!(tiles("--skip 1,2", "  ###\n1 S.#\n2 #.E\n"), ".,.,-1 / -1,.,.");
    assert_eq!(tiles("--skip 0,0", " S#\n .E\n"), ".,.,-1 / .,.,.");
    assert_eq!(
        tiles("--format tiles --skip 0,0", "###\n#\n   \n# #\n"),
        "-1,-1,-1 / -1,.,. / .,.,. / -1,.,-1"
    );
    refused_with("--skip 0,0", "north,south,east\n1,2,3\n3,4,5\n", &["line 1,"]);
    refused_with(&format!("--skip {},0", usize::MAX), "1,2\n", &["empty"]);
    refused_with(&format!("--skip 0,{}", usize::MAX), "1,2\n", &["no map"]);
}

#[test]
fn a_maze_begins_where_the_skip_says() {
    for (maze, format) in [("###\n# #\n###\n", Format::Walls), ("+-+\n| |\n+-+\n", Format::Lines)] {
        let file = read_with("--skip 3,0", format!("{maze}\n{maze}"));
        assert_eq!((file.format, file.map.rows()), (format, 1));
        assert_eq!(file.left_out[0].to_string(), "lines 1 to 3 left out as asked");
        refused_with("--skip 0,0", format!("Title\n{maze}"), &["line 1,"]);
        refused_with(&format!("--format {format} --skip 0,1"), maze, &["line 1,"]);
    }
}
