//! Whether any walk leads from a start to a goal, whatever its fear.
//!
//! A flood fill runs from each end by turns, on one bit a room and a block at a time. It ends when
//! the two touch or one is shut in, so it costs what the smaller side costs. Each heads for the
//! other end first, which on open ground takes time linear in the distance.

use std::{cmp::Reverse, collections::BinaryHeap};

use fear_rules::Corners;
use maze_model::{Direction, Heading, Room};

use super::{Problem, beeline::manhattan};
use crate::{
    edges::Graph,
    labels::{Blank, Pages},
    terrain::{Terrain, block_of, cell_of, place_at, shift},
};

/// How many closed sets are remembered, and the fewest blocks that make one worth it.
const MAX_REMEMBERED: usize = 8;
const MIN_BLOCKS_REMEMBERED: usize = 16;

/// All that decides whether there is a walk. A search's goals need not be those of its query.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    graph: Graph<'a>,
    starts: &'a [Room],
    goals: &'a [Room],
    powers: u64,
    /// Set only if diagonals reach rooms that straight steps do not.
    corners: Option<Corners>,
}

impl<'a> Trip<'a> {
    pub(crate) fn new(problem: &Problem<'a>) -> Self {
        let Problem { graph, query, goals, .. } = *problem;
        let corners = query.moves().corners().filter(|corners| match corners {
            // The step has a clear way round, unless that leads through an avoided room.
            Corners::Strict | Corners::Loose => graph.has_avoided(),
            Corners::Free => true,
        });
        Self { graph, starts: query.starts(), goals, powers: problem.powers(), corners }
    }
}

/// How two floods ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Touched,
    StartsShutIn,
    GoalsShutIn,
}

#[derive(Clone, Default)]
pub(crate) struct Reach {
    /// From the starts, and backwards from the goals.
    floods: [Flood; 2],
    /// Floods that were shut in, on the terrain with this topology.
    closed: Vec<ClosedSet>,
    topology: u64,
}

impl Reach {
    /// Whether an earlier flood shows that no walk reaches a goal.
    pub(crate) fn is_known_cut_off(&self, trip: Trip<'_>) -> bool {
        self.topology == trip.graph.terrain.topology
            && trip.powers == 0
            && self.closed.iter().any(|set| set.separates(trip))
    }

    /// Whether a walk reaches a goal; `None` if that is still unknown after `budget` visits to blocks.
    pub(crate) fn check(&mut self, trip: Trip<'_>, budget: usize) -> Option<bool> {
        let ([start, ..], [goal, ..]) = (trip.starts, trip.goals) else { return Some(false) };
        if u64::from(manhattan(*start, *goal)) <= trip.powers && trip.graph.obstacles.is_none() {
            return Some(true);
        } else if self.is_known_cut_off(trip) {
            return Some(false);
        }
        let outcome = self.flood(trip, budget)?;
        if outcome != Outcome::Touched {
            self.remember(trip, usize::from(outcome == Outcome::GoalsShutIn));
        }
        Some(outcome == Outcome::Touched)
    }

    /// Floods from both ends; `None` if neither has ended after `budget` visits to blocks.
    pub(crate) fn flood(&mut self, trip: Trip<'_>, budget: usize) -> Option<Outcome> {
        self.flood_by_turns(trip, (0..budget).map(|turn| turn % 2))
    }

    /// [`Self::flood`], in which the goals' side gets every turn.
    pub(crate) fn flood_from_goals(&mut self, trip: Trip<'_>, budget: usize) -> Option<Outcome> {
        self.flood_by_turns(trip, std::iter::repeat_n(1, budget))
    }

