//! Each room's source: the root of its walk in a tree that has one node for each room.

use maze_model::{Direction, Room};

use super::fears::Fears;
use crate::{
    labels::{Blank, Pages, Sides},
    lanes::Level,
    terrain::{BLOCK, Layout, Place, block_of, cell_of, cells, cells_where, has, place_at, shift},
};

/// Most blocks lie inside the region of one source, and keep only that.
#[derive(Clone)]
pub(super) struct Sources {
    rooms: Vec<Room>,
    /// For each block, the source of all its rooms that count, and the set of those.
    blocks: Pages<(Source, u64)>,
    /// For the other blocks, that of each cell.
    cells: Pages<[Source; BLOCK]>,
}

/// An index into the rooms.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Source(u32);

impl Source {
    const UNKNOWN: Self = Self(u32::MAX);
}

impl Blank for (Source, u64) {
    const BLANK: Self = (Source::UNKNOWN, 0);
}

impl Blank for [Source; BLOCK] {
    const BLANK: Self = [Source::UNKNOWN; BLOCK];
}

impl Sources {
    pub(super) fn new(fears: Fears<'_>, parents: &Pages<Sides>) -> Self {
        let Fears { layout, tree, cutoff, .. } = fears;
        let unknown =
            |levels: [Level; BLOCK]| (Source::UNKNOWN, cells_where(|cell| levels[cell] < cutoff));
        let sources = Self {
            rooms: Vec::new(),
            blocks: Pages::of(
                layout.blocks(),
                tree.blocks().map(|(block, levels)| (block, unknown(levels))),
            ),
            cells: Pages::of(layout.blocks(), []),
        };
        let edge = |side: Direction| shift(u64::MAX, side).1;
        let border = Direction::ALL.into_iter().fold(0, |border, side| border | edge(side));
        let mut finder = SourceFinder { sources, layout, parents, border, trail: Vec::new() };
        for (block, sides) in parents.iter() {
            let (_, reached) = *finder.sources.blocks.get(block);
            match finder.common_source(block, reached, sides) {
                Some(source) => finder.sources.blocks.get_mut(block).0 = source,
                None => cells(reached).for_each(|cell| _ = finder.find(place_at(block, cell))),
            }
        }
        finder.sources
    }

    /// `None` for a room that does not count.
    #[inline]
    pub(super) fn get(&self, place: Place) -> Option<Room> {
        let counts = has(self.blocks.get(block_of(place)).1, place);
        counts.then(|| self.rooms[self.known(place).0 as usize])
    }

    #[inline]
    fn known(&self, place: Place) -> Source {
        match self.blocks.get(block_of(place)).0 {
            Source::UNKNOWN => self.cells.get(block_of(place))[cell_of(place)],
            source => source,
        }
    }
}

struct SourceFinder<'a> {
    sources: Sources,
    layout: &'a Layout,
    parents: &'a Pages<Sides>,
    /// The cells of a block that have a neighbour in another.
    border: u64,
    trail: Vec<Place>,
}

impl SourceFinder<'_> {
    /// The source of all the `reached` cells of a block, if it has no root and all walks that enter
    /// it come from the same one.
    fn common_source(&mut self, block: usize, reached: u64, sides: &Sides) -> Option<Source> {
        if reached & cells_where(|cell| sides[cell].is_none()) != 0 {
            return None;
        }
        let mut common = None;
        for cell in cells(reached & self.border) {
            let parent = self.layout.next(place_at(block, cell), sides[cell]?);
            if block_of(parent) != block {
                let source = self.find(parent);
                if *common.get_or_insert(source) != source {
                    return None;
                }
            }
        }
        common
    }

    #[inline]
    fn find(&mut self, place: Place) -> Source {
        match self.sources.known(place) {
            Source::UNKNOWN => self.climb(place),
            source => source,
        }
    }

    /// Follows parents until a source is known, and notes it in the rooms on the way.
    fn climb(&mut self, mut place: Place) -> Source {
        let sources = &mut self.sources;
        let mut source = Source::UNKNOWN;
        while source == Source::UNKNOWN {
            self.trail.push(place);
            if let Some(side) = self.parents.get(block_of(place))[cell_of(place)] {
                place = self.layout.next(place, side);
                source = sources.known(place);
            } else {
                source = Source(sources.rooms.len() as u32);
                sources.rooms.push(self.layout.room(place));
            }
        }
        for place in self.trail.drain(..) {
            sources.cells.get_mut(block_of(place))[cell_of(place)] = source;
        }
        source
    }
}
