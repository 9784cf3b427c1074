//! Finds the two halves of each arc, so that it can be unpacked into steps.

use maze_model::Direction;

use super::Job;
use crate::hierarchy::{Arc, FAR, Hierarchy, STEP, Way, Weight};

/// An arc of an ancestor whose halves are still to be found.
#[derive(Clone, Copy)]
struct Pending<W> {
    number: u32,
    arc: Arc<W>,
}

/// Goes through the nodes from the top down. An arc from a to b is split at the first node that has
/// an arc from a and one to b with the same weight together.
pub(super) fn link<W: Weight>(job: &Job<'_>, hierarchy: &mut Hierarchy<W>) {
    let depths = job.tree.regions.iter().map(|region| region.depths().end).max().unwrap_or(0);
    // By depth: the room of each ancestor, and its pending arcs up and down.
    let mut rooms = vec![0; depths];
    let mut pending: Vec<[Vec<Pending<W>>; 2]> = vec![Default::default(); depths];
    // By depth: the weight and the number of the current node's arc in one list.
    let mut own = vec![(FAR, 0); depths];
    let ways = &[(Way::Up, Way::Down), (Way::Down, Way::Up)][..hierarchy.lists];
    hierarchy.halves = vec![STEP; hierarchy.arcs.len()];

    for (number, region) in job.tree.regions.iter().enumerate() {
        for ((node, depth), id) in
            (region.first_node as usize..).zip(region.depths()).zip(job.rooms(number))
        {
            rooms[depth] = id;
            for &(way, other_way) in ways {
                let list = hierarchy.list(node, way);
                list.clone().for_each(|arc| {
                    own[usize::from(hierarchy.arcs[arc].head)] =
                        (hierarchy.arcs[arc].weight.into(), arc)
                });
                // The lower end of a pending arc is at the far end of an arc in the other list.
                for near in hierarchy.list(node, other_way) {
                    let Arc { weight, head, .. } = hierarchy.arcs[near];
                    let (waiting, mut index) = (&mut pending[usize::from(head)][way as usize], 0);
                    while let Some(&Pending { number, arc }) = waiting.get(index) {
                        let (rest, far) = own[usize::from(arc.head)];
                        if weight.into() + rest != arc.weight.into() {
                            index += 1;
                            continue;
                        }
                        let (first, second) =
                            if way == Way::Up { (near, far) } else { (far, near) };
                        hierarchy.halves[number as usize] = first as u32;
                        hierarchy.arcs[number as usize].to_second_half =
                            second.wrapping_sub(first) as i16;
                        waiting.swap_remove(index);
                    }
                }
                pending[depth][way as usize].clear();
                for number in list {
                    let arc = hierarchy.arcs[number];
                    own[usize::from(arc.head)].0 = FAR;
                    let (from, to) = if way == Way::Up {
                        (id, rooms[usize::from(arc.head)])
                    } else {
                        (rooms[usize::from(arc.head)], id)
                    };
                    let is_it = |&side: &Direction| {
                        job.steps.next(from, side) == to
                            && job.steps.weight(from, side) == Some(arc.weight.into())
                    };
                    match Direction::ALL.into_iter().find(is_it) {
                        Some(side) => hierarchy.halves[number] = STEP + side as u32,
                        None => pending[depth][way as usize]
                            .push(Pending { number: number as u32, arc }),
                    }
                }
            }
        }
    }
}
