//! Whether a field that crossed solid walls at will has kept within the query's powers.

use super::Problem;
use crate::{edges::Way, kernels::GiveUp, labels::PathTree, lanes::NEVER, terrain::SOLID};

/// Checks every best walk that ends below the cutoff.
pub(crate) fn check_tree(problem: &Problem<'_>, tree: &dyn PathTree) -> Result<(), GiveUp> {
    let powers = problem.powers();
    if most_steps(problem, tree) <= powers || most_paid_for(problem, tree) <= powers {
        return Ok(());
    }
    let graph = problem.graph;
    tree.fold(&graph, problem.cutoff, |_, parent| {
        let Some((way, from, before)) = parent else { return Ok(0) };
        let is_solid = matches!(way, Way::Step(side) if graph.is_solid(from, side.opposite()));
        let crossed = before + u32::from(is_solid);
        if u64::from(crossed) <= powers { Ok(crossed) } else { Err(GiveUp::TooManyWalls) }
    })
}

/// An upper bound on the steps of any walk: it enters each room at most once in each pass.
fn most_steps(problem: &Problem<'_>, tree: &dyn PathTree) -> u64 {
    let layout = &problem.graph.terrain.layout;
    let passes = if tree.is_simple() { 1 } else { 2 };
    passes * u64::from(layout.rows) * u64::from(layout.cols)
}

/// An upper bound on the walls that any walk crosses, or [`NEVER`] if none is known. Without resets,
/// each crossing raises the level for good, so the highest level limits their number.
fn most_paid_for(problem: &Problem<'_>, tree: &dyn PathTree) -> u64 {
    let add = problem.graph.costs.table[usize::from(SOLID)].add;
    if add == 0 || !tree.is_simple() {
        return NEVER;
    }
    let levels = tree.blocks().flat_map(|(_, levels)| levels);
    levels.filter(|&level| level < problem.cutoff).max().unwrap_or(0) / add
}
