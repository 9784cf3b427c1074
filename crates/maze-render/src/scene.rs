use std::{collections::BTreeMap, fmt};

use fear_solvers::{Fear, Query, Route};
use maze_model::{Maze, Room};

/// A maze, and what to show on it.
#[derive(Clone, Copy)]
#[must_use]
pub struct Scene<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) query: Option<&'a Query>,
    pub(crate) route: Option<&'a Route>,
    pub(crate) field: Option<&'a dyn Fn(Room) -> Option<Fear>>,
}

/// A room with a part in the query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landmark {
    Start,
    Goal,
    Light,
}

impl<'a> Scene<'a> {
    /// The maze alone.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, query: None, route: None, field: None }
    }

    /// Marks the query's starts `S`, goals `G` and light `L`.
    pub fn with_query(self, query: &'a Query) -> Self {
        Self { query: Some(query), ..self }
    }

    /// Shows a route and its direction.
    pub fn with_route(self, route: impl Into<Option<&'a Route>>) -> Self {
        Self { route: route.into(), ..self }
    }

    /// Colours each room of a picture by its fear. Text shows no field.
    pub fn with_field(self, fear: &'a dyn Fn(Room) -> Option<Fear>) -> Self {
        Self { field: Some(fear), ..self }
    }

    pub(crate) fn landmarks(&self) -> BTreeMap<Room, Vec<Landmark>> {
        let mut landmarks: BTreeMap<Room, Vec<Landmark>> = BTreeMap::new();
        let Some(query) = self.query else { return landmarks };
        for (landmark, rooms) in [
            (Landmark::Start, query.starts()),
            (Landmark::Goal, query.goals()),
            (Landmark::Light, query.light().as_slice()),
        ] {
            for &room in rooms.iter().filter(|&&room| self.maze.contains(room)) {
                let here = landmarks.entry(room).or_default();
                here.push(landmark);
                here.dedup();
            }
        }
        landmarks
    }

    /// The route's steps, each from a room to a room.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Room, Room)> {
        let steps = self.route.map_or(&[][..], Route::steps);
        steps.windows(2).map(|pair| (pair[0].room, pair[1].room))
    }
}

impl Landmark {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'G',
            Self::Light => 'L',
        }
    }
}

impl fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { maze, query, route, .. } = self;
        let mut scene = f.debug_struct("Scene");
        scene
            .field("maze", maze)
            .field("query", query)
            .field("route", route)
            .finish_non_exhaustive()
    }
}
