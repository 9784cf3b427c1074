//! The statistics from which a search is chosen. They depend on the map alone, and not on the edits
//! that led to it, so the same map always gets the same search.

use std::ops::RangeInclusive;

use maze_model::Direction;

use super::{
    code::{Code, LARGE, LEAST_LARGE, SOLID, ZERO, ZERO_NUMBER, small_passage},
    layout::shift,
};

/// Large spirits are counted in classes, of which there are `1 << CLASS_BITS` to each power of two.
const CLASS_BITS: u32 = 3;
const CLASSES: usize = (u32::BITS as usize) << CLASS_BITS;

/// A passage is common if it is in this many steps for each other one.
const STEPS_PER_RARE_STEP: u32 = 16;

#[derive(Clone)]
pub(crate) struct Census {
    /// How many steps have each code.
    steps: [u32; 256],
    /// The steps with code [`LARGE`], by class. It stays empty until there is one.
    classes: Vec<Class>,
    /// The steps with code [`LARGE`] whose number is [`ZERO_NUMBER`].
    scariest: u32,
    /// Inside blocks, the *open pairs* of rooms, which can be walked both ways, and the rooms in such pairs.
    pairs: i64,
    paired: i64,
    /// The islands of obstacles, less the open areas that are cut off from each other.
    pub(crate) islands: i64,
}

/// Some steps that have one code, and whose passages all lie within one range of scariness.
pub(crate) struct Group {
    pub(crate) code: Code,
    pub(crate) scariness: RangeInclusive<u32>,
    pub(crate) steps: u32,
}

/// The moments of the scariness of some steps. Unlike a least and a greatest value, an edit can keep
/// them up to date in constant time.
#[derive(Clone, Copy, Default)]
struct Class {
    steps: u32,
    sum: u64,
    squares: u128,
}

impl Census {
    pub(super) fn new() -> Self {
        Self { steps: [0; 256], classes: Vec::new(), scariest: 0, pairs: 0, paired: 0, islands: 0 }
    }

    /// Counts `steps` more steps that meet this, or fewer if that is negative.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn count_steps(&mut self, code: Code, scariness: u32, steps: i32) {
        let count = &mut self.steps[usize::from(code)];
        *count = count.wrapping_add_signed(steps);
        if code == LARGE {
            if self.classes.is_empty() {
                self.make_classes();
            }
            self.classes[class_of(scariness)].count(scariness, steps);
            if scariness == ZERO_NUMBER {
                self.scariest = self.scariest.wrapping_add_signed(steps);
            }
        }
    }

    #[cold]
    fn make_classes(&mut self) {
        self.classes = vec![Class::default(); CLASSES];
    }

    /// Counts a block with these exits in (`sign` is 1) or out (-1).
    pub(super) fn count_pairs(&mut self, exits: &[u64; 4], sign: i64) {
        let mut paired = 0;
        for side in [Direction::South, Direction::East] {
            let back = side.opposite();
            let ends = shift(exits[side as usize], side).0 & exits[back as usize];
            self.pairs += sign * i64::from(ends.count_ones());
            paired |= ends | shift(ends, back).0;
        }
        self.paired += sign * i64::from(paired.count_ones());
    }

    /// All steps that are not solid. Each code below [`LARGE`] is a group of its own.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Group> {
        let small = (0..LARGE).zip(&self.steps).filter(|&(_, &steps)| steps > 0);
        let large = self.classes.iter().enumerate().filter(|(_, class)| class.steps > 0);
        let small = small.map(|(code, &steps)| {
            let scariness = small_passage(code).scariness();
            Group { code, scariness: scariness..=scariness, steps }
        });
        small.chain(large.map(|(number, class)| Group {
            code: LARGE,
            scariness: class.only_value().map_or(range_of(number), |value| value..=value),
            steps: class.steps,
        }))
    }

    /// The code of the scariest passage, if it is below [`ZERO`] and all but a few open steps meet it.
    pub(crate) fn scariest_if_common(&self) -> Option<Code> {
        let open = &self.steps[..=usize::from(LARGE)];
        let code = open[..usize::from(ZERO)].iter().rposition(|&steps| steps > 0)?;
        let others = open.iter().sum::<u32>() - open[code];
        (open[usize::from(LARGE)] == 0 && others <= open[code] / STEPS_PER_RARE_STEP)
            .then_some(code as Code)
    }

    /// Whether a step meets a spirit of scariness 0.
    pub(crate) fn has_zeros(&self) -> bool {
        self.steps[usize::from(ZERO)] > 0
    }

    /// Whether no two passages of the map share a number.
    pub(crate) fn are_numbers_distinct(&self) -> bool {
        !self.has_zeros() || self.scariest == 0
    }

    /// How many steps meet an inner solid wall.
    pub(crate) fn solid_steps(&self) -> u32 {
        self.steps[usize::from(SOLID)]
    }

    /// Whether there are at least this many open pairs for each 100 rooms.
    pub(crate) fn has_pairs(&self, percent: i64) -> bool {
        100 * self.pairs >= percent * self.paired
    }

    /// Whether there are more islands of obstacles than this many for each 1000 rooms.
    pub(crate) fn has_islands(&self, per_mille: i64) -> bool {
        1000 * self.islands > per_mille * self.paired
    }
}

