//! Walks that may cross some solid walls: a label-setting search over (room, powers spent).
//!
//! States are settled in order of key, so a later state of a room matters only if it has spent
//! fewer powers than all before it. What is kept is the Pareto front of each room.
//!
//! The backward search of a race is the same, but what it spends is the sum that a
//! walk's steps add.

mod fronts;
mod queue;
mod settled;

use fear_rules::{BrokenLaw, LawMonitor, Query, RuleKind, engine::check_memory};
use maze_model::{Direction, Heading};

use super::{
    GiveUp, Search, Setup, Stop,
    meeting::Meeting,
    potential::{Potential, potential_at},
};
use crate::{
    edges::{Cost, Graph, Way},
    labels::{Entry, Node, Reset},
    lanes::{Level, NEVER},
    terrain::{OUTER, Place, SOLID, block_of, code_at},
};
use fronts::Fronts;
use queue::{Queue, State};
use settled::{NO_STATE, Settled};

/// More states than this cannot be numbered, whatever the memory limit.
const MAX_STATES: usize = NO_STATE as usize - 16;

/// What a search by states writes.
#[derive(Clone, Default)]
pub(crate) struct States {
    pub(crate) settled: Settled,
    queue: Queue,
    fronts: Fronts,
}

pub(crate) struct StateSearch<'a> {
    query: &'a Query,
    light: Option<Place>,
    graph: Graph<'a>,
    potential: Option<Potential<'a>>,
    /// `None` if walls are crossed at will, and not counted.
    powers: Option<u64>,
    monitor: LawMonitor<'a>,
    settled: &'a mut Settled,
    queue: &'a mut Queue,
    /// Kept only for a search from the other end to look at.
    fronts: Option<&'a mut Fronts>,
    /// The state with the least key.
    current: Option<Entry<State>>,
    /// The states that were settled in the light, with their levels.
    lit: Vec<Entry<State>>,
    /// How many settled states have spent a power.
    extra: usize,
}

/// A state that has just been settled.
#[derive(Clone, Copy)]
struct Arrival {
    state: State,
    level: Level,
    node: Node,
}

/// A step from such a state.
#[derive(Clone, Copy)]
struct Edge {
    way: Way,
    to: Place,
    cost: Cost,
    is_solid: bool,
}

/// A walk from a room to a goal, under a monotone rule.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub(crate) node: Node,
    adds: u32,
    floor: Level,
}

impl Rest {
    /// The level at the goal, for a walker who is in the room with `level`.
    pub(crate) fn apply(self, level: Level) -> Level {
        (level + Level::from(self.adds)).max(self.floor)
    }
}

impl<'a> Search<'a> for StateSearch<'a> {
    type Memory = States;
    type Tree = Settled;

    fn new(setup: Setup<'a>, memory: &'a mut States) -> Self {
        let Setup { query, graph, potential, powers, is_met, .. } = setup;
        let States { settled, queue, fronts } = memory;
        settled.rooms.reset(graph.terrain.layout.blocks());
        // These can be far larger than the map, so their memory is not kept for the next search.
        settled.parents = Vec::new();
        settled.link_starts.clear();
        *queue = Queue::default();
        let fronts = is_met.then(|| fronts.reset(&graph.terrain.layout));
        Self {
            query,
            light: query.light().map(|room| graph.terrain.layout.place(room)),
            graph,
            potential,
            powers,
            monitor: LawMonitor::new(&graph.costs.rule),
            settled,
            queue,
            fronts,
            current: None,
            lit: Vec::new(),
            extra: 0,
        }
    }

    fn tree(&self) -> &Settled {
        self.settled
    }

    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp> {
        let way_back = Way::Step(Heading::North);
        let state = State { place, spent: 0, parent: NO_STATE, way_back };
        // The other end may get here before this state has had its turn.
        if let Some(fronts) = &mut self.fronts {
            fronts.add(self.settled.add_node(state), state.spent, level);
        }
        self.push(state, level);
        Ok(())
    }

    #[inline]
    fn least_key(&mut self) -> Level {
        self.current = self.queue.pop();
        self.current.map_or(NEVER, |entry| entry.key)
    }

    #[inline]
    fn advance(&mut self) -> Result<usize, Stop> {
        let Some(arrival) = self.settle() else { return Ok(1) };
        check_memory(self.query, self.bytes())?;
        Ok(self.expand(arrival, Self::step, |_, _, _| ()))
    }

    fn advance_towards(&mut self, other: &Self, best: &mut Meeting) -> Result<usize, Stop> {
        let Some(arrival) = self.settle() else { return Ok(1) };
        check_memory(self.query, self.bytes().saturating_add(other.bytes()))?;
        let powers = self.powers.unwrap_or(0);
        let mut join = |settled: &mut Settled, state: State, level: Level| {
            let left = powers - u64::from(state.spent);
            let rest =
                other.fronts.as_ref().and_then(|fronts| fronts.best_within(state.place, left));
            if let Some((rest, theirs)) = rest
                && best.join.apply(level, rest) < best.level
            {
                best.improve(best.join.apply(level, rest), settled.add_node(state), theirs);
            }
        };
        join(self.settled, arrival.state, arrival.level);
        Ok(self.expand(arrival, Self::step, join))
    }

    fn verdict(&self) -> Result<(), BrokenLaw> {
        self.monitor.verdict()
    }

    fn end_first_pass(&mut self) {
        *self.queue = Queue::default();
    }

    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp> {
        let room = self.settled.room(place);
        let (place, (parent, way_back)) = match reset {
            Reset::Light => (place, self.settled.parents[room.latest as usize]),
            Reset::Spirit(side) => (
                self.graph.terrain.layout.next(place, side),
                (room.latest, Way::Step(side.opposite())),
            ),
            Reset::Link(to) => {
                self.settled.link_starts.insert(room.latest, place);
                (to, (room.latest, Way::Link))
            }
        };
        self.push(State { place, spent: room.fewest, parent, way_back }, level);
        Ok(())
    }

    fn begin_second_pass(&mut self) {
        self.settled.forget_powers();
    }
}

