//! Getting as near to a goal as can be.

use maze_model::Room;

use crate::{Fear, Query, Route};

/// A route that leads to a goal or, if none can be reached within the limit, as near to one as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Approach {
    /// A best route to a goal.
    Arrives(Route),
    /// A best route to the [nearest room](Query::nearest_to_goals) that can be reached within the limit.
    FallsShort(Route),
}

impl Approach {
    /// The route, wherever it ends.
    pub fn route(&self) -> &Route {
        let (Self::Arrives(route) | Self::FallsShort(route)) = self;
        route
    }

    /// The route by value.
    pub fn into_route(self) -> Route {
        let (Self::Arrives(route) | Self::FallsShort(route)) = self;
        route
    }
}

impl Query {
    /// The one of `rooms` that is nearest to a goal in a straight line. Among equally near ones, it
    /// is that with the least fear, and then the first row by row.
    ///
    /// ```
    /// # use {fear_rules::Query, maze_model::Room};
    /// let query = Query::new(Room::new(9, 9), Room::new(0, 0));
    /// let rooms = [(Room::new(0, 5), 13), (Room::new(4, 3), 11), (Room::new(4, 4), 10)];
    /// assert_eq!(query.nearest_to_goals(rooms), Some(Room::new(4, 3)));
    /// ```
    pub fn nearest_to_goals(&self, rooms: impl IntoIterator<Item = (Room, Fear)>) -> Option<Room> {
        let rank = |(room, fear): (Room, Fear)| {
            let square = |a: u32, b: u32| u128::from(a.abs_diff(b)).pow(2);
            let distance = |goal: &Room| square(room.row, goal.row) + square(room.col, goal.col);
            Some((self.goals().iter().map(distance).min()?, fear, room))
        };
        rooms.into_iter().filter_map(rank).min().map(|(_, _, room)| room)
    }
}
