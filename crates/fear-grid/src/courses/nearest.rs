//! The nearest approach to goals that cannot be reached.
//!
//! Rooms are tried in order of their distance from a goal. If one cannot be reached, the flood that
//! shows it finds its whole side, and none of those rooms is tried again. So a goal in a small hut
//! costs little more than the route to its wall, where a field would cover the map.

use fear_rules::{Query, SearchError, engine::nearest_to_goals};
use maze_model::Room;

use super::{
    Problem,
    reach::{Outcome, Trip},
};
use crate::{
    edges::any,
    field::Field,
    labels::{Blank, Pages, Walk},
    searcher::Workspace,
    terrain::{SIDE, block_of, cell_of, cells, room_in},
};

/// The visits to blocks that a flood from the goals gets before a search is tried. They are enough for a hut.
const SHORT_FLOOD: usize = 12;
/// The radius around the goals within which rooms are listed first. It doubles from there.
const FIRST_RADIUS: u32 = 4;

/// A set of a block's cells.
#[derive(Clone)]
struct Cells(u64);

impl Blank for Cells {
    const BLANK: Self = Self(0);
}

impl Workspace {
    /// Whether a short flood shows that no goal can be reached.
    pub(crate) fn is_plainly_cut_off(&mut self, problem: &Problem<'_>) -> bool {
        self.reach.flood_from_goals(Trip::new(problem), SHORT_FLOOD) == Some(Outcome::GoalsShutIn)
    }

    /// A best walk to the room below the cutoff that is nearest to a goal of `wanted`. The problem
    /// must be that query without its goals.
    pub(crate) fn walk_to_nearest(
        &mut self,
        problem: &Problem<'_>,
        wanted: &Query,
    ) -> Result<Option<Walk>, SearchError> {
        // Floods know no limit, and with powers a side is not cut off as a whole.
        let do_floods_apply = wanted.limit().is_none() && problem.powers() == 0;
        if do_floods_apply && let Some(walk) = self.try_rooms_around(problem, wanted.goals())? {
            return Ok(Some(walk));
        }
        let graph = problem.graph;
        let field =
            Field::new(graph, self.label_all(problem)?, problem.query.clone(), problem.cutoff);
        let nearest = nearest_to_goals(wanted, field.reached());
        self.walk_to_first_best(&Problem { goals: nearest.as_slice(), ..*problem })
    }

    /// [`Self::walk_to_nearest`] by floods; `None` once a field would be the cheaper.
    fn try_rooms_around(
        &mut self,
        problem: &Problem<'_>,
        goals: &[Room],
    ) -> Result<Option<Walk>, SearchError> {
        let layout = &problem.graph.terrain.layout;
        let map_area = u64::from(layout.rows) * u64::from(layout.cols);
        let radii = std::iter::successors(Some(FIRST_RADIUS), |radius| Some(2 * radius));
        let is_small = |&radius: &u32| u64::from(radius).pow(2) <= map_area / goals.len() as u64;
        let mut cut_off = Pages::<Cells>::with_capacity(layout.blocks(), 0);
        for radius in radii.take_while(is_small) {
            let candidates = candidates(problem, goals, radius, &cut_off);
            for equally_near in candidates.chunk_by(|a, b| a.0 == b.0) {
                let rooms = equally_near.iter().map(|&(_, room)| room).filter(|&room| {
                    let place = layout.place(room);
                    cut_off.get(block_of(place)).0 >> cell_of(place) & 1 == 0
                });
                let rooms = Vec::from_iter(rooms);
                if rooms.is_empty() {
                    continue;
                }
                let to_rooms = Problem { goals: &rooms, ..*problem };
                let trip = Trip::new(&to_rooms);
                let mut outcome = self.reach.flood_from_goals(trip, SHORT_FLOOD);
                if matches!(outcome, None | Some(Outcome::Touched)) {
                    if let Some(walk) = self.walk_to_first_best(&to_rooms)? {
                        return Ok(Some(walk));
                    }
                    outcome = self.reach.flood(trip, usize::MAX);
                }
                if outcome != Some(Outcome::GoalsShutIn) {
                    // The starts' side is the smaller, so its field is cheap.
                    return Ok(None);
                }
                for (block, rooms) in self.reach.goals_side() {
                    cut_off.get_mut(block).0 |= rooms;
                }
            }
        }
        Ok(None)
    }
}

/// The rooms within `radius` of a goal that are a start, or can be entered and are not known to be
/// cut off. Each comes after its squared distance from that goal, and they are sorted.
fn candidates(
    problem: &Problem<'_>,
    goals: &[Room],
    radius: u32,
    cut_off: &Pages<Cells>,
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
                let enterable = any(edges.open);
                for cell in cells(enterable & !cut_off.get(block).0) {
                    consider(room_in(corner, cell));
                }
            }
        }
    }
    candidates.sort_unstable();
    candidates.dedup();
    candidates
}
