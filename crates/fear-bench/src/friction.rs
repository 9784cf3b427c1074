//! The raster of fractional costs on which the way from array to array is timed.

use anyhow::Result;
use fastrand::Rng;
use fear_grid::{Corners, Moves, Query, Room, Rule, Terrain};
use maze_io::{MapReader, Scale};

/// The sides of the rasters.
pub const SIDES: [u32; 2] = [1000, 3000];
/// The flags of `fear` that give [`Friction::query`], besides its start.
pub const FLAGS: [&str; 4] = ["--mean", "--diagonals", "--corners", "free"];

/// Random 64-bit floats from 1 to 10, as a file and as the command reads that.
#[derive(Debug)]
pub struct Friction {
    /// The `.npy` file.
    pub npy: Vec<u8>,
    /// Its terrain.
    pub terrain: Terrain,
    /// An eight-way field from the middle, with mean costs.
    pub query: Query,
}

impl Friction {
    /// The raster with this many rooms a side.
    ///
    /// # Errors
    /// If the size is out of range.
    pub fn new(side: u32) -> Result<Self> {
        let mut rng = Rng::with_seed(1);
        let mut npy = Vec::new();
        maze_io::write_npy(&mut npy, side, side, (0..side * side).map(|_| 1.0 + 9.0 * rng.f64()))?;
        let file = MapReader::new().with_scale(Scale::Auto).read(&npy[..])?;
        let query = Query::from_starts([Room::new(side / 2, side / 2)])
            .with_rule(Rule::Sum.scaled(file.scale))
            .with_moves(Moves::eight(Corners::Free).with_mean_costs());
        Ok(Self { npy, terrain: Terrain::new(&file.map)?, query })
    }
}
