//! The steps of an arc, in 32 bits.

use fear_rules::Moves;
use maze_model::Heading;

/// A short walk holds its steps from the arc's lower end onwards, the first lowest, under a closing
/// 1. A longer one has the top bit set, and names its middle node.
#[derive(Clone, Copy)]
pub(crate) struct ArcPath(u32);

/// How a short walk holds its steps: up to 15 in two bits each, or with diagonals 10 in three.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    step_bits: u32,
    /// The lowest bit of each step.
    low_bits: u32,
}

impl ArcPath {
    pub(crate) fn through(middle: usize) -> Self {
        Self(1 << 31 | middle as u32)
    }

    /// The node at which a long walk splits into two arcs.
    #[inline]
    pub(crate) fn middle(self) -> Option<usize> {
        self.0.checked_sub(1 << 31).map(|middle| middle as usize)
    }

    /// The bits that hold steps; 31 for a long walk.
    #[inline]
    fn bits(self) -> u32 {
        self.0.ilog2()
    }
}

impl Packing {
    pub(crate) fn new(moves: Moves) -> Self {
        match moves.corners() {
            None => Self { step_bits: 2, low_bits: 0x5555_5555 },
            Some(_) => Self { step_bits: 3, low_bits: 0o11_111_111_111 },
        }
    }

    pub(crate) fn step(self, side: Heading) -> ArcPath {
        ArcPath(1 << self.step_bits | side as u32)
    }

    /// Back along `first` and then out along `second`, if that is a short walk.
    pub(crate) fn join(self, first: ArcPath, second: ArcPath) -> Option<ArcPath> {
        let bits = first.bits();
        (bits + second.bits() < 31)
            .then(|| ArcPath(second.0 << bits | self.reversed(first).0 ^ 1 << bits))
    }

    /// A short walk from its other end.
    #[inline]
    pub(crate) fn reversed(self, walk: ArcPath) -> ArcPath {
        let mirrored = walk.0.reverse_bits() >> (32 - walk.bits());
        // That has also mirrored each step, so its lowest and highest bit change places again.
        let gap = self.step_bits - 1;
        let differing = (mirrored ^ mirrored >> gap) & self.low_bits;
        let sides = mirrored ^ differing ^ differing << gap;
        // Flipping the lowest bit of a heading gives its opposite.
        let closing = 1 << walk.bits();
        ArcPath(closing | sides ^ self.low_bits & (closing - 1))
    }

    /// The steps of a short walk.
    #[inline]
    pub(crate) fn sides(self, walk: ArcPath) -> impl Iterator<Item = Heading> {
        let mask = (1 << self.step_bits) - 1;
        let side = move |step: u32| (walk.0 >> (self.step_bits * step) & mask) as usize;
        (0..walk.bits() / self.step_bits).map(move |step| Heading::ALL[side(step) % 8])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_walk_keeps_its_steps_in_both_directions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (moves, most) in [(Moves::FOUR, 15), (Moves::EIGHT, 10)].repeat(1000) {
            let packing = Packing::new(moves);
            let sides = [(); 16].map(|()| *rng.choice(moves.headings()).unwrap());
            let mut walk = packing.step(sides[0]);
            for len in 2..=most {
                walk = packing.join(packing.reversed(walk), packing.step(sides[len - 1])).unwrap();
                assert!(walk.middle().is_none() && packing.sides(walk).eq(sides[..len].to_vec()));
                let back = sides[..len].iter().rev().map(|side| side.opposite());
                assert!(packing.sides(packing.reversed(walk)).eq(back));
            }
            assert!(packing.join(walk, packing.step(sides[most])).is_none());
        }
    }

    #[test]
    fn a_walk_with_a_long_half_is_long() {
        let packing = Packing::new(Moves::FOUR);
        let long = ArcPath::through(7);
        let step = packing.step(Heading::East);
        assert_eq!(long.middle(), Some(7));
        assert!(packing.join(long, step).is_none() && packing.join(step, long).is_none());
    }
}