impl<'a> StateSearch<'a> {
    /// Starts again on another graph, from the walks that have reached the light.
    ///
    /// Their levels go on, as a count of steps does. So every walk on the light's Pareto front matters,
    /// and not only the thriftiest.
    pub(crate) fn go_on_from_light(&mut self, graph: Graph<'a>) {
        self.end_first_pass();
        self.settled.rooms.reset(graph.terrain.layout.blocks());
        self.graph = graph;
        self.light = None;
        for Entry { key: level, item: state } in std::mem::take(&mut self.lit) {
            self.push(state, level);
        }
    }

    /// Advances the backward search of a race. Gives the number of steps tried, and the walk that it
    /// has settled, if any.
    pub(crate) fn advance_back(&mut self) -> (usize, Option<Rest>) {
        let Some(arrival) = self.settle() else { return (1, None) };
        let rest = Rest { node: arrival.node, adds: arrival.state.spent, floor: arrival.level };
        (self.expand(arrival, Self::step_back, |_, _, _| ()), Some(rest))
    }

    #[cfg_attr(optimized, inline(always))]
    fn push(&mut self, state: State, level: Level) {
        let key = level + potential_at(&self.potential, &self.graph.terrain.layout, state.place);
        self.queue.push(Entry { key, item: state });
    }

    /// Keeps the state with the least key, unless an earlier one of its room is as good.
    #[cfg_attr(optimized, inline(always))]
    fn settle(&mut self) -> Option<Arrival> {
        let Entry { key, item: state } = self.current?;
        let level = key - potential_at(&self.potential, &self.graph.terrain.layout, state.place);
        let node = self.settled.settle(state, level)?;
        self.extra += usize::from(state.spent > 0);
        if let Some(fronts) = &mut self.fronts {
            fronts.add(node, state.spent, level);
        }
        if self.light == Some(state.place) {
            self.lit.push(Entry { key: level, item: state });
        }
        Some(Arrival { state, level, node })
    }

    /// Queues the states that follow a settled one, and shows each to `offered`. Gives the number of
    /// steps tried.
    #[cfg_attr(optimized, inline(always))]
    fn expand(
        &mut self,
        arrival: Arrival,
        step: impl Fn(&mut Self, Arrival, Edge) -> Option<(Level, u32)>,
        mut offered: impl FnMut(&mut Settled, State, Level),
    ) -> usize {
        let place = arrival.state.place;
        if self.graph.terrain.may_have_links_in(block_of(place)) {
            self.expand_links(arrival, &step, &mut offered);
        }
        if self.graph.costs.are_derived {
            return self.expand_derived(arrival, step, offered);
        }
        let codes = self.graph.codes(place);
        for side in Direction::ALL {
            let code = code_at(codes, side);
            if code != OUTER {
                let cost = self.graph.cost_of(code, place, side);
                let to = self.graph.terrain.layout.next(place, side);
                let edge = Edge { way: Way::Step(side.into()), to, cost, is_solid: code == SOLID };
                self.follow(arrival, edge, &step, &mut offered);
            }
        }
        Direction::ALL.len()
    }

