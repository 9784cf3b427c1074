//! Every form of the course's format that the reader takes, warns about or refuses.

use std::mem::discriminant;

use maze_model::{Maze, ReadErrorKind as Kind, TextPosition, Wall, Warning};

use crate::readers::{Endless, Trickle};

const PLAIN: &str = "#######\n# a ü #\n### #!#\n#   # #\n#######\n";

#[track_caller]
fn check_same(input: impl AsRef<[u8]>, warnings: &[fn(TextPosition) -> Warning]) {
    let input = input.as_ref();
    for reading in [Maze::read(input), Maze::read(Trickle(input))].map(Result::unwrap) {
        assert_eq!(reading.maze.to_text().unwrap(), PLAIN);
        let anywhere = TextPosition { line: 1, column: 1 };
        let expected = warnings.iter().map(|kind| discriminant(&kind(anywhere)));
        assert!(reading.warnings.iter().map(discriminant).eq(expected), "{reading:?}");
    }
}

macro_rules! check_error {
    ($input:expr, $kind:pat, $line:expr, $column:expr) => {
        let error = Maze::read(AsRef::<[u8]>::as_ref(&$input)).unwrap_err();
        assert!(matches!(error.kind(), $kind), "{error}");
        assert_eq!((error.line(), error.column()), (Some($line), Some($column)), "{error}");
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
    check_same(PLAIN.replacen('\n', "\r\n", 2).replacen("!#\n", "!#\r", 1), &[]);
    check_same(format!("\u{feff}{PLAIN}"), &[]);
    check_same(utf16(PLAIN, u16::to_le_bytes), &[]);
    check_same(utf16(PLAIN, u16::to_be_bytes), &[]);
    check_same(latin1(PLAIN), &[Warning::Windows1252]);
    assert_eq!(
        Maze::read(&b"#####\n# \x80 #\n#####"[..]).unwrap().maze,
        "#####\n# € #\n#####".parse().unwrap()
    );
}

#[test]
fn text_around_the_maze() {
    check_same(format!("\n \n{PLAIN}\n\t\n"), &[]);
    check_same(each_line(|_, line| format!("{line}  ")), &[]);
    check_same(each_line(|_, line| format!("   {line}")), &[]);
    for title in ["Maze #1", "# Maze", "### My maze ###", "### No. 1 ###", "#", "a\tb", " 0 1 2"] {
        check_same(format!("{title}\n{PLAIN}\n{title}"), &[]);
    }
    let labels = ["   ", " 9 ", "   ", "10 ", "   "];
    check_same(each_line(|index, line| format!("{}{line}", labels[index])), &[]);
}

#[test]
fn marks_and_gaps_warn_once() {
    check_same(PLAIN.replace("# a ü #", "#Ra*ü##"), &[Warning::Mark]);
    check_same(PLAIN.replace("### #!#", "##+ #!#"), &[Warning::Mark]);
    check_same(PLAIN.replace("### #!#", "##   !#"), &[]);
    check_same(PLAIN.replace("#######", "# ###E#"), &[Warning::OuterGap]);
    check_same(PLAIN.replace("# a ü #", "  a ü  "), &[Warning::OuterGap]);
    check_same(PLAIN.replace("#\n#######", "#\n##### #"), &[Warning::OuterGap]);
}

#[test]
fn wrong_shapes() {
    check_error!("", Kind::NoMaze, 1, 1);
    check_error!("just words\n", Kind::NoMaze, 1, 1);
    check_error!(PLAIN.replace("#   #", "# #"), Kind::Width { found: 5, expected: 7 }, 4, 6);
    check_error!(PLAIN.replace("#   #", "#    #"), Kind::Width { found: 8, expected: 7 }, 4, 8);
    check_error!(PLAIN.replace("#!#", "#"), Kind::Width { found: 5, .. }, 3, 6);
    check_error!("####\n#  #\n####", Kind::EvenWidth(4), 1, 4);
    check_error!("###\n# #\n", Kind::Unfinished(2), 2, 1);
    check_error!("###\n", Kind::Unfinished(1), 1, 1);
    check_error!("  ###\n#   #\n  ###", Kind::Indent(3), 2, 1);
    check_error!(format!("{PLAIN}note"), Kind::Width { .. }, 6, 5);
}

#[test]
fn half_a_maze_is_never_taken_for_the_whole() {
    check_error!(PLAIN.replace("!#\n", "!#\n\n"), Kind::BlankLine, 4, 1);
    check_error!(format!("{PLAIN}\n{PLAIN}"), Kind::BlankLine, 6, 1);
    check_error!(
        "A   ###\n### ###\n#     #\n# ### B",
        Kind::TopWall | Kind::MarkInTopWall(_),
        1,
        1
    );
    check_error!(PLAIN.replacen("#######\n", "", 1), Kind::TopWall, 1, 1);
}

#[test]
fn false_spacing_is_named() {
    check_error!(PLAIN.replace("   ", "\t"), Kind::Tab, 4, 2);
    check_error!(each_line(|_, line| format!("\t{line}")), Kind::Tab, 1, 1);
    check_error!(PLAIN.replace("   ", " \u{a0} "), Kind::NoBreakSpace(_), 4, 3);
    check_error!(PLAIN.replace("   ", "\u{3000}  "), Kind::OddSpace(_), 4, 2);
    check_error!(PLAIN.replace('ü', "u\u{308}"), Kind::CombiningMark(_), 2, 6);
    check_error!(PLAIN.replace("ü ", "u\u{308}"), Kind::CombiningMark(_), 2, 6);
}

#[test]
fn damaged_bytes() {
    check_error!(PLAIN.replace('a', "\0"), Kind::Nul, 2, 3);
    check_error!([&b"\xef\xbb\xbf"[..], &latin1(PLAIN)].concat(), Kind::Encoding, 2, 5);
    check_error!(b"#####\n# \xc3\xbc #\n#\xfc# #\n#   #\n#####", Kind::Encoding, 3, 2);
    let lone_surrogate = |unit| if unit == 252 { 0xd800 } else { unit };
    let damaged: Vec<u8> = utf16(PLAIN, u16::to_le_bytes)
        .chunks(2)
        .flat_map(|pair| lone_surrogate(u16::from_le_bytes([pair[0], pair[1]])).to_le_bytes())
        .collect();
    check_error!(damaged, Kind::Encoding, 2, 5);
}

#[test]
fn endless_input_ends() {
    let kind = |text: &str| {
        let error = Maze::read(Endless(text.repeat(100).into_bytes(), 0)).unwrap_err();
        format!("{:?}", error.kind())
    };
    assert_eq!(kind("#"), "TooLarge");
    assert_eq!(kind("###\n# #\n"), "TooLarge");
    assert_eq!(kind("on and on and on\n"), "TooMuchText");
    assert_eq!(kind("\0"), "Nul");
    check_error!("#".repeat(2_000_003), Kind::TooLarge, 1, 2_000_003);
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
    check_error!(PLAIN.replace("#!#", "#  "), Kind::MissingPost, 3, 7);
    check_error!("#####\n     \n#####", Kind::OpenRow, 2, 1);
    check_error!(PLAIN.replacen("#######", "##x####", 1), Kind::MarkInTopWall('x'), 1, 3);
    check_error!("+###+\n  a #\n#####\n# b #\n#####", Kind::MarkInTopWall('+'), 1, 1);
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
