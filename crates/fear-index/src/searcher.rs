use std::fmt;

use fear_rules::{
    Answer, Fear, Query, Route, Ties,
    engine::{after, check_fear, straighten, uniform_route},
};
use maze_model::{Heading, Room};

use crate::{
    Index, SearchError,
    corners::{Closest, Meeting},
    ends::{closest_pair, table},
    index::Kind,
    regions::Climbs,
};

/// Answers queries from any [`Index`]. Keep one for each thread. It holds tens of kilobytes, or on a map
/// of one cost up to 80 bytes for each corner of an obstacle.
///
/// ```
/// # use {fear_index::*, maze_model::{Maze, Room}};
/// let index = Index::new(&"#######\n# a b #\n#######".parse::<Maze>()?, Rule::Sum)?;
/// let answer = Searcher::new().solve(&index, &Query::new(Room::new(0, 0), Room::new(0, 2)))?;
/// assert!(answer.route().is_some_and(|route| route.steps().iter().map(|step| step.fear).eq([0, 97, 195])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Searcher {
    climbs: Climbs,
    meeting: Meeting,
    closest: Closest,
    /// The steps of the latest route.
    sides: Vec<Heading>,
}

/// The best walk between two rooms, with the fear that it adds.
#[derive(Clone, Copy)]
struct Leg {
    fear: Fear,
    from: Room,
    /// The first step, if the walk starts in a room that is no node.
    first_step: Option<Heading>,
    to: Room,
}

/// The best walk to the first of the best goals.
#[derive(Clone, Copy)]
struct Best {
    fear: Fear,
    /// The goal's position in its list.
    goal: usize,
    /// The way to the light, if the walk passes it.
    to_light: Option<Leg>,
    to_goal: Leg,
}

impl Searcher {
    /// A searcher that holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a query that has the index's rule and moves. It refuses powers, avoided rooms and the
    /// fewest turns.
    ///
    /// # Errors
    /// Any [`SearchError`].
    #[doc(alias = "path", alias = "shortest path")]
    pub fn solve(&mut self, index: &Index, query: &Query) -> Result<Answer, SearchError> {
        let is_straight = match query.ties() {
            None => false,
            Some(Ties::Straight) => true,
            Some(_) => return Err(SearchError::OtherOption),
        };
        let Some(best) = self.best(index, query)? else { return Ok(Answer::NoRoute) };
        if !query.allows(best.fear) {
            return Ok(Answer::OverLimit);
        }
        self.sides.clear();
        for leg in best.to_light.into_iter().chain([best.to_goal]) {
            self.unpack(index, leg);
        }
        let start = best.to_light.unwrap_or(best.to_goal).from;
        let mut room = start;
        let strides = self.sides.iter().map(|&side| {
            let stride = index.steps().stride(index.steps().id(room), side);
            room = after(room, (side, 1));
            (stride, room)
        });
        let mut route = match &index.kind {
            Kind::Corners(corners) if query.light().is_none() => {
                uniform_route(query, start, &self.sides, corners.costs())
            }
            _ => Route::from_strides(query, start, strides),
        };
        if is_straight {
            route = straighten(query, route, |from, to| index.steps().exit(from, to));
        }
        Ok(Answer::Route(route))
    }

