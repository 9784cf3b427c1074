//! What a search is asked, in places and levels, and what it can end with.

use fear_rules::{BrokenLaw, Query, Route, SearchError};
use maze_model::Direction;

use super::{
    costs::Costs,
    labels::{Level, NEVER},
};
use crate::terrain::{Terrain, code::SOLID, layout::Place};

#[derive(Clone)]
pub(crate) struct Problem<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) costs: &'a Costs,
    /// Where walks begin, and with what level.
    pub(crate) sources: Vec<(Place, Level)>,
    /// Where they end. If there are none, the search finds every room's level.
    pub(crate) targets: Vec<Place>,
    pub(crate) light: Option<Place>,
    /// Walks that end at this level or above do not count.
    pub(crate) cutoff: Level,
    /// Whether the search follows steps against their direction.
    pub(crate) is_reversed: bool,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(terrain: &'a Terrain, costs: &'a Costs, query: &Query) -> Self {
        let place = |room| terrain.layout.place(room);
        let sources = query.starts_with_fear().map(|(room, fear)| (place(room), costs.level(fear)));
        Self {
            terrain,
            costs,
            sources: sources.collect(),
            targets: query.goals().iter().copied().map(place).collect(),
            light: query.light().map(place),
            cutoff: costs.cutoff(query),
            is_reversed: false,
        }
    }

    /// The step of the terrain that the search follows when it goes from `place` to this side.
    #[inline]
    pub(crate) fn step(&self, place: Place, side: Direction) -> (Place, Direction) {
        oriented(self.terrain, self.is_reversed, place, side)
    }

    /// The first of the targets that have the least level, if that is below the cutoff.
    pub(crate) fn best_target(
        &self,
        level: impl Fn(Place) -> Option<Level>,
    ) -> Option<(Level, Place)> {
        let reached = self.targets.iter().filter_map(|&place| Some((level(place)?, place)));
        reached.min_by_key(|&(level, _)| level).filter(|&(level, _)| level < self.cutoff)
    }
}

/// The inner step out of `place` or, if `is_reversed`, the one into it from the same side.
#[inline]
pub(crate) fn oriented(
    terrain: &Terrain,
    is_reversed: bool,
    place: Place,
    side: Direction,
) -> (Place, Direction) {
    if is_reversed { (terrain.layout.next(place, side), side.opposite()) } else { (place, side) }
}

/// The level from which on nothing matters: over the limit, or no better than a target in hand.
pub(crate) struct UpperBound<'a> {
    targets: &'a [Place],
    level: Level,
    /// The work done since the targets were last looked at.
    work: usize,
}

impl<'a> UpperBound<'a> {
    pub(crate) fn new(problem: &'a Problem<'_>) -> Self {
        Self { targets: &problem.targets, level: problem.cutoff, work: 0 }
    }

    /// Looks at the targets only once the search has done as much `work` as that takes, so that many
    /// targets cost little. In between, the bound is merely higher than it need be.
    #[inline]
    pub(crate) fn update(&mut self, work: usize, level: impl Fn(Place) -> Option<Level>) -> Level {
        self.work += work;
        if self.work >= self.targets.len() {
            self.work = 0;
            // The first of several equal targets wins, so all of those must be found.
            let ties = Level::from(self.targets.len() > 1);
            let least = self.targets.iter().filter_map(|&place| level(place)).min();
            self.level = self.level.min(least.map_or(NEVER, |level| level + ties));
        }
        self.level
    }
}

/// Why a search ended without its result.
#[derive(Debug)]
pub(crate) enum Stop {
    /// This search does not suit the problem, so a more general one must start again.
    Unsuited,
    Failed(SearchError),
}

impl From<BrokenLaw> for Stop {
    fn from(law: BrokenLaw) -> Self {
        Self::Failed(law.into())
    }
}

/// A walk, as its first place and the direction of each step.
pub(crate) struct Walk {
    pub(crate) start: Place,
    pub(crate) sides: Vec<Direction>,
}

impl Walk {
    /// The walk that ends in `end`, given the steps back from there.
    pub(crate) fn ending(terrain: &Terrain, end: Place, mut trail: Vec<Direction>) -> Self {
        let start = trail.iter().fold(end, |place, &side| terrain.layout.next(place, side));
        trail.reverse();
        trail.iter_mut().for_each(|side| *side = side.opposite());
        Self { start, sides: trail }
    }

    pub(crate) fn solid_walls(&self, terrain: &Terrain) -> u64 {
        self.steps(terrain).filter(|&(place, side)| terrain.code(place, side) == SOLID).count()
            as u64
    }

    pub(crate) fn route(&self, terrain: &Terrain, query: &Query) -> Route {
        // What each direction adds to the row and the column. A table spares a branch at each turn.
        const MOVES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];
        let start = terrain.layout.room(self.start);
        let mut room = start;
        let moves = self.steps(terrain).map(|(place, side)| {
            room.row = room.row.wrapping_add_signed(MOVES[side as usize].0);
            room.col = room.col.wrapping_add_signed(MOVES[side as usize].1);
            (terrain.passage(place, side), room)
        });
        Route::new(query, start, moves)
    }

    /// Each step, as the place that it leaves and its direction.
    fn steps(&self, terrain: &Terrain) -> impl Iterator<Item = (Place, Direction)> {
        let mut place = self.start;
        self.sides.iter().map(move |&side| {
            let next = terrain.layout.next(place, side);
            (std::mem::replace(&mut place, next), side)
        })
    }
}
