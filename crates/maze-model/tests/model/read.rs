//! Every form of the course's format that the reader takes, warns about or refuses.

use std::mem::discriminant;

use maze_model::{Maze, Place, Wall, Warning};

use crate::readers::{Endless, Trickle};

const PLAIN: &str = "#######\n# a ü #\n### #!#\n#   # #\n#######\n";

#[track_caller]
fn check_same(input: impl AsRef<[u8]>, warnings: &[fn(Place) -> Warning]) {
    let input = input.as_ref();
    for reading in [Maze::read(input), Maze::read(Trickle(input))].map(Result::unwrap) {
        assert_eq!(reading.maze.to_text().unwrap(), PLAIN);
        let anywhere = Place::Character(1, 1);
        let expected = warnings.iter().map(|kind| discriminant(&kind(anywhere)));
        assert!(reading.warnings.iter().map(discriminant).eq(expected), "{reading:?}");
    }
}

macro_rules! check_error {
    ($input:expr, $cause:expr, $line:expr, $column:expr) => {
        let error = Maze::read(AsRef::<[u8]>::as_ref(&$input)).unwrap_err();
        assert!(error.to_string().contains($cause), "{error}");
        assert_eq!(error.place(), Some(Place::Character($line, $column)), "{error}");
    };
}

fn each_line(change: impl Fn(usize, &str) -> String) -> String {
    PLAIN.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn line_ends_and_encodings() {
    check_same(PLAIN.trim_end(), &[]);
    check_same(PLAIN.replace('\n', "\r\n"), &[]);
    check_same(PLAIN.replace('\n', "\r"), &[]);
    check_same(PLAIN.replace('\n', "\r\r\n"), &[]);
    check_same(PLAIN.replacen('\n', "\r\n", 2).replacen("!#\n", "!#\r", 1), &[]);
    check_same(format!("\u{feff}{PLAIN}"), &[]);
    check_same(utf16(PLAIN, u16::to_le_bytes), &[]);
    check_same(utf16(PLAIN, u16::to_be_bytes), &[]);
    check_same([latin1("Höhle\n"), PLAIN.into()].concat(), &[]);
}

#[test]
fn text_around_the_maze() {
    check_same(format!("\n \n{PLAIN}\n\t\n"), &[]);
    check_same(each_line(|_, line| format!("{line}  ")), &[]);
    check_same(each_line(|_, line| format!("   {line}")), &[]);
    for title in ["Maze #1", "# Maze", "### My maze ###", "### No. 1 ###", "#", "a\tb", " 0 1 2"] {
        check_same(format!("{title}\n{PLAIN}\n{title}"), &[]);
    }
    check_same(format!("```\n{PLAIN}```\n"), &[]);
    let labels = ["   ", " 9 ", "   ", "10 ", "   "];
    check_same(each_line(|index, line| format!("{}{line}", labels[index])), &[]);
}

#[test]
fn marks_and_gaps_warn_once() {
    check_same(PLAIN.replace("# a ü #", "#Ra*ü##"), &[Warning::MarkInRoom]);
    check_same(PLAIN.replace("### #!#", "##+ #!#"), &[Warning::MarkOnPost]);
    let warnings = |text: &str| Maze::read(text.as_bytes()).unwrap().warnings;
    assert_eq!(warnings("#####\n### #\n#####"), []);
    assert_eq!(warnings("#####\n##  #\n#####"), [Warning::MarkInRoom(Place::Character(2, 2))]);
    check_same(PLAIN.replace("### #!#", "##   !#"), &[]);
    check_same(PLAIN.replace("#######", "# ###E#"), &[Warning::OuterGap]);
    check_same(PLAIN.replace("# a ü #", "  a ü  "), &[Warning::OuterGap]);
    check_same(PLAIN.replace("#\n#######", "#\n##### #"), &[Warning::OuterGap]);
}

#[test]
fn wrong_shapes() {
    check_error!("", "no maze", 1, 1);
    check_error!("just words\n", "no maze", 1, 1);
    check_error!(PLAIN.replace("#   #", "# #"), "5 characters wide; expected 7", 4, 6);
    check_error!(PLAIN.replace("#   #", "#    #"), "8 characters wide; expected 7", 4, 8);
    check_error!(PLAIN.replace("#!#", "#"), "5 characters wide", 3, 6);
    check_error!("####\n#  #\n####", "4 characters wide; expected an odd", 1, 4);
    check_error!("###\n# #\n", "after 2 line", 2, 1);
    check_error!("###\n", "after 1 line", 1, 1);
    check_error!("  ###\n#   #\n  ###", "in column 3", 2, 1);
    check_error!(format!("{PLAIN}note"), "characters wide", 6, 5);
}

#[test]
fn half_a_maze_is_never_taken_for_the_whole() {
    check_error!(PLAIN.replace("!#\n", "!#\n\n"), "blank line", 4, 1);
    check_error!(format!("{PLAIN}\n{PLAIN}"), "blank line", 6, 1);
    check_error!("A   ###\n### ###\n#     #\n# ### B", "top wall", 1, 1);
    check_error!(PLAIN.replacen("#######\n", "", 1), "its top wall", 1, 1);
}

#[test]
fn false_spacing_is_named() {
    check_error!(PLAIN.replace("   ", "\t"), "a tab", 4, 2);
    check_error!(each_line(|_, line| format!("\t{line}")), "a tab", 1, 1);
    check_error!(PLAIN.replace("   ", " \u{a0} "), "no-break", 4, 3);
    check_error!(PLAIN.replace("   ", "\u{3000}  "), "unusual space", 4, 2);
    check_error!(PLAIN.replace('ü', "u\u{308}"), "combining", 2, 6);
    check_error!(PLAIN.replace("ü ", "u\u{308}"), "combining", 2, 6);
}

#[test]
fn damaged_bytes() {
    check_error!(latin1(PLAIN), "UTF-8", 2, 5);
    check_error!(PLAIN.replace('a', "\0"), "NUL", 2, 3);
    check_error!([&b"\xef\xbb\xbf"[..], &latin1(PLAIN)].concat(), "UTF-8", 2, 5);
    check_error!(b"#####\n# \xc3\xbc #\n#\xfc# #\n#   #\n#####", "UTF-8", 3, 2);
    let lone_surrogate = |unit| if unit == 252 { 0xd800 } else { unit };
    let damaged: Vec<u8> = utf16(PLAIN, u16::to_le_bytes)
        .chunks(2)
        .flat_map(|pair| lone_surrogate(u16::from_le_bytes([pair[0], pair[1]])).to_le_bytes())
        .collect();
    check_error!(damaged, "UTF-8", 2, 5);
}

#[test]
fn endless_input_ends() {
    let cause = |text: &str| {
        let error = Maze::read(Endless(text.repeat(100).into_bytes(), 0)).unwrap_err();
        error.to_string()
    };
    assert!(cause("#").contains("32 MiB"));
    assert!(cause("###\n# #\n").contains("1,000,000 rooms a side"));
    assert!(cause("on and on and on\n").contains("16 MiB"));
    assert!(cause("\0").contains("NUL"));
    check_error!("#".repeat(2_000_003), "1,000,000", 1, 1);
}

#[test]
fn errors_name_the_file_and_quote_the_line() {
    let error = Maze::open("no/such/maze.txt").unwrap_err();
    assert!(error.to_string().starts_with("no/such/maze.txt: "));
    let error = PLAIN.replace("   ", "\t").parse::<Maze>().unwrap_err();
    assert_eq!(error.to_string(), "line 4, column 2: found a tab; expected spaces");
    assert_eq!(error.excerpt(), Some(("#", "\t# #")));
}

#[test]
fn messages_name_the_cause() {
    check_error!(PLAIN.replace("#!#", "#  "), "beside a post", 3, 7);
    check_error!("#####\n     \n#####", "open at both ends", 2, 1);
    check_error!(PLAIN.replacen("#######", "##x####", 1), "`x` in the top wall", 1, 3);
    check_error!("+###+\n  a #\n#####\n# b #\n#####", "`+` in the top wall", 1, 1);
    check_same(each_line(|_, line| format!("{line}\t")), &[]);
    check_same(each_line(|_, line| format!("{line} \t ")), &[]);
}

#[test]
fn after_two_slips_a_maze_is_read_at_its_full_size_or_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..400_000 {
        let (rows, cols) = (rng.u32(1..=4), rng.u32(1..=4));
        let walls = [Wall::Solid, Wall::Solid, Wall::Empty, Wall::Empty, Wall::with_scariness(97)];
        let maze = Maze::from_fn(rows, cols, |_, _| walls[rng.usize(..walls.len())]).unwrap();
        let mut text = maze.to_text().unwrap().into_bytes();
        for _ in 0..rng.u8(1..=2) {
            let at = rng.usize(..text.len());
            let byte = rng.choice(*b"# \n+x1.\t").unwrap();
            match rng.u8(..6) {
                0 => _ = text.remove(at),
                1 => text.insert(at, byte),
                _ => text[at] = byte,
            }
        }
        if let Ok(reading) = Maze::read(&text[..]) {
            assert_eq!(
                (reading.maze.rows(), reading.maze.cols()),
                (rows, cols),
                "{}",
                text.escape_ascii()
            );
            accepted += 1;
        }
    }
    assert!(accepted > 50_000);
}
