//! The fear from each start to each goal. Each end climbs once, and each pair of climbs is met.

use super::{
    Regions,
    climb::Climb,
    hierarchy::{FAR, Way},
};
use crate::ends::{End, GOALS_AT_ONCE, Pair};

impl Regions {
    /// Tells `note` of each pair that a walk joins.
    pub(crate) fn all_pairs(&self, starts: &[End], goals: &[End], mut note: impl FnMut(Pair)) {
        let mut climb = Climb::default();
        for goals in goals.chunks(GOALS_AT_ONCE) {
            let downs = Vec::from_iter(
                goals.iter().map(|goal| climb.of(self, goal.node, Way::Down).to_vec()),
            );
            for start in starts {
                let up = climb.of(self, start.node, Way::Up);
                for (goal, down) in goals.iter().zip(&downs) {
                    let shared = self.tree.shared_depth(start.node, goal.node);
                    let weights = up[..shared].iter().zip(down).map(|(up, down)| up + down);
                    if let Some(weight) = weights.min().filter(|&weight| weight < FAR) {
                        let fear = start.fear
                            + self.weights.fear(&self.steps, weight, start.node, goal.node);
                        note(Pair { fear, goal: goal.number, start: start.number });
                    }
                }
            }
        }
    }
}
