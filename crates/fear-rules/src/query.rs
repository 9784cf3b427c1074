use maze_model::{Passage, Room};

use crate::{Fear, Rule, SearchError};

/// The greatest size of a start's own fear. With the costliest walk on top, it still fits a `Fear`.
const MAX_START_FEAR: Fear = 10_i64.pow(18);

/// A question about a map: where walks start and end, and what they cost.
///
/// ```
/// # use {fear_rules::{Query, Rule}, maze_model::Room};
/// let plain = Query::new(Room::new(0, 1), Room::new(0, 5));
/// let fancy = plain.with_rule(Rule::Max).with_light(Room::new(1, 5)).with_powers(2);
/// let nearest = Query::from_starts([Room::new(0, 0)]).with_goals([Room::new(0, 5), Room::new(1, 5)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Query {
    starts: Vec<Room>,
    /// The fear of each of `starts`; empty if all are 0.
    start_fears: Vec<Fear>,
    goals: Vec<Room>,
    rule: Rule,
    light: Option<Room>,
    powers: u64,
    limit: Option<Fear>,
    memory_limit: usize,
}

impl Query {
    /// The fear in the light.
    pub const LIT: Fear = -1;

    /// From `start` to `goal` under [`Rule::Sum`], with no light, powers or limit.
    pub fn new(start: Room, goal: Room) -> Self {
        Self::from_starts([start]).with_goals([goal])
    }

    /// From whichever of `starts` is best, with no goal yet. A field needs none.
    pub fn from_starts(starts: impl IntoIterator<Item = Room>) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            start_fears: Vec::new(),
            goals: Vec::new(),
            rule: Rule::Sum,
            light: None,
            powers: 0,
            limit: None,
            memory_limit: 1 << 30,
        }
    }

    /// From whichever of `starts` is best, where each begins with a fear of its own.
    ///
    /// A search refuses a fear beyond ±10^18, and with a light one below -1, since the light must
    /// never add to fear.
    ///
    /// ```
    /// # use {fear_rules::Query, maze_model::Room};
    /// let (cave, ditch) = (Room::new(0, 0), Room::new(4, 4));
    /// let hiding_places = Query::from_starts_with_fear([(cave, -30), (ditch, -5)]);
    /// assert_eq!(hiding_places.start_fear(ditch), Some(-5));
    /// ```
    pub fn from_starts_with_fear(starts: impl IntoIterator<Item = (Room, Fear)>) -> Self {
        let (starts, mut start_fears): (Vec<Room>, Vec<Fear>) = starts.into_iter().unzip();
        if start_fears.iter().all(|&fear| fear == 0) {
            start_fears.clear();
        }
        Self { starts, start_fears, ..Self::from_starts([]) }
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
    /// powers, and all those of an exhaustive search.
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

    /// The most bytes of [extra states](Self::with_memory_limit).
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }
}

/// What a query means, step by step. Engines are built on these, so that they all agree.
impl Query {
    /// Checks that the map `contains` every room of the query, and that the starts' fears are in range.
    ///
    /// # Errors
    /// [`SearchError::Outside`] or [`SearchError::StartFear`].
    pub fn check(&self, contains: impl Fn(Room) -> bool) -> Result<(), SearchError> {
        let mut rooms = self.starts.iter().chain(&self.goals).copied().chain(self.light);
        if let Some(room) = rooms.find(|&room| !contains(room)) {
            return Err(SearchError::Outside(room));
        }
        let least = if self.light.is_some() { Self::LIT } else { -MAX_START_FEAR };
        let mut fears = self.starts.iter().zip(&self.start_fears);
        match fears.find(|(_, fear)| !(least..=MAX_START_FEAR).contains(fear)) {
            Some((&room, &fear)) => Err(SearchError::StartFear(room, fear)),
            None => Ok(()),
        }
    }

    /// Checks that this many bytes of extra states are within the memory limit.
    ///
    /// # Errors
    /// [`SearchError::Memory`].
    #[inline]
    pub fn check_memory(&self, bytes: usize) -> Result<(), SearchError> {
        if bytes > self.memory_limit { Err(SearchError::Memory(self.memory_limit)) } else { Ok(()) }
    }

    /// Each start, with the fear of a walk that begins there.
    pub fn starts_with_fear(&self) -> impl Iterator<Item = (Room, Fear)> + Clone {
        self.starts.iter().enumerate().map(|(index, &room)| {
            let own = self.start_fears.get(index).copied().unwrap_or(0);
            (room, if self.light == Some(room) { Self::LIT } else { own })
        })
    }

    /// The least fear with which a walk can begin in `room`; `None` if that is no start.
    pub fn start_fear(&self, room: Room) -> Option<Fear> {
        self.starts_with_fear().filter(|&(start, _)| start == room).map(|(_, fear)| fear).min()
    }

    /// The fear after walking with `fear` through `passage` into `room`.
    #[inline]
    pub fn step(&self, fear: Fear, passage: Passage, room: Room) -> Fear {
        if self.light == Some(room) { Self::LIT } else { self.rule.step(fear, passage) }
    }

    /// The most fear that is left after this step, whatever came before, if there is such a cap.
    ///
    /// Every step gives the lesser of its reset and its [`LawMonitor::step`](crate::LawMonitor::step).
    #[inline]
    pub fn reset(&self, passage: Passage, room: Room) -> Option<Fear> {
        let cap = if self.light == Some(room) { Self::LIT } else { self.rule.effect(passage).cap };
        (cap < Fear::MAX).then_some(cap)
    }

    /// Whether a walk may end with this fear.
    #[inline]
    pub fn allows(&self, fear: Fear) -> bool {
        self.limit.is_none_or(|limit| fear <= limit)
    }
}
