//! The tests are one program, since each program is compiled and linked apart.

mod edit;
mod formats;
mod fractions;
mod options;
mod rasters;
mod read;
mod readers;
mod slips;
mod wide;
mod zeros;

/// The rows of a tile map's own text, without its header.
fn rows(tiles: &maze_model::TileMap) -> String {
    tiles.to_string().split_inclusive('\n').skip(1).collect()
}
