use maze_model::{Heading, Room};

use super::{
    Walk,
    pages::{Blank, Pages},
};
use crate::{
    edges::{Graph, Way},
    lanes::Level,
    terrain::{BLOCK, Layout, Place, cells, cells_where, place_at, room_in},
};

/// A trail begins with room for this many steps, which spares a short one from growing.
pub(crate) const TYPICAL_STEPS: usize = 256;

/// The end of one walk in a tree. With resets or powers, a room can have several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) place: Place,
    /// Tells apart the nodes of one room. Only the tree knows what it means.
    pub(crate) id: u32,
}

/// Where a walk that has reached a room is reset.
#[derive(Clone, Copy)]
pub(crate) enum Reset {
    /// In that room.
    Light,
    /// On its next step, to this side.
    Spirit(Heading),
    /// On its next step, by the link to this place.
    Link(Place),
}

/// For each room of a block, the side on which its parent lies, unless a link leads there.
pub(crate) type Sides = [Option<Heading>; BLOCK];

impl Blank for Sides {
    const BLANK: Self = [None; BLOCK];
}

/// The shortest-path tree that a search has built.
pub(crate) trait PathTree: Send + Sync {
    /// The least level found in `place`.
    fn level(&self, place: Place) -> Option<Level>;

    /// The node that has that level, which must exist.
    fn node(&self, place: Place) -> Node;

    /// The node before `node` and the way to it; `None` at a root.
    fn parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Way, Node)>;

    /// Whether each room has at most one node. Its best walk is then its parent's, and one step.
    fn is_simple(&self) -> bool;

    /// If the tree is simple, the parents of all rooms.
    fn all_parents(&self, graph: &Graph<'_>) -> Option<Pages<Sides>>;

    /// A tree with the same levels, which borrows nothing. It need not tell any parents.
    fn copy(&self) -> Box<dyn PathTree>;

    /// Whether the first pass has found the *thriftiest* walk to `place`: the one that has spent the
    /// fewest powers. A reset forgets the level, so only that walk goes on from there.
    fn has_thriftiest(&self, place: Place) -> bool;

    /// For each room of a block, at least the level of its thriftiest walk so far; 0 if it has none.
    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK];

    /// A number for `node` that no other has, and that is below [`Self::slots`].
    fn slot(&self, node: Node) -> usize;

    fn slots(&self) -> usize;

    /// How many blocks the search has touched.
    fn blocks_touched(&self) -> usize;

    /// The block that it touched after `earlier` others.
    fn block(&self, earlier: usize) -> usize;

    /// The levels of a block's rooms, or `NEVER`.
    fn levels(&self, block: usize) -> [Level; BLOCK];

    /// The walk from `node` to its root.
    fn trail(&self, graph: &Graph<'_>, mut node: Node) -> Walk {
        let mut trail = Walk::new(node.place, Vec::with_capacity(TYPICAL_STEPS));
        while let Some((way, parent)) = self.parent(graph, node) {
            trail.push(node.place, way, parent.place);
            node = parent;
        }
        trail
    }

    /// A trail that is as good, but need not pass each node's [`Self::parent`].
    fn any_trail(&self, graph: &Graph<'_>, node: Node) -> Walk {
        self.trail(graph, node)
    }
}

impl dyn PathTree + '_ {
    /// Each block that the search touched, with its rooms' levels.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (usize, [Level; BLOCK])> {
        let blocks = (0..self.blocks_touched()).map(|earlier| self.block(earlier));
        blocks.map(|block| (block, self.levels(block)))
    }

    /// Each room below `cutoff` with its level, but for the cells of each block that are `left_out`.
    pub(crate) fn rooms(
        &self,
        layout: &Layout,
        cutoff: Level,
        left_out: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = (Room, Level)> {
        self.blocks().flat_map(move |(block, levels)| {
            let corner = layout.corner(block);
            let listed = cells_where(|cell| levels[cell] < cutoff) & !left_out(block);
            cells(listed).map(move |cell| (room_in(corner, cell), levels[cell]))
        })
    }

    /// Gives a value to each node of the best walks that end below `cutoff`, once. `value` is shown
    /// the way to the node's parent, and that parent's place and value. It must give less than `u32::MAX`.
    pub(crate) fn fold<E>(
        &self,
        graph: &Graph<'_>,
        cutoff: Level,
        mut value: impl FnMut(Node, Option<(Way, Place, u32)>) -> Result<u32, E>,
    ) -> Result<(), E> {
        // Each is stored plus 1, so that the slots that are never used stay untouched zeroes.
        let mut values = vec![0_u32; self.slots()];
        let mut pending = Vec::new();
        for (block, levels) in self.blocks() {
            for cell in (0..BLOCK).filter(|&cell| levels[cell] < cutoff) {
                // Climb until a value is known, and then pass the values back down.
                let mut node = self.node(place_at(block, cell));
                let mut known = loop {
                    let slot = self.slot(node);
                    if values[slot] > 0 {
                        break values[slot] - 1;
                    }
                    let parent = self.parent(graph, node);
                    pending.push((node, slot, parent.map(|(way, parent)| (way, parent.place))));
                    let Some((_, parent)) = parent else { break 0 };
                    node = parent;
                };
                while let Some((node, slot, parent)) = pending.pop() {
                    known = value(node, parent.map(|(way, place)| (way, place, known)))?;
                    values[slot] = known + 1;
                }
            }
        }
        Ok(())
    }
}
