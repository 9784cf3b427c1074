//! The heuristic of A*, as a potential that is added to a room's level to give its key.
//!
//! It is built from distances over open ground on which every step costs the least. A step changes
//! such a distance by no more than the step costs, so no step lowers the key.
//!
//! The potentials of two searches from both ends cancel, so a room's two keys add up to its walk
//! and a constant. Between two rooms, they are the average potentials of Ikeda and others.

use maze_model::Room;

use super::{labels::Level, plan::Shares, problem::Problem};

#[derive(Clone, Copy)]
pub(super) enum Potential {
    /// Keys are levels.
    None,
    Manhattan(Manhattan),
    Octile(Octile),
}

/// For four ways: the distance to one end of the walk, the *anchor*.
///
/// The search that heads for the anchor adds it, and the other subtracts it. Subtracting would draw a
/// search away without end, so distance is only counted within the rectangle around both ends.
#[derive(Clone, Copy)]
pub(super) struct Manhattan {
    pub(super) anchor: Rectangle,
    /// A room outside this counts as the nearest one inside.
    pub(super) hull: Rectangle,
    /// What each room of distance adds to the key.
    pub(super) slope: i64,
    /// Added to every key, to keep it from going below 0.
    pub(super) offset: Level,
}

/// For eight ways: half of a weighted sum of the distances to the goals and to the starts.
#[derive(Clone, Copy)]
pub(super) struct Octile {
    pub(super) ends: [Rectangle; 2],
    /// For each end, what every step there adds, and what a diagonal one adds on top.
    pub(super) slopes: [[i64; 2]; 2],
    /// Added before halving, to keep the sum from going below 0. If it is odd, halves round up.
    pub(super) bias: Level,
}

/// The first and last row, and the first and last column.
pub(super) type Rectangle = [[i32; 2]; 2];

impl Potential {
    /// For a search from the starts alone, given the least costs of a straight and a diagonal step.
    /// A goal's key is its level.
    pub(super) fn towards_goals(problem: &Problem<'_>, least: [u32; 2]) -> Self {
        if least[0] == 0 {
            return Self::None;
        } else if problem.costs.moves.corners().is_some() {
            return Self::Octile(Octile::new(problem, least, [2, 0], 0));
        }
        let hull = [[0, i32::MAX]; 2];
        let anchor = around(problem.goals);
        Self::Manhattan(Manhattan { anchor, hull, slope: least[0].into(), offset: 0 })
    }

    /// For the search from the starts and for the one from the goals, with the constant by which a
    /// room's two keys exceed its walk.
    pub(super) fn for_both_ends(
        problem: &Problem<'_>,
        least: [u32; 2],
        shares: Shares,
    ) -> ([Self; 2], Level) {
        if least[0] == 0 {
            ([Self::None; 2], 0)
        } else if problem.costs.moves.corners().is_some() {
            Octile::for_both_ends(problem, least, shares)
        } else {
            Manhattan::for_both_ends(problem, least[0], shares)
        }
    }

    /// What is added to the level of a room, which is only asked for if it matters.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn at(&self, room: impl FnOnce() -> Room) -> Level {
        if matches!(self, Self::None) { 0 } else { self.of(room()) }
    }

    fn of(&self, room: Room) -> Level {
        match self {
            Self::None => 0,
            Self::Manhattan(manhattan) => manhattan.at(room),
            Self::Octile(octile) => octile.at(room),
        }
    }
}

impl Manhattan {
    /// The distance to the anchor in rows (`axis` is 0) or in columns (1).
    #[inline]
    pub(super) fn distance(&self, axis: usize, at: i32) -> i32 {
        (within(at, self.hull[axis]) - within(at, self.anchor[axis])).abs()
    }

    fn for_both_ends(problem: &Problem<'_>, least: u32, shares: Shares) -> ([Potential; 2], Level) {
        let starts = around(problem.query.starts());
        let goals = around(problem.goals);
        let layout = &problem.terrain.layout;
        let (hull, are_goals_anchor) = match shares {
            // The distance to a rectangle falls short of that to its rooms, so the smaller is best.
            Shares::Even => (union(starts, goals), half_perimeter(goals) < half_perimeter(starts)),
            // The search from the starts does nearly all the work, so it is the one to guide.
            Shares::Lopsided | Shares::Scouting => {
                ([[0, layout.rows as i32], [0, layout.cols as i32]], true)
            }
        };
        let anchor = if are_goals_anchor { goals } else { starts };
        let towards = Self { anchor, hull, slope: least.into(), offset: 0 };
        let offset = Level::from(least) * Level::from(half_perimeter(hull));
        let away = Self { slope: -towards.slope, offset, ..towards };
        let both = if are_goals_anchor { [towards, away] } else { [away, towards] };
        (both.map(Potential::Manhattan), offset)
    }

    #[inline]
    fn at(&self, room: Room) -> Level {
        let distance = self.distance(0, room.row as i32) + self.distance(1, room.col as i32);
        self.offset.wrapping_add_signed(self.slope * i64::from(distance))
    }
}

impl Octile {
    fn new(problem: &Problem<'_>, least: [u32; 2], weights: [i64; 2], bias: Level) -> Self {
        let [straight, diagonal] = least.map(i64::from);
        Self {
            ends: [around(problem.goals), around(problem.query.starts())],
            slopes: weights.map(|weight| [weight * straight, weight * (diagonal - straight)]),
            bias,
        }
    }

    fn for_both_ends(
        problem: &Problem<'_>,
        least: [u32; 2],
        shares: Shares,
    ) -> ([Potential; 2], Level) {
        let layout = &problem.terrain.layout;
        let farthest = Level::from(least[0]) * Level::from(layout.rows + layout.cols);
        let weights = match shares {
            Shares::Even => [1, -1],
            // The search from the starts does nearly all the work, so it is the one to guide.
            Shares::Lopsided | Shares::Scouting => [2, 0],
        };
        // One rounds down and the other up, so that they cancel exactly.
        let onwards = Self::new(problem, least, weights, 2 * farthest);
        let back = Self::new(problem, least, weights.map(|weight| -weight), 2 * farthest + 1);
        ([onwards, back].map(Potential::Octile), 2 * farthest)
    }

    #[inline]
    fn at(&self, room: Room) -> Level {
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
pub(super) fn gap(at: i32, range: [i32; 2]) -> i32 {
    (at - within(at, range)).abs()
}

#[inline]
fn within(at: i32, [first, last]: [i32; 2]) -> i32 {
    at.max(first).min(last)
}

fn around(rooms: &[Room]) -> Rectangle {
    let each = rooms.iter().map(|room| [[room.row as i32; 2], [room.col as i32; 2]]);
    each.reduce(union).unwrap_or_default()
}

fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])])
}

fn half_perimeter([rows, cols]: Rectangle) -> u32 {
    rows[0].abs_diff(rows[1]) + cols[0].abs_diff(cols[1])
}
