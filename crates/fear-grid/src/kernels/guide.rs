//! A weighted sum of distances with shortcuts, which is quick to ask about many rooms.
//!
//! Few beacons matter in any one part of the map. So the first question about a district lists those.

use std::cell::{Ref, RefCell};

use maze_model::Room;

use super::beacons::{Beacon, Beacons};
use crate::edges::{Graph, step_lengths};

/// The side of a district, in rooms. It holds whole blocks.
const DISTRICT: u32 = 32;

pub(crate) struct Guide {
    pub(super) lengths: [i32; 2],
    /// Each distance, with what a length of 1 adds to the sum.
    distances: Vec<(Beacons, i64)>,
    districts_across: u32,
    known: RefCell<Known>,
}

/// A distance is the least way by a run of these. Only the last of the run has its weight, and the others 0.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) beacon: Beacon,
    pub(super) weight: i64,
}

struct Known {
    /// Where the terms of each district begin and end. The districts are numbered row by row.
    ranges: Vec<[u32; 2]>,
    terms: Vec<Term>,
}

impl Guide {
    /// No weight may be 0.
    pub(crate) fn new(graph: Graph<'_>, distances: Vec<(Beacons, i64)>) -> Self {
        let layout = &graph.terrain.layout;
        let districts_across = layout.cols.div_ceil(DISTRICT);
        let ranges = vec![[0; 2]; (layout.rows.div_ceil(DISTRICT) * districts_across) as usize];
        let known = RefCell::new(Known { ranges, terms: Vec::with_capacity(256) });
        Self { lengths: step_lengths(graph.costs.moves), distances, districts_across, known }
    }

    #[inline(never)]
    pub(crate) fn sum(&self, room: Room) -> i64 {
        let mut sum = 0;
        let mut least = i32::MAX;
        for term in &*self.terms(room) {
            least =
                least.min(term.beacon.way_from(self.lengths, [room.row as i32, room.col as i32]));
            if term.weight != 0 {
                sum += term.weight * i64::from(std::mem::replace(&mut least, i32::MAX));
            }
        }
        sum
    }

    /// The terms that give the sum throughout the district of `room`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn terms(&self, room: Room) -> Ref<'_, [Term]> {
        let district = (room.row / DISTRICT * self.districts_across + room.col / DISTRICT) as usize;
        if self.known.borrow().ranges[district][1] == 0 {
            self.list_terms(room, district);
        }
        Ref::map(self.known.borrow(), |known| {
            let [first, end] = known.ranges[district];
            &known.terms[first as usize..end as usize]
        })
    }

    #[inline(never)]
    fn list_terms(&self, room: Room, district: usize) {
        let range = |at: u32| [at / DISTRICT * DISTRICT, at | (DISTRICT - 1)].map(|at| at as i32);
        let Known { ranges, terms } = &mut *self.known.borrow_mut();
        let first = terms.len();
        let mut previous = first;
        for (beacons, weight) in &self.distances {
            let run = terms.len();
            terms.extend(
                beacons
                    .near([range(room.row), range(room.col)])
                    .map(|beacon| Term { beacon, weight: 0 }),
            );
            // If this distance and the one before have the same single beacon here, they share one term.
            if matches!(terms[previous..], [a, b] if run > previous && a.beacon == b.beacon && a.weight + weight != 0)
            {
                terms.pop();
            } else {
                previous = run;
            }
            let last = terms.len() - 1;
            terms[last].weight += weight;
        }
        ranges[district] = [first as u32, terms.len() as u32];
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fear_rules::Query;
    use fear_testkit::random::{self, pick};
    use maze_model::{Link, Linked, Map, Passage, Room, TileMap, Wall};

    use crate::{
        edges::{Costs, Graph, Measure, Orientation},
        kernels::Potential,
        terrain::Terrain,
    };

    #[test]
    fn no_step_and_no_link_changes_a_guide_by_more_than_it_costs() {
        let rng = &mut Rng::with_seed(1);
        let mut layers = [0; 3];
        for _ in 0..100 {
            let tiles = TileMap::new(rng.u32(40..80), rng.u32(40..80), Wall::with_cost(7)).unwrap();
            let most = pick(rng, &[0, 9, 150]);
            let mut links = random::links(rng, &tiles, most, 0..=30, true);
            if rng.bool() {
                let passage = Passage::with_cost(pick(rng, &[2, 7, 9]));
                let last = Room::new(tiles.rows() - 1, tiles.cols() - 1);
                let across =
                    (0..=last.row).map(|row| [Room::new(row, 0), Room::new(row, last.col)]);
                let down = (0..=last.col).map(|col| [Room::new(0, col), Room::new(last.row, col)]);
                let seams = across.chain(down.take(pick(rng, &[0, 99]))).map(|[from, to]| Link {
                    from,
                    to,
                    passage,
                });
                links.extend(seams.flat_map(|seam| [seam, seam.reversed()]));
            }
            let terrain = &mut Terrain::new(&Linked::new(&tiles, &links)).unwrap();
            for _ in 0..rng.u8(..30) {
                let wall = pick(rng, &[Wall::with_cost(2), Wall::with_cost(3), Wall::Solid]);
                _ = terrain.set_step(random::room(rng, &tiles), random::side(rng), wall);
                terrain.set_tile(random::room(rng, &tiles), wall).unwrap();
            }
            let query = Query::new(random::room(rng, &tiles), random::room(rng, &tiles));
            let query = &query.with_moves(random::moves(rng));
            let costs = &Costs::new(terrain, query, Measure::Fear);
            let graph =
                Graph { terrain, costs, obstacles: None, orientation: Orientation::Forwards };
            layers[graph.layers().len()] += 1;
            if graph.layers().is_empty() {
                continue;
            }
            let whole =
                Potential::new(query.starts(), query.goals(), [1; 2], query.moves()).unwrap();
            assert_eq!(whole.guide(graph).sum(query.goals()[0]), 0);
            for guide in [whole, whole.shared()].map(|potential| potential.guide(graph)) {
                for room in tiles.rooms() {
                    for exit in graph.exits_of(query, room) {
                        let fall = guide.sum(room) - guide.sum(exit.room);
                        assert!(fall <= 2 * query.cost(exit.stride), "{room} {exit:?} {query:?}");
                    }
                }
            }
        }
        assert!(layers[1] > 5 && layers[2] > 20, "{layers:?}");
    }
}
