use crate::{
    edges::Way,
    labels::{Entry, RadixQueue},
    lanes::Level,
    terrain::Place,
};

/// The end of a walk that waits its turn. Its key in the queue is its level plus the potential.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(crate) place: Place,
    pub(super) spent: u32,
    /// The number of the settled state before it, and the way to that.
    pub(crate) parent: u32,
    pub(super) way_back: Way,
}

/// States in order of key and then of powers spent.
#[derive(Clone, Default)]
pub(super) struct Queue {
    later: RadixQueue<State>,
    /// The key of the last state taken, and its powers spent.
    current: Option<(Level, u32)>,
    /// The states with that key, those that have spent the fewest powers last.
    ties: Vec<State>,
    /// More such states, in order of arrival: those that have spent as many powers as the current
    /// one, and those that have spent one more. Serving them so keeps walks across a plateau direct.
    arrivals: [Vec<State>; 2],
    pub(crate) len: usize,
}

impl Queue {
    #[inline]
    pub(crate) fn push(&mut self, entry: Entry<State>) {
        self.len += 1;
        match self.current {
            Some((key, spent)) if key == entry.key => {
                self.arrivals[usize::from(entry.item.spent > spent)].push(entry.item)
            }
            _ => self.later.push(entry),
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Entry<State>> {
        let (mut key, spent) = self.current.unwrap_or_default();
        for arrivals in &mut self.arrivals {
            if self.ties.last().is_none_or(|next| next.spent > spent) {
                self.ties.extend(arrivals.drain(..).rev());
            }
        }
        if self.ties.is_empty() {
            key = self
                .later
                .pop_range(0, |entries| self.ties.extend(entries.iter().map(|entry| entry.item)))?;
            self.ties.sort_by_key(|state| std::cmp::Reverse(state.spent));
        }
        let item = self.ties.pop()?;
        self.current = Some((key, item.spent));
        self.len -= 1;
        Some(Entry { key, item })
    }
}
