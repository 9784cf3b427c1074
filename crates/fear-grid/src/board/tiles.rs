use std::ops::Range;

use crate::layout::Place;

/// Eight rows of a strip.
const TILE_LEN: usize = 64;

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

    #[inline]
    pub(super) fn mark(&mut self, place: Place) {
        let tile = place / TILE_LEN as u32;
        if !self.is_marked[tile as usize] {
            self.is_marked[tile as usize] = true;
            self.marked.push(tile);
        }
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = Range<usize>> {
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
