//! A monotone priority queue: a radix heap with 64 buckets for each digit of the key.
//!
//! An entry lies in the bucket of the highest digit in which its key differs from the base. When a
//! bucket's turn comes, its entries move down to lower digits. So an entry moves at most eleven
//! times, and the time does not depend on how far apart the keys are.

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// A bucket that has been emptied keeps room for at most this many entries.
const KEPT: usize = 32;
/// A buffer for more entries than this is freed. As a spare, it would end up in a bucket that holds
/// few, while the next full one grew a new buffer.
const LARGEST_SPARE: usize = 1 << 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry<T = u32> {
    pub(crate) key: u64,
    pub(crate) item: T,
}

#[derive(Clone)]
pub(crate) struct RadixQueue<T = u32> {
    /// No key is below this, and none may be pushed below it.
    base: u64,
    /// For each digit, a bit for each bucket that holds something.
    occupied: [u64; DIGITS],
    /// The buckets of the lowest digit first. Higher digits get theirs when they are needed.
    buckets: Vec<Vec<Entry<T>>>,
    /// Large buffers go from bucket to bucket through here, so memory follows the number of entries.
    spare: Vec<Vec<Entry<T>>>,
}

impl<T> Default for RadixQueue<T> {
    fn default() -> Self {
        Self { base: 0, occupied: [0; DIGITS], buckets: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy> RadixQueue<T> {
    pub(crate) fn clear(&mut self) {
        while let Some(bucket) = self.lowest() {
            self.drain(bucket, |_, _| ());
        }
        self.base = 0;
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry<T>) {
        debug_assert!(entry.key >= self.base);
        let digit = ((entry.key ^ self.base) | 1).ilog2() / DIGIT_BITS;
        let value = (entry.key >> (digit * DIGIT_BITS)) as usize % RADIX;
        self.occupied[digit as usize] |= 1 << value;
        let bucket = digit as usize * RADIX + value;
        match self.buckets.get_mut(bucket) {
            Some(entries) if entries.len() < entries.capacity() => entries.push(entry),
            _ => self.grow_and_push(bucket, entry),
        }
    }

    /// Takes an entry with the least key: among equals, the one that was pushed last.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Entry<T>> {
        let bucket = self.refine(0)?;
        let entry = self.buckets[bucket].pop();
        self.occupied[0] ^= u64::from(self.buckets[bucket].is_empty()) << bucket;
        entry
    }

    /// Takes all entries whose keys differ from the least only in their lowest `bits`, a bucket at a
    /// time. Gives a lower bound on those keys.
    #[inline]
    pub(crate) fn pop_range(
        &mut self,
        bits: u32,
        mut take: impl FnMut(&[Entry<T>]),
    ) -> Option<u64> {
        let mut lowest = Some(self.refine(bits)?);
        while let Some(bucket) = lowest
            && (self.start_of(bucket) ^ self.base) >> bits == 0
        {
            self.drain(bucket, |_, entries| take(entries));
            lowest = self.lowest();
        }
        Some(self.base)
    }

    /// Splits the lowest bucket until it spans at most `bits`, and raises the base to its start.
    #[inline]
    fn refine(&mut self, bits: u32) -> Option<usize> {
        loop {
            let bucket = self.lowest()?;
            if (bucket / RADIX) as u32 * DIGIT_BITS <= bits {
                self.base = self.start_of(bucket);
                return Some(bucket);
            }
            self.drain(bucket, |queue, entries| {
                // The least key goes straight to the lowest digit, past any that are empty.
                queue.base = entries.iter().fold(u64::MAX, |least, entry| least.min(entry.key));
                queue.base &= !((1 << (bits - bits % DIGIT_BITS)) - 1);
                entries.iter().for_each(|&entry| queue.push(entry));
            });
        }
    }

    #[inline]
    fn lowest(&self) -> Option<usize> {
        let digit = self.occupied.iter().position(|&buckets| buckets != 0)?;
        Some(digit * RADIX + self.occupied[digit].trailing_zeros() as usize)
    }

    /// The least key that belongs in a bucket.
    #[inline]
    fn start_of(&self, bucket: usize) -> u64 {
        let shift = (bucket / RADIX) as u32 * DIGIT_BITS;
        ((self.base >> shift) & !(RADIX as u64 - 1) | (bucket % RADIX) as u64) << shift
    }

    /// Empties a bucket, and shows its entries to `visit`, which may push to lower digits.
    #[inline]
    fn drain(&mut self, bucket: usize, visit: impl FnOnce(&mut Self, &[Entry<T>])) {
        self.occupied[bucket / RADIX] &= !(1 << (bucket % RADIX));
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        visit(self, &entries);
        entries.clear();
        if entries.capacity() <= KEPT {
            self.buckets[bucket] = entries;
        } else if entries.capacity() <= LARGEST_SPARE {
            self.spare.push(entries);
        }
    }

    #[inline(never)]
    fn grow_and_push(&mut self, bucket: usize, entry: Entry<T>) {
        if bucket >= self.buckets.len() {
            self.buckets.resize_with((bucket + 1).next_multiple_of(RADIX), Vec::new);
        }
        let entries = &mut self.buckets[bucket];
        if entries.capacity() == 0 {
            *entries = self.spare.pop().unwrap_or_default();
        }
        entries.push(entry);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_set_at_every_scale() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut queue = RadixQueue::default();
        for scale in 0..u64::BITS {
            queue.clear();
            let mut model = BTreeSet::new();
            let mut base = 0_u64;
            for item in 0..600 {
                let key = base.saturating_add(rng.u64(..) >> rng.u32(scale..64));
                queue.push(Entry { key, item });
                model.insert((key, item));
                let least = model.first().unwrap().0;
                match rng.u8(..8) {
                    0 | 1 => {
                        let entry = queue.pop().unwrap();
                        assert!(entry.key == least && model.remove(&(least, entry.item)));
                        base = least;
                    }
                    2 => {
                        let bits = rng.u32(..64 - scale);
                        let take = |entries: &[Entry]| {
                            for entry in entries {
                                assert_eq!(entry.key >> bits, least >> bits);
                                assert!(model.remove(&(entry.key, entry.item)));
                            }
                        };
                        base = queue.pop_range(bits, take).unwrap();
                        assert!(base <= least && base >> bits == least >> bits);
                        assert!(model.iter().all(|&(key, _)| key >> bits > least >> bits));
                    }
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn a_cleared_queue_is_empty_and_takes_any_key() {
        let mut queue = RadixQueue::default();
        [u64::MAX, 1 << 40].into_iter().for_each(|key| queue.push(Entry { key, item: 0 }));
        assert_eq!(queue.pop().map(|entry| entry.key), Some(1 << 40));
        queue.clear();
        assert_eq!((queue.pop(), queue.pop_range(9, |_| ())), (None, None));
        queue.push(Entry { key: 0, item: 7 });
        assert_eq!(queue.pop(), Some(Entry { key: 0, item: 7 }));
    }

    #[test]
    fn memory_follows_the_entries_in_the_queue() {
        let mut queue = RadixQueue::default();
        for key in 0..5000 {
            (0..1000).for_each(|item| queue.push(Entry { key, item }));
            queue.pop_range(0, |entries| assert_eq!(entries.len(), 1000));
        }
        let room: usize = queue.buckets.iter().chain(&queue.spare).map(Vec::capacity).sum();
        assert!(room < 5000, "{room}");
    }

    #[test]
    fn small_buckets_do_not_hoard_the_buffers_of_huge_ones() {
        const HUGE: usize = 4 * LARGEST_SPARE;
        let mut queue = RadixQueue::default();
        for key in 0..20 {
            (0..HUGE).for_each(|item| queue.push(Entry { key, item }));
            queue.pop_range(0, |entries| assert_eq!(entries.len(), HUGE));
            queue.push(Entry { key: 40 + key, item: 0 });
        }
        let room: usize = queue.buckets.iter().chain(&queue.spare).map(Vec::capacity).sum();
        assert!(room < HUGE, "{room}");
    }
}
