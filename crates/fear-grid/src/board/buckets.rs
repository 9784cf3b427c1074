//! A bucket queue whose buckets grow and shrink to keep a few hundred rooms in each.
//!
//! Within a bucket that is wider than 1, rooms come out in no order of fear. That stays exact,
//! because a room that is improved is queued again, into the same bucket or a later one. It pays,
//! because corridors and large scariness would leave one-wide buckets nearly all empty. And it is
//! bounded, because a bucket that gives out more than [`CROWDED`] rooms is split.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use crate::layout::Place;

const SLOTS: usize = 256;
const SPARSE: usize = 128;
const CROWDED: usize = 1024;
/// Wide enough for the ring to span any step, narrow enough not to hide `Size::OUTGROWN`.
const MAX_SHIFT: u32 = 28;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry<L> {
    pub(super) place: Place,
    pub(super) level: L,
}

#[derive(Clone)]
pub(super) struct Buckets<L> {
    /// The current bucket and those after it, each at its number modulo [`SLOTS`].
    ring: Box<[Vec<Entry<L>>; SLOTS]>,
    in_ring: usize,
    /// Entries beyond the ring, with their keys.
    far: BinaryHeap<Reverse<(u64, Entry<L>)>>,
    /// A key's bucket is `key >> shift`.
    shift: u32,
    current: u64,
    /// Entries given out from the current bucket, and since the buckets last changed width.
    from_bucket: usize,
    since_resize: usize,
    /// An empty buffer that is kept for its allocation.
    spare: Vec<Entry<L>>,
}

impl<L: Copy + Ord> Buckets<L> {
    pub(super) fn new() -> Self {
        Self {
            ring: Box::new([const { Vec::new() }; SLOTS]),
            in_ring: 0,
            far: BinaryHeap::new(),
            shift: 0,
            current: 0,
            from_bucket: 0,
            since_resize: 0,
            spare: Vec::new(),
        }
    }

    /// Forgets the width too, so that no search depends on the one before.
    pub(super) fn clear(&mut self) {
        if mem::take(&mut self.in_ring) > 0 {
            self.ring.iter_mut().for_each(Vec::clear);
        }
        self.far.clear();
        (self.shift, self.current, self.from_bucket, self.since_resize) = (0, 0, 0, 0);
    }

    /// Queues an entry whose key is not below the current bucket.
    #[inline]
    pub(super) fn push(&mut self, key: u64, entry: Entry<L>) {
        let bucket = key >> self.shift;
        if bucket - self.current < SLOTS as u64 {
            self.ring[bucket as usize % SLOTS].push(entry);
            self.in_ring += 1;
        } else {
            self.far.push(Reverse((key, entry)));
        }
    }

    /// Swaps the lowest bucket's entries into the empty `wave`, and gives a floor under all keys.
    #[inline]
    pub(super) fn take(
        &mut self,
        wave: &mut Vec<Entry<L>>,
        key: impl Fn(Entry<L>) -> u64,
    ) -> Option<u64> {
        if self.from_bucket > CROWDED && self.shift > 0 || self.lowest().is_empty() {
            self.advance(key)?;
        }
        mem::swap(wave, self.lowest());
        self.in_ring -= wave.len();
        self.from_bucket += wave.len();
        Some(self.current << self.shift)
    }

    fn lowest(&mut self) -> &mut Vec<Entry<L>> {
        &mut self.ring[self.current as usize % SLOTS]
    }

    /// Adjusts the width, and moves on to a bucket that holds something.
    fn advance(&mut self, key: impl Fn(Entry<L>) -> u64) -> Option<()> {
        let given = mem::take(&mut self.from_bucket);
        self.since_resize += given;
        if given > CROWDED && self.shift > 0 {
            self.resize(self.shift - 1, key);
        } else if given < SPARSE && self.shift < MAX_SHIFT && self.since_resize > self.in_ring + 16
        {
            // Only after enough work to pay for moving every entry.
            self.resize(self.shift + 1, key);
        }
        if self.in_ring == 0 {
            self.current = self.far.peek()?.0.0 >> self.shift;
        }
        loop {
            while let Some(&Reverse((key, entry))) = self.far.peek()
                && (key >> self.shift) - self.current < SLOTS as u64
            {
                self.far.pop();
                self.push(key, entry);
            }
            if !self.lowest().is_empty() {
                return Some(());
            }
            self.current += 1;
        }
    }

    #[cold]
    fn resize(&mut self, shift: u32, key: impl Fn(Entry<L>) -> u64) {
        let mut entries = mem::take(&mut self.spare);
        self.ring.iter_mut().for_each(|bucket| entries.append(bucket));
        self.current = (self.current << self.shift) >> shift;
        (self.shift, self.in_ring, self.since_resize) = (shift, 0, 0);
        entries.drain(..).for_each(|entry| self.push(key(entry), entry));
        self.spare = entries;
    }
}
