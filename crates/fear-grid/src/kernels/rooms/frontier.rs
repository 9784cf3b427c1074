//! The queue of rooms: delta-stepping, with a delta that follows the map.
//!
//! Levels are taken a *range* at a time. Within the range, entries are served first in, first out,
//! which is far cheaper than in order of level. That stays exact, because a room that improves is
//! queued again. A range that gives little work makes the next one twice as wide, and one that
//! gives too much, or improves too many rooms twice, is split.

use crate::{
    labels::{Entry, RadixQueue},
    lanes::{Level, NEVER},
};

/// A room's place, above a bit for each heading that is still to be tried.
pub(crate) type Item = u64;

/// The most steps that are tried before the width of the range is looked at again.
pub(super) const BATCH: usize = 255;
/// A range that takes fewer steps is too narrow, and one that takes more is too wide.
const SPARSE: usize = 512;
const CROWDED: usize = 4096;
/// A range is also too wide if more than one step in this many corrects a label within it.
const CORRECTIONS: usize = 12;
const MAX_BITS: u32 = 56;

#[derive(Clone, Default)]
pub(crate) struct Frontier {
    /// The entries within the range, from `head` to `tail` modulo the length, a power of two.
    pub(super) ring: Vec<Entry<Item>>,
    pub(super) head: usize,
    pub(super) tail: usize,
    /// The entries beyond it.
    pub(crate) later: RadixQueue<Item>,
    /// Scratch space for those of a batch's new entries that lie beyond the range.
    pub(super) postponed: Option<Box<[Entry<Item>; BATCH + 1]>>,
    /// The range, which is at most `1 << bits` wide. Every level below `start` is final.
    pub(crate) start: Level,
    pub(crate) end: Level,
    bits: u32,
    /// The steps tried in this range, and those of them that corrected a label within it.
    pub(crate) steps: usize,
    pub(super) corrections: usize,
}

impl Frontier {
    /// Forgets the width too, so that no search depends on the one before.
    pub(crate) fn clear(&mut self) {
        self.later.clear();
        self.head = 0;
        self.tail = 0;
        self.start = 0;
        self.end = 0;
        self.bits = 0;
        self.steps = SPARSE;
        self.corrections = 0;
    }

    /// Makes a batch of entries ready in the ring, and gives the range's start: [`NEVER`] if none are left.
    #[inline]
    pub(super) fn prepare(&mut self, is_current: impl Fn(Entry<Item>) -> bool) -> Level {
        let is_wasteful = self.corrections * CORRECTIONS > self.steps;
        if self.head != self.tail && self.bits > 0 && (is_wasteful || self.steps > CROWDED) {
            for index in std::mem::replace(&mut self.head, self.tail)..self.tail {
                self.later.push(self.ring[index & (self.ring.len() - 1)]);
            }
        }
        if self.head == self.tail {
            if is_wasteful || self.steps > CROWDED {
                self.bits = self.bits.saturating_sub(1);
            } else if self.steps < SPARSE && 2 * self.corrections * CORRECTIONS <= self.steps {
                self.bits = MAX_BITS.min(self.bits + 1);
            }
            self.next_range(is_current);
        }
        // Each step takes one entry from the ring, and adds at most two.
        let needed = self.tail - self.head + BATCH + 2;
        if needed > self.ring.len() {
            let first = self.head % self.ring.len().max(1);
            self.ring.rotate_left(first);
            self.ring.resize(needed.next_power_of_two(), Entry::default());
            self.tail -= self.head;
            self.head = 0;
        }
        self.start
    }

    fn next_range(&mut self, is_current: impl Fn(Entry<Item>) -> bool) {
        let ring = &mut self.ring;
        let mut len = 0;
        while len == 0 {
            let start = self.later.pop_range(self.bits, |entries| {
                if len + entries.len() > ring.len() {
                    ring.resize((len + entries.len()).next_power_of_two(), Entry::default());
                }
                for &entry in entries {
                    ring[len] = entry;
                    len += usize::from(is_current(entry));
                }
            });
            self.start = start.unwrap_or(NEVER);
            if start.is_none() {
                break;
            }
        }
        self.end = (self.start | ((1 << self.bits) - 1)).saturating_add(1);
        self.head = 0;
        self.tail = len;
        self.steps = 0;
        self.corrections = 0;
    }
}
