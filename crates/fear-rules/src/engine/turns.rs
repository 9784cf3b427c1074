//! A best route with the fewest turns, by a breadth-first search in which only turns count.
//!
//! Under `max` or with resets, a best route need not be a best one to each of its rooms. So a room
//! keeps every walker that no earlier one dominates: its Pareto front.

use std::collections::{HashMap, VecDeque};

use maze_model::Room;

use super::{
    check_fear, check_memory,
    steps::{Exit, Exits, Offset, has_resets, offset, ranked_length, total_ranked_length},
};
use crate::{Fear, Query, Route, RuleKind, SearchError, Stride};

/// The end of a walk.
#[derive(Clone, Copy)]
struct Walker {
    room: Room,
    /// That of its last step; `None` at a start.
    heading: Option<Offset>,
    turns: usize,
    fear: Fear,
    length: u64,
    powers_spent: u64,
    /// The walker one step before, and that step.
    parent: Option<(usize, Stride)>,
}

/// The walkers that have been kept, each with the one that was kept before it in the same room.
struct Fronts {
    walkers: Vec<(Walker, Option<usize>)>,
    latest: HashMap<Room, usize>,
    /// The least fear of the route under a bottleneck rule, where all that matters about a walker's
    /// fear is whether it is higher.
    bottleneck: Option<Fear>,
}

/// A route that is as good as `best` and has its goal, with the fewest turns.
///
/// `exits_of` lists those of `exits` that leave a room. `may_lead_on` is asked about a room and a fear.
/// It may rule out what lies on no best route.
///
/// # Errors
/// [`SearchError::Memory`].
pub fn with_fewest_turns<List: Iterator<Item = Exit>>(
    query: &Query,
    best: Route,
    exits: impl Exits,
    exits_of: impl Fn(Room) -> List,
    may_lead_on: impl Fn(Room, Fear) -> bool,
) -> Result<Route, SearchError> {
    let turns_to_beat = count_turns(&best);
    let most_length = total_ranked_length(query, best.steps(), &exits);
    let can_fear_fall = has_resets(query);
    let has_a_chance = |walker: &Walker| {
        walker.turns < turns_to_beat
            && walker.length <= most_length
            && walker.powers_spent <= query.powers()
            && (walker.fear <= best.fear() || can_fear_fall)
            && check_fear(query, walker.fear).is_ok()
            && may_lead_on(walker.room, walker.fear)
    };
    let bottleneck = (query.rule().kind() == RuleKind::Bottleneck).then(|| best.fear());
    let mut fronts = Fronts { walkers: Vec::new(), latest: HashMap::new(), bottleneck };
    let starts = query.starts_with_fear().map(|(room, fear)| Walker::starting(room, fear));
    let mut queue = VecDeque::from_iter(starts.filter(has_a_chance));

    while let Some(walker) = queue.pop_front() {
        let Some(number) = fronts.keep(walker) else { continue };
        if walker.room == best.goal() && walker.fear <= best.fear() {
            return Ok(fronts.route(query, number));
        }
        let states = fronts.walkers.len() + queue.len();
        check_memory(query, states.saturating_mul(size_of::<(Walker, Option<usize>)>()))?;
        let onwards = exits_of(walker.room).map(|exit| walker.after(query, number, exit));
        for next in onwards.filter(has_a_chance) {
            if next.turns == walker.turns {
                queue.push_front(next);
            } else if !fronts.dominate(&next) {
                queue.push_back(next);
            }
        }
    }
    Ok(best)
}

impl Walker {
    fn starting(room: Room, fear: Fear) -> Self {
        Self { room, heading: None, turns: 0, fear, length: 0, powers_spent: 0, parent: None }
    }

    /// One step further. `number` is that under which this walker is kept.
    fn after(&self, query: &Query, number: usize, exit: Exit) -> Self {
        let heading = offset(self.room, exit.room);
        Self {
            room: exit.room,
            heading: Some(heading),
            turns: self.turns + usize::from(self.heading.is_some_and(|last| last != heading)),
            fear: query.take(self.fear, exit.stride, exit.room),
            length: self.length + ranked_length(query, exit.stride.is_diagonal),
            powers_spent: self.powers_spent + u64::from(exit.takes_power),
            parent: Some((number, exit.stride)),
        }
    }
}

impl Fronts {
    /// Keeps a walker and gives its number, unless it is dominated.
    fn keep(&mut self, walker: Walker) -> Option<usize> {
        if self.dominate(&walker) {
            return None;
        }
        let number = self.walkers.len();
        self.walkers.push((walker, self.latest.insert(walker.room, number)));
        Some(number)
    }

    /// Whether a kept walker can go on in every way that `new` can, and be no worse. None of those
    /// has more turns, since walkers are kept in order of turns.
    fn dominate(&self, new: &Walker) -> bool {
        let latest = self.latest.get(&new.room).copied();
        let numbers = std::iter::successors(latest, |&number| self.walkers[number].1);
        let rank = |fear: Fear| self.bottleneck.map_or(fear, |least| Fear::from(fear > least));
        numbers.map(|number| &self.walkers[number].0).any(|kept| {
            let can_face_alike =
                kept.turns < new.turns || kept.heading.is_none() || kept.heading == new.heading;
            can_face_alike
                && rank(kept.fear) <= rank(new.fear)
                && kept.length <= new.length
                && kept.powers_spent <= new.powers_spent
        })
    }

    fn route(&self, query: &Query, number: usize) -> Route {
        let mut strides = Vec::new();
        let mut walker = &self.walkers[number].0;
        while let Some((parent, stride)) = walker.parent {
            strides.push((stride, walker.room));
            walker = &self.walkers[parent].0;
        }
        Route::from_strides(query, walker.room, strides.into_iter().rev())
    }
}

fn count_turns(route: &Route) -> usize {
    let turns = route.steps().windows(3).filter(|three| {
        offset(three[0].room, three[1].room) != offset(three[1].room, three[2].room)
    });
    turns.count()
}
