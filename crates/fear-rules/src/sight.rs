//! The straight line between two rooms' centres, and what it touches.

use std::cmp::Ordering;

use maze_model::{Direction, Map, Passage, Room};

use crate::{
    Query, SearchError,
    engine::{after, ways_allowing},
};

impl Query {
    /// Whether the line between two rooms' centres touches nothing that stops this query's walker.
    ///
    /// It is symmetric, so a step that is solid or impassable in either direction stops it. So does an
    /// avoided room between the two. Where the line meets a corner exactly, the query's [`Corners`](crate::Corners)
    /// decide, which are strict for four ways. Powers and links play no part.
    ///
    /// ```
    /// # use {fear_rules::Query, maze_model::{Room, TileMap, Wall}};
    /// let pillar = |room| if room == Room::new(1, 2) { Wall::Solid } else { Wall::Empty };
    /// let hall = TileMap::from_fn(3, 5, pillar)?;
    /// let walker = Query::from_starts([]);
    /// assert!(!walker.has_sight(&hall, Room::new(0, 0), Room::new(2, 4))?);
    /// assert!(walker.has_sight(&hall, Room::new(0, 0), Room::new(2, 1))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::Outside`].
    #[doc(alias = "line of sight", alias = "raycast", alias = "visible")]
    pub fn has_sight(
        &self,
        map: &(impl Map + ?Sized),
        from: Room,
        to: Room,
    ) -> Result<bool, SearchError> {
        match [from, to].into_iter().find(|&room| !map.contains(room)) {
            Some(room) => Err(SearchError::Outside(room)),
            None => Ok(self.is_clear(map, from, to, |_| true)),
        }
    }

    /// Whether there is sight between two rooms of the map, and each passage that the line touches `is_mild`.
    #[inline]
    pub(crate) fn is_clear(
        &self,
        map: &(impl Map + ?Sized),
        from: Room,
        to: Room,
        is_mild: impl Fn(Passage) -> bool,
    ) -> bool {
        let vertical = if to.row < from.row { Direction::North } else { Direction::South };
        let horizontal = if to.col < from.col { Direction::West } else { Direction::East };
        let rows = i64::from(from.row.abs_diff(to.row));
        let cols = i64::from(from.col.abs_diff(to.col));
        let next = |room: Room, side: Direction| after(room, (side.into(), 1));
        let passage = |room: Room, side: Direction| {
            map.wall(room, side)?.passage().filter(|&passage| self.rule().can_pass(passage))
        };
        let can_cross = |room: Room, side: Direction| {
            passage(room, side).is_some_and(&is_mild)
                && passage(next(room, side), side.opposite()).is_some()
        };
        let can_pass_corner = |room: Room,
                               [a, b]: [Direction; 2],
                               is_mild: &dyn Fn(Passage) -> bool| {
            let steps = [
                [passage(room, a), passage(room, b)],
                [passage(next(room, a), b), passage(next(room, b), a)],
            ];
            let [firsts, lasts] = steps.map(|steps| steps.map(|step| step.is_some()));
            ways_allowing(self.moves().corners().unwrap_or_default(), firsts, lasts).contains(&true)
                && steps.into_iter().flatten().flatten().all(is_mild)
        };

        let mut room = from;
        // Below 0, the line leaves the room's row before it leaves its column.
        let mut lead = cols - rows;
        while room != to {
            let side = match lead.cmp(&0) {
                Ordering::Less => Some(vertical),
                Ordering::Greater => Some(horizontal),
                Ordering::Equal => None,
            };
            let beyond = side
                .map_or_else(|| next(next(room, vertical), horizontal), |side| next(room, side));
            let is_open = match side {
                Some(side) => can_cross(room, side),
                None => {
                    can_pass_corner(room, [vertical, horizontal], &is_mild)
                        && can_pass_corner(
                            beyond,
                            [vertical.opposite(), horizontal.opposite()],
                            &|_| true,
                        )
                }
            };
            if !is_open || beyond != to && self.avoids(beyond) {
                return false;
            }
            lead += 2
                * (cols * i64::from(beyond.row != room.row)
                    - rows * i64::from(beyond.col != room.col));
            room = beyond;
        }
        true
    }
}
