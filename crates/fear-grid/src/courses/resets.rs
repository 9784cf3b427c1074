//! Seeds the second pass of a search with the spirits that reset fear.

use maze_model::{Direction, Heading};

use super::Problem;
use crate::{
    edges::Graph,
    kernels::{GiveUp, Search},
    labels::{PathTree, Reset},
    lanes::{Level, NEVER},
    terrain::{BLOCK, LARGE, cell_of, cells, code_at, place_at, small_passage},
};

/// The first pass must have reached all that it can.
pub(super) fn seed_spirits<'a>(
    problem: &Problem<'_>,
    search: &mut impl Search<'a>,
) -> Result<(), GiveUp> {
    let Graph { terrain, costs, .. } = problem.graph;
    // A large spirit's reset is looked up only if the least of all would be worth taking.
    let resets: [Level; 256] = std::array::from_fn(|code| match code as u8 {
        LARGE => costs.least_reset,
        code @ ..LARGE if !costs.table[usize::from(code)].is_blocked() => {
            costs.reset(small_passage(code))
        }
        _ => NEVER,
    });
    let mut steps = [0_u8; 4 * BLOCK + 1];
    for earlier in 0..search.tree().blocks_touched() {
        let block = search.tree().block(earlier);
        let levels = search.tree().thriftiest_levels(block);
        // A walker who is at or below a reset gains nothing from it. The other steps are listed
        // first, without a branch, because it is unpredictable which they are.
        let mut count = 0;
        for cell in (0..BLOCK).filter(|&cell| levels[cell] > costs.least_reset) {
            for side in Direction::ALL {
                let code = code_at(terrain.blocks[block].0[cell], side);
                steps[count] = 4 * cell as u8 + side as u8;
                count += usize::from(resets[usize::from(code)] < levels[cell]);
            }
        }
        for step in steps[..count].iter().copied().map(usize::from) {
            let place = place_at(block, step / 4);
            let side = Direction::ALL[step % 4];
            let reset = match terrain.code(place, side) {
                LARGE => costs.reset(terrain.passage(place, side)),
                code => resets[usize::from(code)],
            };
            if reset < levels[step / 4] && !problem.graph.is_avoided(place, side.into()) {
                search.seed_reset(place, Reset::Spirit(side.into()), reset)?;
            }
        }
        for link in problem.graph.links_in(block) {
            let reset = costs.reset(link.stride.passage);
            if reset < levels[cell_of(link.from)] {
                search.seed_reset(link.from, Reset::Link(link.to), reset)?;
            }
        }
        if costs.moves.corners().is_some() {
            seed_diagonal_spirits(problem, search, block, &levels)?;
        }
    }
    Ok(())
}

/// That part of [`seed_spirits`] for the diagonal steps out of a block with these `levels`.
fn seed_diagonal_spirits<'a>(
    problem: &Problem<'_>,
    search: &mut impl Search<'a>,
    block: usize,
    levels: &[Level; BLOCK],
) -> Result<(), GiveUp> {
    let costs = problem.graph.costs;
    let edges = problem.graph.open_edges(block, costs.moves.corners());
    for side in Heading::ALL.into_iter().filter(|side| side.is_diagonal()) {
        for cell in
            cells(edges.open[side as usize]).filter(|&cell| levels[cell] > costs.least_reset)
        {
            let place = place_at(block, cell);
            let reset = costs.reset(problem.graph.passage(place, side));
            if reset < levels[cell] {
                search.seed_reset(place, Reset::Spirit(side), reset)?;
            }
        }
    }
    Ok(())
}
