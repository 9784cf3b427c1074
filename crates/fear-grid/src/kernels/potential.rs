//! The heuristic of A*, as a potential that is added to a room's level to give its key.
//!
//! It is built from distances over open ground on which every step costs the least. A step changes
//! such a distance by no more than the step costs, so no step lowers the key.

use maze_model::Room;

use crate::{courses::Problem, lanes::Level, plan::Shares};

/// Half of a weighted sum of the distances to the goals and to the starts.
#[derive(Clone, Copy)]
pub(crate) struct Potential {
    pub(crate) ends: [Rectangle; 2],
    /// For each end, what every step there adds, and what a diagonal one adds on top. With four
    /// ways, a diagonal is two steps.
    pub(crate) slopes: [[i64; 2]; 2],
    /// Added before halving, to keep the sum from going below 0. If it is odd, halves round up.
    pub(crate) bias: Level,
}

/// The first and last row, and the first and last column.
pub(crate) type Rectangle = [[i32; 2]; 2];

impl Potential {
    /// For a search from the starts alone, given the least costs of a straight and a diagonal step.
    /// A goal's key is its level.
    pub(crate) fn towards_goals(problem: &Problem<'_>, least: [u32; 2]) -> Option<Self> {
        let straight = i64::from(least[0]);
        let has_diagonals = problem.graph.costs.moves.corners().is_some();
        let diagonal = if has_diagonals { least[1].into() } else { 2 * straight };
        (straight > 0).then(|| Self {
            ends: [around(problem.goals), around(problem.query.starts())],
            slopes: [[2 * straight, 2 * (diagonal - straight)], [0, 0]],
            bias: 0,
        })
    }

    /// For the search from the starts and for the one from the goals. The two cancel, so a room's two
    /// keys exceed its walk by a constant, which is given too.
    pub(crate) fn for_both_ends(
        problem: &Problem<'_>,
        least: [u32; 2],
        shares: Shares,
    ) -> ([Option<Self>; 2], Level) {
        let Some(mut onwards) = Self::towards_goals(problem, least) else { return ([None; 2], 0) };
        // These are the average potentials of Ikeda and others. But if the search from the starts
        // does nearly all the work, it keeps the whole distance.
        if shares == Shares::Even {
            let half = onwards.slopes[0].map(|slope| slope / 2);
            onwards.slopes = [half, half.map(|slope| -slope)];
        }
        let layout = &problem.graph.terrain.layout;
        onwards.bias = 2 * Level::from(least[0]) * Level::from(layout.rows + layout.cols);
        // One rounds down and the other up, so that they cancel exactly.
        let slopes = onwards.slopes.map(|end| end.map(|slope| -slope));
        let back = Self { slopes, bias: onwards.bias + 1, ..onwards };
        ([Some(onwards), Some(back)], onwards.bias)
    }

    /// What is added to the level of a room.
    #[inline]
    pub(crate) fn at(&self, room: Room) -> Level {
        let mut sum = self.bias;
        for (end, [each, diagonal]) in self.ends.into_iter().zip(self.slopes) {
            let rows = i64::from(gap(room.row as i32, end[0]));
            let cols = i64::from(gap(room.col as i32, end[1]));
            sum = sum.wrapping_add_signed(each * rows.max(cols) + diagonal * rows.min(cols));
        }
        sum / 2
    }
}

/// How far a row or a column lies outside a range of them.
#[inline]
pub(crate) fn gap(at: i32, [first, last]: [i32; 2]) -> i32 {
    (first - at).max(at - last).max(0)
}

fn around(rooms: &[Room]) -> Rectangle {
    let range = |of: fn(&Room) -> u32| {
        let all = rooms.iter().map(|room| of(room) as i32);
        [all.clone().fold(i32::MAX, i32::min), all.fold(0, i32::max)]
    };
    [range(|room| room.row), range(|room| room.col)]
}
