use maze_model::Direction;

use super::{graph::Graph, labels::Level};
use crate::terrain::layout::{BLOCK, Place};

/// The end of one walk in a tree. With resets or powers, a room can have several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) place: Place,
    /// Tells apart the nodes of one room. Only the tree knows what it means.
    pub(crate) id: u32,
}

/// The shortest-path tree that a search has built.
pub(crate) trait Tree: Sync {
    /// The least level found in `place`.
    fn level(&self, place: Place) -> Option<Level>;

    /// The node that has that level, which must exist.
    fn node(&self, place: Place) -> Node;

    /// The node before `node` and the side on which it lies; `None` at a root.
    fn parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Direction, Node)>;

    /// How many blocks the search has touched.
    fn blocks_touched(&self) -> usize;

    /// The block that it touched after `earlier` others.
    fn block(&self, earlier: usize) -> usize;

    /// The levels of a block's rooms, or [`NEVER`](super::labels::NEVER).
    fn levels(&self, block: usize) -> [Level; BLOCK];

    /// The steps from `node` to its root.
    fn trail(&self, graph: &Graph<'_>, mut node: Node) -> Vec<Direction> {
        let mut sides = Vec::new();
        while let Some((side, parent)) = self.parent(graph, node) {
            sides.push(side);
            node = parent;
        }
        sides
    }
}

impl dyn Tree + '_ {
    /// Each block that the search touched, with its rooms' levels.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (usize, [Level; BLOCK])> {
        let blocks = (0..self.blocks_touched()).map(|earlier| self.block(earlier));
        blocks.map(|block| (block, self.levels(block)))
    }
}

/// The best walk of a problem, which still lies in the trees of its searches.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) level: Level,
    /// Where it ends, or else where its first half does.
    pub(super) forward: Node,
    /// The same room in the tree from the goals, if the walk has a second half.
    pub(super) backward: Option<Node>,
}
