/// The least value that each corner or hub has been offered. Emptying it costs only what it holds.
#[derive(Clone, Default)]
pub(super) struct Minima<T> {
    values: Vec<Option<T>>,
    keys: Vec<u16>,
}

impl<T: Copy + Ord> Minima<T> {
    /// Empties it, for keys below `count`.
    pub(super) fn reset(&mut self, count: usize) {
        self.keys.drain(..).for_each(|key| self.values[usize::from(key)] = None);
        self.values.resize(count, None);
    }

    #[inline]
    pub(super) fn offer(&mut self, key: u16, value: T) {
        match &mut self.values[usize::from(key)] {
            Some(least) => *least = value.min(*least),
            empty => {
                *empty = Some(value);
                self.keys.push(key);
            }
        }
    }

    #[inline]
    pub(super) fn get(&self, key: u16) -> Option<T> {
        self.values[usize::from(key)]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u16, T)> {
        self.keys.iter().filter_map(|&key| Some((key, self.get(key)?)))
    }
}