    /// Each of `turns` is a visit by the flood with that index.
    fn flood_by_turns(
        &mut self,
        trip: Trip<'_>,
        turns: impl Iterator<Item = usize>,
    ) -> Option<Outcome> {
        let ends = [trip.starts, trip.goals];
        for (side, flood) in self.floods.iter_mut().enumerate() {
            flood.start(trip.graph.terrain, side == 1, ends[side], ends[1 - side]);
        }
        let mut powers = trip.powers;
        for side in turns {
            let [forward, backward] = &mut self.floods;
            let (this, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
            match this.visit(trip, other) {
                Some(true) => return Some(Outcome::Touched),
                Some(false) => {}
                // This side is shut in with the powers spent so far, so every walk spends another.
                None if powers > 0 && !this.recent.is_empty() => {
                    powers -= 1;
                    this.cross_walls(trip);
                }
                // Rooms that the other side has gained by a power may not have had their visit yet.
                None if this
                    .pages
                    .iter()
                    .any(|(block, page)| page.seen & other.pages.get(block).seen != 0) =>
                {
                    return Some(Outcome::Touched);
                }
                None if side == 0 => return Some(Outcome::StartsShutIn),
                None => return Some(Outcome::GoalsShutIn),
            }
        }
        None
    }

    /// The rooms that the last flood from the goals has found: for each block, a set of its cells.
    pub(crate) fn goals_side(&self) -> impl Iterator<Item = (usize, u64)> {
        self.floods[1].pages.iter().map(|(block, page)| (block, page.seen))
    }

    pub(crate) fn pages(&self) -> usize {
        self.floods.iter().map(|flood| flood.pages.len()).sum()
    }

    /// Remembers a side that is shut in, unless obstacles or powers played a part. It then holds
    /// for every later query on this terrain that has no powers.
    fn remember(&mut self, trip: Trip<'_>, side: usize) {
        let terrain = trip.graph.terrain;
        let pages = &self.floods[side].pages;
        if trip.powers > 0 || trip.graph.obstacles.is_some() || pages.len() < MIN_BLOCKS_REMEMBERED
        {
            return;
        } else if self.topology != terrain.topology {
            self.topology = terrain.topology;
            self.closed.clear();
        }
        let mut blocks: Vec<(usize, u64)> =
            pages.iter().map(|(block, page)| (block, page.seen)).collect();
        blocks.sort_unstable();
        self.closed.truncate(MAX_REMEMBERED - 1);
        self.closed.insert(0, ClosedSet { blocks, is_backward: side == 1, corners: trip.corners });
    }
}

#[derive(Clone, Default)]
struct Flood {
    pages: Pages<Flooded>,
    /// Blocks with new rooms, by their distance from `target`, or else in order of arrival.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    target: Option<Room>,
    is_backward: bool,
    /// The visits since walls were last crossed, each with its block and the rooms that it found.
    recent: Vec<(usize, u64)>,
    arrivals: u32,
}

/// Sets of a block's cells.
#[derive(Clone)]
struct Flooded {
    seen: u64,
    /// The rooms whose steps have been followed. The block is queued just if this is not `seen`.
    done: u64,
}

impl Blank for Flooded {
    const BLANK: Self = Self { seen: 0, done: 0 };
}

impl Flood {
    fn start(&mut self, terrain: &Terrain, is_backward: bool, rooms: &[Room], others: &[Room]) {
        self.pages.reset(terrain.layout.blocks());
        self.queue.clear();
        self.recent.clear();
        // Heading for one of several rooms could lead far past a nearer one.
        self.target = if let &[room] = others { Some(room) } else { None };
        self.is_backward = is_backward;
        self.arrivals = 0;
        for place in rooms.iter().map(|&room| terrain.layout.place(room)) {
            self.add(terrain, block_of(place), 1 << cell_of(place));
        }
    }

    #[inline]
    fn add(&mut self, terrain: &Terrain, block: usize, rooms: u64) {
        if rooms == 0 {
            return;
        }
        let page = self.pages.get_mut(block);
        let was_idle = page.seen == page.done;
        page.seen |= rooms;
        if was_idle && page.seen != page.done {
            self.arrivals += 1;
            let room = || terrain.layout.room(place_at(block, rooms.trailing_zeros() as usize));
            let key = self.target.map_or(self.arrivals, |target| manhattan(room(), target));
            self.queue.push(Reverse((key, block as u32)));
        }
    }

