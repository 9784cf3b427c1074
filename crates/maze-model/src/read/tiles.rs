//! The `tiles` format: a character for each tile, perhaps with a separator between.

use super::{
    AnyMap, EncodingCheck, Format, LeftOutAs, Line, Lines, MapFile, MapWarning, ReadError,
    ReadErrorKind,
    marks::{Marks, is_mark},
    prose::{has_word, size_line},
    sheet::Sheet,
};
use crate::Room;

/// What a programming language or a spreadsheet puts around a row or a tile.
const WRAPPING: [char; 9] = ['[', ']', '{', '}', '(', ')', '"', '\'', ' '];
/// A warning lists at most this many characters.
const MAX_LISTED: usize = 20;

/// How one file writes its tiles.
pub(super) struct Dialect {
    /// The lines above the map.
    title_lines: usize,
    has_size_line: bool,
    separator: Option<char>,
    /// The characters in a typical line, without trailing spaces.
    typical_len: usize,
}

impl Dialect {
    pub(super) fn of(sample: &[String]) -> Self {
        let len = |line: &str| line.trim_end().chars().count();
        let plain = || sample.iter().filter(|line| len(line) > 0 && !has_word(line, 3));
        let typical_len = most_common(plain().map(|line| len(line)));
        let typical_len = typical_len
            .or_else(|| most_common(sample.iter().map(|line| len(line)).filter(|&len| len > 0)));
        let mut dialect = Self {
            title_lines: 0,
            has_size_line: false,
            separator: None,
            typical_len: typical_len.unwrap_or(0),
        };
        let is_numeric =
            |line: &String| !line.contains(|c: char| !c.is_ascii_digit() && !" \t,;".contains(c));
        // Above a map of other characters, a line of numbers is its size or a ruler.
        let has_other_rows = 2 * plain().filter(|line| is_numeric(line)).count() <= plain().count();
        for (line, below) in sample.iter().zip(sample.iter().skip(1)) {
            let is_size =
                size_line(line).is_some() && (has_other_rows || len(line) != dialect.typical_len);
            let is_title = dialect.is_prose(line) || has_word(line, 3) && len(below) == 0;
            if !(is_empty_row(line) || is_size || is_title || has_other_rows && is_numeric(line)) {
                break;
            }
            dialect.has_size_line |= is_size;
            dialect.title_lines += 1;
        }
        let rows = || dialect.rows(sample);
        let splits = |separator: char| {
            let is_one_tile = |cell: &str| cell.trim_matches(WRAPPING).chars().nth(1).is_none();
            rows().all(|row| {
                row.trim_end().trim_end_matches(separator).contains(separator)
                    && row.split(separator).all(is_one_tile)
            })
        };
        let indent =
            rows().map(|row| row.len() - row.trim_start_matches(' ').len()).min().unwrap_or(0);
        let is_spaced = rows()
            .all(|row| row[indent..].trim_end().chars().skip(1).step_by(2).all(|c| c == ' '))
            && rows().any(|row| row.trim().contains(' '));
        dialect.separator =
            [',', ';', '\t'].into_iter().find(|&c| splits(c)).or(is_spaced.then_some(' '));
        dialect
    }

    /// Whether the sample's floor is `.`, so that it cannot be a maze with spaces for its rooms.
    pub(super) fn has_only_dots(&self, sample: &[String]) -> bool {
        let count = |wanted: fn(u8) -> bool| -> usize {
            self.rows(sample)
                .map(|row| row.trim().bytes().filter(|&byte| wanted(byte)).count())
                .sum()
        };
        let (dots, spaces) = (count(|byte| byte == b'.'), count(|byte| byte == b' '));
        let others =
            count(|byte| byte.is_ascii_alphanumeric() && !matches!(byte, b'S' | b'E' | b'G'));
        dots > 1 && dots >= 10 * spaces && dots > others
    }

