//! The distance to one end of a walk over open ground with shortcuts.
//!
//! It is the least of going there directly, and of going to some shortcut from which the rest is known.
//! Dijkstra's search among the shortcuts finds those rests, and drops each that another way makes useless.

use std::cell::RefCell;

use maze_model::Room;

use crate::{
    edges::{Graph, MAX_BOXES, MAX_LINKS, Orientation, Rectangle, Shortcut, around, step_lengths},
    labels::Pages,
};

/// The side of a square whose rooms share a list of the beacons that can be the nearest.
const DISTRICT: u32 = 32;
/// A set of beacons is a `u128`. Each end is one, and so is each shortcut.
pub(crate) const MAX_ENDS: usize = u128::BITS as usize - MAX_LINKS - MAX_BOXES;

pub(crate) struct Beacons {
    pub(super) lengths: [i32; 2],
    all: Vec<Beacon>,
    /// For each district that has been asked about. They are numbered row by row.
    near: RefCell<Pages<u128>>,
    districts_across: u32,
}

/// From a room, the way by a beacon is the distance to its area less what is free, and then the rest.
#[derive(Clone, Copy)]
pub(super) struct Beacon {
    pub(super) area: Rectangle,
    pub(super) free: i32,
    pub(super) rest: i32,
}

impl Beacons {
    /// For the distance along the edges of `graph` to the nearest of some `ends`.
    pub(crate) fn new(
        graph: Graph<'_>,
        shortcuts: &[Shortcut],
        ends: impl IntoIterator<Item = Rectangle>,
    ) -> Self {
        let layout = &graph.terrain.layout;
        let districts_across = layout.cols.div_ceil(DISTRICT);
        let districts = layout.rows.div_ceil(DISTRICT) * districts_across;
        let mut beacons = Self {
            lengths: step_lengths(graph.costs.moves),
            all: Vec::new(),
            near: RefCell::new(Pages::of(districts as usize, [])),
            districts_across,
        };
        let (entry, exit) =
            if graph.orientation == Orientation::Forwards { (0, 1) } else { (1, 0) };
        // Each has the least rest from its entry by way of it so far, and a bound on that without it.
        let mut waiting =
            Vec::from_iter(shortcuts.iter().map(|shortcut| (shortcut, i32::MAX, i32::MAX)));
        let mut ends = ends.into_iter().map(|area| Beacon { area, free: 0, rest: 0 });
        let take_nearest = |waiting: &mut Vec<(&Shortcut, i32, i32)>| loop {
            let nearest = (0..waiting.len()).min_by_key(|&number| waiting[number].1)?;
            let (shortcut, rest, without) = waiting.swap_remove(nearest);
            if rest < without.saturating_add(shortcut.free[entry]) {
                return Some(Beacon {
                    area: shortcut.ends[entry],
                    free: shortcut.free[entry],
                    rest,
                });
            }
        };
        while let Some(beacon) = ends.next().or_else(|| take_nearest(&mut waiting)) {
            for (shortcut, rest, without) in &mut waiting {
                let free = beacon.free + shortcut.free[exit];
                let onward = beacons.least(Beacon { free, ..beacon }, shortcut.ends[exit]);
                *rest = onward.saturating_add(shortcut.length).min(*rest);
                *without = beacons.most(beacon, shortcut.ends[entry]).min(*without);
            }
            beacons.all.push(beacon);
        }
        beacons
    }

    /// The distance from a room, in the lengths of steps.
    pub(crate) fn distance(&self, room: Room) -> i32 {
        self.near(room).map(|beacon| self.least(beacon, around([room]))).fold(i32::MAX, i32::min)
    }

    /// Those that may be the nearest to some room of the block with this one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn near(&self, room: Room) -> impl Iterator<Item = Beacon> {
        let district = (room.row / DISTRICT * self.districts_across + room.col / DISTRICT) as usize;
        let known = *self.near.borrow().get(district);
        let mut set = if known == 0 { self.find_near(room, district) } else { known };
        std::iter::from_fn(move || {
            let beacon = *self.all.get(set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(beacon)
        })
    }

    #[inline(never)]
    fn find_near(&self, room: Room, district: usize) -> u128 {
        let range = |at: u32| [at / DISTRICT * DISTRICT, at | (DISTRICT - 1)].map(|at| at as i32);
        let square = [range(room.row), range(room.col)];
        let bound =
            self.all.iter().map(|&beacon| self.most(beacon, square)).fold(i32::MAX, i32::min);
        let may_win = self.all.iter().map(|&beacon| self.least(beacon, square) <= bound);
        let set = may_win.rev().fold(0, |set, may_win| set << 1 | u128::from(may_win));
        *self.near.borrow_mut().get_mut(district) = set;
        set
    }

    /// The shortest way by `beacon` from some room of `area`.
    #[inline]
    fn least(&self, beacon: Beacon, area: Rectangle) -> i32 {
        let gap = |axis: usize| {
            (beacon.area[axis][0] - area[axis][1]).max(area[axis][0] - beacon.area[axis][1])
        };
        beacon.rest.saturating_add((self.across(gap(0), gap(1)) - beacon.free).max(0))
    }

    /// No room of `area` has a longer way by `beacon` than this, even if nothing of it were free.
    #[inline]
    fn most(&self, beacon: Beacon, area: Rectangle) -> i32 {
        let gap = |axis: usize| {
            (beacon.area[axis][0] - area[axis][0]).max(area[axis][1] - beacon.area[axis][1])
        };
        beacon.rest.saturating_add(self.across(gap(0), gap(1)))
    }

    /// The length of a walk across so many rows and columns. Fewer than none count as none.
    #[inline]
    fn across(&self, rows: i32, cols: i32) -> i32 {
        let [straight, diagonal] = self.lengths;
        straight * rows.max(cols).max(0) + (diagonal - straight) * rows.min(cols).max(0)
    }
}
