use fear_rules::{
    Fear, Moves, Query, Route, RuleKind, Stride,
    engine::{after, uniform_route},
};
use maze_model::Heading;

use crate::{
    edges::{Graph, Measure, Orientation, Way, straight},
    terrain::{Place, Terrain},
};

/// A walk, as its first place, the heading of each step, and the links between those.
#[derive(Default)]
pub(crate) struct Walk {
    pub(crate) start: Place,
    pub(crate) sides: Vec<Heading>,
    links: Vec<TakenLink>,
}

#[derive(Clone, Copy)]
struct TakenLink {
    /// The number of sides before it.
    after: usize,
    from: Place,
    to: Place,
}

impl Walk {
    #[inline]
    pub(crate) fn new(start: Place, sides: Vec<Heading>) -> Self {
        Self { start, sides, links: Vec::new() }
    }

    /// Goes on from its end, which is `from`.
    #[inline]
    pub(crate) fn push(&mut self, from: Place, way: Way, to: Place) {
        match way {
            Way::Step(side) => self.sides.push(side),
            Way::Link => self.links.push(TakenLink { after: self.sides.len(), from, to }),
        }
    }

    /// Goes on by a walk that starts at its end.
    pub(crate) fn append(&mut self, rest: Self) {
        let later = |link: TakenLink| TakenLink { after: self.sides.len() + link.after, ..link };
        self.links.extend(rest.links.into_iter().map(later));
        self.sides.extend(rest.sides);
    }

    pub(crate) fn reversed(mut self, terrain: &Terrain) -> Self {
        self.start = self.end(terrain);
        self.sides.reverse();
        self.sides.iter_mut().for_each(|side| *side = side.opposite());
        self.links.reverse();
        for link in &mut self.links {
            *link =
                TakenLink { after: self.sides.len() - link.after, from: link.to, to: link.from };
        }
        self
    }

    pub(crate) fn end(&self, terrain: &Terrain) -> Place {
        let (first, place) =
            self.links.last().map_or((0, self.start), |link| (link.after, link.to));
        self.sides[first..].iter().fold(place, |place, &side| terrain.layout.next(place, side))
    }

    pub(crate) fn solid_walls(&self, graph: &Graph<'_>) -> u64 {
        let is_solid =
            |&(from, way, _): &_| matches!(way, Way::Step(side) if graph.is_solid(from, side));
        self.ways(graph.terrain).filter(is_solid).count() as u64
    }

    pub(crate) fn route(&self, graph: &Graph<'_>, query: &Query) -> Route {
        let graph = graph.oriented(Orientation::Forwards);
        let terrain = graph.terrain;
        let start = terrain.layout.room(self.start);
        if !self.links.is_empty() {
            let stride =
                |(from, way, to)| (graph.stride_by(from, way, to), terrain.layout.room(to));
            return Route::from_strides(query, start, self.ways(terrain).map(stride));
        }
        let costs = graph.costs;
        let only_adds = costs.kind == RuleKind::Additive && query.light().is_none();
        if only_adds && costs.is_uniform() && costs.measure == Measure::Fear {
            let costs = costs.scaled(costs.least_add).map(|cost| cost as Fear);
            return uniform_route(query, start, &self.sides, costs);
        }
        let mut room = start;
        let mut step = move |side: Heading| {
            room = after(room, (side, 1));
            room
        };
        // The loop is compiled apart for plain steps, which are much simpler.
        if query.moves() == Moves::FOUR {
            let plain = move |place: Place, side: Heading| {
                Stride::new(terrain.passage(place, straight(side)), None, false)
            };
            let strides =
                self.steps(terrain).map(move |(place, side)| (plain(place, side), step(side)));
            return Route::from_strides(query, start, strides);
        }
        let strides =
            self.steps(terrain).map(move |(place, side)| (graph.stride(place, side), step(side)));
        Route::from_strides(query, start, strides)
    }

    /// Each step and each link, between the places that it leaves and enters.
    fn ways(&self, terrain: &Terrain) -> impl Iterator<Item = (Place, Way, Place)> {
        let mut place = self.start;
        let mut steps = 0;
        let mut links = self.links.iter().peekable();
        std::iter::from_fn(move || {
            let (way, next) = match links.next_if(|link| link.after == steps) {
                Some(link) => (Way::Link, link.to),
                None => {
                    let side = *self.sides.get(steps)?;
                    steps += 1;
                    (Way::Step(side), terrain.layout.next(place, side))
                }
            };
            Some((std::mem::replace(&mut place, next), way, next))
        })
    }

    /// Each step of a walk without links, as the place that it leaves and its heading.
    fn steps(&self, terrain: &Terrain) -> impl Iterator<Item = (Place, Heading)> {
        let mut place = self.start;
        self.sides.iter().map(move |&side| {
            let next = terrain.layout.next(place, side);
            (std::mem::replace(&mut place, next), side)
        })
    }
}
