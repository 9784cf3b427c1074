//! The steps that a rule cannot take, as bit sets. A block's are found when a search first needs them.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use crate::terrain::Code;

/// The sets of earlier searches, which stay valid while the terrain and the passages are the same.
#[derive(Default)]
pub(crate) struct ImpassableSteps {
    key: Option<Key>,
    /// A slot is valid if it has this stamp, so all are forgotten in constant time.
    stamp: u64,
    slots: Vec<Slot>,
}

/// What the sets depend on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) terrain_version: u64,
    /// The code and the scariness of each impassable passage that the terrain has.
    pub(crate) passages: Vec<(Code, u32)>,
}

/// The sets of one block. They are atomic because threads may share a field, which fills slots as
/// it is read. Two threads that fill the same slot write the same values.
#[derive(Default)]
struct Slot {
    stamp: AtomicU64,
    steps: [AtomicU64; 4],
}

impl ImpassableSteps {
    /// Readies a slot for each block. Without a key, nothing is taken over from earlier searches.
    pub(crate) fn prepare(&mut self, blocks: usize, key: Option<Key>) {
        if key.is_none() || key != self.key {
            self.key = key;
            self.stamp += 1;
            self.slots.resize_with(blocks, Slot::default);
        }
    }

    /// For each direction, the cells of a block whose step is impassable. Any number will do as `block`.
    #[inline]
    pub(crate) fn get_or_find(&self, block: usize, find: impl FnOnce() -> [u64; 4]) -> [u64; 4] {
        let Some(slot) = self.slots.get(block) else { return [0; 4] };
        if slot.stamp.load(Acquire) != self.stamp {
            slot.steps.iter().zip(find()).for_each(|(set, cells)| set.store(cells, Relaxed));
            slot.stamp.store(self.stamp, Release);
        }
        slot.steps.each_ref().map(|set| set.load(Relaxed))
    }
}

/// A clone finds its sets again.
impl Clone for ImpassableSteps {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        clone.prepare(self.slots.len(), self.key.clone());
        clone
    }
}