    /// Floods the next block, and tells whether it touches `other`; `None` if no block is left.
    fn visit(&mut self, trip: Trip<'_>, other: &Self) -> Option<bool> {
        let Trip { graph: Graph { terrain, .. }, corners, .. } = trip;
        let block = self.queue.pop()?.0.1 as usize;
        let open = self.graph(trip).open_edges(block, corners).open;
        let diagonals = || {
            let headings = corners.into_iter().flat_map(|_| Heading::ALL);
            headings.filter_map(|side| {
                Some((open[side as usize], side.directions().0, side.directions().1?))
            })
        };
        let page = self.pages.get_mut(block);
        let mut before = 0;
        while before != page.seen {
            before = page.seen;
            page.seen |= shift(page.seen & open[0], Direction::North).0;
            page.seen |= shift(page.seen & open[1], Direction::South).0;
            page.seen |= shift(page.seen & open[2], Direction::East).0;
            page.seen |= shift(page.seen & open[3], Direction::West).0;
            for (open, vertical, horizontal) in diagonals() {
                page.seen |= shift(shift(page.seen & open, vertical).0, horizontal).0;
            }
        }
        let found = page.seen & !std::mem::replace(&mut page.done, page.seen);
        self.recent.push((block, found));
        for side in Direction::ALL {
            let arriving = shift(found & open[side as usize], side).1;
            self.add(terrain, terrain.layout.next_block(block, side), arriving);
        }
        for (open, vertical, horizontal) in diagonals() {
            let (staying, arriving) = shift(found & open, vertical);
            self.add_next(terrain, block, staying, horizontal);
            self.add_next(
                terrain,
                terrain.layout.next_block(block, vertical),
                arriving,
                horizontal,
            );
        }
        Some(found & other.pages.get(block).seen != 0)
    }

    /// Spends a power: adds all neighbours of the rooms found since the last one.
    fn cross_walls(&mut self, trip: Trip<'_>) {
        let graph = self.graph(trip);
        for (block, found) in std::mem::take(&mut self.recent) {
            for (side, edges) in Direction::ALL.into_iter().zip(graph.crossable_edges(block)) {
                self.add_next(trip.graph.terrain, block, found & edges, side);
            }
        }
    }

    #[inline]
    fn graph<'a>(&self, trip: Trip<'a>) -> Graph<'a> {
        if self.is_backward { trip.graph.reversed() } else { trip.graph }
    }

    /// Adds the neighbours on one side of some rooms of a block.
    fn add_next(&mut self, terrain: &Terrain, block: usize, rooms: u64, side: Direction) {
        let (staying, arriving) = shift(rooms, side);
        self.add(terrain, block, staying);
        self.add(terrain, terrain.layout.next_block(block, side), arriving);
    }
}

/// Rooms that no step leaves or, if the flood ran backwards, that no step enters.
#[derive(Clone)]
struct ClosedSet {
    /// In order of block.
    blocks: Vec<(usize, u64)>,
    is_backward: bool,
    corners: Option<Corners>,
}

impl ClosedSet {
    fn separates(&self, trip: Trip<'_>) -> bool {
        let terrain = trip.graph.terrain;
        let contains = |&room: &Room| {
            let place = terrain.layout.place(room);
            let index = self.blocks.binary_search_by_key(&block_of(place), |&(block, _)| block);
            index.is_ok_and(|index| self.blocks[index].1 >> cell_of(place) & 1 == 1)
        };
        let (inside, outside) =
            if self.is_backward { (trip.goals, trip.starts) } else { (trip.starts, trip.goals) };
        self.corners == trip.corners && inside.iter().all(contains) && !outside.iter().any(contains)
    }
}
