//! Walks that may cross some solid walls: a label-setting search over (room, powers spent).
//!
//! States are settled in order of level, so a later state of a room matters only if it has spent
//! fewer powers than all before it. What is kept is the Pareto front of each room. As in the search
//! by rooms, a second pass spreads from the resets that the first one reached.

use fear_rules::{LawMonitor, Query, RuleKind, SearchError};
use maze_model::Direction;

use super::{
    labels::{Level, NEVER},
    pages::{Blank, Pages},
    problem::{Problem, UpperBound},
    radix_queue::{Entry, RadixQueue},
    reach::manhattan,
};
use crate::terrain::{
    code::{OUTER, SOLID},
    layout::{BLOCK, Place, block_of, cell_of},
};

/// The state before the first of a walk.
const NO_STATE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct States {
    pub(super) rooms: Pages<[Best; BLOCK]>,
    /// Each settled state's parent, and the side on which that lies.
    settled: Vec<(u32, Direction)>,
    queue: Queue,
    /// The states that begin the second pass.
    resets: Vec<Entry<State>>,
    /// How many settled states have spent a power.
    extra: usize,
}

/// What is known about a room.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) level: Level,
    state: u32,
    /// The fewest powers spent by a state of the current pass.
    fewest: u32,
}

impl Blank for [Best; BLOCK] {
    const BLANK: Self = [Best { level: NEVER, state: NO_STATE, fewest: u32::MAX }; BLOCK];
}

/// Its key in the queue is its level, plus a lower bound on what is still to come.
#[derive(Clone, Copy)]
struct State {
    place: Place,
    spent: u32,
    parent: u32,
    parent_side: Direction,
}

/// States in order of key and then of powers spent.
#[derive(Clone, Default)]
struct Queue {
    later: RadixQueue<State>,
    /// The key of the last state taken, and its powers spent.
    current: Option<(Level, u32)>,
    /// The states with that key, those that have spent the fewest powers last.
    ties: Vec<State>,
    /// More such states, in order of arrival: those that have spent as many powers as the current
    /// one, and those that have spent one more. Serving them so keeps walks across a plateau direct.
    arrivals: [Vec<State>; 2],
    len: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, entry: Entry<State>) {
        self.len += 1;
        match self.current {
            Some((key, spent)) if key == entry.key => {
                self.arrivals[usize::from(entry.item.spent > spent)].push(entry.item)
            }
            _ => self.later.push(entry),
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry<State>> {
        let (mut key, spent) = self.current.unwrap_or_default();
        for arrivals in &mut self.arrivals {
            if self.ties.last().is_none_or(|next| next.spent > spent) {
                self.ties.extend(arrivals.drain(..).rev());
            }
        }
        if self.ties.is_empty() {
            key = self
                .later
                .pop_range(0, |entries| self.ties.extend(entries.iter().map(|entry| entry.item)))?;
            self.ties.sort_by_key(|state| std::cmp::Reverse(state.spent));
        }
        let item = self.ties.pop()?;
        (self.current, self.len) = (Some((key, item.spent)), self.len - 1);
        Some(Entry { key, item })
    }
}

/// What the first pass does at the light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Light {
    /// It resets the level, as it does fear.
    Resets,
    /// The level goes on, as a count of steps does, and only the second pass may end a walk.
    Admits,
}

impl States {
    /// Labels the best of the problem's targets, or every room below its cutoff.
    pub(super) fn spread(
        &mut self,
        problem: &Problem<'_>,
        query: &Query,
    ) -> Result<(), SearchError> {
        self.clear(problem);
        self.pass(problem, query, Some(Light::Resets))?;
        self.forget_powers();
        self.pass(&Problem { sources: Vec::new(), light: None, ..problem.clone() }, query, None)
    }

    /// Labels the targets of `after`. A walk there may also begin as one of `before` that finds the light.
    pub(super) fn spread_through_light(
        &mut self,
        before: &Problem<'_>,
        after: &Problem<'_>,
        query: &Query,
    ) -> Result<(), SearchError> {
        self.clear(before);
        if before.light.is_some() {
            self.pass(before, query, Some(Light::Admits))?;
            self.rooms.reset(after.terrain.layout.blocks());
        }
        self.pass(after, query, None)
    }

    pub(super) fn level(&self, place: Place) -> Option<Level> {
        Some(self.rooms.get(block_of(place))[cell_of(place)].level).filter(|&level| level != NEVER)
    }

    /// The steps from `place` back to where its best walk began.
    pub(super) fn trail(&self, place: Place) -> impl Iterator<Item = Direction> {
        let mut state = self.rooms.get(block_of(place))[cell_of(place)].state;
        std::iter::from_fn(move || {
            let side;
            (state, side) = *self.settled.get(state as usize)?;
            (state != NO_STATE).then_some(side)
        })
    }

