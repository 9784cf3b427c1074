//! What a terrain derives from the open steps around a block: its stops, and its share of the islands.

use maze_model::Direction;

use super::{Terrain, layout::pull};

/// It depends on the steps out of each room of a block, and out of their four neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    /// For each direction, the cells whose step is solid, and those whose step ends in a turn.
    stops: [[u64; 2]; 4],
    islands: i64,
}

impl Terrain {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn survey(&self, block: usize) -> Survey {
        use Direction::{East, North, South, West};
        // Past the outer wall lies nothing, or a block that only closed steps lead to.
        let next = |side: Direction| {
            self.exits.get(self.layout.next_block(block, side)).copied().unwrap_or([0; 4])
        };
        let around = Around {
            own: self.exits[block],
            next: [next(North), next(South), next(East), next(West)],
        };
        // Written out, so that the code is compiled for each direction.
        let stops =
            [around.stops(North), around.stops(South), around.stops(East), around.stops(West)];
        Survey { stops, islands: around.islands() }
    }

    /// Brings the stops and the census up to date for a block, given the survey that they have of it.
    #[inline]
    pub(super) fn survey_again(&mut self, block: usize, old: &Survey) {
        let new = self.survey(block);
        let corner = self.layout.corner(block);
        for side in Direction::ALL {
            let changes =
                [0, 1].map(|set| old.stops[side as usize][set] ^ new.stops[side as usize][set]);
            self.stops[side as usize].flip(corner, side, changes);
        }
        self.census.islands += new.islands - old.islands;
    }
}

/// The exits of a block, and of the next one in each direction.
struct Around {
    own: [u64; 4],
    next: [[u64; 4]; 4],
}

impl Around {
    /// The cells from which a walk can step to the `first` side and then to the `second`.
    #[cfg_attr(optimized, inline(always))]
    fn two_steps(&self, first: Direction, second: Direction) -> u64 {
        self.own[first as usize]
            & pull(self.own[second as usize], self.next[first as usize][second as usize], first)
    }

    #[cfg_attr(optimized, inline(always))]
    fn stops(&self, side: Direction) -> [u64; 2] {
        let [left, right] = side.across();
        let turns = self.two_steps(side, left) & !self.two_steps(left, side)
            | self.two_steps(side, right) & !self.two_steps(right, side);
        [!self.own[side as usize], turns]
    }

    /// The block's share of the islands of obstacles, less that of the separate open areas. That is
    /// the Euler characteristic, negated: each island has one more corner at which the ways to the south
    /// and the east part than it has nooks from which neither leads on.
    #[cfg_attr(optimized, inline(always))]
    fn islands(&self) -> i64 {
        use Direction::{East, North, South, West};
        let south = self.two_steps(South, North);
        let east = self.two_steps(East, West);
        let corners = south & east & !(self.two_steps(South, East) & self.two_steps(East, South));
        let nooks = (self.two_steps(North, South) | self.two_steps(West, East)) & !(south | east);
        i64::from(corners.count_ones()) - i64::from(nooks.count_ones())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fear_testkit::random;
    use maze_model::{Room, TileMap, Wall};

    use super::*;

    #[test]
    fn islands_are_counted_whatever_their_shape() {
        let mut terrain = Terrain::new(&TileMap::new(20, 20, Wall::Empty).unwrap()).unwrap();
        assert_eq!(terrain.census.islands, -1);
        // A cross over four blocks, a single tile, and a tile that joins the outer wall.
        for (row, col) in [(7, 7), (6, 7), (8, 7), (7, 6), (7, 8), (15, 16), (0, 4)] {
            terrain.set_tile(Room::new(row, col), Wall::Solid).unwrap();
        }
        terrain.set_wall(Room::new(12, 3), Direction::East, Wall::Solid).unwrap();
        assert_eq!(terrain.census.islands, 3 - 1);
    }

    #[test]
    fn an_edited_terrain_has_the_stops_and_the_islands_of_a_new_one() {
        let rng = &mut Rng::with_seed(1);
        for (rows, cols) in [(1, 20), (20, 1), (8, 8), (17, 25)] {
            let mut terrain = Terrain::new(&*random::level(rng, rows, cols).unwrap()).unwrap();
            for _ in 0..300 {
                let wall = random::pick(rng, &[Wall::Solid, Wall::Empty]);
                _ = terrain.set_step(random::room(rng, &terrain), random::side(rng), wall);
                let new = Terrain::new(&terrain).unwrap();
                assert!(terrain.stops == new.stops && terrain.census.islands == new.census.islands);
            }
        }
    }
}
