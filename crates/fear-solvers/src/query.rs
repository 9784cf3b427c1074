use maze_model::Room;

use crate::{Fear, Rule};

/// A question about a maze: where walks start and end, and what they cost.
///
/// ```
/// # use {fear_solvers::{Query, Rule}, maze_model::Room};
/// let plain = Query::new(Room::new(0, 1), Room::new(0, 5));
/// let fancy = plain.with_rule(Rule::Max).with_light(Room::new(1, 5)).with_powers(2);
/// let nearest = Query::from_starts([Room::new(0, 0)]).with_goals([Room::new(0, 5), Room::new(1, 5)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    starts: Vec<Room>,
    goals: Vec<Room>,
    rule: Rule,
    light: Option<Room>,
    powers: u64,
    limit: Option<Fear>,
    memory_limit: usize,
}

impl Query {
    /// From `start` to `goal` under [`Rule::Sum`], with no light, powers or limit.
    pub fn new(start: Room, goal: Room) -> Self {
        Self::from_starts([start]).with_goals([goal])
    }

    /// From whichever of `starts` is best, with no goal yet. A field needs none.
    pub fn from_starts(starts: impl IntoIterator<Item = Room>) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            goals: Vec::new(),
            rule: Rule::Sum,
            light: None,
            powers: 0,
            limit: None,
            memory_limit: 1 << 30,
        }
    }

    /// To whichever of `goals` can be reached with the least fear; among equals, the first.
    pub fn with_goals(self, goals: impl IntoIterator<Item = Room>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Under this rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// With a light in this room: entering it, or starting in it, sets fear to -1.
    pub fn with_light(self, light: impl Into<Option<Room>>) -> Self {
        Self { light: light.into(), ..self }
    }

    /// With up to this many crossings of inner solid walls, each at the cost of an empty passage.
    pub fn with_powers(self, powers: u64) -> Self {
        Self { powers, ..self }
    }

    /// Counts only walks that end with at most this fear. Fear on the way may be higher.
    pub fn with_limit(self, limit: impl Into<Option<Fear>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Refuses a search whose extra states need more than this many bytes, instead of 1 GiB.
    ///
    /// Extra states are those that the size of the maze does not bound: the ones that have spent
    /// powers, and all of [`solve_exhaustively`](crate::solve_exhaustively)'s.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// The rooms where a walk may start.
    pub fn starts(&self) -> &[Room] {
        &self.starts
    }

    /// The rooms where a walk may end.
    pub fn goals(&self) -> &[Room] {
        &self.goals
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The lit room.
    pub fn light(&self) -> Option<Room> {
        self.light
    }

    /// The most solid walls that a walk may cross.
    pub fn powers(&self) -> u64 {
        self.powers
    }

    /// The most fear with which a walk may end.
    pub fn limit(&self) -> Option<Fear> {
        self.limit
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory_limit
    }
}
