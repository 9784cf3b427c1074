//! Turns the flags of `solve`, `field` and `draw` into a map and a query.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fear_rules::{Amount, Fear, Query, Rule, RuleKind};
use maze_io::{MapFile, Refusal};
use maze_model::{AnyMap, Link, MazeError, Passage, Room, Wall, Wide};

use crate::{
    decimal::Decimal,
    link,
    moving::Moving,
    room_list,
    source::{self, Source},
    terminal,
};

/// More goals than this are counted, not listed.
const MAX_ROOMS_LISTED: usize = 4;

/// A map, and how walks through it start and go.
#[derive(clap::Args)]
pub(crate) struct QueryFlags {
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
    /// How fear grows
    #[arg(long, default_value = "sum", value_parser = rules())]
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

impl QueryFlags {
    /// The starts that are named, if any.
    fn starts(&self) -> Result<Vec<Room>> {
        room_list::join(&self.from, self.from_file.as_deref())
    }

    fn query(&self, map: &Wide<'_, AnyMap, Rule>, scale: NonZeroU32, starts: Vec<Room>) -> Query {
        let query = Query::from_starts(starts)
            .with_avoided(self.avoid.iter().flat_map(|&room| map.covering(room)))
            .with_rule(self.rule.clone().scaled(scale))
            .with_light(self.light)
            .with_powers(self.powers)
            .with_moves(self.moving.moves());
        let limit = self.limit.map(|limit| limit.as_limit(query.unit()));
        query.with_limit(Amount::in_units(limit))
    }
}

/// The ends that a command's query has.
#[derive(Clone, Copy)]
pub(crate) enum Ends<'a> {
    Starts,
    /// Starts, or none if the file does not show any.
    AnyStarts,
    /// Starts and these goals.
    Both(&'a [Room]),
    Goals(&'a [Room]),
}

/// Reads the map, and makes its links and the query. Ends that are needed and not given come from the file.
pub(crate) fn read_with_query(
    flags: &QueryFlags,
    ends: Ends<'_>,
) -> Result<(MapFile, Vec<Link>, Query)> {
    let given_starts = flags.starts()?;
    let file = flags.source.read_quietly(&flags.maze)?;
    let (starts, goals) = match ends {
        Ends::AnyStarts if given_starts.is_empty() && file.ends().is_err() => (None, None),
        Ends::Starts | Ends::AnyStarts => (Some(&given_starts[..]), None),
        Ends::Both(goals) => (Some(&given_starts[..]), Some(goals)),
        Ends::Goals(goals) => (None, Some(goals)),
    };
    let [all_starts, all_goals] =
        settle_ends(&file, [starts, goals]).with_context(|| source::name(&flags.maze))?;
    let wide = Wide::new(&file.map, flags.moving.size, &flags.rule)?;
    let query = flags.query(&wide, file.scale, all_starts).with_goals(all_goals);

    let from = starts.map_or(String::new(), |_| format!(" from {}", list(query.starts())));
    let to = goals.map_or(String::new(), |_| format!(" to {}", list(query.goals())));
    flags.source.report(&flags.maze, &file, format!(",{from}{to}").trim_end_matches(','));
    let links = link::links(&flags.moving.links, &file)?;
    warn_of_flags(&query);
    warn_of_goals(&query, &file.map, &wide, flags.moving.size);
    Ok((file, links, query))
}

/// The starts and the goals: none for `None`, the file's own for an empty list, or else those given.
fn settle_ends(file: &MapFile, given: [Option<&[Room]>; 2]) -> Result<[Vec<Room>; 2], Refusal> {
    given.into_iter().flatten().flatten().try_for_each(|&room| file.check_end(room))?;
    let lacks = |end: usize, marks: &[Room]| given[end] == Some(&[]) && marks.is_empty();
    // A file that cannot tell both ends may still mark the one that is needed.
    let (starts, goals) =
        if given == [Some(&[][..]); 2] || lacks(0, &file.starts) || lacks(1, &file.goals) {
            file.ends()?
        } else {
            (file.starts.clone(), file.goals.clone())
        };
    Ok([(given[0], starts), (given[1], goals)].map(|(given, own)| match given {
        Some([]) => own,
        given => given.unwrap_or_default().to_vec(),
    }))
}

/// Parses a built-in rule. The help tells what each one does from its effects.
fn rules() -> impl TypedValueParser<Value = Rule> {
    let value = |rule: &Rule| {
        let spirit = describe(rule, Passage::with_scariness(97));
        let empty = describe(rule, Passage::Empty);
        PossibleValue::new(rule.name())
            .help(format!("A spirit {spirit}, and an empty passage {empty}"))
    };
    PossibleValuesParser::new(Rule::BUILT_IN.iter().map(value)).try_map(|name| name.parse::<Rule>())
}

fn describe(rule: &Rule, passage: Passage) -> String {
    let amount = |fear: Fear| match fear == Fear::from(passage.scariness()) {
        true => "its scariness".into(),
        false => fear.to_string(),
    };
    let effect = rule.effect(passage);
    let parts = [
        (effect.add > 0).then(|| format!("adds {}", amount(effect.add.into()))),
        (effect.floor > Fear::MIN).then(|| format!("raises fear to {}", amount(effect.floor))),
        (effect.cap < Fear::MAX).then(|| format!("lowers fear to {}", amount(effect.cap))),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    if parts.is_empty() { "does nothing".into() } else { parts.join(" and ") }
}

fn warn_of_flags(query: &Query) {
    if query.moves().has_mean_costs() && query.rule().kind() != RuleKind::Additive {
        terminal::note(&format!(
            "warning: --mean does nothing under {}, which adds no costs",
            query.rule()
        ));
    }
}

/// Warns of goals in which a walker of this `size` cannot stand.
fn warn_of_goals(query: &Query, map: &AnyMap, wide: &Wide<'_, AnyMap, Rule>, size: u32) {
    if size > 1 {
        let misfits = query.goals().iter().filter_map(|&goal| wide.check_fit(goal).err());
        let misfits = misfits.filter(|error| matches!(error, MazeError::NoFit(..)));
        for error in misfits.take(MAX_ROOMS_LISTED) {
            terminal::note(&format!("warning: {error}, which is a goal"));
        }
    } else if let AnyMap::Tiles(tiles) = map {
        let goals = query.goals().iter().copied();
        let solid = Vec::from_iter(goals.filter(|&goal| tiles.tile(goal) == Some(Wall::Solid)));
        if !solid.is_empty() {
            terminal::note(&format!(
                "warning: the goal {} is in a solid tile, which only a power can enter",
                list(&solid)
            ));
        }
    }
}

fn list(rooms: &[Room]) -> String {
    let listed: Vec<String> = rooms.iter().take(MAX_ROOMS_LISTED).map(Room::to_string).collect();
    match rooms.len().saturating_sub(MAX_ROOMS_LISTED) {
        0 => listed.join(" or "),
        more => format!("{} or {more} more", listed.join(" or ")),
    }
}
