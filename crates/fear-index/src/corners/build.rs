//! Pruned landmark labelling: each corner in turn becomes a hub of all corners to which no earlier hub
//! gives it a shortest walk.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    ground::{Corner, Ground},
    labels::{Entry, FAR, Labels},
    sample::{Sample, Twig},
};
use crate::steps::StepGraph;

/// The sample is chosen from again once the hubs have grown by one in this many.
const HUBS_PER_CHOICE: usize = 16;
/// The work of taking a corner from the queue, in reads of an edge or an entry.
const WORK_PER_CORNER: usize = 20;
/// An edge or an entry takes 8 bytes, a growing list up to twice that, and the finished labels are a copy.
const BYTES_PER_ITEM: usize = 24;

/// What a build may still spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// In reads of an edge or an entry.
    pub(super) work: usize,
    pub(super) bytes: usize,
}

impl Budget {
    fn spend(&mut self, work: usize, items: usize) -> Option<()> {
        self.work = self.work.checked_sub(work)?;
        self.bytes = self.bytes.checked_sub(items * BYTES_PER_ITEM)?;
        Some(())
    }
}

/// The labels of all corners; `None` if they would pass the budget, or a walk is too long for them.
pub(super) fn label(steps: &StepGraph, ground: &Ground, mut budget: Budget) -> Option<Labels> {
    let count = ground.rooms.len();
    let mut edges = vec![Vec::new(); count];
    for (own, &room) in edges.iter_mut().zip(&ground.rooms) {
        ground.neighbours(steps, steps.id(room), |corner, length| own.push((corner, length)));
        budget.spend(own.len(), own.len() + Sample::TWIGS_PER_CORNER)?;
    }
    let mut labeller = Labeller {
        edges,
        labels: vec![Vec::new(); count],
        is_hub: vec![false; count],
        budget,
        to_hubs: vec![FAR; count],
        offers: vec![(FAR, 0); count],
    };
    let mut sample = Sample::default();
    let mut hubs = 0;
    while hubs < count {
        while let Some(root) = sample.next_root(&labeller.is_hub, count - hubs) {
            sample.add(labeller.tree(root)?);
        }
        for corner in sample.busiest(&labeller.is_hub, 1 + hubs / HUBS_PER_CHOICE) {
            labeller.make_hub(corner, hubs as u16)?;
            hubs += 1;
        }
        sample.prune(&labeller.is_hub);
    }
    Some(Labels::new(&labeller.labels))
}

struct Labeller {
    /// For each corner, those that it reaches directly, and their distances.
    edges: Vec<Vec<(Corner, u32)>>,
    labels: Vec<Vec<Entry>>,
    is_hub: Vec<bool>,
    budget: Budget,
    /// During a search, the distance from its root to each hub. Otherwise all are [`FAR`].
    to_hubs: Vec<u32>,
    /// Likewise the best length so far for each corner, with its parent's position in the tree.
    offers: Vec<(u32, u16)>,
}

impl Labeller {
    fn make_hub(&mut self, corner: Corner, hub: u16) -> Option<()> {
        let tree = self.tree(corner)?;
        for twig in &tree {
            let next = tree[usize::from(twig.parent)].corner;
            self.labels[usize::from(twig.corner)].push(Entry { hub, next, length: twig.length });
        }
        self.is_hub[usize::from(corner)] = true;
        self.budget.spend(0, tree.len())
    }

    /// Dijkstra's search from a corner that is no hub. It leaves out each corner that the labels serve already.
    fn tree(&mut self, root: Corner) -> Option<Vec<Twig>> {
        let Self { edges, labels, is_hub, budget, to_hubs, offers } = self;
        let own = &labels[usize::from(root)];
        own.iter().for_each(|entry| to_hubs[usize::from(entry.hub)] = entry.length);
        offers[usize::from(root)] = (0, 0);
        // One integer for the length and the corner makes a faster heap than a pair.
        let mut queue = BinaryHeap::from([Reverse(u64::from(root))]);
        let mut reached = Vec::new();
        let mut tree = Vec::new();
        while let Some(Reverse(key)) = queue.pop() {
            let corner = key as Corner;
            let (length, parent) = offers[usize::from(corner)];
            if key >> Corner::BITS > length.into() {
                continue;
            } else if length > FAR / 4 {
                return None;
            }
            reached.push(corner);
            let label = &labels[usize::from(corner)];
            let serves = |entry: &Entry| to_hubs[usize::from(entry.hub)] + entry.length <= length;
            if let Some(position) = label.iter().rposition(serves) {
                budget.spend(WORK_PER_CORNER + label.len() - position, 0)?;
                continue;
            }
            let edges = &edges[usize::from(corner)];
            budget.spend(WORK_PER_CORNER + label.len() + edges.len(), 0)?;
            for &(next, step) in edges {
                let offer = &mut offers[usize::from(next)];
                if length + step < offer.0 && !is_hub[usize::from(next)] {
                    *offer = (length + step, tree.len() as u16);
                    queue.push(Reverse(u64::from(offer.0) << Corner::BITS | u64::from(next)));
                }
            }
            tree.push(Twig { corner, parent, length });
        }
        reached.into_iter().for_each(|corner| offers[usize::from(corner)].0 = FAR);
        own.iter().for_each(|entry| to_hubs[usize::from(entry.hub)] = FAR);
        Some(tree)
    }
}
