//! A picture as a tile map, with a tile for each pixel.

use super::{Size, frame::Rectangle};
use crate::{
    Map, TileMap, Wall,
    read::{
        AnyMap, Format, MapFile, ReadError, TileMeaning, Warning,
        layout::Options,
        marks::{Mark, Marks},
    },
};

/// One grey that the picture has.
#[derive(Clone, Copy)]
struct Shade {
    grey: u16,
    pixels: u32,
    meaning: TileMeaning,
    /// Whether the user has said what it means.
    is_named: bool,
}

pub(super) fn read(
    size: Size,
    greys: &[u16],
    white: u16,
    options: &Options,
) -> Result<MapFile, ReadError> {
    let shades = shades(greys, white, options);
    let mut meanings = vec![TileMeaning::Floor; 1 << u16::BITS];
    shades.iter().for_each(|shade| meanings[usize::from(shade.grey)] = shade.meaning);

    let mut marks = Marks::default();
    let tiles = greys.iter().enumerate().map(|(index, &grey)| {
        let meaning = meanings[usize::from(grey)];
        if let Some(mark) = Mark::of_meaning(meaning) {
            marks.add(mark, size.room(index));
        }
        meaning.tile()
    });
    let mut tiles = TileMap { rows: size.rows, cols: size.cols, tiles: tiles.collect() };
    marks.check().map_err(ReadError::without_place)?;

    let mut warnings = Vec::from_iter(third_grey(&shades));
    let outer_wall = options.skip.is_none().then(|| Rectangle::of_outer_wall(&tiles)).flatten();
    let frame = outer_wall.unwrap_or(Rectangle::of_map(&tiles));
    if frame != Rectangle::of_map(&tiles) {
        for (index, _) in tiles.rooms().enumerate().filter(|&(_, room)| !frame.contains(room)) {
            tiles.tiles.set(index, Wall::Solid);
        }
        warnings.push(Warning::SolidMargin { first: frame.first, last: frame.last });
    }
    let doors = frame.gaps(&tiles);
    let file = MapFile::new(AnyMap::Tiles(tiles), Format::Tiles, marks, warnings);
    Ok(MapFile { doors, solid: solid_names(&shades), ..file })
}

/// The picture's greys, from the darkest.
fn shades(greys: &[u16], white: u16, options: &Options) -> Vec<Shade> {
    let legend = options.legend.with_solid_values(options.legend.solid_values(true));
    let mut counts = vec![0; 1 << u16::BITS];
    greys.iter().for_each(|&grey| counts[usize::from(grey)] += 1);
    let shade = |(grey, pixels): (u16, u32)| {
        let named = legend.of_number(|named| named == f64::from(grey));
        let is_dark = 2 * u32::from(grey) < u32::from(white) && legend.solid.is_none();
        let usual = if is_dark { TileMeaning::Solid } else { TileMeaning::Floor };
        let is_named = named.is_some() || legend.solid.is_some();
        Shade { grey, pixels, meaning: named.unwrap_or(usual), is_named }
    };
    (0..=u16::MAX).zip(counts).filter(|&(_, pixels)| pixels > 0).map(shade).collect()
}

/// The most common grey without a name, apart from the darkest and the lightest.
fn third_grey(shades: &[Shade]) -> Option<Warning> {
    let [_, between @ .., _] = shades else { return None };
    let shade = between.iter().filter(|shade| !shade.is_named).max_by_key(|shade| shade.pixels)?;
    Some(Warning::ThirdGrey { grey: shade.grey, is_solid: shade.meaning == TileMeaning::Solid })
}

/// The solid greys, with `dark` for all those that are solid without being named.
fn solid_names(shades: &[Shade]) -> String {
    const MAX_LISTED: usize = 8;
    let solid = || shades.iter().filter(|shade| shade.meaning == TileMeaning::Solid);
    let dark = solid().any(|shade| !shade.is_named).then(|| "dark".to_owned());
    let named = solid().filter(|shade| shade.is_named).map(|shade| shade.grey.to_string());
    let mut names = Vec::from_iter(dark.into_iter().chain(named).take(MAX_LISTED + 1));
    if let Some(last) = names.get_mut(MAX_LISTED) {
        *last = "...".into();
    }
    names.join(",")
}
