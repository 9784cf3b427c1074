//! Where a walk can cost less than its distance over open ground: by links, and by a few cheap tiles.
//!
//! Each step's cost is split into layers. All steps pay the first, which is the least cost of all. Only
//! the cheap ones are spared the second. A bound on a walk's cost is the sum of one for each layer.

use fear_rules::Moves;

use super::{Graph, Orientation};
use crate::{
    lanes::Level,
    terrain::{LARGE, Place, Rank, SOLID, Shortcut, around, merged, rank},
};

/// Shortcuts are merged until no more than this many are left, since each one takes time in every query.
const MAX_LINKS: usize = 64;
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
}

impl<'a> Graph<'a> {
    /// None, unless there are shortcuts. Costs must add up.
    pub(crate) fn layers(self) -> &'a [Layer] {
        let graph = Self { obstacles: None, orientation: Orientation::Forwards, ..self };
        self.costs.layers.get_or_init(|| {
            let most = graph.costs.most_counted();
            let add = graph.costs.least_add.min(most);
            let second = graph.second_layer().filter(|second| second.add <= most - add);
            if second.is_none() && !graph.terrain.has_links() {
                return Vec::new();
            }
            let unit = graph.costs.scaled(add)[0] / Level::from(graph.costs.moves.lengths()[0]);
            let first = (add > 0)
                .then(|| Layer { add, shortcuts: graph.link_shortcuts(|cost| cost / unit) });
            first.into_iter().chain(second).collect()
        })
    }

    /// The links of a graph that runs forwards, each with the `length` for what it adds.
    pub(crate) fn link_shortcuts(self, length: impl Fn(Level) -> Level) -> Vec<Shortcut> {
        let end = |place: Place| around([self.terrain.layout.room(place)]);
        let links = self.links_from(0..=Place::MAX).map(|link| Shortcut {
            ends: [link.from, link.to].map(end),
            free: [0; 2],
            length: i32::try_from(length(link.cost.add)).unwrap_or(i32::MAX),
        });
        merged(links.collect(), MAX_LINKS)
    }

    fn second_layer(self) -> Option<Layer> {
        let Self { terrain, costs, .. } = self;
        let (limit, usual) = self.usual_add()?;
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
        let mut shortcuts = merged(boxes, if is_road { MAX_BOXES_FOR_ROADS } else { MAX_BOXES });
        let area = |shortcut: &Shortcut| {
            shortcut.ends[0]
                .iter()
                .map(|[first, last]| i64::from(last - first + 1))
                .product::<i64>()
        };
        let rooms = i64::from(terrain.layout.rows) * i64::from(terrain.layout.cols);
        if shortcuts.iter().map(area).sum::<i64>() * ROOMS_PER_BOXED_ROOM > rooms {
            return None;
        }
        shortcuts.extend(self.link_shortcuts(|_| 0));
        Some(Layer { add: usual - costs.least_add, shortcuts })
    }

    /// A rank below which passages are few, and the least that any other step between neighbours adds.
    /// `None` unless that is above the least of all, and about what a typical step adds.
    fn usual_add(self) -> Option<(Rank, u32)> {
        let costs = self.costs;
        let mut groups = Vec::from_iter(self.terrain.census.groups().filter_map(|group| {
            let least = match group.code {
                LARGE => costs.cost(costs.rule.effect_bounds(group.scariness)[0]),
                code => costs.table[usize::from(code)],
            };
            (!least.is_blocked()).then_some((rank(group.code), least.add as u32, group.steps))
        }));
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
}

/// Of a straight and a diagonal step. With four ways, a diagonal is two steps.
#[inline]
pub(crate) fn step_lengths(moves: Moves) -> [i32; 2] {
    let [straight, diagonal] = moves.lengths().map(|length| length as i32);
    [straight, if moves.corners().is_some() { diagonal } else { 2 * straight }]
}
