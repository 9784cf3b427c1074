use maze_model::Direction;

use super::{
    Searcher, blocks,
    costs::Costs,
    labels::{Level, NEVER, Stored},
};
use crate::terrain::{
    Terrain,
    layout::{BLOCK, Place},
};

/// Which search left its labels in a searcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    PlainBlocks,
    GeneralBlocks,
    /// By rooms, with levels of 32 bits.
    Narrow,
    /// By rooms, with levels of 64 bits.
    Wide,
    Powers,
}

/// The shortest-path tree that a search left in a searcher.
#[derive(Clone, Copy)]
pub(crate) struct Tree<'a> {
    pub(crate) searcher: &'a Searcher,
    pub(crate) method: Method,
    /// 1 for the backward half of a bidirectional search, else 0.
    pub(crate) half: usize,
    /// Whether the search followed steps against their direction.
    pub(crate) is_reversed: bool,
}

impl<'a> Tree<'a> {
    #[inline]
    pub(crate) fn level(self, place: Place) -> Option<Level> {
        match self.method {
            Method::PlainBlocks | Method::GeneralBlocks | Method::Narrow => {
                self.searcher.narrow[self.half].level(place)
            }
            Method::Wide => self.searcher.wide[self.half].level(place),
            Method::Powers => self.searcher.states.level(place),
        }
    }

    /// Each block that the search touched, with its rooms' levels, or [`NEVER`].
    pub(crate) fn blocks(self) -> Box<dyn Iterator<Item = (usize, [Level; BLOCK])> + Send + 'a> {
        let Searcher { narrow, wide, states, .. } = self.searcher;
        match self.method {
            Method::PlainBlocks | Method::GeneralBlocks | Method::Narrow => {
                Box::new(narrow[self.half].iter().map(|(block, page)| {
                    (block, page.levels.map(|level| level.reached().unwrap_or(NEVER)))
                }))
            }
            Method::Wide => {
                Box::new(wide[self.half].iter().map(|(block, page)| (block, page.levels)))
            }
            Method::Powers => Box::new(
                states.rooms.iter().map(|(block, page)| (block, page.map(|best| best.level))),
            ),
        }
    }

    /// The steps from `place` to the root of the tree.
    pub(crate) fn trail(self, terrain: &Terrain, costs: &Costs, place: Place) -> Vec<Direction> {
        let (Searcher { narrow, wide, states, .. }, layout) = (self.searcher, &terrain.layout);
        match self.method {
            Method::PlainBlocks => {
                blocks::trail(terrain, costs, &narrow[self.half], self.is_reversed, place).collect()
            }
            Method::GeneralBlocks | Method::Narrow => {
                narrow[self.half].trail(layout, place).collect()
            }
            Method::Wide => wide[self.half].trail(layout, place).collect(),
            Method::Powers => states.trail(place).collect(),
        }
    }

    /// The first of those steps.
    pub(crate) fn parent(
        self,
        terrain: &Terrain,
        costs: &Costs,
        place: Place,
    ) -> Option<Direction> {
        let (Searcher { narrow, wide, states, .. }, layout) = (self.searcher, &terrain.layout);
        match self.method {
            Method::PlainBlocks => {
                blocks::trail(terrain, costs, &narrow[self.half], self.is_reversed, place).next()
            }
            Method::GeneralBlocks | Method::Narrow => narrow[self.half].trail(layout, place).next(),
            Method::Wide => wide[self.half].trail(layout, place).next(),
            Method::Powers => states.trail(place).next(),
        }
    }
}
