//! Dijkstra's search on a queue of rooms. It takes any lawful rule and any level, and is the faster
//! in a tree of corridors. It takes no links.

mod frontier;
mod relax;

use fear_rules::{BrokenLaw, LawMonitor, RuleKind};
use maze_model::{Heading, Passage};

use super::{
    GiveUp, Memory, Search, Setup, Stop,
    meeting::{Join, Meeting},
};
use crate::{
    edges::{Graph, Orientation, straight},
    labels::{Entry, Labels, Parent, Parents, PathTree, Reset},
    lanes::{Level, NEVER, Stored},
    terrain::{Place, block_of, cell_of},
};
pub(crate) use frontier::Frontier;
use relax::{item_for, place_of, relax};

pub(crate) struct RoomSearch<'a, S> {
    graph: Graph<'a>,
    labels: &'a mut Labels<S>,
    frontier: &'a mut Frontier,
    monitor: LawMonitor<'a>,
}

impl<'a, S: Stored> Search<'a> for RoomSearch<'a, S> {
    type Memory = Memory<S>;
    type Tree = Labels<S>;

    fn new(Setup { graph, .. }: Setup<'a>, memory: &'a mut Memory<S>) -> Self {
        let Memory { labels, frontier, .. } = memory;
        labels.reset(&graph.terrain.layout, Parents::Noted);
        frontier.clear();
        let monitor = LawMonitor::new(&graph.costs.rule);
        Self { graph, labels, frontier, monitor }
    }

    fn tree(&self) -> &Labels<S> {
        self.labels
    }

    fn seed(&mut self, place: Place, level: Level) -> Result<(), GiveUp> {
        self.lower(place, level, Parent::NONE)
    }

    #[inline]
    fn least_key(&mut self) -> Level {
        let pages = &self.labels.pages;
        // If a room has improved since it was queued, a later entry stands for it.
        self.frontier.prepare(|Entry { key, item }| {
            let place = place_of(item);
            pages.get(block_of(place)).levels[cell_of(place)].unpack() == key
        })
    }

    fn advance(&mut self) -> Result<usize, Stop> {
        let Graph { terrain, costs, .. } = self.graph;
        if costs.kind != RuleKind::Opaque {
            return self.relax(|level| level, |_, _| ());
        }
        let Self { graph, labels, frontier, monitor } = self;
        let mut price = |level: Level, place: Place, side: Heading, passage: Passage| {
            if graph.is_avoided(place, side) {
                return NEVER;
            }
            costs.level(monitor.step(costs.fear(level), passage))
        };
        let steps = if costs.are_derived {
            let price = |level, place, side| price(level, place, side, graph.passage(place, side));
            relax(terrain, labels, frontier, price, |_, _| (), |place| graph.open_sides(place))
        } else {
            let price = |level, place, side| {
                price(level, place, side, terrain.passage(place, straight(side)))
            };
            relax(terrain, labels, frontier, price, |_, _| (), |place| graph.straight_sides(place))
        };
        Ok(steps?)
    }

    fn advance_towards(&mut self, other: &Self, best: &mut Meeting) -> Result<usize, Stop> {
        // No walk beats the lower bound, so a bottleneck below it counts as that bound. The easier
        // side then heads outwards, instead of flooding all that lies lower.
        let least = if best.join == Join::Max { best.lower_bound } else { 0 };
        let offered = |place: Place, offer: Level| {
            let level =
                other.labels.level(place).map_or(NEVER, |rest| best.join.apply(offer, rest));
            if level < best.level {
                // Without resets, a room has the same node in both trees.
                let node = other.labels.node(place);
                best.improve(level, node, node);
            }
        };
        self.relax(|level| level.max(least), offered)
    }

    fn verdict(&self) -> Result<(), BrokenLaw> {
        self.monitor.verdict()
    }

    fn end_first_pass(&mut self) {
        self.labels.end_first_pass();
        self.frontier.clear();
    }

    #[inline]
    fn seed_reset(&mut self, place: Place, reset: Reset, level: Level) -> Result<(), GiveUp> {
        let (place, parent) = Parent::after(&self.graph.terrain.layout, place, reset);
        self.lower(place, level, parent)
    }
}

impl<S: Stored> RoomSearch<'_, S> {
    /// Lowers a room's label and queues it, if `level` improves on it.
    #[inline]
    fn lower(&mut self, place: Place, level: Level, parent: Parent) -> Result<(), GiveUp> {
        if level >= S::UNREACHED.unpack() {
            return Err(GiveUp::Overflow);
        }
        if self.labels.lower(place, S::pack(level), parent) {
            let sides = self.graph.open_sides(place);
            if sides != 0 {
                self.frontier.later.push(Entry { key: level, item: item_for(place, sides) });
            }
        }
        Ok(())
    }

    /// Tries a batch under a rule that is not opaque. Each offer passes through `adjust`, and is then
    /// shown to `offered`.
    #[inline]
    fn relax(
        &mut self,
        adjust: impl Fn(Level) -> Level,
        offered: impl FnMut(Place, Level),
    ) -> Result<usize, Stop> {
        let Self { graph, labels, frontier, .. } = self;
        let Graph { terrain, costs, orientation, .. } = *graph;
        // The loop is compiled once for plain steps in each orientation, and once for all else.
        let plain =
            move |orientation: Orientation| Graph { terrain, costs, obstacles: None, orientation };
        let steps = match orientation {
            _ if costs.are_derived || graph.has_avoided() => {
                let price = |level, place, side| adjust(graph.cost(place, side).apply(level));
                relax(terrain, labels, frontier, price, offered, |place| graph.open_sides(place))
            }
            Orientation::Forwards => {
                let graph = move || plain(Orientation::Forwards);
                let price = |level, place, side| {
                    adjust(graph().plain_cost(place, straight(side)).apply(level))
                };
                relax(terrain, labels, frontier, price, offered, |place| {
                    graph().straight_sides(place)
                })
            }
            Orientation::Backwards => {
                let graph = move || plain(Orientation::Backwards);
                let price = |level, place, side| {
                    adjust(graph().plain_cost(place, straight(side)).apply(level))
                };
                relax(terrain, labels, frontier, price, offered, |place| {
                    graph().straight_sides(place)
                })
            }
        };
        Ok(steps?)
    }
}
