use std::ops::RangeInclusive;

use maze_model::Wall;
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

/// Random choices that never change: SplitMix64 is a fixed algorithm, and the way from its bits to
/// a choice is spelled out here because libraries are free to change theirs.
pub(crate) struct Dice {
    bits: SplitMix64,
    scariness: RangeInclusive<u32>,
}

impl Dice {
    pub(crate) fn new(seed: u64, scariness: RangeInclusive<u32>) -> Self {
        Self { bits: SplitMix64::from_seed(seed.to_le_bytes()), scariness }
    }

    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub(crate) fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn spirit(&mut self) -> Wall {
        let (least, most) = (*self.scariness.start(), *self.scariness.end());
        loop {
            let scariness = least + self.below(u64::from(most - least) + 1) as u32;
            if is_spirit(scariness) {
                return Wall::with_scariness(scariness);
            }
        }
    }

    /// The wall whose scariness lies `part` of `whole` of the way through the range.
    pub(crate) fn scaled(&self, part: u64, whole: u64) -> Wall {
        let (least, most) = (*self.scariness.start(), *self.scariness.end());
        Wall::with_scariness(least + (u64::from(most - least) * part / whole) as u32)
    }

    /// A spirit with this chance in a hundred, else an empty passage.
    pub(crate) fn passage(&mut self, chance: u64) -> Wall {
        if self.percent(chance) { self.spirit() } else { Wall::Empty }
    }
}

/// Whether a maze may have a spirit of this scariness.
pub(crate) fn is_spirit(scariness: u32) -> bool {
    scariness > char::MAX.into()
        || scariness > 0 && Wall::with_scariness(scariness).to_char().is_some()
}
