//! Lays out any map, by asking it about each step.

use std::collections::HashMap;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use maze_model::{Direction, Map, Wall};

use super::{
    Block, Planes, Stops, Terrain,
    census::Census,
    code::{Code, Codes, LARGE, OUTER, SOLID, encode, number_of},
    edit::Origin,
    layout::{BLOCK, Layout, cells, place_at, room_in},
    mildest::least_rank,
    new_version, planes,
    survey::Survey,
};

impl Terrain {
    pub(crate) fn of_checked(map: &(impl Map + ?Sized)) -> Self {
        let layout = Layout::new(map.rows(), map.cols());
        let count = layout.blocks();
        let version = new_version();
        let mut terrain = Self {
            stops: Direction::ALL.map(|side| Stops::new(&layout, side)),
            layout,
            blocks: Vec::with_capacity(count),
            exits: Vec::with_capacity(count),
            large: Vec::with_capacity(count),
            mildest: Vec::with_capacity(count),
            census: Census::new(),
            links: None,
            is_tiles: false,
            origin: Origin::Other,
            hidden_layers: HashMap::new(),
            topology: version,
            version,
        };
        match map.as_tiles() {
            Some(tiles) => terrain.read_tiles(tiles),
            None => terrain.read_blocks(map),
        }
        (0..count).for_each(|block| terrain.survey_again(block, &Survey::default()));
        terrain
    }

    /// Appends all blocks.
    fn read_blocks(&mut self, map: &(impl Map + ?Sized)) {
        let mut is_symmetric = true;
        for block in 0..self.layout.blocks() {
            self.read_block(block, map);
            is_symmetric = is_symmetric && self.matches_the_way_back(block);
        }
        // Where all steps meet the same, they may as well be tiles.
        let kinds = self.census.groups().count() + usize::from(self.census.solid_steps() > 0);
        if is_symmetric && kinds > 1 {
            self.origin = Origin::Maze;
        }
    }

    /// Appends a block with these codes for each direction and cell. The census counts its open pairs,
    /// but not its steps.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_block(
        &mut self,
        codes: &[[Code; BLOCK]; 4],
        numbers: impl FnOnce() -> Box<Planes>,
    ) {
        let [north, south, east, west] = codes;
        let mut block = Block([0; BLOCK]);
        for cell in 0..BLOCK {
            let [north, south, east, west] =
                [north[cell], south[cell], east[cell], west[cell]].map(Codes::from);
            block.0[cell] = north | south << 8 | east << 16 | west << 24;
        }
        let exits = [north, south, east, west].map(open_cells);
        let has_large = codes.as_flattened().iter().fold(false, |any, &code| any | (code == LARGE));
        self.blocks.push(block);
        self.exits.push(exits);
        self.mildest.push(least_rank(codes.as_flattened()));
        self.large.push(has_large.then(numbers));
        self.census.count_pairs(&exits, 1);
    }

    fn read_block(&mut self, block: usize, map: &(impl Map + ?Sized)) {
        // Written out, so that the map's code is compiled for each direction.
        let steps = [
            read_steps(map, &self.layout, block, Direction::North),
            read_steps(map, &self.layout, block, Direction::South),
            read_steps(map, &self.layout, block, Direction::East),
            read_steps(map, &self.layout, block, Direction::West),
        ];
        let codes = steps.map(|(codes, _)| codes);
        let numbers = steps.map(|(_, numbers)| numbers);
        self.push_block(&codes, || planes(|side, cell| numbers[side as usize][cell]));
        for (&code, &number) in codes.as_flattened().iter().zip(numbers.as_flattened()) {
            self.census.count_steps(code, number, 1);
        }
    }

    /// Whether each step to the north or the west from the newest block meets the same as the way back.
    fn matches_the_way_back(&self, block: usize) -> bool {
        let inner = self.layout.inner(block);
        [Direction::North, Direction::West].into_iter().all(|side| {
            cells(inner[side as usize]).map(|cell| place_at(block, cell)).all(|place| {
                let next = self.layout.next(place, side);
                let code = self.code(place, side);
                code == self.code(next, side.opposite())
                    && (code != LARGE
                        || self.number(place, side) == self.number(next, side.opposite()))
            })
        })
    }
}

/// The set of cells whose code is not solid.
#[cfg_attr(optimized, inline(always))]
fn open_cells(codes: &[Code; BLOCK]) -> u64 {
    dispatch!(Level::baseline(), simd => u8x64::load_array_ref(simd, codes).simd_lt(SOLID).to_bitmask())
}

/// The code and the number of each step in one direction out of a block.
#[cfg_attr(optimized, inline(always))]
fn read_steps(
    map: &(impl Map + ?Sized),
    layout: &Layout,
    block: usize,
    side: Direction,
) -> ([Code; BLOCK], [u32; BLOCK]) {
    let corner = layout.corner(block);
    let mut walls = [Wall::Solid; BLOCK];
    let mut codes = [OUTER; BLOCK];
    for cell in 0..BLOCK {
        let room = room_in(corner, cell);
        if layout.contains(room) && room.neighbour(side).is_some_and(|next| layout.contains(next)) {
            walls[cell] = map.wall(room, side).unwrap_or(Wall::Solid);
            codes[cell] = 0;
        }
    }
    // This loop is apart from the one above so that it becomes vector instructions, with no branch
    // on each wall.
    let mut numbers = [0; BLOCK];
    for cell in 0..BLOCK {
        numbers[cell] = number_of(walls[cell]);
        codes[cell] |= encode(walls[cell]);
    }
    (codes, numbers)
}
