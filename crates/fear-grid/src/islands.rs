//! Remembers which rooms are connected, so that "no route" is searched for only once per island.

use std::collections::BTreeSet;

use crate::layout::Place;

/// A label is always given to one whole island. So a labelled room is connected to exactly the
/// rooms that share its label, until a wall opens or closes and all labels are forgotten.
#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    /// Empty until the first island is labelled.
    labels: Vec<u32>,
    newest: u32,
    /// Labels up to this one mean nothing.
    forgotten: u32,
}

impl Islands {
    pub(crate) fn label(&self, place: Place) -> Option<u32> {
        self.labels.get(place as usize).copied().filter(|&label| label > self.forgotten)
    }

    /// Labels one whole island of a board with `len` places.
    pub(crate) fn add(&mut self, len: usize, island: impl Iterator<Item = Place>) {
        if self.labels.is_empty() {
            self.labels = vec![0; len];
        }
        self.newest += 1;
        island.for_each(|place| self.labels[place as usize] = self.newest);
    }

    pub(crate) fn forget(&mut self) {
        self.forgotten = self.newest;
        // There are fewer than 2^27 islands, so labels cannot run out before the next call.
        if self.newest > u32::MAX / 2 {
            *self = Self::default();
        }
    }

    /// Whether all of `these` are labelled, and connected to none of `those`.
    pub(crate) fn are_apart(
        &self,
        these: impl Iterator<Item = Place>,
        those: impl Iterator<Item = Place>,
    ) -> bool {
        let labels: Option<BTreeSet<u32>> = these.map(|place| self.label(place)).collect();
        let mut others = those.filter_map(|place| self.label(place));
        labels.is_some_and(|labels| !others.any(|label| labels.contains(&label)))
    }
}
