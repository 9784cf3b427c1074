use std::collections::HashMap;

use super::queue::State;
use crate::{
    edges::{Graph, Way},
    labels::{Blank, Node, Pages, PathTree, Sides},
    lanes::{Level, NEVER},
    terrain::{BLOCK, Place},
};

/// The state before the first of a walk.
pub(super) const NO_STATE: u32 = u32::MAX;

/// The tree of a search by states. Each settled state is a node, numbered in order of arrival.
#[derive(Clone, Default)]
pub(crate) struct Settled {
    pub(crate) rooms: Pages<[Summary; BLOCK]>,
    /// Each state's parent, and the way to that.
    pub(crate) parents: Vec<(u32, Way)>,
    /// The place of each state that may be a parent by a link.
    pub(super) link_starts: HashMap<u32, Place>,
}

/// What is known about the states of a room.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Summary {
    /// The least level, and the state that has it.
    pub(crate) level: Level,
    pub(crate) best: u32,
    /// The fewest powers spent in the current pass, and the state that has spent them.
    pub(super) fewest: u32,
    pub(crate) latest: u32,
}

impl Blank for [Summary; BLOCK] {
    const BLANK: Self =
        [Summary { level: NEVER, best: NO_STATE, fewest: u32::MAX, latest: NO_STATE }; BLOCK];
}

impl Settled {
    #[inline]
    pub(crate) fn room(&self, place: Place) -> Summary {
        self.rooms.at(place)
    }

    /// Keeps a state and gives its node, unless an earlier one of its room is as good.
    #[inline]
    pub(super) fn settle(&mut self, state: State, level: Level) -> Option<Node> {
        let room = self.rooms.at_mut(state.place);
        if state.spent >= room.fewest {
            return None;
        }
        let number = self.parents.len() as u32;
        room.fewest = state.spent;
        room.latest = number;
        if level < room.level {
            room.level = level;
            room.best = number;
        }
        Some(self.add_node(state))
    }

    /// Makes a state part of the tree, so that its walk can be traced.
    #[inline]
    pub(super) fn add_node(&mut self, state: State) -> Node {
        let id = self.parents.len() as u32;
        self.parents.push((state.parent, state.way_back));
        Node { place: state.place, id }
    }

    /// Lets later states have spent any number of powers, since their levels start again.
    pub(super) fn forget_powers(&mut self) {
        for earlier in 0..self.rooms.len() {
            let page = self.rooms.get_mut(self.rooms.block(earlier));
            page.iter_mut().for_each(|room| room.fewest = u32::MAX);
        }
    }
}

impl PathTree for Settled {
    #[inline]
    fn level(&self, place: Place) -> Option<Level> {
        Some(self.room(place).level).filter(|&level| level != NEVER)
    }

    fn node(&self, place: Place) -> Node {
        Node { place, id: self.room(place).best }
    }

    #[inline]
    fn parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Way, Node)> {
        let (id, way) = self.parents[node.id as usize];
        let place = match way {
            Way::Step(side) => graph.terrain.layout.next(node.place, side),
            Way::Link => *self.link_starts.get(&id)?,
        };
        (id != NO_STATE).then_some((way, Node { place, id }))
    }

    fn is_simple(&self) -> bool {
        false
    }

    fn all_parents(&self, _: &Graph<'_>) -> Option<Pages<Sides>> {
        None
    }

    fn copy(&self) -> Box<dyn PathTree> {
        Box::new(Self { rooms: self.rooms.copy(), ..Self::default() })
    }

    fn has_thriftiest(&self, place: Place) -> bool {
        self.room(place).fewest == 0
    }

    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK] {
        self.rooms.get(block).map(|room| match room.latest {
            NO_STATE => 0,
            latest if latest == room.best => room.level,
            // Only the best state's level is kept.
            _ => NEVER,
        })
    }

    fn slot(&self, node: Node) -> usize {
        node.id as usize
    }

    fn slots(&self) -> usize {
        self.parents.len()
    }

    fn blocks_touched(&self) -> usize {
        self.rooms.len()
    }

    fn block(&self, earlier: usize) -> usize {
        self.rooms.block(earlier)
    }

    fn levels(&self, block: usize) -> [Level; BLOCK] {
        self.rooms.get(block).map(|room| room.level)
    }
}
