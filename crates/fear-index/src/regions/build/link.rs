//! Finds the steps of each arc, or the middle node at which it splits into two lower arcs.

use maze_model::Heading;

use super::Job;
use crate::regions::{
    arc_path::ArcPath,
    hierarchy::{FAR, Hierarchy, Way, Weight},
    tree::Depth,
};

/// An arc of an ancestor whose middle is still to be found.
#[derive(Clone, Copy)]
struct Pending<W> {
    arc: u32,
    head: Depth,
    weight: W,
}

pub(super) fn link<W: Weight>(job: &Job<'_>, hierarchy: &mut Hierarchy<W>) {
    let ways = hierarchy.directedness.ways();
    hierarchy.walks = find_middles(job, hierarchy, ways);
    // From the bottom up, so that the halves of an arc are done before it.
    for node in (0..hierarchy.depths.len()).rev() {
        for &way in ways {
            for arc in hierarchy.list(node, way) {
                let Some(middle) = hierarchy.walks[arc].middle() else { continue };
                let near = hierarchy.walk(middle, way.opposite(), hierarchy.depths[node]);
                let far = hierarchy.walk(middle, way, hierarchy.heads[arc]);
                hierarchy.walks[arc] =
                    hierarchy.packing.join(near, far).unwrap_or(hierarchy.walks[arc]);
            }
        }
    }
}

/// Goes through the nodes from the top down. An arc from a to b is split at the first node that has
/// an arc from a and one to b with the same weight together.
fn find_middles<W: Weight>(job: &Job<'_>, hierarchy: &Hierarchy<W>, ways: &[Way]) -> Vec<ArcPath> {
    let depths = job.tree.regions.iter().map(|region| region.depths().end).max().unwrap_or(0);
    // By depth: the room of each ancestor, and its pending arcs up and down.
    let mut rooms = vec![0; depths];
    let mut pending: Vec<[Vec<Pending<W>>; 2]> = vec![Default::default(); depths];
    // By depth: the weight of the current node's arc in one list.
    let mut own = vec![FAR; depths];
    let mut walks = vec![ArcPath::through(0); hierarchy.heads.len()];

    for (node, (&id, &depth)) in job.outline.rooms.iter().zip(&hierarchy.depths).enumerate() {
        let id = id as usize;
        let depth = usize::from(depth);
        rooms[depth] = id;
        for &way in ways {
            hierarchy.arcs(node, way).for_each(|(head, weight)| own[head] = weight);
            // The lower end of a pending arc is the head of an arc in the other list.
            for (lower_end, near) in hierarchy.arcs(node, way.opposite()) {
                let waiting = &mut pending[lower_end][way as usize];
                let mut index = 0;
                while let Some(&Pending { arc, head, weight }) = waiting.get(index) {
                    if near + own[usize::from(head)] == weight.into() {
                        walks[arc as usize] = ArcPath::through(node);
                        waiting.swap_remove(index);
                    } else {
                        index += 1;
                    }
                }
            }
            for arc in hierarchy.list(node, way) {
                let head = hierarchy.heads[arc];
                let weight = hierarchy.weights[arc];
                own[usize::from(head)] = FAR;
                let other = rooms[usize::from(head)];
                let is_it = |&side: &Heading| {
                    let (from, out) =
                        if way == Way::Up { (id, side) } else { (other, side.opposite()) };
                    job.steps.next(id, side) == other
                        && job.weights.of(job.steps, from, out) == Some(weight.into())
                };
                match job.steps.headings.iter().copied().find(is_it) {
                    Some(side) => walks[arc] = hierarchy.packing.step(side),
                    None => {
                        pending[depth][way as usize].push(Pending { arc: arc as u32, head, weight })
                    }
                }
            }
        }
    }
    walks
}
