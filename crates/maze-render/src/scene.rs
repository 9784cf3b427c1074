use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    num::NonZeroU32,
};

use fear_rules::{Answer, Fear, Query, Route, Step, Stride, Unit};
use maze_model::{Link, Map, Maze, MazeError, Passage, Room, TileMap};

use crate::subject::{Subject, Tiles, Walls};

/// A map, and what to show on it.
///
/// ```
/// use fear_solvers::{Query, solve};
/// use maze_model::{Map, Room, TileMap, Wall};
/// use maze_render::Scene;
///
/// let tiles = TileMap::new(1, 4, Wall::Empty)?;
/// let query = Query::new(Room::new(0, 0), Room::new(0, 2));
/// let answer = solve(&tiles.to_digraph()?, &query)?;
/// assert_eq!(Scene::of_tiles(&tiles).with_query(&query).with_answer(&answer).to_text(), "S→G.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Scene<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) characters: Option<&'a dyn Fn(Room) -> Option<char>>,
    /// That of the map's costs.
    cost_unit: Unit,
    pub(crate) is_over_limit: bool,
    pub(crate) query: Option<&'a Query>,
    pub(crate) route: Option<&'a Route>,
    pub(crate) waypoints: &'a [Room],
    links: &'a [Link],
    pub(crate) field: Option<&'a dyn Fn(Room) -> Option<Fear>>,
}

/// A straight part of the route.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) from: Room,
    pub(crate) to: Room,
    pub(crate) is_link: bool,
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
        Self::of(Subject::Maze(Walls(maze)))
    }

    /// The tile map alone.
    pub fn of_tiles(tiles: &'a TileMap) -> Self {
        Self::of(Subject::Tiles(Tiles(tiles)))
    }

    /// Any map alone, such as your own or an engine's terrain.
    ///
    /// It is drawn as tiles if all steps into each room meet the same, and otherwise as a maze. A wall
    /// whose two directions differ shows the worse, so a ledge looks solid unless a route takes it.
    ///
    /// # Errors
    /// [`MazeError::Size`].
    pub fn of_map(map: &'a dyn Map) -> Result<Self, MazeError> {
        map.check_size()?;
        Ok(Self::of(Subject::of(map)))
    }

    /// Shows each tile as this character, such as its author's, instead of as `#`, `.` or its cost.
    pub fn with_characters(self, character: &'a dyn Fn(Room) -> Option<char>) -> Self {
        Self { characters: Some(character), ..self }
    }

    /// Shows a tile map's costs as they were before they were multiplied by `scale`.
    pub fn with_scale(self, scale: NonZeroU32) -> Self {
        Self { cost_unit: scale.into(), ..self }
    }

    /// Shows these links beside the map's own. A maze and a tile map have none.
    pub fn with_links(self, links: &'a [Link]) -> Self {
        Self { links, ..self }
    }

    /// Marks the query's starts `S`, goals `G` and light `L`. Fears are shown in its unit, so a
    /// route or a field with diagonals or mean costs needs its query too.
    pub fn with_query(self, query: &'a Query) -> Self {
        Self { query: Some(query), ..self }
    }

    /// Shows a route and its direction.
    pub fn with_route(self, route: impl Into<Option<&'a Route>>) -> Self {
        Self { route: route.into(), is_over_limit: false, ..self }
    }

    /// In a picture, shows the route as straight legs between these [waypoints](Query::waypoints) of it.
    pub fn with_waypoints(self, waypoints: &'a [Room]) -> Self {
        Self { waypoints, ..self }
    }

    /// Shows an answer's route or, in the legend of a picture, why there is none.
    pub fn with_answer(self, answer: &'a Answer) -> Self {
        Self { route: answer.route(), is_over_limit: *answer == Answer::OverLimit, ..self }
    }

    /// Colours each room of a picture by its fear. Text shows no field.
    pub fn with_field(self, fear: &'a dyn Fn(Room) -> Option<Fear>) -> Self {
        Self { field: Some(fear), ..self }
    }

    fn of(subject: Subject<'a>) -> Self {
        Self {
            subject,
            characters: None,
            cost_unit: Unit::ONE,
            is_over_limit: false,
            query: None,
            route: None,
            waypoints: &[],
            links: &[],
            field: None,
        }
    }

    pub(crate) fn map(&self) -> &'a dyn Map {
        match self.subject {
            Subject::Maze(Walls(map)) | Subject::Tiles(Tiles(map)) => map,
        }
    }

    pub(crate) fn unit(&self) -> Unit {
        self.query.map_or(Unit::ONE, Query::unit)
    }

    /// A fear, short enough to stand in a room.
    pub(crate) fn label(&self, fear: Fear) -> String {
        shorten(self.unit(), fear)
    }

    /// A cost, likewise.
    pub(crate) fn cost_label(&self, cost: Fear) -> String {
        shorten(self.cost_unit, cost)
    }

    pub(crate) fn character(&self, room: Room) -> Option<char> {
        self.characters.and_then(|character| character(room))
    }

    pub(crate) fn landmarks(&self) -> BTreeMap<Room, Vec<Landmark>> {
        let mut landmarks: BTreeMap<Room, Vec<Landmark>> = BTreeMap::new();
        let Some(query) = self.query else { return landmarks };
        for (landmark, rooms) in [
            (Landmark::Start, query.starts()),
            (Landmark::Goal, query.goals()),
            (Landmark::Light, query.light().as_slice()),
        ] {
            for &room in rooms.iter().filter(|&&room| self.map().contains(room)) {
                let here = landmarks.entry(room).or_default();
                here.push(landmark);
                here.dedup();
            }
        }
        landmarks
    }

    /// The links that lie within the map.
    pub(crate) fn links(&self) -> Vec<Link> {
        let mut links = [&self.map().links(), self.links].concat();
        links.retain(|link| self.map().contains(link.from) && self.map().contains(link.to));
        links
    }

    /// The route's steps.
    pub(crate) fn legs(&self) -> Vec<Leg> {
        let links = self.links().into_iter().map(|link| ((link.from, link.to), link.passage));
        let links = HashMap::<_, _>::from_iter(links);
        let steps = self.route.map_or(&[][..], Route::steps);
        let leg = |pair: &[Step]| {
            let [from, to] = [pair[0].room, pair[1].room];
            // Between neighbours, only the fears tell a link from the step beside it.
            let explains = |&passage: &Passage| {
                let back = links.get(&(to, from)).copied();
                let stride = Stride::new(passage, back, false);
                self.query.is_none_or(|query| query.take(pair[0].fear, stride, to) == pair[1].fear)
            };
            Leg {
                from,
                to,
                is_link: from.heading_to(to).is_none()
                    || links.get(&(from, to)).is_some_and(explains),
            }
        };
        steps.windows(2).map(leg).collect()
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
        let Self { query, route, .. } = self;
        let mut scene = f.debug_struct("Scene");
        scene
            .field("rows", &self.map().rows())
            .field("cols", &self.map().cols())
            .field("query", query)
            .field("route", route)
            .finish_non_exhaustive()
    }
}

/// With two decimals, unless those would show a small number as 0.
fn shorten(unit: Unit, number: Fear) -> String {
    let short = format!("{:.2}", unit.display(number));
    if short == "0" { unit.display(number).to_string() } else { short }
}
