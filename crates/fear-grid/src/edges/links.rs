//! The edges that links give a graph.

use std::ops::RangeInclusive;

use fear_rules::{
    Query, Rule, Stride,
    engine::{Exit, Exits},
};
use maze_model::{Heading, Passage, Room};

use super::{Cost, Graph, Orientation};
use crate::{
    lanes::Level,
    terrain::{BLOCK, Place, Terrain, block_of, cell_of, ends_in, has, place_at},
};

/// How one room leads to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Step(Heading),
    Link,
}

/// A link, turned to a graph's orientation.
#[derive(Clone, Copy)]
pub(crate) struct LinkEdge {
    pub(crate) from: Place,
    pub(crate) to: Place,
    pub(crate) stride: Stride,
    pub(crate) cost: Cost,
}

impl Way {
    #[inline]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Step(side) => Self::Step(side.opposite()),
            Self::Link => Self::Link,
        }
    }
}

impl<'a> Graph<'a> {
    /// The edges by link out of a block.
    pub(crate) fn links_in(self, block: usize) -> impl Iterator<Item = LinkEdge> + use<'a> {
        self.links_from(place_at(block, 0)..=place_at(block, BLOCK - 1))
    }

    /// The edges by link out of some places.
    pub(crate) fn links_from(
        self,
        places: RangeInclusive<Place>,
    ) -> impl Iterator<Item = LinkEdge> + use<'a> {
        let Self { terrain, costs, orientation, .. } = self;
        let links = passable_links(terrain, &costs.rule, orientation, places);
        links.filter_map(move |(from, to, stride)| {
            let own = costs.of(stride.passage);
            let back = if costs.moves.has_mean_costs() { costs.of(stride.back).add } else { 0 };
            let add = (own.add + back) * Level::from(costs.moves.lengths()[0]);
            let (left, entered) = orientation.step(from, to);
            let is_avoided = has(self.closed(block_of(left)).to_leave, left)
                || has(self.closed(block_of(entered)).to_enter, entered);
            let edge = LinkEdge { from, to, stride, cost: Cost { add, ..own } };
            (!own.is_blocked() && !is_avoided).then_some(edge)
        })
    }

    /// What an edge that exists meets.
    #[inline]
    pub(crate) fn stride_by(&self, from: Place, way: Way, to: Place) -> Stride {
        match way {
            Way::Step(side) => self.stride(from, side),
            Way::Link => {
                let (left, entered) = self.orientation.step(from, to);
                let passage = self.terrain.link(left, entered).unwrap_or(Passage::Empty);
                link_stride(self.terrain, &self.costs.rule, left, entered, passage)
            }
        }
    }

    /// In a graph that runs forwards, all links and steps out of a room.
    pub(crate) fn exits_of(self, query: &Query, room: Room) -> impl Iterator<Item = Exit> {
        let headings = query.moves().headings().iter();
        self.link_exits(room)
            .chain(headings.filter_map(move |&side| self.exit(room, room.towards(side)?)))
    }

    /// The cells of a block in which a passable link begins, if the graph has this `orientation`.
    pub(crate) fn link_ends(&self, block: usize, orientation: Orientation) -> u64 {
        let places = place_at(block, 0)..=place_at(block, BLOCK - 1);
        let links = passable_links(self.terrain, &self.costs.rule, orientation, places);
        links.fold(0, |cells, (from, ..)| cells | 1 << cell_of(from))
    }

    fn link_exits(self, room: Room) -> impl Iterator<Item = Exit> {
        let layout = &self.terrain.layout;
        let place = layout.place(room);
        self.links_from(place..=place).map(|LinkEdge { to, stride, .. }| Exit {
            room: layout.room(to),
            stride,
            takes_power: false,
            is_link: true,
        })
    }
}

/// The graph must run forwards.
impl Exits for Graph<'_> {
    #[cfg_attr(optimized, inline(always))]
    fn step(&self, from: Room, to: Room) -> Option<Exit> {
        self.exit(from, to)
    }

    #[inline]
    fn link(&self, from: Room, to: Room) -> Option<Exit> {
        self.terrain.link(self.terrain.layout.place(from), self.terrain.layout.place(to))?;
        self.link_exits(from).find(|exit| exit.room == to)
    }
}

/// The edges out of some `places` by the links that `rule` can pass: their ends, and what they meet.
pub(crate) fn passable_links<'a>(
    terrain: &'a Terrain,
    rule: &'a Rule,
    orientation: Orientation,
    places: RangeInclusive<Place>,
) -> impl Iterator<Item = (Place, Place, Stride)> + use<'a> {
    let table = terrain.links.as_ref().map(|links| match orientation {
        Orientation::Forwards => links.leaving.range(ends_in(places)),
        Orientation::Backwards => links.entering.range(ends_in(places)),
    });
    let links = table.unwrap_or_default().filter(|&(_, &passage)| rule.can_pass(passage));
    links.map(move |(&(from, to), &passage)| {
        let (left, entered) = orientation.step(from, to);
        (from, to, link_stride(terrain, rule, left, entered, passage))
    })
}

/// The way back of a link is the link in the other direction.
fn link_stride(terrain: &Terrain, rule: &Rule, from: Place, to: Place, passage: Passage) -> Stride {
    Stride::new(passage, terrain.link(to, from).filter(|&back| rule.can_pass(back)), false)
}
