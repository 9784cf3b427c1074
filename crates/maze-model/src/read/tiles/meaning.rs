//! Gives the characters of a tile map their meanings, once all of them are known.

use super::census::{Census, Fit};
use crate::{
    Wall,
    read::{
        LeftOut, LeftOutAs, Lines, MapFile, ReadError, TileMeaning, Warning,
        legend::Legend,
        marks::{Mark, Marks},
        prose::outweighs,
        rows::RowLayout,
        sheet::Sheet,
        split::Separator,
    },
};

/// A warning lists at most this many characters.
const MAX_LISTED: usize = 20;

pub(super) fn interpret(
    mut sheet: Sheet,
    legend: &Legend,
    mut warnings: Vec<Warning>,
    layout: &impl RowLayout,
    lines: &mut Lines<'_>,
) -> Result<(MapFile, Fit), ReadError> {
    let census = Census::of(&mut sheet, layout.is_exact());
    if sheet.indent > 0 && matches!(layout.splitter().separator, Separator::Byte(_)) {
        let labels = layout.label_columns();
        lines.leave_out(LeftOut::Columns(labels + 1..=labels + sheet.indent, LeftOutAs::Margin));
    }
    let has_long_values = census.present().any(|byte| sheet.value(byte).chars().count() > 1);
    let given_solid = legend.solid_values(has_long_values);
    let legend = legend.with_solid_values(given_solid.iter().copied());
    let usual_solid = census.usual_solid(&legend);

    let mut tiles = [Wall::Empty; 256];
    let mut marks = Marks::default();
    let mut solid: Vec<String> = given_solid.into_iter().map(String::from).collect();
    let mut unknown = Vec::new();
    // Short rows end in spaces, even if the file has none.
    tiles[usize::from(b' ')] = legend.get(" ").map_or(Wall::Empty, TileMeaning::tile);
    for byte in census.present() {
        let value = sheet.value(byte);
        let meaning =
            legend.get(&value).or((usual_solid == Some(byte)).then_some(TileMeaning::Solid));
        let mark = meaning.map_or(Mark::of_letter(byte.into()), Mark::of_meaning);
        tiles[usize::from(byte)] = meaning.map_or(Wall::Empty, TileMeaning::tile);
        if let Some(mark) = mark {
            sheet.add_marks(byte, mark, &mut marks);
        } else if meaning == Some(TileMeaning::Solid) && !solid.contains(&value) {
            solid.push(value);
        } else if meaning.is_none() && !b" .".contains(&byte) && !census.is_matrix() {
            unknown.push(byte);
        }
    }
    if marks.goals.is_empty() && census.has_lone_dot() && legend.get(".").is_none() {
        sheet.add_marks(b'.', Mark::Goal, &mut marks);
    }
    marks.check().map_err(|kind| ReadError::new(kind, 1, 1))?;

    let listed = unknown.iter().take(MAX_LISTED).map(|&byte| sheet.value(byte));
    if !unknown.is_empty() {
        warnings.push(Warning::UnknownTiles(listed.collect()));
    }
    let rows = sheet.rows().len();
    let has_size_line = layout.above().contains(&LeftOutAs::Header);
    let fit = match census.fit(&sheet, &unknown, &marks, has_size_line) {
        Fit::Evident if !outweighs(rows, lines.lines_left_out()) => Fit::Poor,
        Fit::Possible if rows < lines.lines_left_out() => Fit::Poor,
        fit => fit,
    };
    let solid = solid.join(if has_long_values { "," } else { "" });
    Ok((MapFile::of_sheet(sheet, &tiles, solid, marks, warnings), fit))
}
