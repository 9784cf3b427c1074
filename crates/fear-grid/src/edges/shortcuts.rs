//! Where a walk can cost less than its distance over open ground: by links, and by a few cheap tiles.
//!
//! Each step's cost is split into layers. All steps pay the first, which is the least cost of all. Only
//! the cheap ones are spared the second. A bound on a walk's cost is the sum of one for each layer.

use fear_rules::Moves;

use super::{Graph, Orientation};
use crate::{
    lanes::Level,
    terrain::{Group, LARGE, Place, Rank, SOLID, Shortcut, around, merged, rank},
};

/// Boxes are merged until no more than this many are left, since each one takes time in every query.
const MAX_BOXES: usize = 48;
/// Boxes along a road touch anyway, so fewer lose little. Its blocks have more cheap steps than this.
const MAX_BOXES_FOR_ROADS: usize = 16;
const STEPS_PER_BLOCK_OF_ROAD: usize = 12;
/// The mildest passages are few if they are in at most this many steps and blocks.
const MAX_CHEAP_STEPS: u32 = 1 << 15;
const MAX_CHEAP_BLOCKS: usize = 1 << 10;
/// Boxes say too little if they cover more than one room in this many.
const ROOMS_PER_BOXED_ROOM: i64 = 4;

/// What each step adds to one layer for its length, unless it is in a shortcut.
#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) add: u32,
    pub(crate) shortcuts: Vec<Shortcut>,
    /// After how many rows and columns the ground repeats, if the map wraps; else 0.
    pub(crate) periods: [i32; 2],
}

