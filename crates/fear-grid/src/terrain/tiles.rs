//! Lays out a tile map. The steps in one direction meet the tiles themselves, shifted by one room.

use maze_model::{Direction, Map, Room, TileMap, Wall};

use super::{
    Terrain,
    census::Census,
    code::{Code, OUTER, SOLID, encode, number_of},
    edit::Origin,
    layout::{BLOCK, SIDE},
    planes,
};

/// The rows of tiles that a row of blocks can step into: its own, one above and one below.
type Band = [Row; SIDE + 2];

/// A row of tiles. It is padded with outer wall to whole blocks, and then by one tile at each end.
#[derive(Clone)]
struct Row {
    codes: Vec<Code>,
    numbers: Vec<u32>,
    /// Scratch space, without the padding.
    tiles: Vec<Wall>,
}

impl Terrain {
    /// Appends all blocks.
    pub(super) fn read_tiles(&mut self, tiles: &TileMap) {
        let cols = (tiles.cols() as usize).next_multiple_of(SIDE);
        let outside = Row {
            codes: vec![OUTER; cols + 2],
            numbers: vec![0; cols + 2],
            tiles: vec![Wall::Solid; tiles.cols() as usize],
        };
        let mut band: Band = std::array::from_fn(|_| outside.clone());
        band[SIDE + 1].read(tiles, 0, &mut self.census);
        for top in (0..tiles.rows()).step_by(SIDE) {
            band.rotate_right(2);
            for (row, number) in band[2..].iter_mut().zip(top + 1..) {
                row.read(tiles, number, &mut self.census);
            }
            for left in (0..cols).step_by(SIDE) {
                let numbers = || {
                    let tiles = entered(&band, left, |row| &row.numbers);
                    planes(|side, cell| tiles[side as usize][cell])
                };
                self.push_block(&block_codes(&band, left), numbers);
            }
        }
        self.is_tiles = tiles.rows() > 1;
        self.origin = Origin::Tiles;
    }
}

impl Row {
    /// Reads a row, which may lie below the map, and counts the steps into its tiles.
    fn read(&mut self, tiles: &TileMap, row: u32, census: &mut Census) {
        if row >= tiles.rows() {
            return self.codes.fill(OUTER);
        }
        let cols = tiles.cols();
        let codes = &mut self.codes[1..=cols as usize];
        let numbers = &mut self.numbers[1..=cols as usize];
        for (tile, col) in self.tiles.iter_mut().zip(0..) {
            *tile = tiles.tile(Room::new(row, col)).unwrap_or(Wall::Solid);
        }
        // This loop is apart from the one above so that it becomes vector instructions.
        for ((code, number), &tile) in codes.iter_mut().zip(&mut *numbers).zip(&self.tiles) {
            *number = number_of(tile);
            *code = encode(tile);
        }
        // One step enters a tile from each neighbour. The first and the last tile of a row lack
        // one neighbour, which is taken off afterwards.
        let neighbours = 2 + i32::from(row > 0) + i32::from(row + 1 < tiles.rows());
        let count = |kind: Code| codes.iter().map(|&code| i32::from(code == kind)).sum::<i32>();
        let [empty, solid] = [0, SOLID].map(count);
        // Most rows of a game's level have nothing else, and vector instructions count those faster.
        if empty + solid == cols as i32 {
            census.count_steps(0, 0, empty * neighbours);
            census.count_steps(SOLID, 0, solid * neighbours);
        } else {
            for (&code, &number) in codes.iter().zip(&*numbers) {
                census.count_steps(code, number, neighbours);
            }
        }
        for end in [0, codes.len() - 1] {
            census.count_steps(codes[end], numbers[end], -1);
        }
    }
}

/// The codes for each direction and cell of the block whose first column is `left`.
#[cfg_attr(optimized, inline(always))]
fn block_codes(band: &Band, left: usize) -> [[Code; BLOCK]; 4] {
    let mut codes = entered(band, left, |row| &row.codes);
    // No step leads out of the padding either.
    let own = square(&band[1..], left + 1, |row| &row.codes);
    for codes in &mut codes {
        for (code, own) in codes.iter_mut().zip(own) {
            *code = if own == OUTER { OUTER } else { *code };
        }
    }
    codes
}

/// For each direction and cell of that block, one `part` of the tile that a step enters.
#[cfg_attr(optimized, inline(always))]
fn entered<T: Copy + Default>(
    band: &Band,
    left: usize,
    part: impl Fn(&Row) -> &[T],
) -> [[T; BLOCK]; 4] {
    let mut tiles = [[T::default(); BLOCK]; 4];
    tiles[Direction::North as usize] = square(band, left + 1, &part);
    tiles[Direction::South as usize] = square(&band[2..], left + 1, &part);
    tiles[Direction::East as usize] = square(&band[1..], left + 2, &part);
    tiles[Direction::West as usize] = square(&band[1..], left, &part);
    tiles
}

/// Eight columns of the first eight `rows`.
#[cfg_attr(optimized, inline(always))]
fn square<T: Copy + Default>(rows: &[Row], left: usize, part: impl Fn(&Row) -> &[T]) -> [T; BLOCK] {
    let mut square = [T::default(); BLOCK];
    for (line, row) in square.chunks_exact_mut(SIDE).zip(&rows[..SIDE]) {
        line.copy_from_slice(&part(row)[left..][..SIDE]);
    }
    square
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tile map without `as_tiles`, so that it is laid out step by step.
    struct WithoutTiles<'a>(&'a TileMap);

    impl Map for WithoutTiles<'_> {
        fn rows(&self) -> u32 {
            self.0.rows()
        }

        fn cols(&self) -> u32 {
            self.0.cols()
        }

        fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
            self.0.wall(room, direction)
        }
    }

    fn contents(terrain: &Terrain) -> impl PartialEq + std::fmt::Debug {
        let census = &terrain.census;
        let walls = |room| Direction::ALL.map(|side| terrain.wall(room, side));
        (
            Vec::from_iter(terrain.blocks.iter().map(|block| block.0)),
            Vec::from_iter(terrain.rooms().map(walls)),
            Vec::from_iter(terrain.large.iter().map(Option::is_some)),
            Vec::from_iter(census.groups().map(|group| (group.code, group.scariness, group.steps))),
            Vec::from_iter((0..200).map(|pairs| census.has_pairs(pairs))),
            (terrain.exits.clone(), census.solid_steps(), census.islands),
        )
    }

    #[test]
    fn reading_tiles_gives_the_same_terrain_as_asking_about_steps() {
        let mut rng = fastrand::Rng::with_seed(1);
        let spirits = [0, 1, 251, 252, 253, 254, 255, 70_000, u32::MAX].map(Wall::with_cost);
        let sides = [1, 2, 7, 8, 9, 16, 17, 30];
        for (rows, cols) in sides.iter().flat_map(|&rows| sides.map(|cols| (rows, cols))) {
            for kinds in 1..=spirits.len() + 2 {
                let mut walls = [&spirits[..], &[Wall::Solid, Wall::Empty]].concat();
                rng.shuffle(&mut walls);
                let tiles = TileMap::from_fn(rows, cols, |_| walls[rng.usize(..kinds)]).unwrap();
                let by_tiles = Terrain::new(&tiles).unwrap();
                let by_steps = Terrain::new(&WithoutTiles(&tiles)).unwrap();
                assert_eq!(contents(&by_tiles), contents(&by_steps), "{tiles:?}");
            }
        }
    }
}
