//! Hub labels: any two corners that a walk joins share a hub that lies on a shortest one.

use super::ground::Corner;

/// Above any length that is stored, and safe to add three of.
pub(super) const FAR: u32 = 1 << 30;

/// A hub of some corner.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Hubs are numbered in the order in which they were chosen.
    pub(super) hub: u16,
    /// The next corner on the way there, or the corner itself if it is the hub.
    pub(super) next: Corner,
    pub(super) length: u32,
}

#[derive(Clone)]
pub(super) struct Labels {
    /// Where each corner's label starts, and where the last ends.
    starts: Vec<usize>,
    /// Each label is in order of hub.
    entries: Vec<Entry>,
}

impl Labels {
    pub(super) fn new(labels: &[Vec<Entry>]) -> Self {
        let mut starts = vec![0];
        labels.iter().for_each(|label| starts.push(starts[starts.len() - 1] + label.len()));
        Self { starts, entries: labels.concat() }
    }

    #[inline]
    pub(super) fn of(&self, corner: Corner) -> &[Entry] {
        &self.entries[self.starts[usize::from(corner)]..self.starts[usize::from(corner) + 1]]
    }

    #[inline]
    pub(super) fn entry(&self, corner: Corner, hub: u16) -> Option<Entry> {
        let label = self.of(corner);
        label.binary_search_by_key(&hub, |entry| entry.hub).ok().map(|index| label[index])
    }

    /// The corners from one that has this hub to the hub's own, both included.
    pub(super) fn way(&self, from: Corner, hub: u16) -> impl Iterator<Item = Corner> {
        std::iter::successors(Some(from), move |&corner| {
            Some(self.entry(corner, hub)?.next).filter(|&next| next != corner)
        })
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.entries[..])
    }
}
