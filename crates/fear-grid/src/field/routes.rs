//! Every room's route, copied out of a tree so that it needs no terrain.

use std::sync::OnceLock;

use fear_rules::{Fear, Query};
use maze_model::Room;

use super::{best_walks::BestWalks, fears::Fears, sources::Sources};
use crate::{
    edges::Graph,
    labels::{Pages, Sides},
    terrain::{block_of, cell_of},
};

#[derive(Clone)]
pub(super) enum Routes {
    /// Each room's route is its parent's, and one step. The sources are found once one is asked for.
    Parents(Pages<Sides>, OnceLock<Sources>),
    Walks(BestWalks),
}

impl Routes {
    pub(super) fn new(fears: Fears<'_>, graph: &Graph<'_>, query: &Query) -> Self {
        match fears.tree.all_parents(graph) {
            Some(parents) => Self::Parents(parents, OnceLock::new()),
            None => Self::Walks(BestWalks::new(fears.tree, graph, query, fears.cutoff)),
        }
    }

    #[inline]
    pub(super) fn next(&self, fears: Fears<'_>, room: Room) -> Option<Room> {
        room.towards(match self {
            Self::Parents(parents, _) => {
                fears.place(room).and_then(|place| parents.get(block_of(place))[cell_of(place)])?
            }
            Self::Walks(walks) => walks.next(fears.layout.checked_place(room)?)?,
        })
    }

    #[inline]
    pub(super) fn source(&self, fears: Fears<'_>, room: Room) -> Option<Room> {
        match self {
            Self::Parents(parents, sources) => sources
                .get_or_init(|| Sources::new(fears, parents))
                .get(fears.layout.checked_place(room)?),
            Self::Walks(walks) => Some(fears.layout.room(walks.root(fears.place(room)?))),
        }
    }

    /// The rooms of the route to `room` with their fears, from there back to its source.
    pub(super) fn trail(&self, fears: Fears<'_>, room: Room) -> Option<Vec<(Room, Fear)>> {
        let place = fears.place(room)?;
        match self {
            Self::Parents(..) => {
                let rooms = std::iter::successors(Some(room), |&room| self.next(fears, room));
                rooms.map(|room| Some((room, fears.get(room)?))).collect()
            }
            Self::Walks(walks) => Some(walks.trail(room, place)),
        }
    }
}