impl<'a> Graph<'a> {
    /// None, unless there are shortcuts. Costs must add up.
    pub(crate) fn layers(self) -> &'a [Layer] {
        let graph = Self { obstacles: None, orientation: Orientation::Forwards, ..self };
        let costs = self.costs;
        costs.layers.get_or_init(|| {
            let least = costs.least_add.min(costs.most_counted());
            let [straight, _] = costs.moves.lengths().map(Level::from);
            let step = |add: u32| costs.scaled(add)[0];
            let length = |cost: Level, add: u32| cost * straight / step(add);
            let usual = graph.usual_add().filter(|&(_, usual)| usual <= costs.most_counted());
            let Some((usual, boxes)) =
                usual.and_then(|(limit, usual)| Some((usual, graph.boxes(limit)?)))
            else {
                let has_use = least > 0 && graph.terrain.has_links();
                return Vec::from_iter(
                    has_use.then(|| graph.link_layer(least, |cost| length(cost, least))),
                );
            };
            // A link pays for one step in the first layer, and all the rest in the second.
            let first = (least > 0).then(|| graph.link_layer(least, |_| straight));
            let mut second =
                graph.link_layer(usual - least, |cost| length(cost - step(least), usual - least));
            second.shortcuts.extend(boxes);
            first.into_iter().chain([second]).collect()
        })
    }

    /// The links of a graph that runs forwards, where `length` gives a link's from what it adds.
    pub(crate) fn link_layer(self, add: u32, length: impl Fn(Level) -> Level) -> Layer {
        let Self { terrain, costs, .. } = self;
        let length = |cost: Level| i32::try_from(length(cost)).unwrap_or(i32::MAX);
        let Some(summary) = terrain.link_summary() else {
            let end = |place: Place| around([terrain.layout.room(place)]);
            let links = self.links_from(0..=Place::MAX);
            let shortcuts = links.map(|link| Shortcut {
                length: length(link.cost.add),
                ..Shortcut::between(end(link.from), end(link.to))
            });
            return Layer { add, shortcuts: shortcuts.collect(), periods: [0; 2] };
        };
        let groups = terrain.links.iter().flat_map(|links| links.census.groups());
        let least = groups.filter_map(|group| self.least_add_of(&group)).fold(u32::MAX, u32::min);
        let length = length(costs.scaled(least)[0]);
        // A seam counts as one step, or as none if it may be cheaper.
        let seam = i32::from(length >= costs.moves.lengths()[0] as i32);
        let sides = [terrain.layout.rows, terrain.layout.cols];
        Layer {
            add,
            shortcuts: summary
                .shortcuts
                .iter()
                .map(|&shortcut| Shortcut { length, ..shortcut })
                .collect(),
            periods: [0, 1]
                .map(|axis| i32::from(summary.wraps[axis]) * (sides[axis] as i32 - 1 + seam)),
        }
    }

    /// Around the tiles whose rank is below `limit`, unless they are too many.
    fn boxes(self, limit: Rank) -> Option<Vec<Shortcut>> {
        let Self { terrain, costs, .. } = self;
        let blocks = Vec::from_iter(terrain.blocks_below(limit).take(MAX_CHEAP_BLOCKS + 1));
        if blocks.len() > MAX_CHEAP_BLOCKS {
            return None;
        }
        // A step into a cheap tile is free. With mean costs, so is one out of it.
        let longest = step_lengths(costs.moves)[usize::from(costs.moves.corners().is_some())];
        let free = [longest, if costs.moves.has_mean_costs() { longest } else { 0 }];
        let mut steps = 0;
        let boxes = Vec::from_iter(blocks.into_iter().map(|block| {
            let entered = terrain.entered_below(block, limit).inspect(|_| steps += 1);
            Shortcut {
                ends: [around(entered.map(|place| terrain.layout.room(place))); 2],
                free,
                length: 0,
            }
        }));
        let is_road = steps > STEPS_PER_BLOCK_OF_ROAD * boxes.len();
        let boxes = merged(boxes, if is_road { MAX_BOXES_FOR_ROADS } else { MAX_BOXES });
        let area = |shortcut: &Shortcut| {
            shortcut.ends[0]
                .iter()
                .map(|[first, last]| i64::from(last - first + 1))
                .product::<i64>()
        };
        let rooms = i64::from(terrain.layout.rows) * i64::from(terrain.layout.cols);
        (boxes.iter().map(area).sum::<i64>() * ROOMS_PER_BOXED_ROOM <= rooms).then_some(boxes)
    }

    /// A rank below which passages are few, and the least that any other step between neighbours adds.
    /// `None` unless that is above the least of all, and about what a typical step adds.
    fn usual_add(self) -> Option<(Rank, u32)> {
        let costs = self.costs;
        let groups =
            self.terrain.census.groups().filter_map(|group| {
                Some((rank(group.code), self.least_add_of(&group)?, group.steps))
            });
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable();
        let most = MAX_CHEAP_STEPS.min(groups.iter().map(|&(.., steps)| steps / 8).sum());
        let mut count = 0;
        let is_common = |&(own, _, steps): &(Rank, u32, u32)| {
            count += steps;
            count > most || own == rank(LARGE)
        };
        let (few, common) = groups.split_at(groups.iter().position(is_common)?);
        let crossing =
            costs.can_cross_walls().then_some(costs.table[usize::from(SOLID)].add as u32);
        let usual = common.iter().map(|&(_, add, _)| add).chain(crossing).min()?;
        let limit = few.iter().rfind(|&&(_, add, _)| add < usual).map_or(0, |&(rank, ..)| rank + 1);
        (usual > costs.least_add && usual >= costs.typical_add).then_some((limit, usual))
    }

    /// `None` if its passages are blocked.
    fn least_add_of(self, group: &Group) -> Option<u32> {
        let least = match group.code {
            LARGE => self.costs.cost(self.costs.rule.effect_bounds(group.scariness.clone())[0]),
            code => self.costs.table[usize::from(code)],
        };
        (!least.is_blocked()).then_some(least.add as u32)
    }
}

/// Of a straight and a diagonal step. With four ways, a diagonal is two steps.
#[inline]
pub(crate) fn step_lengths(moves: Moves) -> [i32; 2] {
    let [straight, diagonal] = moves.lengths().map(|length| length as i32);
    [straight, if moves.corners().is_some() { diagonal } else { 2 * straight }]
}
