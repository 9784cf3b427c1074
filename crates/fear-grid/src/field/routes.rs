//! Every room's route, copied out of a tree so that it needs no terrain.

use std::{collections::BTreeMap, sync::OnceLock};

use fear_rules::{Fear, Query};
use maze_model::Room;

use super::{best_walks::BestWalks, fears::Fears};
use crate::{
    edges::{Graph, Way},
    labels::{Pages, Sides},
    terrain::{BLOCK, Layout, Place, cells, cells_where, place_at},
};

#[derive(Clone)]
pub(super) enum Routes {
    /// Each room's route is its parent's, and one step. The sources are found once one is asked for.
    Parents(Parents, OnceLock<Pages<[Place; BLOCK]>>),
    Walks(BestWalks),
}

#[derive(Clone)]
pub(super) struct Parents {
    sides: Pages<Sides>,
    /// The parent of each room that its walk enters by a link.
    linked: BTreeMap<Place, Place>,
}

impl Routes {
    pub(super) fn new(fears: Fears<'_>, graph: &Graph<'_>, query: &Query) -> Self {
        match fears.tree.all_parents(graph) {
            Some(sides) => Self::Parents(Parents::new(sides, fears, graph), OnceLock::new()),
            None => Self::Walks(BestWalks::new(fears.tree, graph, query, fears.cutoff)),
        }
    }

    #[inline]
    pub(super) fn next(&self, fears: Fears<'_>, room: Room) -> Option<Room> {
        match self {
            Self::Parents(parents, _) => {
                let place = fears.place(room)?;
                match parents.sides.at(place) {
                    Some(side) => room.towards(side),
                    None => Some(fears.layout.room(*parents.linked.get(&place)?)),
                }
            }
            Self::Walks(walks) => {
                Some(fears.layout.room(walks.next(fears.layout.checked_place(room)?)?))
            }
        }
    }

    #[inline]
    pub(super) fn source(&self, fears: Fears<'_>, room: Room) -> Option<Room> {
        let place = fears.place(room)?;
        Some(fears.layout.room(match self {
            Self::Parents(parents, roots) => {
                roots.get_or_init(|| find_roots(fears, parents)).at(place)
            }
            Self::Walks(walks) => walks.root(place),
        }))
    }

    /// The rooms of the route to `room` with their fears, from there back to its source.
    pub(super) fn trail(&self, fears: Fears<'_>, room: Room) -> Option<Vec<(Room, Fear)>> {
        let place = fears.place(room)?;
        match self {
            Self::Parents(..) => {
                let rooms = std::iter::successors(Some(room), |&room| self.next(fears, room));
                rooms.map(|room| Some((room, fears.get(room)?))).collect()
            }
            Self::Walks(walks) => Some(walks.trail(fears.layout, place)),
        }
    }
}

impl Parents {
    fn new(sides: Pages<Sides>, fears: Fears<'_>, graph: &Graph<'_>) -> Self {
        let tree = fears.tree;
        let ends = graph.links_from(0..=Place::MAX).map(|link| link.to);
        let linked = ends.filter(|&end| tree.level(end).is_some()).filter_map(|end| {
            let (way, parent) = tree.parent(graph, tree.node(end))?;
            (way == Way::Link).then_some((end, parent.place))
        });
        Self { sides, linked: linked.collect() }
    }

    #[inline]
    fn of(&self, layout: &Layout, place: Place) -> Option<Place> {
        let neighbour = self.sides.at(place).map(|side| layout.next(place, side));
        neighbour.or_else(|| self.linked.get(&place).copied())
    }
}

/// The root of each room that has a fear.
fn find_roots(fears: Fears<'_>, parents: &Parents) -> Pages<[Place; BLOCK]> {
    let mut roots = Pages::<[Place; BLOCK]>::of(fears.layout.blocks(), []);
    let mut trail = Vec::new();
    for (block, levels) in fears.tree.blocks() {
        for cell in cells(cells_where(|cell| levels[cell] < fears.cutoff)) {
            // Climb until a root is known, and then note it in the rooms on the way.
            let mut place = place_at(block, cell);
            let root = loop {
                let known = roots.at(place);
                if known != Place::MAX {
                    break known;
                }
                trail.push(place);
                let Some(parent) = parents.of(fears.layout, place) else { break place };
                place = parent;
            };
            trail.drain(..).for_each(|place| *roots.at_mut(place) = root);
        }
    }
    roots
}