    /// The least fear alone; `None` if there is no route within the limit.
    ///
    /// ```
    /// # use {fear_index::*, maze_model::{Maze, Wall}};
    /// let index = Index::new(&Maze::new(9, 9, Wall::Empty)?, Rule::Sum)?;
    /// let across = Query::new(Room::new(0, 0), Room::new(8, 8));
    /// assert_eq!(Searcher::new().fear(&index, &across)?, Some(16));
    /// assert_eq!(Searcher::new().fear(&index, &across.with_limit(15))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn fear(&mut self, index: &Index, query: &Query) -> Result<Option<Fear>, SearchError> {
        Ok(self.best(index, query)?.map(|best| best.fear).filter(|&fear| query.allows(fear)))
    }

    /// The least fear from each of the query's starts to each of its goals, with a row for each start.
    /// It searches once for each goal, and once for each start and thousand goals.
    ///
    /// ```
    /// # use {fear_index::*, maze_model::{Maze, Room, Wall}};
    /// let index = Index::new(&Maze::new(1, 9, Wall::Empty)?, Rule::Sum)?;
    /// let [a, b, c] = [0, 2, 8].map(|col| Room::new(0, col));
    /// let query = Query::from_starts([a, b]).with_goals([b, c]).with_limit(7);
    /// assert_eq!(Searcher::new().table(&index, &query)?, [[Some(2), None], [Some(0), Some(6)]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn table(
        &mut self,
        index: &Index,
        query: &Query,
    ) -> Result<Vec<Vec<Option<Fear>>>, SearchError> {
        self.begin(index, query)?;
        let table = table(index, query);
        table.iter().flatten().flatten().try_for_each(|&fear| check_fear(query, fear))?;
        Ok(table)
    }

    fn begin(&mut self, index: &Index, query: &Query) -> Result<(), SearchError> {
        self.climbs.forget();
        self.meeting.forget();
        index.check(query)
    }

    /// The best walk, whatever the limit.
    fn best(&mut self, index: &Index, query: &Query) -> Result<Option<Best>, SearchError> {
        self.begin(index, query)?;
        let starts = Vec::from_iter(query.starts_with_fear());
        let direct = self.best_between(index, &starts, query.goals());
        let lit = query.light().and_then(|light| {
            let to_light = self.best_between(index, &starts, &[light])?.to_goal;
            let onwards = self.best_between(index, &[(light, query.lit())], query.goals())?;
            Some(Best { to_light: Some(to_light), ..onwards })
        });
        let best = direct.into_iter().chain(lit).min_by_key(|best| (best.fear, best.goal));
        best.iter()
            .filter(|best| query.allows(best.fear))
            .try_for_each(|best| check_fear(query, best.fear))?;
        Ok(best)
    }

    /// The best walk of one leg.
    fn best_between(
        &mut self,
        index: &Index,
        starts: &[(Room, Fear)],
        goals: &[Room],
    ) -> Option<Best> {
        let (start, goal) = match (starts, goals) {
            ([_], [_]) => (0, 0),
            _ => closest_pair(index, &mut self.closest, starts, goals)
                .map(|pair| (pair.start, pair.goal))?,
        };
        let (from, fear) = starts[start];
        let leg = self.leg(index, from, goals[goal])?;
        Some(Best { fear: fear + leg.fear, goal, to_light: None, to_goal: leg })
    }

    fn leg(&mut self, index: &Index, from: Room, to: Room) -> Option<Leg> {
        let steps = index.steps();
        let goal = steps.id(to);
        if from == to {
            return Some(Leg { fear: 0, from, first_step: None, to });
        } else if !steps.is_node(goal) {
            return None;
        }
        let legs = steps.entries(steps.id(from)).filter_map(|(first_step, node, toll)| {
            let fear = toll
                + match &index.kind {
                    Kind::Corners(corners) => self.meeting.fear(corners, [node, goal])?,
                    Kind::Regions(regions) => self.climbs.fear(regions, [node, goal])?,
                };
            Some(Leg { fear, from, first_step, to })
        });
        legs.min_by_key(|leg| leg.fear)
    }

    fn unpack(&mut self, index: &Index, leg: Leg) {
        if leg.from != leg.to {
            let from = index.steps().id(leg.from);
            let from = leg.first_step.map_or(from, |side| index.steps().next(from, side));
            self.sides.extend(leg.first_step);
            let ends = [from, index.steps().id(leg.to)];
            match &index.kind {
                Kind::Corners(corners) => self.meeting.unpack(corners, ends, &mut self.sides),
                Kind::Regions(regions) => self.climbs.unpack(regions, ends, &mut self.sides),
            }
        }
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
