//! Walks that may cross some solid walls: a label-setting search over (room, powers spent).
//!
//! States are settled in order of key, so a later state of a room matters only if it has spent
//! fewer powers than all before it. What is kept is the Pareto front of each room.

mod queue;
mod settled;

use fear_rules::{BrokenLaw, LawMonitor, RuleKind, SearchError};
use maze_model::Direction;

use super::{
    graph::Graph,
    labels::{Level, NEVER},
    meet::Meeting,
    plan::GiveUp,
    potential::Potential,
    problem::Problem,
    radix_queue::Entry,
    search::{Buffers, Reset, Resets, Search, Setup, Stop},
    spread::{UpperBound, best_goal, pass},
    tree::{Best, Tree},
};
use crate::terrain::{
    code::{OUTER, code_at},
    layout::{BLOCK, Place},
};
use queue::{Queue, State};
use settled::{NO_STATE, Settled};

/// What a search by states writes.
#[derive(Clone, Default)]
pub(super) struct States {
    pub(super) settled: Settled,
    queue: Queue,
}

pub(super) struct StateSearch<'a> {
    problem: &'a Problem<'a>,
    graph: Graph<'a>,
    potential: Potential,
    monitor: LawMonitor<'a>,
    settled: &'a mut Settled,
    queue: &'a mut Queue,
    /// The state at the floor.
    current: Option<Entry<State>>,
    /// The states that were settled in the light, with their levels.
    lit: Vec<Entry<State>>,
    /// How many settled states have spent a power.
    extra: usize,
}

impl<'a> Search<'a> for StateSearch<'a> {
    type Tree = Settled;

    fn new(Setup { problem, graph, potential, .. }: Setup<'a>, buffers: &'a mut Buffers) -> Self {
        let States { settled, queue } = &mut buffers.states;
        settled.rooms.reset(graph.terrain.layout.blocks());
        // These can be far larger than the map, so their memory is not kept for the next search.
        settled.parents = Vec::new();
        *queue = Queue::default();
        Self {
            problem,
            graph,
            potential,
            monitor: LawMonitor::new(&graph.costs.rule),
            settled,
            queue,
            current: None,
            lit: Vec::new(),
            extra: 0,
        }
    }

    fn tree_in(buffers: &Buffers) -> &dyn Tree {
        &buffers.states.settled
    }

    fn tree(&self) -> &Settled {
        self.settled
    }

    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp> {
        self.push(
            State { place, spent: 0, parent: NO_STATE, parent_side: Direction::North },
            level,
        );
        Ok(())
    }

    #[inline]
    fn floor(&mut self) -> Level {
        self.current = self.queue.pop();
        self.current.map_or(NEVER, |entry| entry.key)
    }

    #[inline]
    fn advance(&mut self) -> Result<usize, Stop> {
        let Some(Entry { key, item: state }) = self.current else { return Ok(0) };
        let Graph { terrain, costs, .. } = self.graph;
        let place = state.place;
        let level = key - self.potential.at(|| terrain.layout.room(place));
        let Some(number) = self.settled.settle(state, level) else { return Ok(1) };
        self.extra += usize::from(state.spent > 0);
        self.check_memory()?;
        if self.problem.light == Some(place) {
            self.lit.push(Entry { key: level, item: state });
        }

        let codes = terrain.codes(place);
        for side in Direction::ALL.into_iter().filter(|&side| code_at(codes, side) != OUTER) {
            let spent = state.spent + u32::from(self.graph.is_solid(place, side));
            if u64::from(spent) > self.problem.powers() {
                continue;
            }
            let offer = match costs.kind {
                RuleKind::Opaque => costs
                    .level(self.monitor.step(costs.fear(level), self.graph.passage(place, side))),
                _ => self.graph.cost(place, side).apply(level),
            };
            let next = terrain.layout.next(place, side);
            if offer != NEVER && spent < self.settled.room(next).fewest {
                let state =
                    State { place: next, spent, parent: number, parent_side: side.opposite() };
                self.push(state, offer);
            }
        }
        Ok(Direction::ALL.len())
    }

    fn advance_towards(&mut self, _: &Self, _: &mut Meeting) -> Result<usize, Stop> {
        unreachable!("no plan searches by states from both ends")
    }

    fn verdict(&self) -> Result<(), BrokenLaw> {
        self.monitor.verdict()
    }
}

impl Resets for StateSearch<'_> {
    fn has_thriftiest(&self, place: Place) -> bool {
        self.settled.room(place).fewest == 0
    }

    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK] {
        self.settled.rooms.get(block).map(|room| match room.latest {
            NO_STATE => 0,
            latest if latest == room.best => room.level,
            // Only the best state's level is kept.
            _ => NEVER,
        })
    }

    fn end_first_pass(&mut self) {
        *self.queue = Queue::default();
    }

    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp> {
        let room = self.settled.room(place);
        let (place, (parent, parent_side)) = match reset {
            Reset::Light => (place, self.settled.parents[room.latest as usize]),
            Reset::Spirit(side) => {
                (self.graph.terrain.layout.next(place, side), (room.latest, side.opposite()))
            }
        };
        self.push(State { place, spent: room.fewest, parent, parent_side }, level);
        Ok(())
    }

    fn begin_second_pass(&mut self) {
        self.settled.forget_powers();
    }
}

impl<'a> StateSearch<'a> {
    /// A best walk of `after`, which may also begin as a walk of this search's problem to the light.
    ///
    /// The level goes on at the light, as a count of steps does. So every walk to the light that is
    /// on its Pareto front matters, and not only the thriftiest.
    pub(super) fn through_light(mut self, after: &'a Problem<'a>) -> Result<Option<Best>, Stop> {
        let before = self.problem;
        for (place, level) in before.sources() {
            self.seed(place, level)?;
        }
        pass(&mut self, &mut UpperBound::new(before), |search, _| {
            before.light.is_some_and(|light| !search.has_thriftiest(light))
        })?;

        self.end_first_pass();
        self.settled.rooms.reset(after.terrain.layout.blocks());
        self.problem = after;
        self.graph.costs = after.costs;
        for Entry { key: level, item: state } in std::mem::take(&mut self.lit) {
            self.push(state, level);
        }
        for (place, level) in after.sources() {
            self.seed(place, level)?;
        }
        pass(&mut self, &mut UpperBound::new(after), |_, _| false)?;
        Ok(best_goal(after, self.tree()))
    }

    #[inline]
    fn push(&mut self, state: State, level: Level) {
        let key = level + self.potential.at(|| self.graph.terrain.layout.room(state.place));
        self.queue.push(Entry { key, item: state });
    }

    /// Without powers, the map bounds the states.
    #[inline]
    fn check_memory(&self) -> Result<(), SearchError> {
        let bytes = if self.settled.parents.len() >= NO_STATE as usize - 1 {
            // No more states can be numbered, which no limit can allow.
            usize::MAX
        } else if self.problem.powers() > 0 {
            self.extra * size_of::<(u32, Direction)>() + self.queue.len * size_of::<Entry<State>>()
        } else {
            0
        };
        self.problem.query.check_memory(bytes)
    }
}
