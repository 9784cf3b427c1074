use std::fmt;

use fear_rules::{Answer, Fear, Query, Route};
use maze_model::{Direction, Room};

use crate::{
    Index, QueryError,
    climb::Climb,
    hierarchy::{FAR, Way},
    index::with_hierarchy,
    steps::Id,
};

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
    /// The rooms of those climbs, if they belong to the current query.
    climbed: [Option<Id>; 2],
}

/// The best walk between two rooms, with the fear that it adds.
#[derive(Clone, Copy)]
struct Leg {
    fear: Fear,
    from: Room,
    /// The first step, if the walk starts in a room that is no node.
    first_step: Option<Direction>,
    to: Room,
}

impl Searcher {
    /// A searcher that holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a query that has the index's rule and no powers.
    ///
    /// # Errors
    /// Any [`QueryError`].
    pub fn solve(&mut self, index: &Index, query: &Query) -> Result<Answer, QueryError> {
        let Some((fear, legs)) = self.best(index, query)? else { return Ok(Answer::NoRoute) };
        if !query.allows(fear) {
            return Ok(Answer::OverLimit);
        }
        let ((first, onward), mut sides) = (legs, Vec::with_capacity(1024));
        [first].into_iter().chain(onward).for_each(|leg| self.unpack(index, leg, &mut sides));
        let mut room = first.from;
        let moves = sides.into_iter().map(|side| {
            let passage = index.steps.passage(index.steps.id(room), side);
            let (down, right) = [(-1, 0), (1, 0), (0, 1), (0, -1)][side as usize];
            room =
                Room::new(room.row.wrapping_add_signed(down), room.col.wrapping_add_signed(right));
            (passage, room)
        });
        Ok(Answer::Route(Route::new(query, first.from, moves)))
    }

    /// The least fear alone; `None` if there is no route within the limit.
    ///
    /// # Errors
    /// Any [`QueryError`].
    pub fn fear(&mut self, index: &Index, query: &Query) -> Result<Option<Fear>, QueryError> {
        Ok(self.best(index, query)?.map(|(fear, _)| fear).filter(|&fear| query.allows(fear)))
    }

    /// The least fear from each of the query's starts to each of its goals, with a row for each start.
    /// It searches once for each start and each goal, and not for each pair.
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
        let mut table = Vec::new();
        self.each_start(index, query, |walks| {
            let fears =
                walks.map(|walk| walk.map(|(fear, _)| fear).filter(|&fear| query.allows(fear)));
            table.push(fears.collect());
        })?;
        Ok(table)
    }

    /// The least fear at a goal whatever the limit, and the one or two legs of its walk.
    fn best(&mut self, index: &Index, query: &Query) -> Result<Option<(Fear, Legs)>, QueryError> {
        let mut best: Option<((Fear, usize), Legs)> = None;
        self.each_start(index, query, |walks| {
            let ranked = walks
                .enumerate()
                .filter_map(|(goal, walk)| walk.map(|(fear, legs)| ((fear, goal), legs)));
            best = best.into_iter().chain(ranked).min_by_key(|&(rank, _)| rank);
        })?;
        Ok(best.map(|((fear, _), legs)| (fear, legs)))
    }

    /// Calls `visit` for each start, with its best walk to each goal.
    fn each_start(
        &mut self,
        index: &Index,
        query: &Query,
        mut visit: impl FnMut(&mut dyn Iterator<Item = Option<(Fear, Legs)>>),
    ) -> Result<(), QueryError> {
        index.check(query)?;
        self.climbed = [None; 2];
        // The light is one more goal, and then one more start.
        let ends: Vec<Room> = query.goals().iter().copied().chain(query.light()).collect();
        let down = |&room: &Room| self.climb(index, index.steps.id(room), Way::Down).to_vec();
        let downs: Vec<Vec<u64>> = ends.iter().map(down).collect();
        let from_light = query.light().map(|light| self.legs(index, light, &ends, &downs));
        for (start, fear) in query.starts_with_fear() {
            let legs = self.legs(index, start, &ends, &downs);
            visit(&mut (0..query.goals().len()).map(|goal| {
                let direct = legs[goal].map(|leg| (fear + leg.fear, (leg, None)));
                let lit =
                    from_light.as_ref().and_then(|onwards| onwards[goal]).zip(legs[ends.len() - 1]);
                let lit = lit
                    .map(|(onward, to_light)| (Query::LIT + onward.fear, (to_light, Some(onward))));
                direct.into_iter().chain(lit).min_by_key(|&(fear, _)| fear)
            }));
        }
        Ok(())
    }

    /// The best walk from one room to each of `ends`, given the climbs down to those.
    fn legs(
        &mut self,
        index: &Index,
        from: Room,
        ends: &[Room],
        downs: &[Vec<u64>],
    ) -> Vec<Option<Leg>> {
        let (steps, id) = (&index.steps, index.steps.id(from));
        let stay = |&to: &Room| (to == from).then_some(Leg { fear: 0, from, first_step: None, to });
        let mut legs: Vec<Option<Leg>> = ends.iter().map(stay).collect();
        let exits = steps.exits(id).map(|(side, next)| (Some(side), next));
        let entries = if steps.is_node(id) { vec![(None, id)] } else { exits.collect() };
        for (first_step, node) in entries {
            let (up, toll) = (
                self.climb(index, node, Way::Up),
                first_step.map_or(0, |side| steps.cost(id, side)),
            );
            for ((best, &to), down) in legs.iter_mut().zip(ends).zip(downs) {
                let weight = meet(index, [node, steps.id(to)], [up, down])
                    .min()
                    .filter(|&weight| weight < FAR);
                let fear = weight.map(|weight| {
                    toll as Fear + index.weights.fear(steps, weight, node, steps.id(to))
                });
                *best = best
                    .iter()
                    .copied()
                    .chain(fear.map(|fear| Leg { fear, from, first_step, to }))
                    .min_by_key(|leg| leg.fear);
            }
        }
        legs
    }

    fn unpack(
        &mut self,
        index: &Index,
        Leg { from, first_step, to, .. }: Leg,
        sides: &mut Vec<Direction>,
    ) {
        let (from, to) = (index.steps.id(from), index.steps.id(to));
        let from = first_step.map_or(from, |side| index.steps.next(from, side));
        sides.extend(first_step);
        self.climb(index, from, Way::Up);
        self.climb(index, to, Way::Down);
        let weights =
            meet(index, [from, to], self.climbs.each_ref().map(|climb| &climb.weights[..]));
        if let Some((top, _)) = weights.enumerate().min_by_key(|&(_, weight)| weight) {
            with_hierarchy!(index, arcs => arcs.unpack(&self.climbs, top, sides));
        }
    }

    /// The weights between a room and its ancestors. There are none for a room that is no node.
    fn climb(&mut self, index: &Index, id: Id, way: Way) -> &[u64] {
        let climb = &mut self.climbs[way as usize];
        if self.climbed[way as usize].replace(id) != Some(id) {
            match index.steps.is_node(id) {
                true => with_hierarchy!(index, arcs => arcs.climb(&index.tree, id, way, climb)),
                false => climb.weights.clear(),
            }
        }
        &climb.weights
    }
}

/// A walk straight to its goal, or one to the light and one onwards.
type Legs = (Leg, Option<Leg>);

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
