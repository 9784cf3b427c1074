//! A best route that stays near the straight line between its ends.
//!
//! The line itself is tried first. If that is worse, the route is cut into *stretches*: runs of
//! steps in two headings that all cost alike. Any order of a stretch's steps is as good, provided
//! that each still costs the same. A depth-first search finds one that keeps to the line.

use maze_model::{Passage, Room};

use super::{
    MAX_FEAR, legs,
    steps::{Exit, Exits, Offset, has_resets, offset, taken, total_ranked_length},
};
use crate::{Fear, Query, Route, RuleKind, Step, Stride};

/// A route that is as good as `best` and has its ends, drawn towards the line between them.
pub fn straighten(query: &Query, best: Route, exits: impl Exits) -> Route {
    let line = Line { start: best.start(), offset: offset(best.start(), best.goal()) };
    let straightener = Straightener { query, best: &best, line, exits };
    straightener.along_the_line().or_else(|| straightener.by_stretches()).unwrap_or(best)
}

struct Straightener<'a, E> {
    query: &'a Query,
    best: &'a Route,
    line: Line,
    exits: E,
}

struct Line {
    start: Room,
    /// From there to the goal.
    offset: Offset,
}

/// The steps of a stretch: so many by each of two offsets, all with one price.
struct Stretch {
    offsets: [Offset; 2],
    counts: [usize; 2],
    price: Fear,
    /// The first of them.
    sample: Stride,
}