    fn clear(&mut self, problem: &Problem<'_>) {
        self.rooms.reset(problem.terrain.layout.blocks());
        // These can be far larger than the map, so their memory is not kept for the next search.
        (self.settled, self.queue, self.resets, self.extra) = Default::default();
    }

    fn forget_powers(&mut self) {
        for earlier in 0..self.rooms.len() {
            let page = self.rooms.get_mut(self.rooms.block(earlier));
            page.iter_mut().for_each(|best| best.fewest = u32::MAX);
        }
    }

    /// Spreads from the problem's sources, and from the resets of the pass before. With `light`, it
    /// is a first pass, and collects resets.
    fn pass(
        &mut self,
        problem: &Problem<'_>,
        query: &Query,
        light: Option<Light>,
    ) -> Result<(), SearchError> {
        let Problem { terrain, costs, .. } = *problem;
        let layout = &terrain.layout;
        let least_reset = if light == Some(Light::Resets) { costs.least_reset } else { NEVER };
        let mut dark = problem.light.filter(|_| light.is_some());

        // A*, if nothing can lower a level and there is one room to head for.
        let goal = match problem.targets[..] {
            [target] if costs.kind() == RuleKind::Additive && query.light().is_none() => {
                Some(layout.room(target))
            }
            _ => None,
        };
        let heuristic = |place: Place| {
            goal.map_or(0, |goal| {
                Level::from(manhattan(layout.room(place), goal)) * Level::from(costs.least_add())
            })
        };
        let sources = problem.sources.iter().map(|&(place, level)| {
            let item = State { place, spent: 0, parent: NO_STATE, parent_side: Direction::North };
            Entry { key: level + heuristic(place), item }
        });
        self.queue = Queue::default();
        std::mem::take(&mut self.resets)
            .into_iter()
            .chain(sources)
            .for_each(|entry| self.queue.push(entry));
        let (mut monitor, mut bound) = (LawMonitor::new(&costs.rule), UpperBound::new(problem));

        while let Some(Entry { key, item: state @ State { spent, place, .. } }) = self.queue.pop() {
            // While a reset that matters may lie ahead, no level is too high to go on from.
            let bound = bound.update(1, |place| self.level(place));
            if key >= bound && least_reset >= bound && dark.is_none() {
                break;
            }
            let level = key - heuristic(place);
            let Some(settled) = self.settle(state, level) else { continue };
            query.check_memory(
                self.extra * size_of::<(u32, Direction)>() + self.waiting_bytes(query),
            )?;
            if dark == Some(place) {
                let key =
                    if light == Some(Light::Resets) { costs.level(Query::LIT) } else { level };
                self.resets.push(Entry { key, item: state });
                dark = dark.filter(|_| spent > 0);
            }
            for side in
                Direction::ALL.into_iter().filter(|&side| terrain.code(place, side) != OUTER)
            {
                let (next, (from, towards)) = (layout.next(place, side), problem.step(place, side));
                let spent = spent + u32::from(terrain.code(from, towards) == SOLID);
                if u64::from(spent) > query.powers() {
                    continue;
                }
                let passage = terrain.passage(from, towards);
                let state =
                    State { place: next, spent, parent: settled, parent_side: side.opposite() };
                if least_reset != NEVER && costs.reset(passage) < level {
                    self.resets.push(Entry { key: costs.reset(passage), item: state });
                }
                let offer = match costs.kind() {
                    RuleKind::Opaque => costs.level(monitor.step(costs.fear(level), passage)),
                    _ => costs.at(terrain, from, towards).apply(level),
                };
                if offer != NEVER && spent < self.rooms.get(block_of(next))[cell_of(next)].fewest {
                    self.queue.push(Entry { key: offer + heuristic(next), item: state });
                }
            }
        }
        Ok(monitor.verdict()?)
    }

    /// Keeps a state and gives its number, unless an earlier one of its room is as good.
    fn settle(&mut self, state: State, level: Level) -> Option<u32> {
        let best = &mut self.rooms.get_mut(block_of(state.place))[cell_of(state.place)];
        if state.spent >= best.fewest {
            return None;
        }
        let number = self.settled.len() as u32;
        best.fewest = state.spent;
        if level < best.level {
            (best.level, best.state) = (level, number);
        }
        self.settled.push((state.parent, state.parent_side));
        self.extra += usize::from(state.spent > 0);
        Some(number)
    }

    /// The bytes of the states that wait their turn. Without powers, the map bounds them.
    fn waiting_bytes(&self, query: &Query) -> usize {
        if self.settled.len() >= NO_STATE as usize - 1 {
            // No more states can be numbered, which no limit can allow.
            return usize::MAX / 2;
        }
        usize::from(query.powers() > 0)
            * (self.queue.len + self.resets.len())
            * size_of::<Entry<State>>()
    }
}
