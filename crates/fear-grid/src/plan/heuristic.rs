//! Chooses what A* counts for the rest of a walk.

use super::{Course, Kernel, Trick, Tricks, is_additive};
use crate::{
    courses::Problem,
    edges::{Graph, Layer},
    kernels::manhattan,
    lanes::Level,
};

/// Shortcuts pay for their setup only if the steps between the ends exceed the first number, and also the
/// second for each shortcut.
const STEPS_FOR_SHORTCUTS: usize = 16;
const STEPS_PER_SHORTCUT: usize = 2;

/// No distance that the heuristic counts is above this.
pub(crate) fn farthest(problem: &Problem<'_>, heuristic: [u32; 2]) -> Level {
    let layout = &problem.graph.terrain.layout;
    Level::from(heuristic[0]) * Level::from(layout.rows + layout.cols)
}

pub(super) fn heuristic(
    problem: &Problem<'_>,
    tricks: Tricks,
    course: Course,
    kernel: Kernel,
    has_shortcuts: bool,
) -> [u32; 2] {
    let Graph { terrain, costs, .. } = problem.graph;
    let add = if has_shortcuts {
        problem.graph.layers().iter().map(|layer| layer.add).sum()
    } else if has_use_for_a_heuristic(problem, tricks, course)
        && kernel != Kernel::Rooms
        && !terrain.has_links()
    {
        costs.least_add.min(costs.most_counted())
    } else {
        0
    };
    costs.scaled(add).map(|cost| cost as u32)
}

fn has_use_for_a_heuristic(problem: &Problem<'_>, tricks: Tricks, course: Course) -> bool {
    tricks.has(Trick::Heuristic)
        && is_additive(problem)
        && !problem.goals.is_empty()
        && course != Course::Nearby
}

pub(super) fn has_shortcuts(
    problem: &Problem<'_>,
    tricks: Tricks,
    course: Course,
    kernel: Kernel,
) -> bool {
    let Graph { terrain, costs, .. } = problem.graph;
    let steps = match (problem.query.starts(), problem.goals) {
        (&[start], &[goal]) => manhattan(start, goal) as usize,
        _ => usize::MAX,
    };
    let pays = |layers: &[Layer]| {
        let shortcuts = layers.iter().map(|layer| layer.shortcuts.len()).max();
        shortcuts.is_some_and(|shortcuts| steps > STEPS_PER_SHORTCUT * shortcuts)
    };
    (terrain.has_links() || costs.least_add < costs.most_add)
        && matches!(course, Course::FromStarts | Course::FromBothEnds(_))
        && matches!(kernel, Kernel::PlainBlocks | Kernel::GeneralBlocks)
        && tricks.has(Trick::Shortcuts)
        && has_use_for_a_heuristic(problem, tricks, course)
        && steps > STEPS_FOR_SHORTCUTS
        && pays(problem.graph.layers())
}
