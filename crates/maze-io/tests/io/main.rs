//! The tests are one program, since each program is compiled and linked apart.

mod arrays;
mod costs;
mod course;
mod fractions;
mod legend;
mod limits;
mod options;
mod pictures;
mod round_trip;
mod slips;
mod styles;

use maze_io::{MapFile, MapReader, Refusal, Scale};
use maze_model::{Map, Room};

/// A reader with flags as `fear` takes them, such as `--tile ~=5 --skip 1,0`.
fn reader(flags: &str) -> MapReader {
    let words = Vec::from_iter(flags.split_whitespace());
    words.chunks(2).fold(MapReader::new().with_scale(Scale::Auto), |reader, flag| match *flag {
        ["--format", format] => reader.with_format(Some(format.parse().unwrap())),
        ["--solid", values] => reader.with_solid(values),
        ["--scale", scale] => reader.with_scale(Scale::By(scale.parse().unwrap())),
        ["--tile", entry] => {
            let (value, meaning) = entry.rsplit_once('=').unwrap();
            reader.with_tile(value, meaning.parse().unwrap())
        }
        ["--skip", counts] => {
            let (lines, columns) = counts.split_once(',').unwrap();
            reader.with_skip(lines.parse().unwrap(), columns.parse().unwrap())
        }
        _ => panic!("{flag:?}"),
    })
}

#[track_caller]
fn read_with(flags: &str, input: impl AsRef<[u8]>) -> MapFile {
    match reader(flags).read(input.as_ref()) {
        Ok(file) => file,
        Err(refusal) => panic!("{refusal}\nin\n{}", String::from_utf8_lossy(input.as_ref())),
    }
}

#[track_caller]
fn read(input: impl AsRef<[u8]>) -> MapFile {
    read_with("", input)
}

/// The rows of a tile map's own text, with ` / ` between them.
#[track_caller]
fn rows(file: &MapFile) -> String {
    let text = file.map.as_tiles().expect("a tile map").to_string();
    Vec::from_iter(text.lines().skip(1)).join(" / ")
}

#[track_caller]
fn tiles(flags: &str, input: impl AsRef<[u8]>) -> String {
    rows(&read_with(flags, input))
}

/// The starts and the goals, or else the refusal.
fn ends(file: &MapFile) -> String {
    let list = |rooms: Vec<Room>| Vec::from_iter(rooms.iter().map(Room::to_string)).join(" ");
    match file.ends() {
        Ok((starts, goals)) => format!("{} to {}", list(starts), list(goals)),
        Err(refusal) => refusal.to_string(),
    }
}

#[track_caller]
fn left_out(text: &str) -> String {
    Vec::from_iter(read(text).left_out.iter().map(ToString::to_string)).join("; ")
}

/// Checks that the input is refused, and that the message has these parts.
#[track_caller]
fn refused_with(flags: &str, input: impl AsRef<[u8]>, parts: &[&str]) -> Refusal {
    let text = String::from_utf8_lossy(input.as_ref());
    match reader(flags).read(input.as_ref()) {
        Ok(file) => panic!("{:?} from\n{text}", file.map),
        Err(refusal) => {
            let message = refusal.to_string();
            assert!(parts.iter().all(|part| message.contains(part)), "{message}\nfor\n{text}");
            refusal
        }
    }
}

#[track_caller]
fn refused(input: impl AsRef<[u8]>, parts: &[&str]) -> Refusal {
    refused_with("", input, parts)
}

/// Checks that each style, and `plain` as people save and frame it, gives what `plain` does.
#[track_caller]
fn check_same(plain: &str, styles: &[String]) {
    let expected = read(plain);
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_title = [b"H\xf6hle\n", plain.as_bytes()].concat();
    let common = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r\r\n"),
        plain.replace('\n', "\r"),
        plain.trim_end().into(),
        plain.replace('\n', "\t\n").replace(',', ";"),
        format!("\n\nLevel 1\n{plain}"),
        format!("# A title\n\n{plain}\n\nExpected: 12\n"),
        format!("Level 1\n=======\n\n{plain}"),
        format!("{plain}Made in 2020\n"),
        format!("```text\n{plain}```\n"),
        plain.lines().map(|line| format!("  {line} \n")).collect(),
    ];
    for text in styles.iter().chain(&common).map(String::as_bytes).chain([&utf16[..], &latin_title])
    {
        let file = read(text);
        let [found, expected] = [&file, &expected].map(|file| (&file.map, file.format, ends(file)));
        assert_eq!(found, expected, "\n{}", String::from_utf8_lossy(text));
    }
}

/// The characters of each line with a separator between them, and in brackets.
fn between(text: &str, separator: &str, [open, close]: [&str; 2]) -> String {
    let row = |line: &str| line.chars().map(String::from).collect::<Vec<_>>().join(separator);
    text.lines().map(|line| format!("{open}{}{close}\n", row(line))).collect()
}
