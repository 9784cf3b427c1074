use maze_model::{Direction, Map, Room, Wall};

use crate::Rule;

/// The steps between a map's neighbours, where the passages that a rule cannot take are solid.
#[derive(Debug)]
pub struct Passable<'a, M: ?Sized> {
    /// The map.
    pub map: &'a M,
    /// The rule.
    pub rule: &'a Rule,
}

impl<M: Map + ?Sized> Map for Passable<'_, M> {
    #[inline]
    fn rows(&self) -> u32 {
        self.map.rows()
    }

    #[inline]
    fn cols(&self) -> u32 {
        self.map.cols()
    }

    #[inline]
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        let passage = self.map.wall(room, direction)?.passage();
        Some(passage.filter(|&passage| self.rule.can_pass(passage)).map_or(Wall::Solid, Wall::from))
    }
}
