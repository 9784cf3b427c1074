//! Each room's least fear so far, and the step by which it came.

use std::hint::select_unpredictable;

use maze_model::Direction;

use super::pages::{Blank, Pages};
use crate::terrain::layout::{BLOCK, Layout, Place, block_of, cell_of};

/// Fear above a base that no walk goes below, so that it is unsigned.
pub(crate) type Level = u64;

/// The level of a room that cannot be had, and the result of a step that cannot be taken.
pub(crate) const NEVER: Level = Level::MAX;

/// A level as it is stored. A search starts with 32 bits, and starts again if it needs 64.
pub(crate) trait Stored: Copy + Ord + Into<Level> {
    const UNREACHED: Self;

    /// Keeps the low bits.
    fn pack(level: Level) -> Self;

    #[inline]
    fn reached(self) -> Option<Level> {
        (self != Self::UNREACHED).then(|| self.into())
    }
}

impl Stored for u32 {
    /// Two of these can be added in a vector lane.
    const UNREACHED: Self = i32::MAX as Self;

    #[inline]
    fn pack(level: Level) -> Self {
        level as Self
    }
}

impl Stored for u64 {
    const UNREACHED: Self = NEVER;

    #[inline]
    fn pack(level: Level) -> Self {
        level
    }
}

/// The labels of one block.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Page<S> {
    pub(crate) levels: [S; BLOCK],
    /// The low four bits are the [`Parent`] from the first pass, the high four from the second.
    pub(crate) parents: [u8; BLOCK],
}

impl<S: Stored> Blank for Page<S> {
    const BLANK: Self = Self { levels: [S::UNREACHED; BLOCK], parents: [0; BLOCK] };
}

pub(crate) type Labels<S> = Pages<Page<S>>;

/// The first pass spreads from the starts, and the second from the resets that the first reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    First = 0,
    Second = 4,
}

/// Where a room's label came from, in four bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parent(u8);

impl Parent {
    /// The walk starts here or, in the second pass, that pass did not improve the room.
    pub(crate) const NONE: Self = Self(0);
    /// The light is here. The walk to it is in the first pass.
    pub(crate) const LIGHT: Self = Self(1);

    /// The neighbour on this side.
    #[inline]
    pub(crate) fn at(side: Direction) -> Self {
        Self(4 + side as u8)
    }

    /// [`Self::at`] the direction with this number, which only its lowest two bits decide.
    #[inline]
    pub(crate) fn at_number(side: u32) -> Self {
        Self(4 + side as u8 % 4)
    }

    /// The neighbour on this side, through a spirit that reset fear. The walk to it is in the first pass.
    pub(crate) fn reset_at(side: Direction) -> Self {
        Self(8 + side as u8)
    }

    /// A room's byte of parents, with this one put in.
    #[inline]
    pub(crate) fn put(self, parents: u8, pass: Pass) -> u8 {
        parents & !(u8::MAX << pass as u8) | self.0 << pass as u8
    }
}

impl<S: Stored> Labels<S> {
    #[inline]
    pub(crate) fn level(&self, place: Place) -> Option<Level> {
        self.get(block_of(place)).levels[cell_of(place)].reached()
    }

    /// Lowers a room's label to `level`, and tells whether that improved it.
    #[inline]
    pub(crate) fn lower(&mut self, place: Place, level: S, parent: Parent, pass: Pass) -> bool {
        let (page, cell) = (self.get_mut(block_of(place)), cell_of(place));
        let (is_better, parents) = (level < page.levels[cell], page.parents[cell]);
        page.levels[cell] = level.min(page.levels[cell]);
        page.parents[cell] = select_unpredictable(is_better, parent.put(parents, pass), parents);
        is_better
    }

    /// The steps from `place` back to where its walk began.
    pub(crate) fn trail(
        &self,
        layout: &Layout,
        mut place: Place,
    ) -> impl Iterator<Item = Direction> {
        let parents = move |place: Place| self.get(block_of(place)).parents[cell_of(place)];
        let mut pass = if parents(place) >> 4 == 0 { Pass::First } else { Pass::Second };
        std::iter::from_fn(move || {
            let byte = parents(place);
            let mut parent = byte >> pass as u8 & 15;
            if Parent(parent) == Parent::LIGHT {
                (pass, parent) = (Pass::First, byte & 15);
            } else if parent >= 8 {
                pass = Pass::First;
            }
            let side = (parent >= 4).then(|| Direction::ALL[usize::from(parent % 4)])?;
            place = layout.next(place, side);
            Some(side)
        })
    }
}
