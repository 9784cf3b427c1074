use std::sync::Arc;

use maze_model::{Passage, Room};

use crate::{Amount, Fear, Moves, Rule, RuleKind, SearchError, Stride, Ties, Unit, goals::Goals};

/// The greatest size of a start's own fear. With the costliest four-way walk on top, it is still below
/// [`MAX_FEAR`](crate::engine::MAX_FEAR).
pub(crate) const MAX_START_FEAR: Fear = 10_i64.pow(18);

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
    start_fears: Vec<Amount>,
    pub(crate) goals: Goals,
    /// In order, without repeats, and never empty.
    avoided: Option<Arc<[Room]>>,
    rule: Rule,
    moves: Moves,
    light: Option<Room>,
    powers: u64,
    limit: Amount,
    ties: Option<Ties>,
    memory_limit: usize,
    work_limit: Option<u64>,
}

impl Query {
    /// From `start` to `goal` under [`Rule::Sum`], four ways, with no light, powers or limit.
    pub fn new(start: Room, goal: Room) -> Self {
        Self::from_starts([start]).with_goals([goal])
    }

    /// From whichever of `starts` is best, with no goal yet. A field needs none.
    pub fn from_starts(starts: impl IntoIterator<Item = Room>) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            start_fears: Vec::new(),
            goals: Goals::Few(Vec::new()),
            avoided: None,
            rule: Rule::Sum,
            moves: Moves::FOUR,
            light: None,
            powers: 0,
            limit: Amount::INFINITE,
            ties: None,
            memory_limit: 1 << 30,
            work_limit: None,
        }
    }

    /// To whichever of `goals` is best, with no start yet. A field towards goals needs none.
    pub fn to_goals(goals: impl IntoIterator<Item = Room>) -> Self {
        Self::from_starts([]).with_goals(goals)
    }

    /// From whichever of `starts` is best, where each begins with a fear of its own, as an [`Amount`].
    ///
    /// A search refuses a fear beyond ±10^18, and with a light one below [the light's](Self::lit),
    /// since the light must never add to fear.
    ///
    /// ```
    /// # use {fear_rules::Query, maze_model::Room};
    /// let cave = Room::new(0, 0);
    /// let ditch = Room::new(4, 4);
    /// let hiding_places = Query::from_starts_with_fear([(cave, -30.0), (ditch, -5.0)]);
    /// assert_eq!(hiding_places.start_fear(ditch), Some(-5));
    /// ```
    pub fn from_starts_with_fear(
        starts: impl IntoIterator<Item = (Room, impl Into<Amount>)>,
    ) -> Self {
        let starts = starts.into_iter().map(|(room, fear)| (room, fear.into()));
        let (starts, mut start_fears): (Vec<Room>, Vec<Amount>) = starts.unzip();
        if start_fears.iter().all(|fear| fear.is_zero()) {
            start_fears.clear();
        }
        Self { starts, start_fears, ..Self::from_starts([]) }
    }

    /// From whichever of `starts` is best, in place of the starts so far and their own fears.
    pub fn with_starts(self, starts: impl IntoIterator<Item = Room>) -> Self {
        Self { starts: starts.into_iter().collect(), start_fears: Vec::new(), ..self }
    }

    /// To whichever of `goals` can be reached with the least fear; among equals, the first.
    pub fn with_goals(self, goals: impl IntoIterator<Item = Room>) -> Self {
        Self { goals: Goals::new(goals.into_iter().collect()), ..self }
    }

    /// Around these rooms, such as those in which others stand, in place of any so far.
    ///
    /// A walk may start in one, and end in one that is a goal, but never passes through. They are no
    /// corners, so a diagonal step may pass between two. A field does not reach them.
    ///
    /// Clones of the query share the set, so make it once for many walkers.
    ///
    /// ```
    /// # use {fear_rules::Query, maze_model::Room};
    /// let player = Room::new(5, 5);
    /// let wolves = [Room::new(0, 0), Room::new(0, 1)];
    /// let hunt = Query::to_goals([player]).with_avoided(wolves);
    /// let first = hunt.clone().with_starts([wolves[0]]);
    /// assert!(first.allows_step(wolves[0], Room::new(1, 0)));
    /// assert!(!first.allows_step(wolves[0], wolves[1]));
    /// ```
    pub fn with_avoided(self, rooms: impl IntoIterator<Item = Room>) -> Self {
        let mut rooms = Vec::from_iter(rooms);
        rooms.sort_unstable();
        rooms.dedup();
        Self { avoided: (!rooms.is_empty()).then(|| rooms.into()), ..self }
    }

    /// Under this rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// For a walker who moves like this. The fears that a search finds are then in the query's [unit](Self::unit).
    ///
    /// ```
    /// # use {fear_rules::{Moves, Query}, maze_model::Room};
    /// let within_six_tiles = Query::from_starts([Room::new(9, 9)]).with_limit(6.0).with_moves(Moves::EIGHT);
    /// assert_eq!(within_six_tiles.limit(), Some(6 * within_six_tiles.unit().get()));
    /// ```
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// With a light in this room: entering it, or starting in it, sets fear to -1.
    pub fn with_light(self, light: impl Into<Option<Room>>) -> Self {
        Self { light: light.into(), ..self }
    }

    /// With up to this many crossings of inner solid walls, each at the cost of an empty passage.
    pub fn with_powers(self, powers: u64) -> Self {
        Self { powers, ..self }
    }

    /// Counts only walks that end with at most this [`Amount`], such as `6.0`. Fear on the way may be higher.
    #[doc(alias = "movement range", alias = "max cost")]
    pub fn with_limit(self, limit: impl Into<Amount>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Chooses among the best routes, which changes no fear. A field refuses a query with ties.
    pub fn with_ties(self, ties: impl Into<Option<Ties>>) -> Self {
        Self { ties: ties.into(), ..self }
    }

    /// Refuses a search whose extra states need more than this many bytes, instead of 1 GiB.
    ///
    /// Extra states are those that the size of the maze does not bound: the ones that have spent
    /// powers, and all those of an exhaustive search or of one for the fewest turns. If only the
    /// search for `peak`'s shortest route would pass the limit, the route is a best one of any length.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Ends a search with [`SearchError::OutOfWork`] once it has touched more than this many rooms.
    ///
    /// A room counts each time that it is touched. The count depends on the map and the query alone, so
    /// the outcome is the same on every machine. Only `fear-grid` counts, and the other engines refuse.
    #[doc(alias = "budget", alias = "timeout", alias = "max nodes")]
    pub fn with_work_limit(self, rooms: impl Into<Option<u64>>) -> Self {
        Self { work_limit: rooms.into(), ..self }
    }

    /// The rooms where a walk may start.
    pub fn starts(&self) -> &[Room] {
        &self.starts
    }

    /// The rooms where a walk may end.
    pub fn goals(&self) -> &[Room] {
        &self.goals
    }

    /// The [avoided](Self::with_avoided) rooms, row by row and each once.
    #[inline]
    pub fn avoided(&self) -> &[Room] {
        self.avoided.as_deref().unwrap_or_default()
    }

    /// Whether `room` is [avoided](Self::with_avoided).
    #[inline]
    pub fn avoids(&self, room: Room) -> bool {
        self.avoided().binary_search(&room).is_ok()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How the walker moves.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The unit of its fears. Under an additive rule that is the length of a straight step, doubled
    /// for mean costs. Under any other it is 1. Either is multiplied by the rule's [scale](Rule::scaled).
    #[inline]
    pub fn unit(&self) -> Unit {
        let [straight, _] = self.moves.lengths();
        let halves = if self.moves.has_mean_costs() { 2 } else { 1 };
        let step = if self.is_additive() { Fear::from(straight * halves) } else { 1 };
        Unit(step * Fear::from(self.rule.scale().get()))
    }

    /// The lit room.
    pub fn light(&self) -> Option<Room> {
        self.light
    }

    /// The most solid walls that a walk may cross.
    pub fn powers(&self) -> u64 {
        self.powers
    }

    /// The most fear with which a walk may end, in the query's unit.
    #[inline]
    pub fn limit(&self) -> Option<Fear> {
        self.limit.as_limit(self.unit())
    }

    /// How ties are broken, if that matters.
    pub fn ties(&self) -> Option<Ties> {
        self.ties
    }

    /// The most [rooms that a search may touch](Self::with_work_limit).
    #[inline]
    pub fn work_limit(&self) -> Option<u64> {
        self.work_limit
    }

    /// The most bytes of [extra states](Self::with_memory_limit).
    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }
}

