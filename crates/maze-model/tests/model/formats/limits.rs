//! Input that is endless, or past the limits.

use super::*;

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
        (TILES, "\n"),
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
fn the_limits_count_padding_and_goals() {
    let padding = " ".repeat(100_000);
    for (head, again) in [
        ("", "###\n# #\n"),
        ("", "#..\n"),
        ("", "1,2\n"),
        ("+-+\n", "| |\n+-+\n"),
        ("type octile\nheight 900000\nwidth 2\nmap\n", "..\n"),
    ] {
        let rows = Endless(again.replace('\n', &format!("{padding}\n")).into(), 0);
        let error = MapReader::new().read(head.as_bytes().chain(rows)).unwrap_err();
        assert!(matches!(error.kind(), Kind::TooMuchText), "{again}: {error}");
    }
    let goals = Endless(format!("{}1\n", "G,".repeat(1000)).into(), 0);
    let error = MapReader::new().with_format(Format::Costs).read(goals).unwrap_err();
    assert!(matches!(error.kind(), Kind::TooManyGoals), "{error}");
}
