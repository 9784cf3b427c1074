//! Input that is endless, awkward, or past the limits.

use std::io::{self, Read};

use maze_io::{Format, MapReader, ReadErrorKind};

use crate::*;

/// Gives its bytes over and over.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + count) % self.0.len();
        Ok(count)
    }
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
        ("S.#\n..E\n", "\n"),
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
fn the_limits_count_padding_and_marks() {
    let padding = " ".repeat(100_000);
    for (head, again) in [
        ("", "###\n# #\n"),
        ("", "#..\n"),
        ("", "1,2\n"),
        ("+-+\n", "| |\n+-+\n"),
        ("type octile\nheight 900000\nwidth 2\nmap\n", "..\n"),
    ] {
        let rows = Endless(again.replace('\n', &format!("{padding}\n")).into(), 0);
        let error = MapReader::new().read(head.as_bytes().chain(rows)).unwrap_err().error;
        assert!(
            error.kind() == ReadErrorKind::OutOfRange && error.to_string().contains("16 MiB"),
            "{again}: {error}"
        );
    }
    refused_with(
        "--tile G=goal",
        format!("{}\n", "G".repeat(4000)).repeat(2501),
        &["10,000,000 marks"],
    );
}

#[test]
fn input_may_come_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }

    for text in ["#####\r\r\n#S E#\r\r\n#####", "1,2\r\n3,4\r\n", "P1 2 1 0 1"] {
        let text = text.to_owned() + &"\n".repeat(9000);
        assert_eq!(reader("").read(Trickle(text.as_bytes())).unwrap().map, read(text).map);
    }
}
