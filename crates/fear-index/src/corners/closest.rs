//! Finds the best pair among many starts and goals. Each corner's label is read at most once for each side.

use fear_rules::Fear;
use maze_model::Room;

use super::{Corners, minima::Minima};
use crate::ends::{End, Pair, lower};

/// An end, and its room.
type Placed = (Room, End);

/// The memory of that search. A value is a fear, and the first end from which a walk has it.
#[derive(Clone, Default)]
pub(crate) struct Closest {
    at_corners: Minima<(Fear, usize)>,
    at_hubs: [Minima<(Fear, usize)>; 2],
}

impl Closest {
    /// The ends of a walk with the least fear, to the first of the goals that have it.
    pub(crate) fn pair(&mut self, index: &Corners, starts: &[End], goals: &[End]) -> Option<Pair> {
        let [mut starts, mut goals] = [starts, goals]
            .map(|ends| Vec::from_iter(ends.iter().map(|&end| (index.steps.room(end.node), end))));
        if starts.is_empty() {
            return None;
        }
        // A likely pair gives a bound, which most other ends are too far away to meet.
        let goal = goals.iter().copied().min_by_key(least_to(index, &starts))?;
        let start = starts.iter().copied().min_by_key(least_to(index, &[goal]))?;
        if let Some(known) = self.among(index, &mut [start], &[goal]) {
            let least = least_to(index, &starts);
            goals.retain(|goal| least(goal) <= known.fear);
            let least = least_to(index, &goals);
            starts.retain(|start| least(start) <= known.fear);
        }
        self.among(index, &mut starts, &goals)
    }

    fn among(&mut self, index: &Corners, starts: &mut [Placed], goals: &[Placed]) -> Option<Pair> {
        let Corners { steps, ground, labels, unit } = index;
        let further =
            |(fear, end): (Fear, usize), length: u32| (fear + unit * Fear::from(length), end);
        for (at_hubs, ends) in self.at_hubs.iter_mut().zip([&*starts, goals]) {
            self.at_corners.reset(ground.rooms.len());
            for (_, end) in ends {
                ground.nearest(steps, end.node, |corner, length| {
                    self.at_corners.offer(corner, further((end.fear, end.number), length));
                });
            }
            at_hubs.reset(ground.rooms.len());
            for (corner, best) in self.at_corners.iter() {
                labels
                    .of(corner)
                    .iter()
                    .for_each(|entry| at_hubs.offer(entry.hub, further(best, entry.length)));
            }
        }
        let over_hubs = self.at_hubs[0].iter().filter_map(|(hub, (first, start))| {
            self.at_hubs[1].get(hub).map(|(second, goal)| Pair {
                fear: first + second,
                goal,
                start,
            })
        });
        or_straight(index, over_hubs.min(), starts, goals)
    }
}

/// A lower bound on the fear of a walk between an end and any of `others`, by the rectangle around those.
fn least_to(index: &Corners, others: &[Placed]) -> impl Fn(&Placed) -> Fear + use<> {
    let range = |of: fn(&Placed) -> u32| {
        [others.iter().map(of).fold(u32::MAX, u32::min), others.iter().map(of).fold(0, u32::max)]
    };
    let rows = range(|(room, _)| room.row);
    let cols = range(|(room, _)| room.col);
    let calmest = others.iter().map(|(_, end)| end.fear).min().unwrap_or(0);
    let [straight, diagonal] = index.costs();
    let diagonal = if index.steps.has_diagonals() { diagonal } else { 2 * straight };
    move |(room, end)| {
        let gap = |at: u32, [first, last]: [u32; 2]| {
            Fear::from(first.saturating_sub(at).max(at.saturating_sub(last)))
        };
        let [rows, cols] = [gap(room.row, rows), gap(room.col, cols)];
        calmest + end.fear + straight * (rows - cols).abs() + diagonal * rows.min(cols)
    }
}

/// `best`, unless a walk that passes no corner beats it. Only the rooms near a goal can start one.
fn or_straight(
    index: &Corners,
    mut best: Option<Pair>,
    starts: &mut [Placed],
    goals: &[Placed],
) -> Option<Pair> {
    starts.sort_unstable_by_key(|&(room, _)| room);
    let calmest = starts.iter().map(|(_, start)| start.fear).min()?;
    for &(to, goal) in goals {
        let affordable = best.map_or(Fear::MAX, |best| (best.fear - calmest) / index.costs()[0]);
        let reach = affordable.min(index.ground.range(&index.steps, goal.node).into()) as u32;
        let first = starts.partition_point(|(from, _)| from.row < to.row.saturating_sub(reach));
        let rows = starts[first..].iter().take_while(|(from, _)| from.row <= to.row + reach);
        for &(from, start) in rows.filter(|(from, _)| from.col.abs_diff(to.col) <= reach) {
            if let Some(length) = index.ground.straight(&index.steps, from, to) {
                let fear = start.fear + index.unit * Fear::from(length);
                lower(&mut best, Pair { fear, goal: goal.number, start: start.number });
            }
        }
    }
    best
}
