//! Estimates how many best walks pass each room. That only orders the rooms of a line, so it
//! decides how fast the index is, and never what it answers.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::steps::{Id, Steps};

const SAMPLES: usize = 6;

/// For each room, the rooms below it in the shortest-path trees of a few well-spread starts.
pub(crate) fn traffic(steps: &Steps, is_node: &[bool]) -> Vec<u32> {
    let (rows, cols, mut traffic) =
        (steps.rows as usize, steps.cols as usize, vec![0; is_node.len()]);
    for sample in 0..SAMPLES {
        // One start in each band of rows, and in each band of columns.
        let middle = |band: usize, side: usize| (2 * band + 1) * side / (2 * SAMPLES);
        let near = middle(sample, rows) * cols + middle([1, 4, 0, 5, 2, 3][sample], cols);
        let Some(start) = (near..is_node.len()).find(|&id| is_node[id]) else { continue };
        let mut below = vec![1_u32; is_node.len()];
        for (id, parent) in tree(steps, start, is_node.len()).into_iter().rev() {
            traffic[id as usize] += below[id as usize].isqrt();
            below[parent as usize] += below[id as usize];
        }
    }
    traffic
}

/// Dijkstra's search. Gives each room that it reaches with its parent, in the order settled.
fn tree(steps: &Steps, start: Id, rooms: usize) -> Vec<(u32, u32)> {
    let (mut weights, mut order) = (vec![u64::MAX; rooms], Vec::new());
    let mut queue = BinaryHeap::from([(Reverse(0), start as u32, start as u32)]);
    weights[start] = 0;
    while let Some((Reverse(weight), id, parent)) = queue.pop() {
        if weight > weights[id as usize] {
            continue;
        }
        order.push((id, parent));
        for (side, next) in steps.exits(id as Id) {
            let offer = weight + steps.weight(id as Id, side).unwrap_or(0);
            if offer < weights[next] {
                weights[next] = offer;
                queue.push((Reverse(offer), next as u32, id));
            }
        }
    }
    order
}
