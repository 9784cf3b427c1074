//! The nearest pair of a room and a goal, by branch and bound.

use maze_model::Room;

use crate::{Fear, Query};

/// With at most this many pairs, all are tried.
const FEW_PAIRS: usize = 256;

/// No more rooms than this are held in memory.
const ROOMS_AT_ONCE: usize = 1 << 16;

/// A room's squared distance from its nearest goal, its fear, and the room. The least wins.
type Rank = (u128, Fear, Room);

/// The one of `rooms` in which an approach [falls short](crate::Approach::FallsShort).
///
/// ```
/// # use {fear_rules::{Query, engine::nearest_to_goals}, maze_model::Room};
/// let query = Query::new(Room::new(9, 9), Room::new(0, 0));
/// let rooms = [(Room::new(0, 5), 13), (Room::new(4, 3), 11), (Room::new(4, 4), 10)];
/// assert_eq!(nearest_to_goals(&query, rooms), Some(Room::new(4, 3)));
/// ```
pub fn nearest_to_goals(
    query: &Query,
    rooms: impl IntoIterator<Item = (Room, Fear)>,
) -> Option<Room> {
    let mut best = None;
    let mut rooms = rooms.into_iter().peekable();
    while rooms.peek().is_some() {
        improve(&mut best, &mut Vec::from_iter(rooms.by_ref().take(ROOMS_AT_ONCE)), query.goals());
    }
    best.map(|(_, _, room)| room)
}

/// Halves the rooms again and again. Each half keeps only the goals that are as near to its bounding
/// box as the best pair so far, so most halves are left with none.
fn improve(best: &mut Option<Rank>, rooms: &mut [(Room, Fear)], goals: &[Room]) {
    if goals.len() <= 2 || rooms.len() == 1 || rooms.len().saturating_mul(goals.len()) <= FEW_PAIRS
    {
        let ranks =
            rooms.iter().filter_map(|&(room, fear)| Some((nearest(goals, room)?.0, fear, room)));
        *best = ranks.chain(*best).min();
        return;
    }
    let [top, bottom] = range(rooms, |room| room.row);
    let [left, right] = range(rooms, |room| room.col);
    let has_a_chance = |&goal: &Room| {
        let in_box = Room::new(goal.row.clamp(top, bottom), goal.col.clamp(left, right));
        best.is_none_or(|(least, ..)| squared_distance(in_box, goal) <= least)
    };
    let goals = Vec::from_iter(goals.iter().copied().filter(has_a_chance));
    if goals.is_empty() {
        return;
    }
    let along = |room: Room| if bottom - top > right - left { room.row } else { room.col };
    let half = rooms.len() / 2;
    let (_, &mut (middle, fear), _) =
        rooms.select_nth_unstable_by_key(half, |&(room, _)| along(room));
    let Some((distance, goal)) = nearest(&goals, middle) else { return };
    *best = best.iter().copied().chain([(distance, fear, middle)]).min();
    let (low, high) = rooms.split_at_mut(half);
    // The half towards that goal comes first, since it is the likelier to lower the bound.
    let is_low_first = along(goal) < along(middle);
    for rooms in if is_low_first { [low, high] } else { [high, low] } {
        improve(best, rooms, &goals);
    }
}

fn nearest(goals: &[Room], room: Room) -> Option<(u128, Room)> {
    goals
        .iter()
        .map(|&goal| (squared_distance(room, goal), goal))
        .min_by_key(|&(distance, _)| distance)
}

fn range(rooms: &[(Room, Fear)], of: impl Fn(Room) -> u32) -> [u32; 2] {
    rooms
        .iter()
        .fold([u32::MAX, 0], |[least, most], &(room, _)| [least.min(of(room)), most.max(of(room))])
}

fn squared_distance(a: Room, b: Room) -> u128 {
    let square = |a: u32, b: u32| u128::from(u64::from(a.abs_diff(b)).pow(2));
    square(a.row, b.row) + square(a.col, b.col)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_trying_all_pairs() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let side = rng.u32(1..60);
            let shift = rng.u32(..80);
            let rooms = Vec::from_iter(
                (0..rng.u32(..400))
                    .map(|_| (Room::new(rng.u32(..side), rng.u32(..side)), rng.i64(0..3))),
            );
            let goals = Vec::from_iter(
                (0..rng.u32(..300)).map(|_| Room::new(rng.u32(..side), shift + rng.u32(..side))),
            );
            let pairs = rooms.iter().flat_map(|&(room, fear)| {
                goals.iter().map(move |&goal| (squared_distance(room, goal), fear, room))
            });
            let expected = pairs.min().map(|(_, _, room)| room);
            assert_eq!(nearest_to_goals(&Query::to_goals(goals), rooms), expected);
        }
    }
}