impl<E: Exits> Straightener<'_, E> {
    /// The line as Bresenham's algorithm draws it, if that is a best route.
    fn along_the_line(&self) -> Option<Route> {
        let Self { query, best, .. } = *self;
        let [first, second] = legs(best.start(), best.goal(), query.moves().corners().is_some());
        let most_fear = if has_resets(query) { MAX_FEAR.max(best.fear()) } else { best.fear() };
        let mut steps = Vec::with_capacity(best.steps().len());
        let mut here = best.steps()[0];
        steps.push(here);
        let mut powers = query.powers();
        // How far the walk is off the line, in a unit that keeps it whole.
        let mut error = 0;
        let changes = [i64::from(second.1), -i64::from(first.1)];
        for _ in 0..u64::from(first.1) + u64::from(second.1) {
            let is_second = 2 * error + changes[0] + changes[1] > 0;
            error += changes[usize::from(is_second)];
            let heading = if is_second { second.0 } else { first.0 };
            let exit = self.exits.step(here.room, here.room.towards(heading)?)?;
            powers = powers.checked_sub(exit.takes_power.into())?;
            here = Step { room: exit.room, fear: query.take(here.fear, exit.stride, exit.room) };
            if here.fear > most_fear {
                return None;
            }
            steps.push(here);
        }
        let length = |steps: &[Step]| total_ranked_length(query, steps, &self.exits);
        let is_best = here.fear <= best.fear() && length(&steps) <= length(best.steps());
        is_best.then_some(Route { steps })
    }

    fn by_stretches(&self) -> Option<Route> {
        let pairs = self.best.steps().windows(2);
        let mut exits: Vec<Exit> =
            pairs.map(|pair| taken(self.query, pair, &self.exits)).collect::<Option<_>>()?;
        let start = self.best.start();
        let mut first = 0;
        while first < exits.len() {
            let from = if first == 0 { start } else { exits[first - 1].room };
            let rest = &mut exits[first..];
            let Some(stretch) = self.stretch(from, rest) else {
                first += 1;
                continue;
            };
            let steps = &mut rest[..stretch.counts[0] + stretch.counts[1]];
            first += steps.len();
            if stretch.counts[1] > 0 {
                self.reorder(from, &stretch, steps)?;
                // The next stretch overlaps the last straight run of this one, which may bend again.
                let mut offsets =
                    steps.windows(2).rev().map(|pair| offset(pair[0].room, pair[1].room));
                let last = offsets.next();
                first -= 1 + offsets.take_while(|&offset| Some(offset) == last).count();
            }
        }
        Some(Route::from_strides(
            self.query,
            start,
            exits.iter().map(|exit| (exit.stride, exit.room)),
        ))
    }

    /// The longest stretch with which `exits` begin, if the first of them can be in one.
    fn stretch(&self, mut from: Room, exits: &[Exit]) -> Option<Stretch> {
        let offsets = [offset(from, exits[0].room); 2];
        let price = self.price(exits[0].stride);
        let sample = exits[0].stride;
        let mut stretch = Stretch { offsets, counts: [0; 2], price, sample };
        for &exit in exits {
            if !self.fits(&stretch, exit) {
                break;
            }
            let offset = offset(from, exit.room);
            if stretch.counts[1] == 0 {
                stretch.offsets[1] = offset;
            }
            let Some(which) = stretch.offsets.iter().position(|&own| own == offset) else { break };
            stretch.counts[which] += 1;
            from = exit.room;
        }
        (stretch.counts[0] > 0).then_some(stretch)
    }

    /// Overwrites the steps of a stretch. Their old order is one way through, so one is always found.
    fn reorder(&self, start: Room, stretch: &Stretch, exits: &mut [Exit]) -> Option<()> {
        let Stretch { offsets, counts, .. } = *stretch;
        let drifts = offsets.map(|offset| self.line.drift(offset));
        // A room of the stretch is named by the steps of each kind that lead to it.
        let mut dead_ends = DeadEnds { width: counts[1] + 1, bits: Vec::new() };
        let mut taken = [0; 2];
        'search: while taken[0] + taken[1] < exits.len() {
            let depth = taken[0] + taken[1];
            let room = if depth == 0 { start } else { exits[depth - 1].room };
            let drift = self.line.drift(offset(self.line.start, room));
            let is_second_nearer = (drift + drifts[1]).abs() < (drift + drifts[0]).abs();
            for is_second in [is_second_nearer, !is_second_nearer] {
                let after = [taken[0] + usize::from(!is_second), taken[1] + usize::from(is_second)];
                if after[0] <= counts[0]
                    && after[1] <= counts[1]
                    && !dead_ends.contains(after)
                    && let Some(next) = moved(room, offsets[usize::from(is_second)])
                    && let Some(exit) = self.exits.step(room, next)
                    && self.fits(stretch, exit)
                {
                    taken = after;
                    exits[depth] = exit;
                    continue 'search;
                }
            }
            dead_ends.insert(taken);
            let before = if depth.checked_sub(1)? == 0 { start } else { exits[depth - 2].room };
            let was_first = offset(before, room) == offsets[0];
            taken = [taken[0] - usize::from(was_first), taken[1] - usize::from(!was_first)];
        }
        Some(())
    }

    /// Whether a step can be in this stretch. A link is in none, nor is one that takes a power or enters the light.
    #[inline]
    fn fits(&self, stretch: &Stretch, exit: Exit) -> bool {
        let Exit { room, stride, takes_power, is_link } = exit;
        // Most steps are just like the sample, which spares asking the rule.
        let is_alike =
            stride.passage == stretch.sample.passage && stride.back == stretch.sample.back;
        !takes_power
            && !is_link
            && self.query.light() != Some(room)
            && (is_alike || self.price(stride) == stretch.price)
    }

    /// A number that two steps share only if either can stand in for the other, lengths aside.
    fn price(&self, stride: Stride) -> Fear {
        let rule = self.query.rule();
        match rule.kind() {
            RuleKind::Additive => self.query.cost(Stride { is_diagonal: false, ..stride }),
            RuleKind::Bottleneck => (rule.effect(stride.passage).floor > self.best.fear()).into(),
            RuleKind::Monotone | RuleKind::Resetting | RuleKind::Opaque => match stride.passage {
                Passage::Empty => -1,
                Passage::Spirit(scariness) => scariness.get().into(),
            },
        }
    }
}

impl Line {
    /// How far an offset leads to one side of the line, times the line's length.
    #[inline]
    fn drift(&self, [down, right]: Offset) -> i128 {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        product(down, self.offset[1]) - product(right, self.offset[0])
    }
}

/// A bit for each room of a stretch from which its end cannot be reached. It grows as needed.
struct DeadEnds {
    width: usize,
    bits: Vec<u64>,
}

impl DeadEnds {
    #[inline]
    fn contains(&self, taken: [usize; 2]) -> bool {
        let index = taken[0] * self.width + taken[1];
        self.bits.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }

    fn insert(&mut self, taken: [usize; 2]) {
        let index = taken[0] * self.width + taken[1];
        self.bits.resize(self.bits.len().max(index / 64 + 1), 0);
        self.bits[index / 64] |= 1 << (index % 64);
    }
}

#[inline]
fn moved(room: Room, [down, right]: Offset) -> Option<Room> {
    let add = |at: u32, by: i64| u32::try_from(i64::from(at) + by).ok();
    Some(Room::new(add(room.row, down)?, add(room.col, right)?))
}
