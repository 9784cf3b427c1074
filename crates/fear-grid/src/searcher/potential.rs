//! The heuristic of A*, as a potential that is added to a room's level to give its key.
//!
//! It is the least cost of a step times the Manhattan distance to one end of the walk, the
//! *anchor*. A step changes it by no more than the step costs, so no step lowers the key.
//!
//! Of two searches from both ends, the one that heads for the anchor adds the potential, and the
//! other subtracts it. The two cancel, so a room's two keys add up to its walk and a constant.
//! Subtracting would draw a search away without end, so distance is only counted within the
//! rectangle around both ends. Between two rooms, this is the average potential of Ikeda and others.

use maze_model::Room;

use super::{labels::Level, plan::Shares, problem::Problem};

#[derive(Clone, Copy)]
pub(super) struct Potential {
    pub(super) anchor: Rectangle,
    /// A room outside this counts as the nearest one inside.
    pub(super) hull: Rectangle,
    /// What each room of distance adds to the key.
    pub(super) slope: i64,
    /// Added to every key, to keep it from going below 0.
    pub(super) offset: Level,
}

/// The first and last row, and the first and last column.
pub(super) type Rectangle = [[i32; 2]; 2];

impl Potential {
    /// For a search whose keys are its levels.
    pub(super) const NONE: Self =
        Self { anchor: [[0; 2]; 2], hull: [[0; 2]; 2], slope: 0, offset: 0 };

    /// For a search from the starts alone. A goal's key is its level.
    pub(super) fn towards_goals(problem: &Problem<'_>, least_cost: u32) -> Self {
        if least_cost == 0 {
            return Self::NONE;
        }
        let hull = [[0, i32::MAX]; 2];
        Self { anchor: around(problem.goals), hull, slope: least_cost.into(), offset: 0 }
    }

    /// For the search from the starts, and for the one from the goals.
    pub(super) fn for_both_ends(
        problem: &Problem<'_>,
        least_cost: u32,
        shares: Shares,
    ) -> [Self; 2] {
        if least_cost == 0 {
            return [Self::NONE; 2];
        }
        let starts = around(problem.query.starts());
        let goals = around(problem.goals);
        let layout = &problem.terrain.layout;
        let (hull, are_goals_anchor) = match shares {
            // The distance to a rectangle falls short of that to its rooms, so the smaller is best.
            Shares::Even => (union(starts, goals), half_perimeter(goals) < half_perimeter(starts)),
            // The search from the starts does nearly all the work, so it is the one to guide.
            Shares::Lopsided => ([[0, layout.rows as i32], [0, layout.cols as i32]], true),
        };
        let anchor = if are_goals_anchor { goals } else { starts };
        let towards = Self { anchor, hull, slope: least_cost.into(), offset: 0 };
        let offset = Level::from(least_cost) * Level::from(half_perimeter(hull));
        let away = Self { slope: -towards.slope, offset, ..towards };
        if are_goals_anchor { [towards, away] } else { [away, towards] }
    }

    /// What is added to the level of a room, which is only asked for if it matters.
    #[inline]
    pub(super) fn at(&self, room: impl FnOnce() -> Room) -> Level {
        if self.slope == 0 {
            return 0;
        }
        let room = room();
        let distance = self.distance(0, room.row as i32) + self.distance(1, room.col as i32);
        self.offset.wrapping_add_signed(self.slope * i64::from(distance))
    }

    /// The distance to the anchor in rows (`axis` is 0) or in columns (1).
    #[inline]
    pub(super) fn distance(&self, axis: usize, at: i32) -> i32 {
        let within = |at: i32, [first, last]: [i32; 2]| at.max(first).min(last);
        (within(at, self.hull[axis]) - within(at, self.anchor[axis])).abs()
    }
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
