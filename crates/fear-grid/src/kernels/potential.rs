//! The heuristic of A*, as a potential that is added to a room's level to give its key.
//!
//! It is built from distances over open ground on which every step costs the least, or from those
//! of a [`Guide`]. A step changes such a distance by no more than it costs, so no step lowers the key.

use fear_rules::Moves;
use maze_model::Room;

use super::{Beacons, Guide};
use crate::{
    edges::Graph,
    lanes::Level,
    terrain::{Layout, Place, Rectangle, SIDE, around},
};

/// Half of a weighted sum of the distances to the goals and from the starts.
#[derive(Clone, Copy)]
pub(crate) struct Potential<'a> {
    pub(crate) ends: [Rectangle; 2],
    weights: [i64; 2],
    /// For each end and with its weight: what every step adds, and what a diagonal one adds on top. With
    /// four ways, a diagonal is two steps.
    pub(super) slopes: [[i64; 2]; 2],
    /// If there is one, it gives the sum instead, with this sign.
    pub(super) guide: Option<(&'a Guide, i64)>,
    /// Added before halving, to keep the sum from going below 0. If it is odd, halves round up.
    pub(super) bias: Level,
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
            slopes: [[2 * straight, 2 * (diagonal - straight)], [0, 0]],
            guide: None,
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
        let weights = if surround(0) || surround(1) { [0, -2] } else { [1, -1] };
        let slopes = weights.map(|weight| self.slopes[0].map(|slope| slope / 2 * weight));
        Self { weights, slopes, ..self }
    }

    /// The same weighted sum, of distances with the shortcuts in each layer of a graph's costs.
    pub(crate) fn guide(&self, graph: Graph<'_>) -> Guide {
        let unit = (graph.costs.scaled(1)[0] / Level::from(graph.costs.moves.lengths()[0])) as i64;
        let ends = [graph, graph.reversed()].into_iter().zip(self.ends).zip(self.weights);
        let distances =
            ends.filter(|&(_, weight)| weight != 0).flat_map(|((graph, end), weight)| {
                graph.layers().iter().map(move |layer| {
                    (Beacons::new(graph, layer, [end]), weight * unit * i64::from(layer.add))
                })
            });
        Guide::new(graph, distances.collect())
    }

    /// With the sum that its [guide](Self::guide) gives, if it has one.
    pub(crate) fn guided_by(self, guide: Option<&'a Guide>) -> Self {
        Self { guide: guide.map(|guide| (guide, 1)), ..self }
    }

    /// For the search from the starts and for the one from the goals, on a map in which no distance
    /// is above `farthest`. The two cancel, so a room's two keys exceed its walk by twice that.
    pub(crate) fn for_both_ends(self, farthest: Level) -> [Self; 2] {
        let slopes = self.slopes.map(|end| end.map(|slope| -slope));
        let guide = self.guide.map(|(guide, sign)| (guide, -sign));
        // One rounds down and the other up, so that they cancel exactly.
        [
            Self { bias: 2 * farthest, ..self },
            Self { slopes, guide, bias: 2 * farthest + 1, ..self },
        ]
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
    if let Some((guide, sign)) = potential.guide {
        return potential.bias.wrapping_add_signed(sign * guide.sum(room)) / 2;
    }
    let mut sum = 0;
    for (end, [each, diagonal]) in potential.ends.into_iter().zip(potential.slopes) {
        let rows = i64::from(gap(room.row as i32, end[0]));
        let cols = i64::from(gap(room.col as i32, end[1]));
        sum += each * rows.max(cols) + diagonal * rows.min(cols);
    }
    potential.bias.wrapping_add_signed(sum) / 2
}

/// How far a row or a column lies outside a range of them.
#[inline]
pub(super) fn gap(at: i32, [first, last]: [i32; 2]) -> i32 {
    (first - at).max(at - last).max(0)
}
