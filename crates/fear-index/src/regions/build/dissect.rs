//! Nested dissection: a line of rooms halves the map, and so on in each half, down to a few rooms.

use std::cmp::Ordering;

use maze_model::Heading;

use super::outline::{Outline, Part};
use crate::steps::StepGraph;

/// A region with no more nodes than this is not divided.
const MAX_LEAF_NODES: usize = 16;

/// A node's row and column, each doubled, plus 1 if it has a link to the next row or column.
///
/// So the nodes with one odd key separate all those with lesser keys from all those with greater.
type Keys = [u32; 2];

/// The regions, each with the nodes of its line in their order along it.
pub(super) fn dissect(steps: &StepGraph) -> Outline {
    let mut nodes: Vec<Keys> = Vec::new();
    for (id, (row, col)) in
        (0..steps.rows).flat_map(|row| (0..steps.cols).map(move |col| (row, col))).enumerate()
    {
        if steps.is_node(id) {
            let links = steps.headings.iter().copied().filter(|&side| steps.is_linked(id, side));
            let mut keys = [2 * row, 2 * col];
            for (down, right) in links.map(Heading::offset) {
                keys[0] |= u32::from(down > 0);
                keys[1] |= u32::from(right > 0);
            }
            nodes.push(keys);
        }
    }
    let mut parts = Vec::new();
    let mut scratch = nodes.clone();
    divide(&mut nodes, &mut scratch, &mut Default::default(), &mut parts);
    let rooms = nodes.iter().map(|[row, col]| row / 2 * steps.cols + col / 2).collect();
    Outline { rooms, parts }
}

/// Puts the nodes of a region's line first and those of each half after them, and appends its parts.
fn divide(
    nodes: &mut [Keys],
    scratch: &mut [Keys],
    counts: &mut [Vec<u32>; 2],
    parts: &mut Vec<Part>,
) {
    let region = parts.len();
    parts.push(Part { own: nodes.len(), end: 0 });
    if nodes.len() > MAX_LEAF_NODES {
        let Line { axis, key, own, before } = best_line(nodes, counts);
        let mut places = [0, own, own + before];
        for &node in nodes.iter() {
            let place = &mut places[match node[axis].cmp(&key) {
                Ordering::Equal => 0,
                Ordering::Less => 1,
                Ordering::Greater => 2,
            }];
            scratch[*place] = node;
            *place += 1;
        }
        nodes.copy_from_slice(&scratch[..nodes.len()]);
        parts[region].own = own;
        let (first, second) = nodes[own..].split_at_mut(before);
        divide(first, scratch, counts, parts);
        divide(second, scratch, counts, parts);
    }
    parts[region].end = parts.len();
}

#[derive(Default)]
struct Line {
    axis: usize,
    key: u32,
    /// How many nodes have that key, and how many a lesser one.
    own: usize,
    before: usize,
}

/// The line with the fewest nodes for each pair of nodes that it separates. If it can, it leaves no
/// more than three quarters on either side, which keeps the tree shallow.
fn best_line(nodes: &[Keys], counts: &mut [Vec<u32>; 2]) -> Line {
    let (least, most) = nodes.iter().fold(([u32::MAX; 2], [0; 2]), |(least, most), node| {
        (
            [0, 1].map(|axis| node[axis].min(least[axis])),
            [0, 1].map(|axis| node[axis].max(most[axis])),
        )
    });
    let least = least.map(|key| key & !1);
    for (axis, counts) in counts.iter_mut().enumerate() {
        counts.clear();
        counts.resize(((most[axis] | 1) - least[axis]) as usize + 1, 0);
    }
    for node in nodes {
        counts[0][(node[0] - least[0]) as usize] += 1;
        counts[1][(node[1] - least[1]) as usize] += 1;
    }
    let mut best = Line::default();
    let mut best_score = (true, f64::INFINITY);
    for (axis, counts) in counts.iter().enumerate() {
        let mut before = 0;
        for (key, &[unlinked, own]) in (least[axis] + 1..).step_by(2).zip(counts.as_chunks().0) {
            before += unlinked as usize;
            let after = nodes.len() - before - own as usize;
            let is_lopsided = 4 * before.max(after) > 3 * nodes.len();
            let score = (is_lopsided, (f64::from(own) + 0.5) / (before as f64 * after as f64));
            if score < best_score {
                best = Line { axis, key, own: own as usize, before };
                best_score = score;
            }
            before += own as usize;
        }
    }
    best
}