    #[inline(never)]
    fn expand_links(
        &mut self,
        arrival: Arrival,
        step: &impl Fn(&mut Self, Arrival, Edge) -> Option<(Level, u32)>,
        offered: &mut impl FnMut(&mut Settled, State, Level),
    ) {
        let place = arrival.state.place;
        for link in self.graph.links_from(place..=place) {
            self.settled.link_starts.insert(arrival.node.id, place);
            let edge = Edge { way: Way::Link, to: link.to, cost: link.cost, is_solid: false };
            self.follow(arrival, edge, step, offered);
        }
    }

    /// [`Self::expand`] for derived costs.
    #[inline(never)]
    fn expand_derived(
        &mut self,
        arrival: Arrival,
        step: impl Fn(&mut Self, Arrival, Edge) -> Option<(Level, u32)>,
        mut offered: impl FnMut(&mut Settled, State, Level),
    ) -> usize {
        let graph = self.graph;
        let place = arrival.state.place;
        let headings = graph.costs.moves.headings();
        for &side in headings.iter().filter(|&&side| graph.terrain.has_neighbour(place, side)) {
            // Deriving a cost is slow, and a step is only of use to a room that has spent more so far.
            let next = graph.terrain.layout.next(place, side);
            if arrival.state.spent < self.settled.room(next).fewest {
                let edge = Edge {
                    way: Way::Step(side),
                    to: next,
                    cost: graph.cost(place, side),
                    is_solid: graph.is_solid(place, side),
                };
                self.follow(arrival, edge, &step, &mut offered);
            }
        }
        headings.len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn follow(
        &mut self,
        arrival: Arrival,
        edge: Edge,
        step: &impl Fn(&mut Self, Arrival, Edge) -> Option<(Level, u32)>,
        offered: &mut impl FnMut(&mut Settled, State, Level),
    ) {
        let place = edge.to;
        if !edge.cost.is_blocked()
            && let Some((level, spent)) = step(self, arrival, edge)
            && spent < self.settled.room(place).fewest
        {
            let state =
                State { place, spent, parent: arrival.node.id, way_back: edge.way.opposite() };
            offered(self.settled, state, level);
            self.push(state, level);
        }
    }

    /// The level and the powers spent after one more step, if there is a power for it.
    #[cfg_attr(optimized, inline(always))]
    fn step(&mut self, arrival: Arrival, edge: Edge) -> Option<(Level, u32)> {
        let Arrival { state: State { place, spent, .. }, level, .. } = arrival;
        let costs = self.graph.costs;
        let spent = spent + u32::from(edge.is_solid & self.powers.is_some());
        if u64::from(spent) > self.powers.unwrap_or(0) {
            return None;
        }
        let level = match costs.kind {
            RuleKind::Opaque => {
                let passage = self.graph.stride_by(place, edge.way, edge.to).passage;
                costs.level(self.monitor.step(costs.fear(level), passage))
            }
            _ => edge.cost.apply(level),
        };
        (level != NEVER).then_some((level, spent))
    }

    /// The floor and the sum of a [`Rest`] with one more step before it.
    #[inline]
    fn step_back(&mut self, arrival: Arrival, Edge { cost, .. }: Edge) -> Option<(Level, u32)> {
        let Arrival { state: State { spent: adds, .. }, level: floor, .. } = arrival;
        let floor = floor.max(cost.floor + Level::from(adds));
        let adds = adds + cost.add as u32;
        // No level is below 0, so the sum is a floor too.
        Some((floor.max(adds.into()), adds))
    }

    /// The memory that counts towards the query's limit. Without powers, the map bounds the states.
    #[inline]
    fn bytes(&self) -> usize {
        if self.settled.parents.len() >= MAX_STATES {
            return usize::MAX;
        } else if matches!(self.powers, None | Some(0)) {
            return 0;
        }
        let in_front = if self.fronts.is_some() { Fronts::BYTES_PER_STATE } else { 0 };
        self.extra * (size_of::<(u32, Way)>() + in_front)
            + self.queue.len * size_of::<Entry<State>>()
    }
}
