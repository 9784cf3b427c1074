//! The connected components of a set of tiles.

use std::ops::Range;

use maze_model::{Room, petgraph::unionfind::UnionFind};

/// Whether tiles that share only a corner are connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Touch {
    Sides,
    Corners,
}

/// Tiles of the set that stand side by side.
pub(crate) struct Run {
    pub(crate) row: u32,
    pub(crate) cols: Range<u32>,
    /// An index into [`Regions::extents`].
    pub(crate) region: u32,
}

/// The number of a region's tiles, and the rectangle around them.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) tiles: u32,
    pub(crate) first: Room,
    pub(crate) last: Room,
}

pub(crate) struct Regions {
    /// Row by row.
    pub(crate) runs: Vec<Run>,
    pub(crate) extents: Vec<Extent>,
}

impl Regions {
    pub(crate) fn new(rows: usize, cols: usize, touch: Touch, has: impl Fn(Room) -> bool) -> Self {
        let mut runs = Vec::new();
        for row in 0..rows as u32 {
            let mut rest = 0..cols as u32;
            while let Some(start) = rest.find(|&col| has(Room::new(row, col))) {
                let end = rest.find(|&col| !has(Room::new(row, col))).unwrap_or(cols as u32);
                runs.push(Run { row, cols: start..end, region: 0 });
            }
        }
        let mut sets = join(&runs, touch);
        let mut extents: Vec<Extent> = Vec::new();
        let mut region_of_root = vec![None; runs.len()];
        for (index, run) in (0..).zip(&mut runs) {
            let first = Room::new(run.row, run.cols.start);
            let last = Room::new(run.row, run.cols.end - 1);
            let extent = Extent { tiles: run.cols.len() as u32, first, last };
            run.region = *region_of_root[sets.find_mut(index) as usize].get_or_insert_with(|| {
                extents.push(Extent { tiles: 0, ..extent });
                extents.len() as u32 - 1
            });
            extents[run.region as usize] = extents[run.region as usize].with(extent);
        }
        Self { runs, extents }
    }

    pub(crate) fn region_at(&self, room: Room) -> Option<u32> {
        let index =
            self.runs.partition_point(|run| (run.row, run.cols.end) <= (room.row, room.col));
        let run = self.runs.get(index)?;
        (run.row == room.row && run.cols.contains(&room.col)).then_some(run.region)
    }

    /// Whether some start is in the same region as some goal.
    pub(crate) fn joins(&self, starts: &[Room], goals: &[Room]) -> bool {
        let mut has_start = vec![false; self.extents.len()];
        let region = |&room: &Room| self.region_at(room).map(|region| region as usize);
        starts.iter().filter_map(region).for_each(|region| has_start[region] = true);
        goals.iter().filter_map(region).any(|region| has_start[region])
    }

    /// For each region, the tile nearest the middle of its rectangle. `rank` breaks a tie, and gets
    /// the tile's doubled offset from that middle.
    pub(crate) fn middles(&self, rank: impl Fn([i64; 2], Extent) -> i64) -> Vec<Room> {
        let mut best = vec![((i64::MAX, 0), Room::new(0, 0)); self.extents.len()];
        for run in &self.runs {
            let extent = self.extents[run.region as usize];
            let down = i64::from(2 * run.row) - i64::from(extent.first.row + extent.last.row);
            for col in run.cols.clone() {
                let right = i64::from(2 * col) - i64::from(extent.first.col + extent.last.col);
                let key = (down.abs() + right.abs(), rank([down, right], extent));
                best[run.region as usize] =
                    best[run.region as usize].min((key, Room::new(run.row, col)));
            }
        }
        best.into_iter().map(|(_, room)| room).collect()
    }
}

impl Extent {
    pub(crate) fn with(self, other: Self) -> Self {
        let corner = |a: Room, b: Room, pick: fn(u32, u32) -> u32| {
            Room::new(pick(a.row, b.row), pick(a.col, b.col))
        };
        Self {
            tiles: self.tiles + other.tiles,
            first: corner(self.first, other.first, u32::min),
            last: corner(self.last, other.last, u32::max),
        }
    }

    pub(crate) fn rows(self) -> Range<u32> {
        self.first.row..self.last.row + 1
    }

    pub(crate) fn cols(self) -> Range<u32> {
        self.first.col..self.last.col + 1
    }

    /// That of the rectangle.
    pub(crate) fn area(self) -> usize {
        self.rows().len() * self.cols().len()
    }

    pub(crate) fn contains(self, room: Room) -> bool {
        self.rows().contains(&room.row) && self.cols().contains(&room.col)
    }
}

/// Unites each run with those that it touches in the row above.
fn join(runs: &[Run], touch: Touch) -> UnionFind<u32> {
    let reach = u32::from(touch == Touch::Corners);
    let mut sets = UnionFind::new(runs.len());
    // The first run that can still touch one from above.
    let mut first = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[first].row + 1, runs[first].cols.end + reach) <= (run.row, run.cols.start) {
            first += 1;
        }
        let touches = |&above: &usize| {
            runs[above].row + 1 == run.row && runs[above].cols.start < run.cols.end + reach
        };
        for above in (first..index).take_while(touches) {
            sets.union(above as u32, index as u32);
        }
    }
    sets
}
