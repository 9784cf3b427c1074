//! Ranks the corners. Any order is exact, but labels are short if each next hub lies on as many as
//! possible of the shortest walks that have none yet. A sample of trees stands in for those walks.

use std::cmp::Reverse;

use super::ground::Corner;

/// A prime above any number of corners. Its multiples visit them all, far apart.
const STRIDE: u64 = 2_654_435_761;

/// A corner in a tree of shortest walks. It comes after its parent.
#[derive(Clone, Copy)]
pub(super) struct Twig {
    pub(super) corner: Corner,
    /// A position in the tree. The root is first, and its own parent.
    pub(super) parent: u16,
    pub(super) length: u32,
}

#[derive(Default)]
pub(super) struct Sample {
    trees: Vec<Vec<Twig>>,
    twigs: usize,
    roots_tried: u64,
}

impl Sample {
    /// The size that it keeps. So it has ever more trees as they get smaller.
    pub(super) const TWIGS_PER_CORNER: usize = 6;

    /// The root for one more tree, if it has room for one. `others` corners are no hubs.
    pub(super) fn next_root(&mut self, is_hub: &[bool], others: usize) -> Option<Corner> {
        while self.twigs < Self::TWIGS_PER_CORNER * is_hub.len() && self.trees.len() < others {
            self.roots_tried += 1;
            let root = self.roots_tried * STRIDE % is_hub.len() as u64;
            if !is_hub[root as usize] {
                return Some(root as Corner);
            }
        }
        None
    }

    pub(super) fn add(&mut self, tree: Vec<Twig>) {
        self.twigs += tree.len();
        self.trees.push(tree);
    }

    /// Up to `count` corners that are no hubs. The first is that which parts the most pairs in the trees.
    pub(super) fn busiest(&self, is_hub: &[bool], count: usize) -> Vec<Corner> {
        let mut pairs = vec![0; is_hub.len()];
        let mut sizes = Vec::new();
        for tree in &self.trees {
            sizes.clear();
            sizes.resize(tree.len(), 1);
            for (position, twig) in tree.iter().enumerate().rev() {
                let below: u64 = sizes[position];
                sizes[usize::from(twig.parent)] += below;
                pairs[usize::from(twig.corner)] += below * (tree.len() as u64 + 1 - below);
            }
        }
        let rank = |&corner: &Corner| (Reverse(pairs[usize::from(corner)]), corner);
        let mut corners = Vec::from_iter(
            (0..is_hub.len() as Corner).filter(|&corner| !is_hub[usize::from(corner)]),
        );
        if count < corners.len() {
            corners.select_nth_unstable_by_key(count, rank);
            corners.truncate(count);
        }
        corners.sort_unstable_by_key(rank);
        corners
    }

    /// Takes out the walks that pass a hub.
    pub(super) fn prune(&mut self, is_hub: &[bool]) {
        self.trees.retain(|tree| !is_hub[usize::from(tree[0].corner)]);
        let mut positions = Vec::new();
        for tree in &mut self.trees {
            positions.clear();
            let mut kept = 0;
            tree.retain_mut(|twig| {
                let parent = positions.get(usize::from(twig.parent)).copied().unwrap_or(Some(0));
                let parent = parent.filter(|_| !is_hub[usize::from(twig.corner)]);
                positions.push(parent.map(|_| kept));
                twig.parent = parent.unwrap_or(0);
                kept += u16::from(parent.is_some());
                parent.is_some()
            });
            tree.shrink_to(2 * tree.len());
        }
        self.twigs = self.trees.iter().map(Vec::len).sum();
    }
}
