//! Turns a block of the terrain into vectors of costs.

use fear_rules::{Effect, engine::map_effects};
use fearless_simd::{i32x8, prelude::*, u8x32, u32x8};
use maze_model::Direction;

use super::{
    Graph, Orientation,
    costs::{Cost, Costs, Measure},
    derive::Passages,
    formula::Formula,
};
use crate::{
    lanes::{Lane, Lines, each_line, each_side, edge_cell, load, vectorized},
    plan::Decoding,
    terrain::{BLOCK, Number, OUTER, Planes, SIDE, SOLID, Terrain, ZERO_NUMBER, place_at},
};

/// A number for each step out of a block's rooms: by columns for east and west, else by rows.
/// Only derived costs fill in the diagonals.
pub(crate) type StepTable<L> = [[[L; SIDE]; SIDE]; 8];

/// What each step out of a block's rooms does.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct BlockCosts<L> {
    pub(crate) adds: StepTable<L>,
    /// Only a general search reads these.
    pub(crate) floors: StepTable<L>,
    /// Whether all steps are open, and all passages cost the same. A best walk then needs at most one turn.
    pub(crate) is_open: bool,
}

/// What a decoder writes. It is too large to set up afresh for each short search.
#[derive(Clone)]
pub(crate) struct Scratch<L> {
    /// The block that was read last.
    pub(crate) block: BlockCosts<L>,
    /// What each code adds and raises to, under [`Decoding::Table`].
    adds: [L; 256],
    floors: [L; 256],
    pub(crate) passages: Passages,
}

impl<L: Lane> Default for Scratch<L> {
    fn default() -> Self {
        let steps = [[[L::pack(0); SIDE]; SIDE]; 8];
        let block = BlockCosts { adds: steps, floors: steps, is_open: false };
        Self {
            block,
            adds: [L::pack(0); 256],
            floors: [L::pack(0); 256],
            passages: Passages::default(),
        }
    }
}

/// Reads blocks' costs under one rule.
pub(crate) struct Decoder<'a, L> {
    pub(crate) graph: Graph<'a>,
    pub(crate) terrain: &'a Terrain,
    pub(crate) costs: &'a Costs,
    pub(crate) decoding: Decoding,
    pub(crate) scratch: &'a mut Scratch<L>,
    /// Whether the search reads floors, and any passage has one.
    has_floors: bool,
}

impl<'a, L: Lane> Decoder<'a, L> {
    pub(crate) fn new(
        graph: Graph<'a>,
        decoding: Decoding,
        scratch: &'a mut Scratch<L>,
        is_general: bool,
    ) -> Self {
        let Graph { terrain, costs, .. } = graph;
        scratch.block.is_open = false;
        if is_general {
            // If no passage has a floor, nothing overwrites these zeros.
            let planes = if costs.are_derived { 8 } else { 4 };
            scratch.block.floors[..planes].as_flattened_mut().fill([L::pack(0); SIDE]);
        }
        if decoding == Decoding::Table {
            for (code, &cost) in costs.table.iter().enumerate() {
                (scratch.adds[code], scratch.floors[code]) = lanes(cost);
            }
        }
        Self {
            graph: graph.oriented(Orientation::Forwards),
            terrain,
            costs,
            decoding,
            scratch,
            has_floors: is_general && costs.highest_floor > 0,
        }
    }

