//! Arguments that several commands share.

use std::fmt::Display;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fear_solvers::Ties;
use maze_model::{Map, Room};

/// Where the route ends, and which one it is.
#[derive(clap::Args)]
pub(crate) struct Goals {
    /// The goal; repeat it for the nearest of several [default: the file's marks, or the last room]
    #[arg(long, value_name = "R,C", display_order = 0, allow_hyphen_values = true)]
    pub(crate) to: Vec<Room>,
    /// If no goal can be reached within the limit, go to the room that is nearest to one
    #[arg(long)]
    pub(crate) nearest: bool,
    /// Among the best routes, take one with the fewest turns, or one near the straight line
    #[arg(long, value_parser = one_of(Ties::ALL, |ties| ties.name()))]
    pub(crate) ties: Option<Ties>,
    /// Shorten the route to straight legs at any angle, through nothing dearer than it meets
    #[arg(long)]
    pub(crate) waypoints: bool,
}

/// The choice of a format for programs over the table for people.
#[derive(clap::Args)]
pub(crate) struct Format {
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub(crate) csv: bool,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

pub(crate) fn last_room(map: &impl Map) -> Room {
    Room::new(map.rows() - 1, map.cols() - 1)
}

/// An error about a room outside the map, followed by the rooms that it has.
pub(crate) fn outside(error: impl Display, last_room: Room) -> anyhow::Error {
    anyhow!("{error}: its rooms run from 0,0 to {last_room}, as ROW,COL")
}

/// Parses one of `values` by name, so that help, completions and hints on typos know them all.
pub(crate) fn one_of<T: Clone + Send + Sync>(
    values: &'static [T],
    name: fn(&T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(name)).try_map(move |given| {
        values.iter().find(|value| name(value) == given).cloned().ok_or("unknown name")
    })
}
