//! The steps of an arc, in 32 bits.

use maze_model::Direction;

/// The lower bit of each pair.
const LOW_BITS: u32 = 0x5555_5555;

/// A walk of up to 15 steps holds them from the arc's lower end onwards: two bits each, the first
/// lowest, under a closing 1. A longer one has the top bit set, and names its middle node.
#[derive(Clone, Copy)]
pub(crate) struct Walk(u32);

impl Walk {
    pub(crate) fn step(side: Direction) -> Self {
        Self(1 << 2 | side as u32)
    }

    pub(crate) fn through(middle: usize) -> Self {
        Self(1 << 31 | middle as u32)
    }

    /// The node at which a long walk splits into two arcs.
    #[inline]
    pub(crate) fn middle(self) -> Option<usize> {
        self.0.checked_sub(1 << 31).map(|middle| middle as usize)
    }

    /// Back along `first` and then out along `second`, if that is a short walk.
    pub(crate) fn join(first: Self, second: Self) -> Option<Self> {
        let bits = first.bits();
        (bits + second.bits() < 31).then(|| Self(second.0 << bits | first.reversed().0 ^ 1 << bits))
    }

    /// A short walk from its other end.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        let mirrored = self.0.reverse_bits() >> (32 - self.bits());
        let sides = (mirrored & LOW_BITS) << 1 | mirrored >> 1 & LOW_BITS;
        // Flipping the lower bit of a direction gives its opposite.
        Self(1 << self.bits() | sides ^ LOW_BITS >> (32 - self.bits()))
    }

    /// The steps of a short walk.
    #[inline]
    pub(crate) fn sides(self) -> impl Iterator<Item = Direction> {
        (0..self.bits() / 2).map(move |step| Direction::ALL[(self.0 >> (2 * step)) as usize % 4])
    }

    /// The bits that hold steps; 31 for a long walk.
    #[inline]
    fn bits(self) -> u32 {
        self.0.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_keeps_up_to_15_steps_in_both_directions() {
        for seed in 0..1000_u32 {
            let bits = seed.wrapping_mul(0x9e37_79b9);
            let sides: Vec<_> =
                (0..16).map(|step| Direction::ALL[(bits >> (2 * step)) as usize % 4]).collect();
            let mut walk = Walk::step(sides[0]);
            for len in 2..=15 {
                walk = Walk::join(walk.reversed(), Walk::step(sides[len - 1])).unwrap();
                assert!(walk.middle().is_none() && walk.sides().eq(sides[..len].iter().copied()));
                let back = sides[..len].iter().rev().map(|side| side.opposite());
                assert!(walk.reversed().sides().eq(back));
            }
            assert!(Walk::join(walk, Walk::step(sides[15])).is_none());
        }
    }

    #[test]
    fn a_walk_with_a_long_half_is_long() {
        let (long, step) = (Walk::through(7), Walk::step(Direction::East));
        assert_eq!(long.middle(), Some(7));
        assert!(Walk::join(long, step).is_none() && Walk::join(step, long).is_none());
    }
}
