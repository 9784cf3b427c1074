//! A monotone priority queue: a radix heap with 64 buckets for each digit of the key.
//!
//! An entry lies in the bucket of the highest digit in which its key differs from the floor. When a
//! bucket's turn comes, its entries move down to lower digits. So an entry moves at most eleven
//! times, and the time does not depend on how far apart the keys are.

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const DIGITS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) key: u64,
    pub(crate) item: u32,
}

#[derive(Clone, Copy)]
struct Node {
    key: u64,
    item: u32,
    next: u32,
}

#[derive(Clone)]
pub(crate) struct RadixQueue {
    /// No key is below this, and none may be pushed below it.
    floor: u64,
    /// For each digit, a bit for each bucket that holds something.
    occupied: [u64; DIGITS],
    /// Buckets are linked lists in `nodes`, so memory follows the number of entries.
    heads: Box<[[u32; RADIX]; DIGITS]>,
    nodes: Vec<Node>,
    free: u32,
}

impl Default for RadixQueue {
    fn default() -> Self {
        let heads = Box::new([[END; RADIX]; DIGITS]);
        Self { floor: 0, occupied: [0; DIGITS], heads, nodes: Vec::new(), free: END }
    }
}

impl RadixQueue {
    pub(crate) fn clear(&mut self) {
        while let Some((digit, bucket)) = self.lowest() {
            self.detach(digit, bucket);
        }
        self.nodes.clear();
        (self.floor, self.free) = (0, END);
    }

    #[inline]
    pub(crate) fn push(&mut self, Entry { key, item }: Entry) {
        debug_assert!(key >= self.floor);
        let (mut index, node) = (self.free, Node { key, item, next: END });
        match self.nodes.get_mut(index as usize) {
            Some(free) => self.free = std::mem::replace(free, node).next,
            None => {
                index = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        self.link(index);
    }

    /// Takes an entry with the least key. Among equals, those pushed since the last pop come first.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Entry> {
        let (_, bucket) = self.refine(0)?;
        let index = self.heads[0][bucket];
        let (entry, next) = self.release(index);
        self.heads[0][bucket] = next;
        self.occupied[0] ^= u64::from(next == END) << bucket;
        Some(entry)
    }

    /// Takes all entries, in no order, whose keys differ from the least only in their lowest `bits`.
    /// Gives a floor under those keys.
    #[inline]
    pub(crate) fn pop_range(&mut self, bits: u32, mut take: impl FnMut(Entry)) -> Option<u64> {
        let mut lowest = Some(self.refine(bits)?);
        while let Some((digit, bucket)) = lowest
            && (self.start_of(digit, bucket) ^ self.floor) >> bits == 0
        {
            let mut index = self.detach(digit, bucket);
            while index != END {
                let (entry, next) = self.release(index);
                take(entry);
                index = next;
            }
            lowest = self.lowest();
        }
        Some(self.floor)
    }

    /// Splits the lowest bucket until it spans at most `bits`, and raises the floor to its start.
    #[inline]
    fn refine(&mut self, bits: u32) -> Option<(usize, usize)> {
        loop {
            let (digit, bucket) = self.lowest()?;
            self.floor = self.start_of(digit, bucket);
            if digit as u32 * DIGIT_BITS <= bits {
                return Some((digit, bucket));
            }
            let mut index = self.detach(digit, bucket);
            // An entry that is alone can skip the digits in between.
            if self.nodes[index as usize].next == END {
                self.floor = self.nodes[index as usize].key;
            }
            while index != END {
                let next = self.nodes[index as usize].next;
                self.link(index);
                index = next;
            }
        }
    }

    #[inline]
    fn lowest(&self) -> Option<(usize, usize)> {
        let digit = self.occupied.iter().position(|&buckets| buckets != 0)?;
        Some((digit, self.occupied[digit].trailing_zeros() as usize % RADIX))
    }

    /// The least key that belongs in a bucket.
    #[inline]
    fn start_of(&self, digit: usize, bucket: usize) -> u64 {
        let shift = digit as u32 * DIGIT_BITS;
        ((self.floor >> shift) & !(RADIX as u64 - 1) | bucket as u64) << shift
    }

    #[inline]
    fn link(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        let digit = ((node.key ^ self.floor) | 1).ilog2() / DIGIT_BITS;
        let bucket = (node.key >> (digit * DIGIT_BITS)) as usize % RADIX;
        node.next = std::mem::replace(&mut self.heads[digit as usize][bucket], index);
        self.occupied[digit as usize] |= 1 << bucket;
    }

    /// Empties a bucket, and gives its first node.
    #[inline]
    fn detach(&mut self, digit: usize, bucket: usize) -> u32 {
        self.occupied[digit] &= !(1 << bucket);
        std::mem::replace(&mut self.heads[digit][bucket], END)
    }

    /// Frees a node, and gives its entry and the node after it.
    #[inline]
    fn release(&mut self, index: u32) -> (Entry, u32) {
        let node = &mut self.nodes[index as usize];
        let next = std::mem::replace(&mut node.next, std::mem::replace(&mut self.free, index));
        (Entry { key: node.key, item: node.item }, next)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_set_at_every_scale() {
        let (mut rng, mut queue) = (fastrand::Rng::with_seed(1), RadixQueue::default());
        for scale in 0..u64::BITS {
            queue.clear();
            let (mut model, mut floor) = (BTreeSet::new(), 0_u64);
            for item in 0..600 {
                let key = floor.saturating_add(rng.u64(..) >> rng.u32(scale..64));
                queue.push(Entry { key, item });
                model.insert((key, item));
                let least = model.first().unwrap().0;
                match rng.u8(..8) {
                    0 | 1 => {
                        let entry = queue.pop().unwrap();
                        assert!(entry.key == least && model.remove(&(least, entry.item)));
                        floor = least;
                    }
                    2 => {
                        let bits = rng.u32(..64 - scale);
                        let take = |entry: Entry| {
                            assert_eq!(entry.key >> bits, least >> bits);
                            assert!(model.remove(&(entry.key, entry.item)));
                        };
                        floor = queue.pop_range(bits, take).unwrap();
                        assert!(floor <= least && floor >> bits == least >> bits);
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
        for key in 0..10_000 {
            queue.push(Entry { key: 1000 * key, item: 0 });
            queue.pop();
        }
        assert_eq!(queue.nodes.len(), 1);
    }
}