/// What a query means, step by step. Engines are built on these, so that they all agree.
impl Query {
    /// Checks that the map `contains` every room of the query, and that its amounts are clear and in range.
    ///
    /// # Errors
    /// [`SearchError::Outside`], [`SearchError::Terms`], [`SearchError::NotANumber`] or [`SearchError::StartFear`].
    pub fn check(&self, contains: impl Fn(Room) -> bool) -> Result<(), SearchError> {
        self.check_with_goals(&self.goals, contains)
    }

    /// [`Self::check`], in which only these goals may be outside.
    #[inline]
    pub(crate) fn check_with_goals(
        &self,
        goals: &[Room],
        contains: impl Fn(Room) -> bool,
    ) -> Result<(), SearchError> {
        let mut rooms = self.starts.iter().chain(goals).copied().chain(self.light);
        let is_outside = |&room: &Room| !contains(room);
        let mut avoided = self.avoided().iter().copied();
        if let Some(room) = rooms.find(is_outside).or_else(|| avoided.find(is_outside)) {
            return Err(SearchError::Outside(room));
        }
        let least = if self.light.is_some() { self.lit() } else { -MAX_START_FEAR };
        let unit = self.unit();
        self.start_fears.iter().chain([&self.limit]).try_for_each(|amount| amount.check(unit))?;
        let mut fears =
            self.starts.iter().zip(self.start_fears.iter().map(|fear| fear.rounded(unit)));
        match fears.find(|(_, fear)| !(least..=MAX_START_FEAR).contains(fear)) {
            Some((&room, fear)) => Err(SearchError::StartFear(room, fear)),
            None => Ok(()),
        }
    }

