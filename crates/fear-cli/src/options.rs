//! Arguments that several commands share.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fear_solvers::{Query, Rule, Ties};
use maze_model::{AnyMap, Map, Room, Wide};

use crate::{decimal::Decimal, moving::Moving, room_list, source::Source};

/// A map, and how walks through it start and go.
#[derive(clap::Args)]
pub(crate) struct Walks {
    /// The map file, or - for standard input
    pub(crate) maze: PathBuf,
    #[command(flatten)]
    pub(crate) source: Source,
    /// The start; repeat it to start from the best of several [default: the file's mark, or the first room]
    #[arg(long, value_name = "R,C", display_order = 0, allow_hyphen_values = true)]
    from: Vec<Room>,
    /// More starts: a table or a .npy with a row and a column on each line
    #[arg(long, value_name = "FILE", display_order = 0)]
    from_file: Option<PathBuf>,
    /// What a spirit does to fear: add its scariness, raise fear to it, lower fear to it, add 1, or
    /// raise fear to it while empty passages cost nothing
    #[arg(long, default_value = "sum", value_parser = one_of(Rule::BUILT_IN, Rule::name))]
    rule: Rule,
    /// A lit room: entering it sets fear to -1
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    light: Option<Room>,
    /// Cross up to K inner solid walls or tiles, each at the cost of an empty passage
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    powers: u64,
    /// Count only walks that end with at most this fear
    #[arg(long, value_name = "FEAR", allow_negative_numbers = true)]
    limit: Option<Decimal>,
    /// A room that no walk enters, unless it is the goal; can be repeated
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    avoid: Vec<Room>,
    #[command(flatten)]
    pub(crate) moving: Moving,
}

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

impl Walks {
    /// The starts that are named, if any.
    pub(crate) fn starts(&self) -> Result<Vec<Room>> {
        room_list::join(&self.from, self.from_file.as_deref())
    }

    pub(crate) fn query(
        &self,
        map: &Wide<'_, AnyMap>,
        scale: NonZeroU32,
        starts: Vec<Room>,
    ) -> Query {
        let query = Query::from_starts(starts)
            .with_avoided(self.avoid.iter().flat_map(|&room| map.covering(room)))
            .with_rule(self.rule.clone().scaled(scale))
            .with_light(self.light)
            .with_powers(self.powers)
            .with_moves(self.moving.moves());
        let limit = self.limit.map(|limit| limit.as_limit(query.unit()));
        query.with_limit(limit)
    }
}

pub(crate) fn last_room(map: &impl Map) -> Room {
    Room::new(map.rows() - 1, map.cols() - 1)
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
