//! Either engine behind one face.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use fear_grid::{Searcher, Terrain};
use fear_solvers::{Answer, Fear, Query, SearchError};
use maze_model::{AnyMap, Map, MazeDiGraph, MazeGraph, Room};

use crate::options::last_room;

/// At a few hundred bytes a room, a larger graph would take the memory of most machines.
const MAX_GRAPH_ROOMS: u64 = 20_000_000;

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
    pub(crate) fn new(kind: Kind, map: &AnyMap) -> Result<Self> {
        let rooms = u64::from(map.rows()) * u64::from(map.cols());
        ensure!(
            matches!(kind, Kind::Grid) || rooms <= MAX_GRAPH_ROOMS,
            "{rooms} rooms are too many for the graph engine: use --engine grid"
        );
        let prepared = match (kind, map) {
            (Kind::Grid, AnyMap::Maze(maze)) => Prepared::Grid(Terrain::new(maze)?.into()),
            (Kind::Grid, AnyMap::Tiles(tiles)) => Prepared::Grid(Terrain::new(tiles)?.into()),
            (Kind::Graph, AnyMap::Maze(maze)) => Prepared::Graph(maze.to_graph()),
            (Kind::Graph, AnyMap::Tiles(tiles)) => Prepared::DiGraph(tiles.to_digraph()?),
        };
        Ok(Self { prepared, last_room: last_room(map) })
    }

    pub(crate) fn rooms(&self) -> usize {
        (self.last_room.row as usize + 1) * (self.last_room.col as usize + 1)
    }

    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        if let Prepared::Grid(terrain) = &self.prepared { Some(terrain) } else { None }
    }

    pub(crate) fn solve(&self, searcher: &mut Searcher, query: &Query) -> Result<Answer> {
        self.answer(searcher, query).map_err(|error| self.explain(error))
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
        let field = match &self.prepared {
            Prepared::Grid(terrain) => {
                searcher.field(terrain, query).map(|field| Field::Grid(field.into()))
            }
            Prepared::Graph(graph) => {
                fear_solvers::field(graph, query).map(|field| Field::Graph(field.into()))
            }
            Prepared::DiGraph(graph) => {
                fear_solvers::field(graph, query).map(|field| Field::Graph(field.into()))
            }
        };
        field.map_err(|error| self.explain(error))
    }

    pub(crate) fn explain(&self, error: SearchError) -> anyhow::Error {
        match error {
            SearchError::Outside(_) => {
                anyhow!("{error}: its rooms run from 0,0 to {}, as ROW,COL", self.last_room)
            }
            _ => error.into(),
        }
    }

    fn answer(&self, searcher: &mut Searcher, query: &Query) -> Result<Answer, SearchError> {
        match &self.prepared {
            Prepared::Grid(terrain) => searcher.solve(terrain, query),
            Prepared::Graph(graph) => fear_solvers::solve(graph, query),
            Prepared::DiGraph(graph) => fear_solvers::solve(graph, query),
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

    pub(crate) fn counts(&self) -> BTreeMap<Fear, usize> {
        match self {
            Self::Grid(field) => field.counts(),
            Self::Graph(field) => field.counts(),
        }
    }
}
