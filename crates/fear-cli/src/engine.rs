//! Either engine behind one face.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fear_grid::{Searcher, Terrain};
use fear_solvers::{Answer, Approach, Fear, Query, Rule, SearchError};
use maze_model::{
    AnyMap, Direction, Link, Linked, Map, MazeDiGraph, MazeError, MazeGraph, Room, Wall, Wide,
};

use crate::options::{Goals, last_room, outside};

/// A graph and its search take up to 850 bytes a room, and petgraph aborts if memory runs out. This
/// many rooms fit in 2 GB.
const MAX_GRAPH_ROOMS: u64 = 1_500_000;
/// What is left of those 2 GB for the states of powers and turns, whose lists grow by doubling.
const MAX_GRAPH_STATE_BYTES: usize = 256 << 20;

/// The `--engine` flag.
#[derive(clap::Args)]
pub(crate) struct Choice {
    /// Tuned for grids, or plain on petgraph; both give the same fears
    #[arg(long = "engine", value_name = "ENGINE", value_enum, default_value = "grid")]
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    Grid,
    Graph,
}

/// A map as one engine takes it. All threads share it, and each brings its own searcher.
pub(crate) struct Engine {
    prepared: Prepared,
    last_room: Room,
    is_tiles: bool,
    /// For a wide walker, the map and its size, which tell where it fits.
    wide: Option<(AnyMap, u32)>,
}

/// The route that `solve` or `draw` was asked for, or why there is none.
pub(crate) struct Outcome {
    pub(crate) answer: Answer,
    /// Whether the answer's route only gets near a goal.
    pub(crate) falls_short: bool,
}

enum Prepared {
    Grid(Box<Terrain>),
    Graph(MazeGraph),
    DiGraph(MazeDiGraph),
}

pub(crate) enum Field<'a> {
    Grid(Box<fear_grid::Field<'a>>),
    Graph(Box<fear_solvers::Field>),
}

impl Engine {
    /// Prepares `map` and its `links` for a walker of this `size`.
    pub(crate) fn new(kind: Kind, map: &AnyMap, links: &[Link], size: u32) -> Result<Self> {
        // To a wide walker, all the built-in rules are alike.
        let linked = Linked::new(map, links);
        let wide = Wide::new(&linked, size, &Rule::Sum)?;
        let rooms = u64::from(map.rows()) * u64::from(map.cols());
        ensure!(
            matches!(kind, Kind::Grid) || rooms <= MAX_GRAPH_ROOMS,
            "{rooms} rooms are too many for the graph engine, which takes {MAX_GRAPH_ROOMS}: use --engine grid"
        );
        let prepared = match (kind, map) {
            (Kind::Grid, _) if size > 1 => Prepared::Grid(Terrain::new(&wide)?.into()),
            (Kind::Graph, _) if size > 1 => Prepared::DiGraph(wide.to_digraph()?),
            (Kind::Grid, AnyMap::Maze(maze)) => {
                Prepared::Grid(Terrain::new(&Linked::new(maze, links))?.into())
            }
            (Kind::Grid, AnyMap::Tiles(tiles)) => {
                Prepared::Grid(Terrain::new(&Linked::new(tiles, links))?.into())
            }
            (Kind::Graph, AnyMap::Maze(maze)) if links.is_empty() => {
                Prepared::Graph(maze.to_graph())
            }
            (Kind::Graph, _) => Prepared::DiGraph(linked.to_digraph()?),
        };
        Ok(Self {
            prepared,
            last_room: last_room(map),
            is_tiles: matches!(map, AnyMap::Tiles(_)),
            wide: (size > 1).then(|| (map.clone(), size)),
        })
    }

    /// Checks that the walker can stand in its starts, which the searches do not ask.
    pub(crate) fn check(&self, query: &Query) -> Result<()> {
        let Some((map, size)) = &self.wide else {
            let solid = query.starts().iter().find(|&&start| self.is_solid_tile(start));
            return solid.map_or(Ok(()), |start| {
                Err(anyhow!("the start {start} is a solid tile: rooms are ROW,COL, counted from 0"))
            });
        };
        ensure!(
            query.powers() == 0,
            "a wide walker has no powers: they would take it where it does not fit"
        );
        let wide = Wide::new(map, *size, query.rule())?;
        for &start in query.starts() {
            if let Err(error @ MazeError::NoFit(..)) = wide.check_fit(start) {
                bail!("{error}, which is its start");
            }
        }
        Ok(())
    }

    pub(crate) fn rooms(&self) -> usize {
        (self.last_room.row as usize + 1) * (self.last_room.col as usize + 1)
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        if let Prepared::Grid(terrain) = &self.prepared { Some(terrain) } else { None }
    }

    pub(crate) fn solve(
        &self,
        searcher: &mut Searcher,
        query: &Query,
        goals: &Goals,
    ) -> Result<Outcome> {
        self.check(query)?;
        let query = &query.clone().with_ties(goals.ties);
        let mut solve = || {
            let approach = if goals.nearest { self.approach(searcher, query)? } else { None };
            let falls_short = matches!(approach, Some(Approach::FallsShort(_)));
            let answer = match approach {
                Some(approach) => Answer::Route(approach.into_route()),
                None => self.answer(searcher, query)?,
            };
            Ok(Outcome { answer, falls_short })
        };
        solve().map_err(|error| self.explain(error))
    }

