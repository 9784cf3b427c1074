//! The fear from each start to each goal. Each end merges the labels of its nearest corners once.

use super::{Corners, labels::FAR, minima::Minima};
use crate::ends::{End, GOALS_AT_ONCE, Pair};

impl Corners {
    /// Tells `note` of each pair that a walk joins.
    pub(crate) fn all_pairs(&self, starts: &[End], goals: &[End], mut note: impl FnMut(Pair)) {
        let Self { steps, ground, labels, .. } = self;
        let mut merged = Minima::default();
        let mut label_of = |end: &End| {
            merged.reset(ground.rooms.len());
            ground.nearest(steps, end.node, |corner, own| {
                labels
                    .of(corner)
                    .iter()
                    .for_each(|entry| merged.offer(entry.hub, own + entry.length));
            });
            Vec::from_iter(merged.iter())
        };
        let mut to_hubs = vec![FAR; ground.rooms.len()];
        for goals in goals.chunks(GOALS_AT_ONCE) {
            let goals = Vec::from_iter(goals.iter().map(|goal| (goal, label_of(goal))));
            for start in starts {
                let own = label_of(start);
                own.iter().for_each(|&(hub, length)| to_hubs[usize::from(hub)] = length);
                for (goal, label) in &goals {
                    let over_hubs =
                        label.iter().map(|&(hub, length)| to_hubs[usize::from(hub)] + length);
                    let straight =
                        ground.straight(steps, steps.room(start.node), steps.room(goal.node));
                    if let Some(fear) =
                        self.fear(straight.unwrap_or_else(|| over_hubs.fold(FAR, u32::min)))
                    {
                        note(Pair {
                            fear: start.fear + fear,
                            goal: goal.number,
                            start: start.number,
                        });
                    }
                }
                own.iter().for_each(|&(hub, _)| to_hubs[usize::from(hub)] = FAR);
            }
        }
    }
}
