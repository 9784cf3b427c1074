//! The heuristic of A*, as a potential that is added to a room's level to give its key.
//!
//! It is built from distances over open ground on which every step costs the least, or from those
//! of [guides](Guide). A step changes such a distance by no more than it costs, so no step lowers the key.

use fear_rules::Moves;
use maze_model::Room;

use super::Beacons;
use crate::{
    edges::{Graph, Rectangle, around},
    lanes::Level,
    terrain::{Layout, Place, SIDE},
};

/// Half of a weighted sum of the distances to the goals and from the starts.
#[derive(Clone, Copy)]
pub(crate) struct Potential<'a> {
    pub(crate) ends: [Rectangle; 2],
    pub(super) weights: [i64; 2],
    /// What every step adds, and what a diagonal one adds on top. With four ways, a diagonal is two
    /// steps. Both are 0 if there are guides.
    pub(super) slopes: [i64; 2],
    pub(super) guides: &'a [Guide],
    /// Added before halving, to keep the sum from going below 0. If it is odd, halves round up.
    pub(super) bias: Level,
}

/// The distances in one layer of the costs, which has shortcuts.
pub(crate) struct Guide {
    /// What a length of 1 adds.
    slope: i64,
    /// For the goals and for the starts.
    beacons: [Option<Beacons>; 2],
}

impl<'a> Potential<'a> {
    /// The whole distance to the goals, given the least costs of a straight and a diagonal step. A
    /// goal's key is its level.
    pub(crate) fn new(
        starts: &[Room],
        goals: &[Room],
        least: [u32; 2],
        moves: Moves,
    ) -> Option<Self> {
        let straight = i64::from(least[0]);
        let diagonal = if moves.corners().is_some() { least[1].into() } else { 2 * straight };
        (straight > 0).then(|| Self {
            ends: [goals, starts].map(|rooms| around(rooms.iter().copied())),
            weights: [2, 0],
            slopes: [straight, diagonal - straight],
            guides: &[],
            bias: 0,
        })
    }

    /// For two searches that share the work evenly: half the difference between the distances to the
    /// two ends, which is the average potential of Ikeda and others. But the distance to a rectangle
    /// says nothing inside it, so goals that lie around the starts are left out.
    pub(crate) fn shared(self) -> Self {
        let [goals, starts] = self.ends;
        let margin = SIDE as i32;
        let surround = |axis: usize| {
            goals[axis][0] + margin <= starts[axis][0] && starts[axis][1] + margin <= goals[axis][1]
        };
        Self { weights: if surround(0) || surround(1) { [0, -2] } else { [1, -1] }, ..self }
    }

    /// A guide for each layer of a graph's costs, to each end that has a weight.
    pub(crate) fn guides(&self, graph: Graph<'_>) -> Vec<Guide> {
        let unit = graph.costs.scaled(1)[0] / Level::from(graph.costs.moves.lengths()[0]);
        let guides = graph.layers().iter().map(|layer| {
            let beacons = |end: usize, graph: Graph<'_>| {
                (self.weights[end] != 0)
                    .then(|| Beacons::new(graph, &layer.shortcuts, [self.ends[end]]))
            };
            Guide {
                slope: i64::from(layer.add) * unit as i64,
                beacons: [beacons(0, graph), beacons(1, graph.reversed())],
            }
        });
        guides.collect()
    }

    /// With the distances that its [guides](Self::guides) give, if there are any.
    pub(crate) fn guided_by(self, guides: &'a [Guide]) -> Self {
        if guides.is_empty() { self } else { Self { slopes: [0; 2], guides, ..self } }
    }

    /// For the search from the starts and for the one from the goals, on a map in which no distance
    /// is above `farthest`. The two cancel, so a room's two keys exceed its walk by twice that.
    pub(crate) fn for_both_ends(self, farthest: Level) -> [Self; 2] {
        let weights = self.weights.map(|weight| -weight);
        // One rounds down and the other up, so that they cancel exactly.
        [Self { bias: 2 * farthest, ..self }, Self { weights, bias: 2 * farthest + 1, ..self }]
    }

    /// The beacons of its guides, each with what a length of 1 adds to the sum.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn beacons(&self) -> impl Iterator<Item = (&Beacons, i64)> {
        self.guides.iter().flat_map(|guide| {
            let ends = guide.beacons.iter().zip(self.weights);
            ends.filter_map(|(beacons, weight)| Some((beacons.as_ref()?, weight * guide.slope)))
        })
    }

    #[inline(never)]
    fn by_guides(&self, room: Room) -> i64 {
        self.beacons().map(|(beacons, slope)| slope * i64::from(beacons.distance(room))).sum()
    }
}

/// What is added to the level in `place`.
#[inline]
pub(super) fn potential_at(
    potential: &Option<Potential<'_>>,
    layout: &Layout,
    place: Place,
) -> Level {
    let Some(potential) = potential else { return 0 };
    let room = layout.room(place);
    let [each, diagonal] = potential.slopes;
    let mut sum = if potential.guides.is_empty() { 0 } else { potential.by_guides(room) };
    for (end, weight) in potential.ends.into_iter().zip(potential.weights) {
        let rows = i64::from(gap(room.row as i32, end[0]));
        let cols = i64::from(gap(room.col as i32, end[1]));
        sum += weight * (each * rows.max(cols) + diagonal * rows.min(cols));
    }
    potential.bias.wrapping_add_signed(sum) / 2
}

/// How far a row or a column lies outside a range of them.
#[inline]
pub(super) fn gap(at: i32, [first, last]: [i32; 2]) -> i32 {
    (first - at).max(at - last).max(0)
}