    pub(crate) fn fear(
        &self,
        searcher: &mut Searcher,
        query: &Query,
    ) -> Result<Option<Fear>, SearchError> {
        match self.terrain() {
            Some(terrain) => searcher.fear(terrain, query),
            None => Ok(self.answer(searcher, query)?.fear()),
        }
    }

    pub(crate) fn field<'a>(
        &'a self,
        searcher: &'a mut Searcher,
        query: &Query,
    ) -> Result<Field<'a>> {
        self.check(query)?;
        let field = match &self.prepared {
            Prepared::Grid(terrain) => {
                searcher.field(terrain, query).map(|field| Field::Grid(field.into()))
            }
            Prepared::Graph(graph) => fear_solvers::field(graph, &for_graph(query))
                .map(|field| Field::Graph(field.into())),
            Prepared::DiGraph(graph) => fear_solvers::field(graph, &for_graph(query))
                .map(|field| Field::Graph(field.into())),
        };
        field.map_err(|error| self.explain(error))
    }

    /// The least fear from each room to the query's goals.
    pub(crate) fn field_to_goals<'a>(
        &'a self,
        searcher: &'a mut Searcher,
        query: &Query,
    ) -> Result<Field<'a>> {
        self.check(query)?;
        let terrain = self.terrain().context("only --engine grid has a field towards goals")?;
        let field = searcher.field_to_goals(terrain, query).map_err(|error| self.explain(error))?;
        Ok(Field::Grid(field.into()))
    }

    pub(crate) fn explain(&self, error: SearchError) -> anyhow::Error {
        match error {
            SearchError::Outside(_) => outside(error, self.last_room),
            _ => error.into(),
        }
    }

    /// The map itself is not kept, but a step into a tile shows what that is.
    fn is_solid_tile(&self, room: Room) -> bool {
        let contains =
            |room: &Room| room.row <= self.last_room.row && room.col <= self.last_room.col;
        let from =
            |side: Direction| Some((room.neighbour(side).filter(contains)?, side.opposite()));
        let is_solid = |(from, side): (Room, Direction)| match &self.prepared {
            Prepared::Grid(terrain) => terrain.wall(from, side) == Some(Wall::Solid),
            Prepared::Graph(graph) => !graph.contains_edge(from, room),
            Prepared::DiGraph(graph) => !graph.contains_edge(from, room),
        };
        self.is_tiles
            && contains(&room)
            && Direction::ALL.into_iter().find_map(from).is_some_and(is_solid)
    }

    fn answer(&self, searcher: &mut Searcher, query: &Query) -> Result<Answer, SearchError> {
        match &self.prepared {
            Prepared::Grid(terrain) => searcher.solve(terrain, query),
            Prepared::Graph(graph) => fear_solvers::solve(graph, &for_graph(query)),
            Prepared::DiGraph(graph) => fear_solvers::solve(graph, &for_graph(query)),
        }
    }

    fn approach(
        &self,
        searcher: &mut Searcher,
        query: &Query,
    ) -> Result<Option<Approach>, SearchError> {
        match &self.prepared {
            Prepared::Grid(terrain) => searcher.approach(terrain, query),
            Prepared::Graph(graph) => fear_solvers::approach(graph, &for_graph(query)),
            Prepared::DiGraph(graph) => fear_solvers::approach(graph, &for_graph(query)),
        }
    }
}

impl Outcome {
    /// The waypoints of its route for a walker of this `size`; none if it has no route.
    pub(crate) fn waypoints(&self, map: &AnyMap, size: u32, query: &Query) -> Result<Vec<Room>> {
        let Some(route) = self.answer.route() else { return Ok(Vec::new()) };
        Ok(query.waypoints(&Wide::new(map, size, query.rule())?, route)?)
    }

    pub(crate) fn arrives(&self) -> bool {
        self.answer.route().is_some() && !self.falls_short
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.answer {
            Answer::Route(_) if self.falls_short => "nearest",
            Answer::Route(_) => "route",
            Answer::OverLimit => "over the limit",
            Answer::NoRoute => "no route",
        }
    }
}

impl Field<'_> {
    pub(crate) fn fear(&self, room: Room) -> Option<Fear> {
        match self {
            Self::Grid(field) => field.fear(room),
            Self::Graph(field) => field.fear(room),
        }
    }

    pub(crate) fn source(&self, room: Room) -> Option<Room> {
        match self {
            Self::Grid(field) => field.source(room),
            Self::Graph(field) => field.source(room),
        }
    }

    pub(crate) fn counts(&self) -> BTreeMap<Fear, usize> {
        match self {
            Self::Grid(field) => field.counts(),
            Self::Graph(field) => field.counts(),
        }
    }
}

fn for_graph(query: &Query) -> Query {
    query.clone().with_memory_limit(MAX_GRAPH_STATE_BYTES)
}
