//! Dijkstra's search on a queue of rooms. It takes any lawful rule and any level, and is the faster
//! in a tree of corridors.

mod bidirectional;
mod frontier;
mod relax;

use fear_rules::{LawMonitor, RuleKind};
use maze_model::Direction;

pub(super) use bidirectional::bidirectional;
pub(super) use frontier::Frontier;

use super::{
    labels::{Labels, Level, Parent, Stored},
    passes::{Spread, both_passes},
    problem::{Problem, Stop},
};
use crate::terrain::layout::Place;
use relax::Search;

/// Labels the best of the problem's targets, or every room below its cutoff.
pub(super) fn spread<'a, S: Stored>(
    problem: &Problem<'a>,
    labels: &'a mut Labels<S>,
    frontier: &'a mut Frontier,
) -> Result<(), Stop> {
    let Problem { terrain, costs, is_reversed, .. } = *problem;
    let search = Search::new(problem, is_reversed, labels, frontier);
    if costs.kind() == RuleKind::Opaque {
        let mut monitor = LawMonitor::new(&costs.rule);
        let price = |level, place, side| {
            costs.level(monitor.step(costs.fear(level), terrain.passage(place, side)))
        };
        both_passes(problem, &mut Priced { search, price })?;
        Ok(monitor.verdict()?)
    } else if terrain.census.has_large() || is_reversed {
        let price = |level, place, side| {
            let (place, side) = problem.step(place, side);
            costs.at(terrain, place, side).apply(level)
        };
        both_passes(problem, &mut Priced { search, price })
    } else {
        let price =
            |level, place, side| costs.table[usize::from(terrain.code(place, side))].apply(level);
        both_passes(problem, &mut Priced { search, price })
    }
}

/// A search, with the function that gives the level after a step.
struct Priced<'a, S, P> {
    search: Search<'a, S>,
    price: P,
}

impl<S: Stored, P: FnMut(Level, Place, Direction) -> Level> Spread for Priced<'_, S, P> {
    type Stored = S;

    fn labels(&self) -> &Labels<S> {
        self.search.labels
    }

    fn seed(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), Stop> {
        self.search.seed(place, level, parent)
    }

    fn floor(&mut self) -> Level {
        self.search.floor()
    }

    fn advance(&mut self) -> Result<usize, Stop> {
        self.search.relax(&mut self.price, |_, _| ())
    }

    fn begin_second_pass(&mut self) {
        self.search.begin_second_pass();
    }
}
