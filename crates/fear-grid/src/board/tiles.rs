use std::ops::Range;

use crate::layout::{Place, TILE_LEN};

/// The parts of the board that a search has written to.
#[derive(Clone)]
pub(super) struct Tiles {
    is_marked: Vec<bool>,
    marked: Vec<u32>,
}

impl Tiles {
    pub(super) fn new(places: usize) -> Self {
        Self { is_marked: vec![false; places.div_ceil(TILE_LEN)], marked: Vec::new() }
    }

    /// The places in all tiles: at least as many as were asked for.
    pub(super) fn places(&self) -> usize {
        self.is_marked.len() * TILE_LEN
    }

    /// Marks the tile of `place`, and tells whether that is new.
    #[inline]
    pub(super) fn mark(&mut self, place: Place) -> bool {
        let tile = place / TILE_LEN as u32;
        let is_new = !self.is_marked[tile as usize];
        if is_new {
            self.is_marked[tile as usize] = true;
            self.marked.push(tile);
        }
        is_new
    }

    pub(super) fn marked(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.marked.iter().map(|&tile| tile as usize * TILE_LEN..(tile as usize + 1) * TILE_LEN)
    }

    /// Puts [`Self::marked`] in order of place.
    pub(super) fn sort(&mut self) {
        self.marked.sort_unstable();
    }

    pub(super) fn clear(&mut self) {
        self.marked.drain(..).for_each(|tile| self.is_marked[tile as usize] = false);
    }
}
