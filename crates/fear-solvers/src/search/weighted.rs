//! A graph as petgraph's searches should see it: with a query's steps as its edges, and their costs
//! as weights. Nothing is copied, so a short search stays short.

use std::{collections::HashSet, vec};

use maze_model::{
    Room,
    petgraph::visit::{
        Data, EdgeRef, GraphBase, GraphRef, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable,
    },
};

use crate::{Query, network::Network};

/// Wide enough for any walk, even one whose fear is too high to be an answer.
pub(super) type Weight = i128;

pub(super) struct Weighted<'a, N> {
    pub(super) network: &'a N,
    pub(super) query: &'a Query,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    from: Room,
    to: Room,
    weight: Weight,
}

impl<N> Clone for Weighted<'_, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Weighted<'_, N> {}

impl<N> GraphRef for Weighted<'_, N> {}

impl<N> GraphBase for Weighted<'_, N> {
    type NodeId = Room;
    type EdgeId = (Room, Room);
}

impl<N> Data for Weighted<'_, N> {
    type NodeWeight = Room;
    type EdgeWeight = Weight;
}

impl<N> Visitable for Weighted<'_, N> {
    type Map = HashSet<Room>;

    fn visit_map(&self) -> Self::Map {
        HashSet::new()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<N: Network> IntoEdges for Weighted<'_, N> {
    type Edges = vec::IntoIter<Edge>;

    fn edges(self, from: Room) -> Self::Edges {
        let exits = self.network.exits(self.query, from);
        let edges =
            exits.map(|(stride, to)| Edge { from, to, weight: self.query.cost(stride).into() });
        Vec::from_iter(edges).into_iter()
    }
}

impl<N: Network> IntoEdgeReferences for Weighted<'_, N> {
    type EdgeRef = Edge;
    type EdgeReferences = vec::IntoIter<Edge>;

    fn edge_references(self) -> Self::EdgeReferences {
        Vec::from_iter(self.network.all_rooms().flat_map(|room| self.edges(room))).into_iter()
    }
}

impl<N: Network> IntoNeighbors for Weighted<'_, N> {
    type Neighbors = vec::IntoIter<Room>;

    fn neighbors(self, room: Room) -> Self::Neighbors {
        Vec::from_iter(self.edges(room).map(|edge| edge.to)).into_iter()
    }
}

impl EdgeRef for Edge {
    type NodeId = Room;
    type EdgeId = (Room, Room);
    type Weight = Weight;

    fn source(&self) -> Room {
        self.from
    }

    fn target(&self) -> Room {
        self.to
    }

    fn weight(&self) -> &Weight {
        &self.weight
    }

    fn id(&self) -> (Room, Room) {
        (self.from, self.to)
    }
}
