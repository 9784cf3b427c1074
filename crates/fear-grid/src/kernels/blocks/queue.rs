use std::hint::select_unpredictable;

use crate::{
    labels::{Entry, RadixQueue},
    lanes::Level,
};

/// The key of a block that is not in the queue.
const NOT_QUEUED: Level = Level::MAX;

/// Blocks by the least key among their rooms that have improved since their last visit.
#[derive(Clone, Default)]
pub(crate) struct BlockQueue {
    /// A block whose key has fallen since it was pushed is in here twice.
    entries: RadixQueue<Queued>,
    /// For each page of labels, the key with which its block is queued.
    keys: Vec<Level>,
    /// Entries that tie for the least key, the next one last.
    ties: Vec<Entry<Queued>>,
}

#[derive(Clone, Copy)]
struct Queued {
    block: u32,
    page: u32,
}

/// Which of the blocks with the least key comes first.
#[derive(Clone, Copy)]
pub(crate) enum TieOrder {
    /// The earliest, so that walks across a plateau stay direct.
    BreadthFirst,
    /// The latest, so that A* follows one of many equal walks to its end.
    DepthFirst,
}

impl BlockQueue {
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.keys.clear();
        self.ties.clear();
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn push(&mut self, block: usize, page: usize, key: Level) {
        self.push_if(true, block, page, key);
    }

    /// This does not branch on `is_wanted`, which may be unpredictable.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn push_if(&mut self, is_wanted: bool, block: usize, page: usize, key: Level) {
        if page >= self.keys.len() {
            self.keys.resize(page + page / 2 + 64, NOT_QUEUED);
        }
        let key = select_unpredictable(is_wanted, key, NOT_QUEUED);
        if key < self.keys[page] {
            self.keys[page] = key;
            self.entries
                .push(Entry { key, item: Queued { block: block as u32, page: page as u32 } });
        }
    }

    /// Takes a block with the least key, and gives both.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn pop(&mut self, ties: TieOrder) -> Option<(Level, usize)> {
        loop {
            let Entry { key, item } = match ties {
                TieOrder::DepthFirst => self.entries.pop()?,
                TieOrder::BreadthFirst => {
                    if self.ties.is_empty() {
                        self.entries
                            .pop_range(0, |entries| self.ties.extend(entries.iter().rev()))?;
                    }
                    self.ties.pop()?
                }
            };
            let queued = &mut self.keys[item.page as usize];
            if *queued == key {
                *queued = NOT_QUEUED;
                return Some((key, item.block as usize));
            }
        }
    }
}
