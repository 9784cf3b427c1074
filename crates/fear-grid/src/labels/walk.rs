use fear_rules::{
    Fear, Moves, Query, Route, RuleKind, Stride,
    engine::{after, uniform_route},
};
use maze_model::Heading;

use crate::{
    edges::{Graph, Measure, Orientation, straight},
    terrain::{Place, Terrain},
};

/// A walk, as its first place and the heading of each step.
#[derive(Default)]
pub(crate) struct Walk {
    pub(crate) start: Place,
    pub(crate) sides: Vec<Heading>,
}

impl Walk {
    /// The walk that ends in `end`, given the steps back from there.
    pub(crate) fn ending(terrain: &Terrain, end: Place, mut trail: Vec<Heading>) -> Self {
        let start = trail.iter().fold(end, |place, &side| terrain.layout.next(place, side));
        trail.reverse();
        trail.iter_mut().for_each(|side| *side = side.opposite());
        Self { start, sides: trail }
    }

    pub(crate) fn end(&self, terrain: &Terrain) -> Place {
        self.sides.iter().fold(self.start, |place, &side| terrain.layout.next(place, side))
    }

    pub(crate) fn solid_walls(&self, graph: &Graph<'_>) -> u64 {
        self.steps(graph.terrain).filter(|&(place, side)| graph.is_solid(place, side)).count()
            as u64
    }

    pub(crate) fn route(&self, graph: &Graph<'_>, query: &Query) -> Route {
        let graph = graph.oriented(Orientation::Forwards);
        let terrain = graph.terrain;
        let start = terrain.layout.room(self.start);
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

    /// Each step, as the place that it leaves and its heading.
    fn steps(&self, terrain: &Terrain) -> impl Iterator<Item = (Place, Heading)> {
        let mut place = self.start;
        self.sides.iter().map(move |&side| {
            let next = terrain.layout.next(place, side);
            (std::mem::replace(&mut place, next), side)
        })
    }
}