    /// The fear in the light: -1, in the query's unit.
    #[inline]
    pub fn lit(&self) -> Fear {
        -self.unit().get()
    }

    /// Each start, with the fear of a walk that begins there.
    pub fn starts_with_fear(&self) -> impl Iterator<Item = (Room, Fear)> + Clone {
        self.starts.iter().enumerate().map(|(index, &room)| {
            let own = self.start_fears.get(index).map_or(0, |fear| fear.rounded(self.unit()));
            (room, if self.light == Some(room) { self.lit() } else { own })
        })
    }

    /// The least fear with which a walk can begin in `room`; `None` if that is no start.
    pub fn start_fear(&self, room: Room) -> Option<Fear> {
        self.starts_with_fear().filter(|&(start, _)| start == room).map(|(_, fear)| fear).min()
    }

    /// Whether the [avoided rooms](Self::with_avoided) allow a step. A walk enters one only if it is
    /// a goal, and leaves one only if it is a start.
    #[inline]
    pub fn allows_step(&self, from: Room, to: Room) -> bool {
        let is_free =
            |room: Room, exceptions: &[Room]| !self.avoids(room) || exceptions.contains(&room);
        is_free(from, &self.starts) && is_free(to, &self.goals)
    }

    /// [`Self::take`] for a straight step through `passage`, whose way back is alike.
    #[inline]
    pub fn step(&self, fear: Fear, passage: Passage, room: Room) -> Fear {
        self.take(fear, Stride::new(passage, None, false), room)
    }

    /// The fear after taking a step with `fear` into `room`.
    #[inline(always)]
    pub fn take(&self, fear: Fear, stride: Stride, room: Room) -> Fear {
        if self.light == Some(room) {
            self.lit()
        } else if self.moves != Moves::FOUR && self.is_additive() {
            fear.saturating_add(self.cost(stride))
        } else {
            self.rule.step(fear, stride.passage)
        }
    }

    /// What a step adds under an additive rule, in the query's unit.
    ///
    /// ```
    /// # use {fear_rules::{Moves, Query, Stride}, maze_model::Passage};
    /// let [road, bog] = [1, 9].map(Passage::with_scariness);
    /// let cost = |moves| Query::from_starts([]).with_moves(moves).cost(Stride::new(bog, Some(road), true));
    /// assert_eq!(cost(Moves::EIGHT), 9 * 577);
    /// assert_eq!(cost(Moves::EIGHT.with_mean_costs()), (9 + 1) * 577);
    /// ```
    #[inline]
    pub fn cost(&self, stride: Stride) -> Fear {
        let cost = |passage: Passage| Fear::from(self.rule.effect(passage).add);
        let back = if self.moves.has_mean_costs() { cost(stride.back) } else { 0 };
        let length = self.moves.lengths()[usize::from(stride.is_diagonal)];
        (cost(stride.passage) + back) * Fear::from(length)
    }

    /// Whether a walk may end with this fear.
    #[inline]
    pub fn allows(&self, fear: Fear) -> bool {
        self.limit().is_none_or(|limit| fear <= limit)
    }

    #[inline]
    fn is_additive(&self) -> bool {
        self.rule.kind() == RuleKind::Additive
    }
}
