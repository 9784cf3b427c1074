use std::fmt;

use fear_rules::{Answer, Fear, Query, Route};
use maze_model::{Heading, Room};

use crate::{
    Index, QueryError,
    climb::Climb,
    closest::closest_pair,
    hierarchy::{FAR, Way},
    index::with_hierarchy,
    steps::Id,
};

/// A table is made for this many goals at a time, since it keeps a climb for each.
const GOALS_AT_ONCE: usize = 1024;

/// Answers queries from any [`Index`]. Keep one for each thread. It holds some tens of kilobytes.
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
    /// Up from a start, and down to a goal.
    climbs: [Climb; 2],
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

    /// Answers a query that has the index's rule and moves, and no powers.
    ///
    /// # Errors
    /// Any [`QueryError`].
    pub fn solve(&mut self, index: &Index, query: &Query) -> Result<Answer, QueryError> {
        let Some(best) = self.best(index, query)? else { return Ok(Answer::NoRoute) };
        if !query.allows(best.fear) {
            return Ok(Answer::OverLimit);
        }
        let mut sides = Vec::with_capacity(1024);
        for leg in best.to_light.into_iter().chain([best.to_goal]) {
            self.unpack(index, leg, &mut sides);
        }
        let start = best.to_light.unwrap_or(best.to_goal).from;
        let mut room = start;
        let strides = sides.into_iter().map(|side| {
            let stride = index.steps.stride(index.steps.id(room), side);
            let (down, right) = side.offset();
            room =
                Room::new(room.row.wrapping_add_signed(down), room.col.wrapping_add_signed(right));
            (stride, room)
        });
        Ok(Answer::Route(Route::from_strides(query, start, strides)))
    }

    /// The least fear alone; `None` if there is no route within the limit.
    ///
    /// # Errors
    /// Any [`QueryError`].
    pub fn fear(&mut self, index: &Index, query: &Query) -> Result<Option<Fear>, QueryError> {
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
    /// Any [`QueryError`].
    pub fn table(
        &mut self,
        index: &Index,
        query: &Query,
    ) -> Result<Vec<Vec<Option<Fear>>>, QueryError> {
        self.begin(index, query)?;
        let mut table = vec![Vec::with_capacity(query.goals().len()); query.starts().len()];
        let [up, down] = &mut self.climbs;
        for goals in query.goals().chunks(GOALS_AT_ONCE) {
            // The light is one more goal, and then one more start.
            let rooms = goals.iter().copied().chain(query.light());
            let climb =
                |room: Room| (room, down.of(index, index.steps.id(room), Way::Down).to_vec());
            let ends = Vec::from_iter(rooms.map(climb));
            let mut fears_from = |room: Room, fear: Fear| {
                let mut legs = vec![None; ends.len()];
                find_legs(index, up, room, &ends, &mut legs);
                Vec::from_iter(legs.into_iter().map(|leg| leg.map(|leg| fear + leg.fear)))
            };
            let from_light = query.light().map(|light| fears_from(light, query.lit()));
            for (row, (start, fear)) in table.iter_mut().zip(query.starts_with_fear()) {
                let direct = fears_from(start, fear);
                let lit = from_light.as_ref().filter(|_| direct[goals.len()].is_some());
                row.extend((0..goals.len()).map(|goal| {
                    let fears = direct[goal].into_iter().chain(lit.and_then(|lit| lit[goal]));
                    fears.min().filter(|&fear| query.allows(fear))
                }));
            }
        }
        table.iter().flatten().flatten().try_for_each(|&fear| query.check_fear(fear))?;
        Ok(table)
    }

    fn begin(&mut self, index: &Index, query: &Query) -> Result<(), QueryError> {
        self.climbs.iter_mut().for_each(|climb| climb.room = None);
        index.check(query)
    }

    /// The best walk, whatever the limit.
    fn best(&mut self, index: &Index, query: &Query) -> Result<Option<Best>, QueryError> {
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
            .try_for_each(|best| query.check_fear(best.fear))?;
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
            _ => closest_pair(index, starts, goals).map(|pair| (pair.start, pair.goal))?,
        };
        let (from, fear) = starts[start];
        let [up, down] = &mut self.climbs;
        let end = (goals[goal], down.of(index, index.steps.id(goals[goal]), Way::Down));
        let mut legs = [None];
        find_legs(index, up, from, &[end], &mut legs);
        legs[0].map(|leg| Best { fear: fear + leg.fear, goal, to_light: None, to_goal: leg })
    }

    fn unpack(&mut self, index: &Index, leg: Leg, sides: &mut Vec<Heading>) {
        let from = index.steps.id(leg.from);
        let from = leg.first_step.map_or(from, |side| index.steps.next(from, side));
        let to = index.steps.id(leg.to);
        sides.extend(leg.first_step);
        let [up, down] = &mut self.climbs;
        let climbs = [up.of(index, from, Way::Up), down.of(index, to, Way::Down)];
        if let Some((top, _)) =
            meet(index, [from, to], climbs).enumerate().min_by_key(|&(_, weight)| weight)
        {
            with_hierarchy!(index, arcs => arcs.unpack(&self.climbs, top, sides));
        }
    }
}

/// Fills `legs` with the best walk from one room to each of `ends`, which come with their climbs.
fn find_legs(
    index: &Index,
    up: &mut Climb,
    from: Room,
    ends: &[(Room, impl AsRef<[u64]>)],
    legs: &mut [Option<Leg>],
) {
    let steps = &index.steps;
    for (leg, &(to, _)) in legs.iter_mut().zip(ends) {
        *leg = (to == from).then_some(Leg { fear: 0, from, first_step: None, to });
    }
    for (first_step, node, toll) in steps.entries(steps.id(from)) {
        let up = up.of(index, node, Way::Up);
        for (leg, (to, down)) in legs.iter_mut().zip(ends) {
            let weights = meet(index, [node, steps.id(*to)], [up, down.as_ref()]);
            let Some(weight) = weights.min().filter(|&weight| weight < FAR) else { continue };
            let fear = toll + index.weights.fear(steps, weight, node, steps.id(*to));
            if leg.is_none_or(|leg| fear < leg.fear) {
                *leg = Some(Leg { fear, from, first_step, to: *to });
            }
        }
    }
}

/// The weight of the walk between two rooms over each ancestor that they share.
fn meet<'a>(
    index: &Index,
    [from, to]: [Id; 2],
    [up, down]: [&'a [u64]; 2],
) -> impl Iterator<Item = u64> + use<'a> {
    let shared =
        if up.is_empty() || down.is_empty() { 0 } else { index.tree.shared_depth(from, to) };
    up[..shared].iter().zip(down).map(|(up, down)| up + down)
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
