//! The nearest approach to goals that cannot be reached.
//!
//! Rooms are tried in order of their distance from a goal. If one cannot be reached, the flood that
//! shows it finds its whole side, and none of those rooms is tried again. So a goal in a small hut
//! costs little more than the route to its wall, where a field would cover the map.

use fear_rules::SearchError;
use maze_model::Room;

use super::{
    Problem,
    reach::{Outcome, Reach},
};
use crate::{
    edges::any,
    labels::{Pages, Walk},
    terrain::{Place, SIDE, block_of, cells, has, room_in},
};

/// The radius around the goals within which rooms are listed first. It doubles from there.
const FIRST_RADIUS: u32 = 4;

/// A best walk to the room that is nearest to one of `goals`; `None` once a field would be the cheaper.
/// `find` gives the best walk of a problem.
///
/// The problem must have no goals. It must have no limit either, which floods do not know, and no
/// powers, with which a side is not cut off as a whole.
pub(crate) fn nearest_by_floods(
    problem: &Problem<'_>,
    goals: &[Room],
    mut find: impl FnMut(&Problem<'_>) -> Result<Option<Walk>, SearchError>,
) -> Result<Option<Walk>, SearchError> {
    let layout = &problem.graph.terrain.layout;
    let map_area = u64::from(layout.rows) * u64::from(layout.cols);
    let radii = std::iter::successors(Some(FIRST_RADIUS), |radius| Some(2 * radius));
    let is_small = |&radius: &u32| u64::from(radius).pow(2) <= map_area / goals.len() as u64;
    let mut reach = Reach::default();
    let mut cut_off = Pages::<u64>::of(layout.blocks(), []);
    for radius in radii.take_while(is_small) {
        problem.count((2 * radius as usize).pow(2) * goals.len())?;
        for equally_near in candidates(problem, goals, radius, &cut_off).chunk_by(|a, b| a.0 == b.0)
        {
            let is_cut_off = |place: Place| has(*cut_off.get(block_of(place)), place);
            let rooms = equally_near.iter().map(|&(_, room)| room);
            let rooms = Vec::from_iter(rooms.filter(|&room| !is_cut_off(layout.place(room))));
            if rooms.is_empty() {
                continue;
            }
            let to_rooms = Problem { goals: &rooms, ..*problem };
            if !reach.are_goals_in_a_hut(&to_rooms) {
                if let Some(walk) = find(&to_rooms)? {
                    return Ok(Some(walk));
                } else if reach.flood(&to_rooms, usize::MAX) != Some(Outcome::GoalsShutIn) {
                    // The starts' side is the smaller, so its field is cheap.
                    return Ok(None);
                }
            }
            for (block, rooms) in reach.floods[1].blocks() {
                *cut_off.get_mut(block) |= rooms;
            }
        }
    }
    Ok(None)
}

/// The rooms within `radius` of a goal that are a start, or can be entered and are not known to be
/// cut off. Each comes after its squared distance from that goal, and they are sorted.
fn candidates(
    problem: &Problem<'_>,
    goals: &[Room],
    radius: u32,
    cut_off: &Pages<u64>,
) -> Vec<(u64, Room)> {
    let layout = &problem.graph.terrain.layout;
    let backwards = problem.graph.reversed();
    // The first row or column of each block that lies within the radius of `centre`.
    let span = |centre: u32, count: u32| {
        let first = centre.saturating_sub(radius) / SIDE as u32 * SIDE as u32;
        (first..count.min(centre + radius + 1)).step_by(SIDE)
    };
    let mut candidates = Vec::new();
    for &goal in goals {
        let mut consider = |room: Room| {
            let square = |a: u32, b: u32| u64::from(a.abs_diff(b)).pow(2);
            let distance = square(room.row, goal.row) + square(room.col, goal.col);
            if distance <= u64::from(radius).pow(2) {
                candidates.push((distance, room));
            }
        };
        problem.query.starts().iter().copied().for_each(&mut consider);
        for row in span(goal.row, layout.rows) {
            for col in span(goal.col, layout.cols) {
                let corner = Room::new(row, col);
                let block = block_of(layout.place(corner));
                let edges = backwards.open_edges(block, problem.graph.costs.moves.corners());
                let enterable = any(edges.open) | backwards.link_ends(block, backwards.orientation);
                for cell in cells(enterable & !cut_off.get(block)) {
                    consider(room_in(corner, cell));
                }
            }
        }
    }
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}
