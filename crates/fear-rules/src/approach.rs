//! Getting as near to a goal as can be.

use crate::Route;

/// A route that leads to a goal or, if none can be reached within the limit, as near to one as can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Approach {
    /// A best route to a goal.
    Arrives(Route),
    /// A best route to the room that is nearest to a goal in a straight line, of those within the limit.
    /// Among equally near rooms, that with the least fear wins, and then the first row by row.
    FallsShort(Route),
    /// The search reached its [work limit](crate::Query::with_work_limit). This leads to the room that
    /// is nearest to a goal, by links too, of those that it found. It need not be a best route.
    CutShort(Route),
}

impl Approach {
    /// The route, wherever it ends.
    pub fn route(&self) -> &Route {
        let (Self::Arrives(route) | Self::FallsShort(route) | Self::CutShort(route)) = self;
        route
    }

    /// The route by value.
    pub fn into_route(self) -> Route {
        let (Self::Arrives(route) | Self::FallsShort(route) | Self::CutShort(route)) = self;
        route
    }
}
