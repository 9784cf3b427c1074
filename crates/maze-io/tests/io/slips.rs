//! After a slip or two, a map has its full size, or is refused, or what was lost is reported.

use fastrand::Rng;
use maze_io::{Format, MapFile, MapReader, ReadErrorKind};
use maze_model::Map;

const TRIALS: usize = 4000;

/// Reads files from `write` with slips in them, by the guess and in their own format.
#[track_caller]
fn check(write: fn(&mut Rng, usize, usize) -> String) {
    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..TRIALS {
        let (rows, cols) = (rng.usize(5..9), rng.usize(5..9));
        let text = write(&mut rng, rows, cols);
        // A random matrix may have the look of both readings.
        let whole = match MapReader::new().read(text.as_bytes()) {
            Err(refusal) if refusal.error.kind() == ReadErrorKind::Ambiguous => continue,
            whole => whole.unwrap(),
        };
        assert_eq!((size(&whole), &whole.left_out[..]), ((rows, cols), &[][..]), "\n{text}");

        let damaged = damage(&mut rng, &text);
        for format in [None, Some(whole.format)] {
            let Ok(file) = MapReader::new().with_format(format).read(damaged.as_bytes()) else {
                continue;
            };
            accepted += 1;
            // A course maze's title is not shown, so it must not hide a row.
            let is_reported = file.format != Format::Walls && !file.left_out.is_empty()
                || file.first_short_line.is_some();
            assert!(size(&file) == (rows, cols) || is_reported, "{file:?} from\n{damaged}");
        }
    }
    assert!(accepted > TRIALS / 20, "only {accepted} files were read");
}

fn size(file: &MapFile) -> (usize, usize) {
    (file.map.rows() as usize, file.map.cols() as usize)
}

/// The text with a blank line added, or with one or two characters changed, added or lost.
fn damage(rng: &mut Rng, text: &str) -> String {
    if rng.u8(..6) == 0 {
        let mut lines: Vec<&str> = text.split('\n').collect();
        lines.insert(rng.usize(..lines.len()), "");
        return lines.join("\n");
    }
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.u8(1..=2) {
        let slip = if rng.bool() { rng.char(' '..='~') } else { pick(rng, "\n\n #.,;+-|01") };
        let index = rng.usize(..chars.len());
        match rng.u8(..3) {
            0 => chars[index] = slip,
            1 => chars.insert(index, slip),
            _ => _ = chars.remove(index),
        }
    }
    chars.into_iter().collect()
}

fn pick(rng: &mut Rng, choices: &str) -> char {
    rng.choice(choices.chars().collect::<Vec<_>>()).unwrap()
}

fn grid(
    rows: usize,
    cols: usize,
    separator: &str,
    mut cell: impl FnMut(usize, usize) -> String,
) -> String {
    let row = |row| (0..cols).map(|col| cell(row, col)).collect::<Vec<_>>().join(separator) + "\n";
    (0..rows).map(row).collect()
}

/// A maze whose pieces are a post, a wall across, an upright wall, and the open forms of the last two.
fn maze(rng: &mut Rng, rows: usize, cols: usize, pieces: [&str; 4], gaps: &str) -> String {
    let [post, across, upright, room] = pieces;
    grid(2 * rows + 1, 2 * cols + 1, "", |y, x| {
        let is_solid = y % (2 * rows) == 0 || x % (2 * cols) == 0 || rng.u8(..5) < 2;
        match (y % 2, x % 2) {
            (0, 0) => post.into(),
            (1, 1) => room.into(),
            (0, _) if is_solid => across.into(),
            (0, _) => pick(rng, gaps).to_string().repeat(room.len()),
            _ if is_solid => upright.into(),
            _ => pick(rng, gaps).into(),
        }
    })
}

#[test]
fn course_mazes() {
    check(|rng, rows, cols| maze(rng, rows, cols, ["#", "#", "#", " "], "      ak7."));
}

#[test]
fn drawn_mazes() {
    check(|rng, rows, cols| {
        let width = rng.usize(1..=3);
        let post = pick(rng, "+o").to_string();
        maze(rng, rows, cols, [&post, &"-".repeat(width), "|", &" ".repeat(width)], " ")
    });
}

#[test]
fn tile_maps() {
    check(|rng, rows, cols| {
        let separator = rng.choice(["", "", " ", ","]).unwrap();
        grid(rows, cols, separator, |row, col| match (row, col) {
            (0, 0) => "S".into(),
            _ if (row + 1, col + 1) == (rows, cols) => "E".into(),
            _ => pick(rng, "#...").into(),
        })
    });
}

#[test]
fn tile_maps_with_a_border() {
    check(|rng, rows, cols| {
        let tiles = rng.choice(["%  ", "X..", "1..", "█  "]).unwrap();
        grid(rows, cols, "", |row, col| {
            let is_border = row % (rows - 1) == 0 || col % (cols - 1) == 0;
            match (row, col) {
                _ if is_border => tiles.chars().take(1).collect(),
                _ if col == 1 => tiles.chars().skip(2).collect(),
                _ => pick(rng, tiles).into(),
            }
        })
    });
}

#[test]
fn moving_ai_maps() {
    check(|rng, rows, cols| {
        let body = grid(rows, cols, "", |_, _| pick(rng, "...@T").into());
        format!("type octile\nheight {rows}\nwidth {cols}\nmap\n{body}")
    });
}

#[test]
fn cost_grids_and_matrices() {
    check(|rng, rows, cols| {
        let separator = rng.choice(["", " ", ",", ";", "\t"]).unwrap();
        let most = rng.choice([1, 9, if separator.is_empty() { 9 } else { 500 }]).unwrap();
        grid(rows, cols, separator, |_, _| rng.u32(u32::from(most > 1)..=most).to_string())
    });
}

#[test]
fn ascii_grids() {
    check(|rng, rows, cols| {
        let body = grid(rows, cols, " ", |_, _| rng.u32(1..=255).to_string());
        format!("ncols {cols}\nnrows {rows}\ncellsize 30\nNODATA_value 255\n{body}")
    });
}
