//! The distance to one end of a walk over open ground with shortcuts.
//!
//! It is the least of going there directly, and of going to some shortcut from which the rest is known.
//! Dijkstra's search among the shortcuts finds those rests, and drops each that another way makes useless.

use crate::{
    edges::{Graph, Layer, Orientation, step_lengths},
    terrain::{Rectangle, Shortcut},
};

pub(crate) struct Beacons {
    lengths: [i32; 2],
    all: Vec<Beacon>,
}

/// From a room, the way by a beacon is the distance to its area less what is free, and then the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Beacon {
    pub(super) area: Rectangle,
    pub(super) free: i32,
    pub(super) rest: i32,
}

/// A shortcut that is no beacon yet.
struct Waiting<'a> {
    shortcut: &'a Shortcut,
    /// The least rest from its entry so far, and a bound on that without the shortcut.
    with: i32,
    without: i32,
}

impl Beacons {
    /// For the distance along the edges of `graph` to the nearest of some `ends`.
    pub(crate) fn new(
        graph: Graph<'_>,
        layer: &Layer,
        ends: impl IntoIterator<Item = Rectangle>,
    ) -> Self {
        let Layer { shortcuts, periods, .. } = layer;
        let lengths = step_lengths(graph.costs.moves);
        let (entry, exit) =
            if graph.orientation == Orientation::Forwards { (0, 1) } else { (1, 0) };
        let waiting = shortcuts.iter().map(|shortcut| Waiting {
            shortcut,
            with: i32::MAX,
            without: i32::MAX,
        });
        let mut waiting = Vec::from_iter(waiting);
        let mut ends = ends.into_iter().map(|area| Beacon { area, free: 0, rest: 0 });
        let mut all = Vec::with_capacity(shortcuts.len() + 1);
        let take_nearest = |waiting: &mut Vec<Waiting<'_>>| {
            let useful = |next: &Waiting<'_>| {
                let is_useful = next.with < next.without.saturating_add(next.shortcut.free[entry]);
                if is_useful { next.with } else { i32::MAX }
            };
            let least = waiting.iter().map(useful).min().filter(|&least| least < i32::MAX)?;
            let nearest = waiting.iter().position(|next| useful(next) == least)?;
            let Waiting { shortcut, with: rest, .. } = waiting.swap_remove(nearest);
            // A shortcut with a lower rest was passed over as useless, and no later beacon can improve it.
            waiting.retain(|next| next.with >= rest);
            Some(Beacon { area: shortcut.ends[entry], free: shortcut.free[entry], rest })
        };
        while let Some(beacon) = ends.next().or_else(|| take_nearest(&mut waiting)) {
            for beacon in beacon.images(*periods) {
                for Waiting { shortcut, with, without } in &mut waiting {
                    let from_exit = Beacon { free: beacon.free + shortcut.free[exit], ..beacon };
                    let onward = from_exit.least(lengths, shortcut.ends[exit]);
                    *with = onward.saturating_add(shortcut.length).min(*with);
                    *without = beacon.most(lengths, shortcut.ends[entry]).min(*without);
                }
                all.push(beacon);
            }
        }
        Self { lengths, all }
    }

    /// The beacons that matter in `square`: each of its rooms has its shortest way by one of them.
    pub(super) fn near(&self, square: Rectangle) -> impl Iterator<Item = Beacon> {
        let lengths = self.lengths;
        let middle = square.map(|[first, last]| first.midpoint(last));
        let best = self.all.iter().min_by_key(|beacon| beacon.way_from(lengths, middle));
        let best = *best.unwrap_or(&self.all[0]);
        let [[top, bottom], [left, right]] = square;
        let corners = [[top, left], [top, right], [bottom, left], [bottom, right]];
        let by_best = corners.map(|corner| best.way_from(lengths, corner));
        let most = by_best.into_iter().fold(0, i32::max);
        // The way by `best` is convex, and the way by `other` is never below its plane. So if the first is
        // at most that plane in all four corners, `other` wins nowhere in the square.
        let may_beat_it = move |other: &Beacon| {
            other.least(lengths, square) < most
                && *other != best
                && corners
                    .into_iter()
                    .zip(by_best)
                    .any(|(corner, by_best)| other.plane(lengths, middle, corner) < by_best)
        };
        self.all.iter().copied().filter(may_beat_it).chain([best])
    }
}

impl Beacon {
    /// Itself and, where the ground repeats, its copies on all sides.
    fn images(self, [rows, cols]: [i32; 2]) -> impl Iterator<Item = Self> {
        let shifts =
            |period: i32| [0, -period, period].into_iter().take(if period == 0 { 1 } else { 3 });
        let shifts =
            shifts(rows).flat_map(move |down| shifts(cols).map(move |right| [down, right]));
        shifts.map(move |shift| Self {
            area: [0, 1].map(|axis| self.area[axis].map(|at| at + shift[axis])),
            ..self
        })
    }

    /// The way by it from the room in this row and column.
    #[inline]
    pub(super) fn way_from(self, lengths: [i32; 2], [row, col]: [i32; 2]) -> i32 {
        self.least(lengths, [[row; 2], [col; 2]])
    }

    /// The shortest way by it from some room of `area`.
    #[inline]
    fn least(self, lengths: [i32; 2], area: Rectangle) -> i32 {
        let gap = |axis: usize| {
            (self.area[axis][0] - area[axis][1]).max(area[axis][0] - self.area[axis][1])
        };
        self.rest.saturating_add((across(lengths, gap(0), gap(1)) - self.free).max(0))
    }

    /// No room of `area` has a longer way by it than this, even if nothing of that were free.
    #[inline]
    fn most(self, lengths: [i32; 2], area: Rectangle) -> i32 {
        let gap = |axis: usize| {
            (self.area[axis][0] - area[axis][0]).max(area[axis][1] - self.area[axis][1])
        };
        self.rest.saturating_add(across(lengths, gap(0), gap(1)))
    }

    /// The way by it from `room`, if that went on changing as it does around `middle`. The true way is no shorter.
    #[inline]
    fn plane(self, [straight, diagonal]: [i32; 2], middle: [i32; 2], room: [i32; 2]) -> i32 {
        let gaps = |room: [i32; 2]| {
            [0, 1].map(|axis| match self.area[axis] {
                [first, _] if middle[axis] < first => first - room[axis],
                [_, last] if middle[axis] > last => room[axis] - last,
                _ => 0,
            })
        };
        let longer = usize::from(gaps(middle)[1] > gaps(middle)[0]);
        let gaps = gaps(room);
        self.rest.saturating_add(
            straight * gaps[longer] + (diagonal - straight) * gaps[1 - longer] - self.free,
        )
    }
}

/// The length of a walk across so many rows and columns. Fewer than none count as none.
#[inline]
fn across([straight, diagonal]: [i32; 2], rows: i32, cols: i32) -> i32 {
    straight * rows.max(cols).max(0) + (diagonal - straight) * rows.min(cols).max(0)
}
