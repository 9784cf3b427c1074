//! An array as a cost grid.

use super::Size;
use crate::read::{
    Format, MapFile, ReadError, TileMeaning, Warning,
    layout::Options,
    marks::{Mark, Marks},
    scale::{Costs, Precision, is_cost, number_of},
};

/// In the format `tiles`, a number that has no meaning is floor instead of a cost.
pub(super) fn read(
    size: Size,
    mut numbers: Vec<f64>,
    precision: Precision,
    options: &Options,
) -> Result<MapFile, ReadError> {
    let legend = options.legend.with_solid_values(options.legend.solid_values(true));
    let is_tiles = options.format() == Some(Format::Tiles);
    let is_named = |number: f64| legend.of_number(|named| precision.are_equal(named, number));
    let is_bare_zero = |&number: &f64| number == 0.0 && !is_tiles && is_named(number).is_none();
    let first_zero = numbers.iter().position(is_bare_zero);

    let mut marks = Marks::default();
    if is_tiles || !legend.is_empty() {
        for (index, number) in numbers.iter_mut().enumerate() {
            let floor = (is_tiles && is_cost(*number)).then_some(TileMeaning::Floor);
            let Some(meaning) = is_named(*number).or(floor) else { continue };
            *number = number_of(meaning.tile());
            if let Some(mark) = Mark::of_meaning(meaning) {
                marks.add(mark, size.room(index));
            }
        }
    }
    marks.check().map_err(ReadError::without_place)?;
    let costs =
        Costs { rows: size.rows, cols: size.cols, values: numbers.iter().copied(), precision };
    let mut file = costs.into_file(options.scale.filter(|_| !is_tiles), marks)?;
    file.warnings.extend(first_zero.map(|index| Warning::ZeroCostIn(size.room(index))));
    if is_tiles {
        file.format = Format::Tiles;
        file.solid = legend.solid_names();
    }
    Ok(file)
}
