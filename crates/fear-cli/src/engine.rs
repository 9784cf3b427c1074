//! Either engine behind one face.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Result, anyhow, ensure};
use fear_grid::Grid;
use fear_solvers::{Answer, Fear, Query, SearchError};
use maze_model::{Maze, MazeGraph, Room};

use crate::options::last_room;

/// At a few hundred bytes a room, a larger graph would take the memory of most machines.
const MAX_GRAPH_ROOMS: u64 = 20_000_000;

/// The `--engine` flag.
#[derive(clap::Args)]
pub(crate) struct Choice {
    /// Tuned on flat arrays, or plain on petgraph; both give the same fears
    #[arg(long = "engine", value_name = "ENGINE", value_enum, default_value = "grid")]
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Kind {
    Grid,
    Graph,
}

#[derive(Clone)]
pub(crate) enum Engine {
    Grid(Box<Grid>),
    Graph(Arc<(Maze, MazeGraph)>),
}

pub(crate) enum Field<'a> {
    Grid(fear_grid::Field<'a>),
    Graph(fear_solvers::Field),
}

impl Engine {
    pub(crate) fn new(kind: Kind, maze: Maze) -> Result<Self> {
        Ok(match kind {
            Kind::Grid => Self::Grid(Box::new(Grid::new(maze))),
            Kind::Graph => {
                let rooms = u64::from(maze.rows()) * u64::from(maze.cols());
                ensure!(
                    rooms <= MAX_GRAPH_ROOMS,
                    "{rooms} rooms are too many for the graph engine: use --engine grid"
                );
                let graph = maze.to_graph();
                Self::Graph(Arc::new((maze, graph)))
            }
        })
    }

    pub(crate) fn maze(&self) -> &Maze {
        match self {
            Self::Grid(grid) => grid.maze(),
            Self::Graph(both) => &both.0,
        }
    }

    pub(crate) fn solve(&mut self, query: &Query) -> Result<Answer> {
        let answer = match self {
            Self::Grid(grid) => grid.solve(query),
            Self::Graph(both) => fear_solvers::solve(&both.1, query),
        };
        answer.map_err(|error| explain(error, last_room(self.maze())))
    }

    pub(crate) fn field(&mut self, query: &Query) -> Result<Field<'_>> {
        let last = last_room(self.maze());
        let field = match self {
            Self::Grid(grid) => grid.field(query).map(Field::Grid),
            Self::Graph(both) => fear_solvers::field(&both.1, query).map(Field::Graph),
        };
        field.map_err(|error| explain(error, last))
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

fn explain(error: SearchError, last: Room) -> anyhow::Error {
    match error {
        SearchError::Outside(_) => anyhow!("{error}: its rooms run from 0,0 to {last}, as ROW,COL"),
        _ => error.into(),
    }
}