    /// The costs of the block that was read last.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn costs(&self) -> &BlockCosts<L> {
        &self.scratch.block
    }

    /// Reads the straight steps out of each room, for costs that are not derived.
    // This and `edge` are not inlined, so that they are compiled once for all kinds of visit.
    #[inline(never)]
    pub(crate) fn read<S: Simd>(&mut self, simd: S, block: usize) {
        vectorized!(simd, { self.read_inline(simd, block) });
    }

    /// What the steps that leave `block` on one side add, and what they raise to.
    #[inline(never)]
    pub(crate) fn edge<S: Simd>(&self, simd: S, block: usize, side: Direction) -> [[L; SIDE]; 2] {
        // With a constant side, the cells of the edge are constants too.
        vectorized!(simd, {
            match side {
                Direction::North => self.edge_inline(simd, block, Direction::North),
                Direction::South => self.edge_inline(simd, block, Direction::South),
                Direction::East => self.edge_inline(simd, block, Direction::East),
                Direction::West => self.edge_inline(simd, block, Direction::West),
            }
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn read_inline<S: Simd>(&mut self, simd: S, block: usize) {
        if self.decoding == Decoding::Uniform {
            return self.read_exits(simd, self.exits(block));
        }
        let codes = &self.terrain.blocks[block].0;
        match (&self.terrain.large[block], self.decoding) {
            (Some(planes), _) => self.read_by_rule(simd, codes, planes),
            (None, Decoding::Formula(formula)) => self.read_by_formula(simd, codes, formula),
            (None, _) => self.read_by_table(codes),
        }
        if let Some(closed) = self.closed_steps(block) {
            close_steps(simd, closed, &mut self.scratch.block.adds);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn edge_inline<S: Simd>(&self, simd: S, block: usize, side: Direction) -> [[L; SIDE]; 2] {
        let mut adds = [L::pack(0); SIDE];
        let mut floors = [L::pack(0); SIDE];
        match self.decoding {
            Decoding::Uniform => {
                let exits = self.exits(block)[side as usize];
                let cells = each_line!(lane => edge_cell(side, lane));
                adds = exit_costs::<L, S>(simd, exits, cells, self.costs.least_add);
            }
            Decoding::Formula(formula)
                if self.terrain.large[block].is_none() && !self.has_floors =>
            {
                let codes = &self.terrain.blocks[block].0;
                let codes = each_line!(lane => codes[edge_cell(side, lane)]);
                let bytes = self.add_bytes(u32x8::load_array(simd, codes), formula);
                adds = byte_costs::<L, S>(byte(bytes, side as usize));
                if let Some(closed) = self.closed_steps(block) {
                    let cells = each_line!(lane => edge_cell(side, lane));
                    close_line(simd, closed[side as usize], cells, &mut adds);
                }
            }
            _ => {
                for lane in 0..SIDE {
                    let place = place_at(block, edge_cell(side, lane));
                    (adds[lane], floors[lane]) = lanes(self.graph.plain_cost(place, side));
                }
            }
        }
        [adds, floors]
    }

    /// For each direction, the cells of a block whose step is open to this query.
    #[cfg_attr(optimized, inline(always))]
    fn exits(&self, block: usize) -> [u64; 4] {
        let exits = self.terrain.exits[block];
        self.closed_steps(block)
            .map_or(exits, |closed| each_side!(side => exits[side] & !closed[side]))
    }

    /// For each direction, the cells of a block whose step an obstacle closes, if there are any.
    #[cfg_attr(optimized, inline(always))]
    fn closed_steps(&self, block: usize) -> Option<[u64; 4]> {
        self.graph.obstacles.map(|_| self.graph.crossable_edges(block).map(|cells| !cells))
    }

    #[cfg_attr(optimized, inline(always))]
    fn read_exits<S: Simd>(&mut self, simd: S, exits: [u64; 4]) {
        let block = &mut self.scratch.block;
        let add = self.costs.least_add;
        let is_open = exits == [u64::MAX; 4];
        let was_open = std::mem::replace(&mut block.is_open, is_open);
        if !is_open {
            each_side!(side => for line in 0..SIDE {
                let cells = each_line!(lane => line_cell(side, line, lane));
                block.adds[side][line] = exit_costs::<L, S>(simd, exits[side], cells, add);
            });
        } else if !was_open {
            block.adds[..4].fill([[L::saturating(add.into()); SIDE]; SIDE]);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn read_by_formula<S: Simd>(&mut self, simd: S, codes: &[u32; BLOCK], formula: Formula) {
        let codes = load(simd, codes);
        let adds = StepBytes::new(simd, each_line!(row => self.add_bytes(codes[row], formula)));
        each_side!(side => for line in 0..SIDE {
            self.scratch.block.adds[side][line] = byte_costs::<L, S>(adds.line(side, line));
        });
        if self.has_floors {
            let floors = StepBytes::new(simd, each_line!(row => floor_bytes(codes[row])));
            each_side!(side => for line in 0..SIDE {
                self.put_floors(floors.line(side, line), side, line);
            });
        }
    }

    /// Replaces each code of eight rooms with what its step adds, or [`OUTER`] if it is blocked.
    #[cfg_attr(optimized, inline(always))]
    fn add_bytes<S: Simd>(&self, codes: u32x8<S>, formula: Formula) -> u32x8<S> {
        let codes: u8x32<S> = codes.bitcast();
        // A solid wall that is crossed counts as an empty passage.
        let is_empty = codes.simd_eq(0) | codes.simd_eq(SOLID);
        let clamped = codes.max(formula.least).min(formula.most);
        let adds = is_empty.select(u8x32::splat(codes.simd, formula.empty), clamped);
        codes.simd_ge(self.costs.barrier).select(u8x32::splat(codes.simd, OUTER), adds).bitcast()
    }

    #[cfg_attr(optimized, inline(always))]
    fn read_by_table(&mut self, codes: &[u32; BLOCK]) {
        look_up(&self.scratch.adds, codes, &mut self.scratch.block.adds);
        if self.has_floors {
            look_up(&self.scratch.floors, codes, &mut self.scratch.block.floors);
        }
    }

    /// Asks the rule about each step of a block that keeps its scariness in full.
    #[cfg_attr(optimized, inline(always))]
    fn read_by_rule<S: Simd>(&mut self, simd: S, codes: &[u32; BLOCK], planes: &Planes) {
        let Costs { rule, measure, .. } = self.costs;
        let passage = self.costs.numbered();
        let mut numbers = *planes;
        match *measure {
            Measure::Fear => {
                map_effects(rule, numbers.as_flattened_mut(), passage, |effect| effect.add)
            }
            Measure::LengthWithin(most) => {
                map_effects(rule, numbers.as_flattened_mut(), passage, |effect| {
                    (effect.floor <= most).into()
                });
            }
        }
        // In a count of steps, a passage that adds nothing is one that is too scary.
        let blocks_zero = i32x8::splat(simd, if *measure == Measure::Fear { 0 } else { -1 });
        let codes = StepBytes::new(simd, load(simd, codes));
        each_side!(side => for (line, adds) in numbers[side].as_chunks().0.iter().enumerate() {
            let adds = u32x8::load_array_ref(simd, adds);
            let blocked = adds.simd_eq(0).to_vector() & blocks_zero;
            self.put_adds(adds, blocked | self.barred(codes.line(side, line)), side, line);
        });
        if self.has_floors {
            numbers = *planes;
            map_effects(rule, numbers.as_flattened_mut(), passage, floor_number);
            for (index, floors) in numbers.as_flattened().as_chunks().0.iter().enumerate() {
                self.put_floors(u32x8::load_array_ref(simd, floors), index / SIDE, index % SIDE);
            }
        }
    }

    /// All bits set in the lanes whose code blocks the way.
    #[cfg_attr(optimized, inline(always))]
    fn barred<S: Simd>(&self, codes: u32x8<S>) -> i32x8<S> {
        codes.bitcast::<i32x8<S>>().simd_gt(i32::from(self.costs.barrier) - 1).to_vector()
    }

    #[cfg_attr(optimized, inline(always))]
    fn put_adds<S: Simd>(&mut self, adds: u32x8<S>, blocked: i32x8<S>, side: usize, line: usize) {
        unless_blocked::<L, S>(adds, blocked).store_array(&mut self.scratch.block.adds[side][line]);
    }

    #[cfg_attr(optimized, inline(always))]
    fn put_floors<S: Simd>(&mut self, fears: u32x8<S>, side: usize, line: usize) {
        floor_levels::<L, S>(self.costs, fears)
            .store_array(&mut self.scratch.block.floors[side][line]);
    }
}

/// The fear to which a step raises, numbered as a spirit of that scariness is, or 0 if it has no floor.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn floor_number(effect: Effect) -> Number {
    if effect.floor == 0 { ZERO_NUMBER } else { effect.floor.max(0) as Number }
}

/// The levels for eight [`floor_number`]s.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn floor_levels<L: Lane, S: Simd>(costs: &Costs, numbers: u32x8<S>) -> L::Line<S> {
    let fears = numbers.simd_eq(costs.zero).select(u32x8::splat(numbers.simd, 0), numbers);
    let splat = L::Line::<S>::splat;
    let levels = L::widen(fears) + splat(fears.simd, L::saturating(costs.level(0)));
    let levels = levels.min(splat(fears.simd, L::saturating(u64::MAX)));
    levels & !L::extend_sign(numbers.simd_eq(0).to_vector())
}

/// A byte for each step of a block, packed as its codes are, both by rows and by columns.
struct StepBytes<S: Simd> {
    rows: Lines<u32, S>,
    columns: Lines<u32, S>,
}

impl<S: Simd> StepBytes<S> {
    #[cfg_attr(optimized, inline(always))]
    fn new(simd: S, rows: Lines<u32, S>) -> Self {
        Self { rows, columns: u32::transpose(simd, rows) }
    }

    /// Those of one direction and line, in the order of [`StepTable`].
    #[cfg_attr(optimized, inline(always))]
    fn line(&self, side: usize, line: usize) -> u32x8<S> {
        byte(if side < 2 { self.rows[line] } else { self.columns[line] }, side)
    }
}

/// The byte of one direction, for each of eight rooms.
#[cfg_attr(optimized, inline(always))]
fn byte<S: Simd>(rooms: u32x8<S>, side: usize) -> u32x8<S> {
    (rooms >> (8 * side as u32)) & 0xff
}

/// What eight steps add, given the bytes from [`Decoder::add_bytes`].
#[cfg_attr(optimized, inline(always))]
fn byte_costs<L: Lane, S: Simd>(adds: u32x8<S>) -> [L; SIDE] {
    unless_blocked::<L, S>(adds, adds.simd_eq(u32::from(OUTER)).to_vector()).to_array()
}

/// Replaces each code of eight rooms with its scariness.
#[cfg_attr(optimized, inline(always))]
fn floor_bytes<S: Simd>(codes: u32x8<S>) -> u32x8<S> {
    let codes: u8x32<S> = codes.bitcast();
    codes.simd_eq(SOLID).select(u8x32::splat(codes.simd, 0), codes).bitcast()
}

/// The cell of one lane, in the order of [`StepTable`].
#[cfg_attr(optimized, inline(always))]
pub(crate) fn line_cell(side: usize, line: usize, lane: usize) -> usize {
    if matches!(side, 2 | 3) { lane * SIDE + line } else { line * SIDE + lane }
}

/// What the steps out of eight `cells` add, given a bit for each cell whose step is open.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn exit_costs<L: Lane, S: Simd>(
    simd: S,
    exits: u64,
    cells: [usize; SIDE],
    add: u32,
) -> [L; SIDE] {
    let halves = [exits as u32, (exits >> 32) as u32];
    let words = u32x8::load_array(simd, each_line!(lane => halves[cells[lane] / 32]));
    let bits = u32x8::load_array(simd, each_line!(lane => 1 << (cells[lane] % 32)));
    let blocked = (words & bits).simd_eq(0).to_vector();
    unless_blocked::<L, S>(u32x8::splat(simd, add), blocked).to_array()
}

/// Blocks the straight steps out of the `closed` cells.
#[inline(never)]
fn close_steps<L: Lane, S: Simd>(simd: S, closed: [u64; 4], adds: &mut StepTable<L>) {
    vectorized!(simd, {
        each_side!(side => for (line, adds) in adds[side].iter_mut().enumerate() {
            let cells = each_line!(lane => line_cell(side, line, lane));
            close_line(simd, closed[side], cells, adds);
        });
    });
}

/// Blocks the steps out of those of eight `cells` that are `closed`.
#[cfg_attr(optimized, inline(always))]
fn close_line<L: Lane, S: Simd>(simd: S, closed: u64, cells: [usize; SIDE], adds: &mut [L; SIDE]) {
    let blocked = L::Line::load_array(simd, exit_costs::<L, S>(simd, !closed, cells, 0));
    (L::Line::load_array_ref(simd, adds) | blocked).store_array(adds);
}

#[cfg_attr(optimized, inline(always))]
fn unless_blocked<L: Lane, S: Simd>(adds: u32x8<S>, blocked: i32x8<S>) -> L::Line<S> {
    L::widen(adds) | L::extend_sign(blocked) & L::Line::<S>::splat(adds.simd, L::UNREACHED)
}

#[cfg_attr(optimized, inline(always))]
fn look_up<L: Lane>(table: &[L; 256], codes: &[u32; BLOCK], out: &mut StepTable<L>) {
    for row in 0..SIDE {
        for col in 0..SIDE {
            let [north, south, east, west] = codes[row * SIDE + col].to_le_bytes();
            out[0][row][col] = table[usize::from(north)];
            out[1][row][col] = table[usize::from(south)];
            out[2][col][row] = table[usize::from(east)];
            out[3][col][row] = table[usize::from(west)];
        }
    }
}

/// What a step adds and what it raises to.
#[cfg_attr(optimized, inline(always))]
fn lanes<L: Lane>(cost: Cost) -> (L, L) {
    let add = if cost.is_blocked() { L::UNREACHED } else { L::saturating(cost.add) };
    (add, L::saturating(cost.floor))
}