    /// The sample's lines that are rows of the map.
    pub(super) fn rows<'a>(&self, sample: &'a [String]) -> impl Iterator<Item = &'a str> {
        let rest = sample[self.title_lines..].iter().map(String::as_str);
        rest.take_while(|line| !line.trim().is_empty() && !self.is_prose(line))
    }

    fn is_prose(&self, line: &str) -> bool {
        line.trim_end().chars().count() != self.typical_len && has_word(line, 3) && !is_framed(line)
    }

    /// Puts the bytes of a line's tiles in `row`.
    fn split(
        &self,
        line: &Line<'_>,
        sheet: &mut Sheet,
        row: &mut Vec<u8>,
    ) -> Result<(), ReadError> {
        row.clear();
        let bytes = line.bytes.trim_ascii_end();
        if self.separator.is_none_or(|c| c == ' ')
            && bytes.is_ascii()
            && memchr::memchr(b'\t', bytes).is_none()
        {
            row.extend_from_slice(bytes);
            return Ok(());
        } else if let Some(separator @ (',' | ';' | '\t')) = self.separator {
            let text = line.text();
            let mut index = 0;
            for cell in text.trim_end().trim_end_matches(separator).split(separator) {
                let mut chars = cell.trim_matches(WRAPPING).chars();
                row.push(sheet.byte(chars.next().unwrap_or(' ')));
                if chars.next().is_some() {
                    return Err(
                        line.error(ReadErrorKind::NotOneTile, text[..index].chars().count())
                    );
                }
                index += cell.len() + 1;
            }
            return Ok(());
        }
        for (index, c) in line.text().trim_end().chars().enumerate() {
            match c {
                '\t' => return Err(line.error(ReadErrorKind::Tab, index)),
                // It asks for the emoji form of the character before it.
                '\u{fe0f}' => {}
                _ => row.push(sheet.byte(if c.is_whitespace() { ' ' } else { c })),
            }
        }
        Ok(())
    }
}

/// A tile map, and whether there is evidence that the file was meant as one.
pub(super) fn read(
    lines: &mut Lines<'_>,
    dialect: &Dialect,
    solid: Option<&str>,
) -> Result<(MapFile, bool), ReadError> {
    let mut sheet = Sheet::default();
    let given: Option<Vec<u8>> = solid.map(|solid| solid.chars().map(|c| sheet.byte(c)).collect());
    let mut warnings = read_rows(lines, dialect, &mut sheet)?;
    let counts = sheet.counts();
    let count = |byte: u8| counts[usize::from(byte)];
    let present = || (0..=u8::MAX).filter(|&byte| count(byte) > 0);

    // Spaces at the left are an indent, unless they may be the floor of a map without a border.
    sheet.indent =
        sheet.rows().map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let border = border_byte(&sheet);
    if border.is_none() && count(b'.') + count(b'0') == 0 {
        sheet.indent = 0;
    }
    let is_matrix = count(b'0') + count(b'1') > 0
        && present().all(|byte| b"01 ".contains(&byte) || is_mark(byte.into()));
    let solid = given.unwrap_or_else(|| match border {
        _ if count(b'#') > 0 => vec![b'#'],
        _ if is_matrix => vec![b'1'],
        border => border.into_iter().collect(),
    });

    let mut marks = Marks::default();
    for mark in present().filter(|byte| is_mark(char::from(*byte)) && !solid.contains(byte)) {
        for (row, bytes) in (0..).zip(sheet.rows()) {
            memchr::memchr_iter(mark, bytes)
                .for_each(|col| _ = marks.add(mark.into(), Room::new(row, col as u32)));
        }
    }
    marks.check().map_err(|kind| ReadError::new(kind, dialect.title_lines + 1, 1))?;
    marks.goals.sort_unstable();
    let is_known = |byte: u8| {
        solid.contains(&byte) || b" .".contains(&byte) || is_mark(byte.into()) || is_matrix
    };
    let unknown = || present().filter(|&byte| !is_known(byte));
    if unknown().next().is_some() {
        warnings.push(MapWarning::UnknownTiles(
            unknown().take(MAX_LISTED).map(|byte| sheet.char_of(byte)).collect(),
        ));
    }

    let (others, tiles) = (unknown().map(count).sum::<usize>(), sheet.rows().len() * sheet.cols());
    let is_rectangle = 10 * sheet.rows().filter(|row| row.len() < sheet.cols()).count()
        <= sheet.rows().len() + 10 * usize::from(border.is_some());
    let is_evident = dialect.has_size_line
        || count(b'#') == 0 && border.is_some() && sheet.rows().len() > 2
        || count(b'.') > others.max(count(b' ').saturating_sub(sheet.indent * sheet.rows().len()))
        || is_rectangle
            && marks.starts() == 1
            && !marks.goals.is_empty()
            && others <= 1 + tiles / 50;
    let file = MapFile::new(AnyMap::Tiles(sheet.to_tiles(&solid)), Format::Tiles, marks, warnings);
    let solid = solid.into_iter().map(|byte| sheet.char_of(byte)).collect();
    Ok((MapFile { solid, sheet: Some(Box::new(sheet)), ..file }, is_evident))
}

