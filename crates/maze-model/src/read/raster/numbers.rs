//! An array as a cost grid.

use super::Size;
use crate::Wall;
use crate::read::{
    Format, MapFile, ReadError, TileMeaning,
    layout::Options,
    marks::{Mark, Marks},
    scale::{Costs, Precision, is_cost, number_of},
};

/// In the format `tiles`, a number that has no meaning is floor instead of a cost. An array of 0
/// and 1 is such a map, in which 1 is solid.
pub(super) fn read(
    size: Size,
    mut numbers: Vec<f64>,
    precision: Precision,
    options: &Options,
) -> Result<MapFile, ReadError> {
    let is_matrix = options.format().is_none()
        && options.legend.is_empty()
        && numbers.iter().all(|&number| number == 0.0 || number == 1.0)
        && [0.0, 1.0].iter().all(|number| numbers.contains(number));
    let solid = if is_matrix { vec!["1"] } else { options.legend.solid_values(true) };
    let legend = options.legend.with_solid_values(solid);
    let is_tiles = is_matrix || options.format() == Some(Format::Tiles);
    let is_named = |number: f64| legend.of_number(|named| precision.are_equal(named, number));
    let is_open = |&number: &f64| is_cost(number) && is_named(number).is_none();
    let is_named_passage =
        |&number: &f64| matches!(is_named(number), Some(TileMeaning::Floor | TileMeaning::Cost(_)));
    // Beside nothing but solid tiles, 0 is floor.
    let is_all_floor = is_tiles
        || numbers.iter().all(|number| *number == 0.0 || !is_open(number))
            && !numbers.iter().any(is_named_passage);

    let mut is_floor = Vec::new();
    let mut marks = Marks::default();
    if is_all_floor || !legend.is_empty() {
        is_floor.resize(numbers.len(), false);
        for (index, number) in numbers.iter_mut().enumerate() {
            let floor = (is_all_floor && is_cost(*number)).then_some(TileMeaning::Floor);
            let Some(meaning) = is_named(*number).or(floor) else { continue };
            is_floor[index] = meaning.tile() == Wall::Empty;
            *number = number_of(meaning.tile());
            if let Some(mark) = Mark::of_meaning(meaning) {
                marks.add(mark, size.room(index));
            }
        }
    }
    marks.check().map_err(ReadError::without_place)?;
    let costs =
        Costs { rows: size.rows, cols: size.cols, values: numbers.iter().copied(), precision };
    let other =
        |index: usize| if is_floor.get(index) == Some(&true) { Wall::Empty } else { Wall::Solid };
    let mut file = costs.into_file(options.scale.filter(|_| !is_tiles), other, marks)?;
    if is_tiles {
        file.format = Format::Tiles;
        file.solid = legend.solid_names();
    }
    Ok(file)
}