impl Class {
    #[inline]
    fn count(&mut self, scariness: u32, steps: i32) {
        let square = u64::from(scariness) * u64::from(scariness);
        self.steps = self.steps.wrapping_add_signed(steps);
        self.sum = self.sum.wrapping_add_signed(i64::from(steps) * i64::from(scariness));
        self.squares = self.squares.wrapping_add_signed(i128::from(steps) * i128::from(square));
    }

    /// The scariness of all steps, if it is the same. That is so just if its variance is 0.
    fn only_value(&self) -> Option<u32> {
        let has_no_variance = u128::from(self.steps) * self.squares == u128::from(self.sum).pow(2);
        has_no_variance.then(|| (self.sum / u64::from(self.steps)) as u32)
    }
}

/// Like a floating-point number: the place of the highest bit, and then the bits that follow it.
#[inline]
fn class_of(scariness: u32) -> usize {
    let shift = scariness.ilog2() - CLASS_BITS;
    ((shift << CLASS_BITS) + (scariness >> shift)) as usize
}

fn range_of(class: usize) -> RangeInclusive<u32> {
    let shift = (class as u32 >> CLASS_BITS) - 1;
    let first = (class as u32 - (shift << CLASS_BITS)) << shift;
    first.max(LEAST_LARGE)..=first + ((1 << shift) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_holds_its_spirits_and_spans_at_most_an_eighth() {
        let near_powers = (8..32).flat_map(|bits| (1 << bits) - 2..=(1 << bits) + 2);
        for scariness in (LEAST_LARGE..5000).chain(near_powers).chain([u32::MAX]) {
            let range = range_of(class_of(scariness));
            assert!(range.contains(&scariness) && range.end() - range.start() <= range.start() / 8);
        }
    }

    #[test]
    fn a_group_is_exact_again_once_its_class_has_one_value() {
        let ranges = |census: &Census| Vec::from_iter(census.groups().map(|group| group.scariness));
        let mut census = Census::new();
        census.count_steps(LARGE, 300, 5);
        census.count_steps(LARGE, u32::MAX, 400_000_000);
        assert_eq!(ranges(&census), [300..=300, u32::MAX..=u32::MAX]);
        for scariness in [299, 301] {
            census.count_steps(LARGE, scariness, 1);
        }
        assert_eq!(ranges(&census)[0], 288..=319);
        for scariness in [299, 301] {
            census.count_steps(LARGE, scariness, -1);
        }
        assert_eq!(ranges(&census)[0], 300..=300);
    }
}
