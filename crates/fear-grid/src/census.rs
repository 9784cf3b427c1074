use maze_model::{Passage, Wall};

/// How many passages have each scariness, kept true as walls change.
/// Scariness above 255 is counted as 255, and an empty passage as 0.
#[derive(Clone, Debug)]
pub(crate) struct Census(Box<[u32; 256]>);

impl Census {
    pub(crate) fn new() -> Self {
        Self(Box::new([0; 256]))
    }

    #[inline]
    pub(crate) fn change(&mut self, wall: Wall, by: i32) {
        let count = &mut self.0[wall.passage().map_or(0, Passage::scariness).min(255) as usize];
        *count = count.wrapping_add_signed(by * i32::from(wall != Wall::Solid));
    }

    /// Whether any scariness is 255 or more.
    pub(crate) fn has_large(&self) -> bool {
        self.0[255] > 0
    }

    pub(crate) fn least(&self) -> u64 {
        self.0.iter().position(|&count| count > 0).unwrap_or(0) as u64
    }

    pub(crate) fn mean(&self) -> u64 {
        let counts = self.0.iter().map(|&count| u64::from(count));
        let total: u64 = counts.clone().zip(0..).map(|(count, scariness)| count * scariness).sum();
        total / counts.sum::<u64>().max(1)
    }
}
