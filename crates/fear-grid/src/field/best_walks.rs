use std::{collections::HashMap, convert::Infallible};

use fear_rules::{Fear, Query};
use maze_model::Room;

use crate::{
    edges::Graph,
    labels::{Node, Pages, PathTree},
    lanes::Level,
    terrain::{BLOCK, Layout, Place},
};

const NOWHERE: Place = Place::MAX;

/// Every room's best walk, copied out of a tree in which a room can have several nodes.
///
/// With resets or powers, a best walk may pass a room on other terms than that room's own best walk:
/// with more fear on its way to the light, or with a power saved for later.
#[derive(Clone)]
pub(super) struct BestWalks {
    /// Each comes after its parent.
    visits: Vec<Visit>,
    /// The visit in which the best walk to each room ends.
    ends: Pages<[u32; BLOCK]>,
}

/// One room of a walk.
#[derive(Clone, Copy)]
struct Visit {
    fear: Fear,
    parent: u32,
    /// Where the walk begins.
    root: Place,
    /// Where the parent lies; [`NOWHERE`] at a root.
    before: Place,
    /// Whether the walk is the best walk to each of its rooms, so that they alone can tell it.
    is_best_throughout: bool,
}

impl BestWalks {
    /// Those that end below `cutoff`.
    pub(super) fn new(
        tree: &dyn PathTree,
        graph: &Graph<'_>,
        query: &Query,
        cutoff: Level,
    ) -> Self {
        let layout = &graph.terrain.layout;
        let start_fears = least_start_fears(query);
        let mut visits: Vec<Visit> = Vec::new();
        let mut ends: Pages<[u32; BLOCK]> = Pages::of(layout.blocks(), []);
        let Ok(()) = tree.fold(graph, cutoff, |node: Node, parent| {
            let room = layout.room(node.place);
            let is_best = node == tree.node(node.place);
            let number = visits.len() as u32;
            visits.push(match parent {
                None => Visit {
                    fear: start_fears[&room],
                    parent: number,
                    root: node.place,
                    before: NOWHERE,
                    is_best_throughout: is_best,
                },
                Some((way, from, parent)) => {
                    let before = visits[parent as usize];
                    let stride = graph.stride_by(from, way.opposite(), node.place);
                    Visit {
                        fear: query.take(before.fear, stride, room),
                        parent,
                        root: before.root,
                        before: from,
                        is_best_throughout: is_best && before.is_best_throughout,
                    }
                }
            });
            if is_best {
                *ends.at_mut(node.place) = number;
            }
            Ok::<_, Infallible>(number)
        });
        Self { visits, ends }
    }

    /// The place from which the walk to `place` arrives, if the next room's own walk is the rest of it.
    pub(super) fn next(&self, place: Place) -> Option<Place> {
        // A room that no walk passes has no visit.
        let visit = self.visits.get(self.ends.at(place) as usize)?;
        (visit.is_best_throughout && visit.before != NOWHERE).then_some(visit.before)
    }

    /// Where the walk to `place` begins.
    pub(super) fn root(&self, place: Place) -> Place {
        self.end(place).root
    }

    /// The rooms of the walk to `place` with their fears, from there back to its root.
    pub(super) fn trail(&self, layout: &Layout, place: Place) -> Vec<(Room, Fear)> {
        let parent = |&(_, visit): &(Place, Visit)| {
            (visit.before != NOWHERE).then(|| (visit.before, self.visits[visit.parent as usize]))
        };
        let visits = std::iter::successors(Some((place, self.end(place))), parent);
        visits.map(|(place, visit)| (layout.room(place), visit.fear)).collect()
    }

    fn end(&self, place: Place) -> Visit {
        self.visits[self.ends.at(place) as usize]
    }
}

fn least_start_fears(query: &Query) -> HashMap<Room, Fear> {
    let mut fears = HashMap::new();
    for (room, fear) in query.starts_with_fear() {
        let least = fears.entry(room).or_insert(fear);
        *least = fear.min(*least);
    }
    fears
}
