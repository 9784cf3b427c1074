//! The `.map` files of the Moving AI Lab's benchmarks: a header, then a letter for each tile.

use super::{
    LeftOutAs, Lines, MapFile, ReadError, ReadErrorKind, TileMeaning,
    legend::Legend,
    marks::{Mark, Marks},
    sheet::Sheet,
};
use crate::{Maze, Wall};

const GROUND: &str = ".GS";
const SOLID: &str = "@OTW";

/// The size that the header claims. No memory is reserved for it, in case it is wrong.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The lines up to and including `map`.
    lines: usize,
    height: usize,
    width: usize,
}

impl Header {
    pub(super) fn find(sample: &[String]) -> Option<Self> {
        let lines = sample.iter().position(|line| line.trim().eq_ignore_ascii_case("map"))? + 1;
        let number = |key: &str| {
            sample[..lines].iter().find_map(|line| {
                let (name, value) = line.trim().split_once(char::is_whitespace)?;
                let digits = value.trim().bytes().all(|byte| byte.is_ascii_digit());
                (name.eq_ignore_ascii_case(key) && digits)
                    .then(|| value.trim().parse().unwrap_or(usize::MAX))
            })
        };
        Some(Self { lines, height: number("height")?, width: number("width")? })
    }
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    header: Header,
    legend: &Legend,
) -> Result<MapFile, ReadError> {
    let Header { height, width, .. } = header;
    let mut sheet = Sheet::default();
    if !Maze::allows(height, width) {
        let kind =
            if height.min(width) == 0 { ReadErrorKind::NoMap } else { ReadErrorKind::TooLarge };
        return Err(ReadError::new(kind, header.lines, 1));
    }
    let meanings = meanings(legend);
    let is_known = meanings.map(|meaning| meaning.is_some());
    while let Some(line) = lines.next()?.filter(|line| line.number < header.lines) {
        let text = line.text().trim().to_lowercase();
        if !["type", "height", "width"].iter().any(|key| text.starts_with(key)) {
            lines.leave_out_latest(LeftOutAs::Title);
        }
    }
    for found in 0..height {
        let Some(line) = lines.next()?.filter(|line| !line.is_blank()) else {
            return Err(ReadError::new(
                ReadErrorKind::Height { found, expected: height },
                header.lines + found + 1,
                1,
            ));
        };
        let row = line.bytes.trim_ascii();
        if let Some(index) = row.iter().position(|&byte| !is_known[usize::from(byte)]) {
            let index = index + line.bytes.len() - line.bytes.trim_ascii_start().len();
            let letter = line.text().chars().nth(index).unwrap_or_default();
            return Err(line.error(ReadErrorKind::UnknownTerrain(letter), index));
        } else if row.len() != width {
            return Err(line.error(
                ReadErrorKind::RowLength { found: row.len(), expected: width },
                row.len().min(width),
            ));
        }
        sheet.push(row, &line)?;
        lines.count_rooms(width);
    }
    let too_many = ReadErrorKind::Height { found: height + 1, expected: height };
    while let Some(line) = lines.next()? {
        let row = line.bytes.trim_ascii();
        if row.len() == width && row.iter().all(|&byte| is_known[usize::from(byte)]) {
            return Err(line.error(too_many, 0));
        }
        lines.leave_out_latest(LeftOutAs::Note);
    }
    let mut marks = Marks::default();
    let mut solid = legend.solid.clone().unwrap_or_else(|| SOLID.into());
    solid.retain(|c| !c.is_ascii() || meanings[c as usize] == Some(TileMeaning::Solid));
    for byte in 0..128 {
        if let Some(mark) = meanings[usize::from(byte)].and_then(Mark::of_meaning) {
            sheet.add_marks(byte, mark, &mut marks);
        } else if meanings[usize::from(byte)] == Some(TileMeaning::Solid)
            && !solid.contains(char::from(byte))
            && sheet.rows().any(|row| row.contains(&byte))
        {
            solid.push(byte.into());
        }
    }
    marks.check().map_err(|kind| ReadError::new(kind, header.lines + 1, 1))?;
    let tiles = meanings.map(|meaning| meaning.map_or(Wall::Empty, TileMeaning::tile));
    Ok(MapFile::of_sheet(sheet, &tiles, solid, marks, Vec::new()))
}

/// The meaning of each byte that has one. Where the user lists the solid tiles, all else is ground.
fn meanings(legend: &Legend) -> [Option<TileMeaning>; 256] {
    let legend = legend.with_solid_values(legend.solid_values(false));
    std::array::from_fn(|byte| {
        let letter = Some(char::from(byte as u8)).filter(char::is_ascii)?;
        legend.get(&letter.to_string()).or_else(|| match letter {
            _ if legend.solid.is_some() || GROUND.contains(letter) => Some(TileMeaning::Floor),
            _ => SOLID.contains(letter).then_some(TileMeaning::Solid),
        })
    })
}
