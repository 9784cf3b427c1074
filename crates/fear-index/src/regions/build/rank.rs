//! Ranks the nodes of each region. That decides how fast the index is, and never what it answers.

use std::cmp::Reverse;

use super::{outline::Outline, traffic::traffic};
use crate::{regions::weights::Weights, steps::StepGraph};

/// The share of a region's nodes that it hands to its parent as hubs, in percent.
const HUB_PERCENT: usize = 30;

pub(super) fn rank(outline: &mut Outline, steps: &StepGraph, weights: Weights) {
    // On open ground, so many walks are equally good that none gather on any road.
    let (mut scores, hubs) = match weights.is_open_ground(steps) {
        true => (vec![0; steps.rooms()], 0),
        false => (traffic(steps), HUB_PERCENT),
    };
    rank_subtree(outline, 0, 0, &mut scores, hubs);
}

/// Ranks a region whose nodes start at `first`, and those below it. Gives the end of their nodes.
///
/// The best nodes of each half move up into the region, which still separates the halves. Most
/// walks through a half pass one of those hubs, so few arcs are needed across it.
fn rank_subtree(
    outline: &mut Outline,
    region: usize,
    first: usize,
    scores: &mut [u32],
    hubs: usize,
) -> usize {
    let mut own_end = first + outline.parts[region].own;
    let mut end = own_end;
    if let Some(children) = outline.children(region) {
        spread(&outline.rooms[first..own_end], scores);
        for child in children {
            let child_end = rank_subtree(outline, child, end, scores, hubs);
            let count = outline.parts[child].own * hubs / 100;
            outline.rooms[own_end..end + count].rotate_right(count);
            outline.parts[child].own -= count;
            own_end += count;
            end = child_end;
        }
    }
    outline.parts[region].own = own_end - first;
    outline.rooms[first..own_end].sort_by_key(|&id| Reverse(scores[id as usize]));
    end
}

/// Multiplies the score of each node in a line by how far it is from a better one, since busy nodes
/// side by side serve the same walks. Among equals the middle is best, then the quarters, and so on.
fn spread(line: &[u32], scores: &mut [u32]) {
    let key = |(at, &id): (usize, &u32)| (scores[id as usize], (at + 1).trailing_zeros(), at);
    let keys: Vec<(u32, u32, usize)> = line.iter().enumerate().map(key).collect();
    for (at, &id) in line.iter().enumerate() {
        let is_better = |other: usize| keys.get(other).is_some_and(|&key| key > keys[at]);
        let distance = (1..line.len())
            .find(|&by| is_better(at.wrapping_sub(by)) || is_better(at + by))
            .unwrap_or(line.len());
        scores[id as usize] = (scores[id as usize] + 1).saturating_mul(distance as u32);
    }
}
