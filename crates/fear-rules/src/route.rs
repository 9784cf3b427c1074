use maze_model::Room;

use crate::{Fear, Query, Stride};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A walk that ends with the least fear.
    Route(Route),
    /// There are walks to a goal, but none within the limit.
    OverLimit,
    /// No walk reaches a goal.
    NoRoute,
}

impl Answer {
    /// The answer to `query`, given its best route regardless of the limit.
    pub fn new(query: &Query, best: Option<Route>) -> Self {
        match best {
            Some(route) if query.allows(route.fear()) => Self::Route(route),
            Some(_) => Self::OverLimit,
            None => Self::NoRoute,
        }
    }

    /// The least fear, if a route was found.
    pub fn fear(&self) -> Option<Fear> {
        self.route().map(Route::fear)
    }

    /// The route, if one was found.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Route(route) => Some(route),
            Self::OverLimit | Self::NoRoute => None,
        }
    }

    /// The route by value, if one was found.
    pub fn into_route(self) -> Option<Route> {
        match self {
            Self::Route(route) => Some(route),
            Self::OverLimit | Self::NoRoute => None,
        }
    }
}

/// A walk, with the fear in each of its rooms. It may repeat rooms.
///
/// With the `serde` feature it is stored as `{"steps": [{"room": {"row": 0, "col": 0}, "fear": 0}]}`,
/// and one with no steps is refused. To check a stored route against a map, replay it with `fear-solvers`.
#[doc(alias = "path")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    /// Never empty.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "at_least_one"))]
    pub(crate) steps: Vec<Step>,
}

/// One room of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The room.
    pub room: Room,
    /// The fear on arriving in it.
    pub fear: Fear,
}

impl Route {
    /// The walk from `start` by `strides`, each with the room that it enters, with the fears that
    /// `query` gives. It knows no map, so it takes the steps on trust.
    ///
    /// ```
    /// # use {fear_rules::{Query, Route, Stride}, maze_model::{Passage, Room}};
    /// let [start, goal] = [0, 1].map(|col| Room::new(0, col));
    /// let stride = Stride::new(Passage::with_scariness(97), None, false);
    /// let route = Route::from_strides(&Query::new(start, goal), start, [(stride, goal)]);
    /// assert_eq!(route.fear(), 97);
    /// ```
    #[inline]
    pub fn from_strides(
        query: &Query,
        start: Room,
        strides: impl IntoIterator<Item = (Stride, Room)>,
    ) -> Self {
        let mut fear = query.start_fear(start).unwrap_or(0);
        let strides = strides.into_iter();
        let mut steps = Vec::with_capacity(strides.size_hint().0.saturating_add(1));
        steps.push(Step { room: start, fear });
        // A plain loop lets the compiler keep the query and the walker in registers.
        for (stride, room) in strides {
            fear = query.take(fear, stride, room);
            steps.push(Step { room, fear });
        }
        Self { steps }
    }

    /// The walk through these rooms, with the fear on arriving in each; `None` if there are none.
    /// It takes both on trust.
    ///
    /// ```
    /// # use {fear_rules::Route, maze_model::Room};
    /// let route = Route::from_fears([(Room::new(0, 0), 0), (Room::new(0, 1), 97)]);
    /// assert_eq!(route.map(|route| route.fear()), Some(97));
    /// assert_eq!(Route::from_fears([]), None);
    /// ```
    pub fn from_fears(rooms: impl IntoIterator<Item = (Room, Fear)>) -> Option<Self> {
        let steps = Vec::from_iter(rooms.into_iter().map(|(room, fear)| Step { room, fear }));
        (!steps.is_empty()).then_some(Self { steps })
    }

    /// The fear at the end.
    pub fn fear(&self) -> Fear {
        self.steps[self.steps.len() - 1].fear
    }

    /// The room where it starts.
    pub fn start(&self) -> Room {
        self.steps[0].room
    }

    /// The room where it ends.
    pub fn goal(&self) -> Room {
        self.steps[self.steps.len() - 1].room
    }

    /// Each room with its fear, start and goal included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Each room, start and goal included.
    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        self.steps.iter().map(|step| step.room)
    }
}

#[cfg(feature = "serde")]
fn at_least_one<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
    let steps: Vec<Step> = serde::Deserialize::deserialize(deserializer)?;
    if steps.is_empty() {
        return Err(serde::de::Error::invalid_length(0, &"a route with at least its start"));
    }
    Ok(steps)
}