fn read_rows(
    lines: &mut Lines<'_>,
    dialect: &Dialect,
    sheet: &mut Sheet,
) -> Result<Vec<MapWarning>, ReadError> {
    let mut encoding = EncodingCheck::default();
    let (mut warnings, mut row, mut indent) = (Vec::new(), Vec::new(), None);
    let (mut used, mut open_rows) = ([false; 256], 0);
    lines.skip(dialect.title_lines, LeftOutAs::Title)?;
    while let Some(line) = lines.next()? {
        let is_typical = line.bytes.trim_ascii_end().len() == dialect.typical_len;
        // A row of nothing but floor is part of the map only if another row follows.
        if !is_typical && line.is_blank() && line.bytes.len() >= dialect.typical_len {
            open_rows += 1;
            continue;
        }
        let is_note = |text: &str| {
            is_empty_row(text)
                || dialect.is_prose(text)
                || !used[usize::from(b'0')] && !used[usize::from(b'1')] && size_line(text).is_some()
        };
        if !is_typical && is_note(&line.text()) {
            let broken = line.error(
                if line.is_blank() { ReadErrorKind::BlankLine } else { ReadErrorKind::TextInMap },
                0,
            );
            lines.skip_note(broken, |line| {
                let text = line.text();
                let is_in_alphabet = |c: char| {
                    !c.is_ascii() || used[c as usize] || is_mark(c) || " .,;\t".contains(c)
                };
                let strangers = text.chars().filter(|&c| !is_in_alphabet(c)).count();
                !is_note(&text)
                    && !has_word(&text, 3)
                    && 2 * text.trim().len() > dialect.typical_len
                    && 4 * strangers <= text.trim().len()
            })?;
            break;
        }
        if !line.bytes.is_ascii() {
            warnings.extend(encoding.check(&line)?.map(MapWarning::Text));
        }
        dialect.split(&line, sheet, &mut row)?;
        if dialect.separator == Some(' ') {
            let first = *indent.get_or_insert((row.len() - row.trim_ascii_start().len()) % 2);
            if let Some(gap) = row.iter().skip(1 - first).step_by(2).position(|&byte| byte != b' ')
            {
                return Err(line.error(ReadErrorKind::NotOneTile, 2 * gap + 1 - first));
            }
            row = row.iter().skip(first).step_by(2).copied().collect();
        }
        // The first rows show what characters the map is made of.
        if sheet.rows().len() < 8 {
            row.iter().for_each(|&byte| used[usize::from(byte)] = true);
        }
        (0..std::mem::take(&mut open_rows)).try_for_each(|_| sheet.push(&[], &line))?;
        sheet.push(&row, &line)?;
        lines.count_rooms(row.len());
    }
    if sheet.rows().all(|row| row.trim_ascii().is_empty()) {
        return Err(ReadError::new(ReadErrorKind::NoMap, 1, 1));
    }
    Ok(warnings)
}

/// The byte that makes up most of the border, unless that is floor.
fn border_byte(sheet: &Sheet) -> Option<u8> {
    let sides = sheet.rows().flat_map(|row| [row.first(), row.get(sheet.cols() - 1)]);
    let ends = [sheet.rows().next(), sheet.rows().next_back()].into_iter().flatten();
    let ends = ends.flat_map(|row| (0..sheet.cols()).map(|col| row.get(col)));
    let mut counts = [0_usize; 256];
    sides.chain(ends).for_each(|byte| counts[usize::from(*byte.unwrap_or(&b' '))] += 1);
    let total: usize = counts.iter().sum();
    (0..=u8::MAX).find(|&byte| 3 * counts[usize::from(byte)] >= 2 * total && !b" .".contains(&byte))
}

/// Whether a line is blank, or a spreadsheet's row of empty cells.
fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']'))
}

/// Whether a line has a wall at each end and none of the spaces of a banner, as a row with letters has.
fn is_framed(line: &str) -> bool {
    let line = line.trim();
    line.starts_with('#') && line.ends_with('#') && !line.contains("# ")
}

fn most_common(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let lengths: Vec<usize> = lengths.collect();
    lengths
        .iter()
        .copied()
        .max_by_key(|&len| (lengths.iter().filter(|&&other| other == len).count(), len))
}
