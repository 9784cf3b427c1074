//! Estimates how many best walks pass each room.

use maze_model::Heading;

use crate::steps::{Id, StepGraph};

/// One start lies in each band of rows. These are their bands of columns.
const BANDS: [usize; 6] = [1, 4, 0, 5, 2, 3];

/// For each room, the rooms below it in the shortest-path trees of a few well-spread starts. Each
/// tree adds a square root, so that the rooms near one start do not outweigh all others.
pub(super) fn traffic(steps: &StepGraph) -> Vec<u32> {
    let rows = steps.rows as usize;
    let cols = steps.cols as usize;
    let costs = rough_costs(steps);
    let mut traffic = vec![0; costs.len()];
    let mut below = vec![0_u32; costs.len()];
    let mut tree = Vec::with_capacity(costs.len());
    for (row_band, col_band) in BANDS.into_iter().enumerate() {
        let middle = |band: usize, side: usize| (2 * band + 1) * side / (2 * BANDS.len());
        let near = middle(row_band, rows) * cols + middle(col_band, cols);
        let Some(start) = (near..costs.len()).find(|&id| steps.is_node(id)) else { continue };
        grow(&mut tree, steps, &costs, start, &mut below);
        below.fill(1);
        for [id, parent] in tree.drain(..).rev() {
            traffic[id as usize] += (below[id as usize] as f32).sqrt() as u32;
            below[parent as usize] += below[id as usize];
        }
    }
    traffic
}

/// The cost of each step in a byte, on a scale that suits the median; 0 if the step is closed.
fn rough_costs(steps: &StepGraph) -> Vec<[u8; 8]> {
    let exits = |id: Id| steps.exits(id).map(move |(side, _)| steps.cost(id, side));
    let mut sample: Vec<u64> = (0..steps.rooms()).step_by(61).flat_map(exits).collect();
    sample.sort_unstable();
    let median = sample.get(sample.len() / 2).map_or(1, |&median| median.max(1));
    let shift = median.ilog2().saturating_sub(6);
    let rough = |id: Id, side: Heading| {
        if steps.is_open(id, side) {
            (steps.cost(id, side) >> shift).clamp(1, 255) as u8
        } else {
            0
        }
    };
    (0..steps.rooms()).map(|id| Heading::ALL.map(|side| rough(id, side))).collect()
}

/// Dial's search, with a ring of buckets. Appends each room that it settles, with its parent.
fn grow(
    tree: &mut Vec<[u32; 2]>,
    steps: &StepGraph,
    costs: &[[u8; 8]],
    start: Id,
    best: &mut [u32],
) {
    let mut buckets: [Vec<[u32; 2]>; 256] = std::array::from_fn(|_| Vec::new());
    best.fill(u32::MAX);
    best[start] = 0;
    buckets[0].push([start as u32; 2]);
    let mut waiting = 1;
    for distance in 0..u32::MAX - 255 {
        while let Some([id, parent]) = buckets[distance as usize % 256].pop() {
            waiting -= 1;
            if best[id as usize] < distance {
                continue;
            }
            tree.push([id, parent]);
            for (side, cost) in steps.headings.iter().copied().zip(costs[id as usize]) {
                let next = steps.next(id as Id, side);
                let offer = distance + u32::from(cost);
                // The two conditions share one branch, since neither can be predicted.
                if best.get(next).is_some_and(|&known| (cost > 0) & (offer < known)) {
                    best[next] = offer;
                    buckets[offer as usize % 256].push([next as u32, id]);
                    waiting += 1;
                }
            }
        }
        if waiting == 0 {
            return;
        }
    }
}
