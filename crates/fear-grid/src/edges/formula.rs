//! What eight steps add and raise to, given the numbers of their passages.

use fear_rules::Rule;
use fearless_simd::{mask32x8, prelude::*, u32x8};
use maze_model::Passage;

use super::costs::{Cost, Costs, Measure};
use crate::{
    lanes::{Lane, NEVER, vectorized},
    terrain::{LEAST_LARGE, Number},
};

/// Under each built-in rule, a spirit adds its scariness, brought within a range.
#[derive(Clone, Copy)]
pub(super) struct Formula {
    /// What an empty passage adds.
    empty: u32,
    least: u32,
    most: u32,
}

impl Formula {
    /// For numbers that have been replaced with what they add.
    const IDENTITY: Self = Self { empty: 0, least: 0, most: u32::MAX };

    /// A user's cost function has none.
    pub(super) fn new(rule: &Rule, measure: Measure) -> Option<Self> {
        let add =
            |passage: Passage| if measure == Measure::Fear { rule.effect(passage).add } else { 1 };
        (!matches!(rule, Rule::Additive(_))).then(|| Self {
            empty: add(Passage::Empty),
            least: add(Passage::with_cost(0)),
            most: add(Passage::with_cost(u32::MAX)),
        })
    }

    /// Before lengths and means.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn adds<S: Simd>(self, numbers: u32x8<S>) -> u32x8<S> {
        let empty = u32x8::splat(numbers.simd, self.empty);
        numbers.simd_eq(0).select(empty, numbers.max(self.least).min(self.most))
    }
}

impl Costs {
    /// The formula that gives what each of these numbers adds. Where none does by itself, this first
    /// [prices](Self::price) them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn formula_for<'a, S: Simd>(
        &self,
        simd: S,
        numbers: impl Iterator<Item = &'a mut [Number]>,
    ) -> Formula {
        self.formula.filter(|_| self.zero == 0 && !self.blocks_passages).unwrap_or_else(|| {
            numbers.for_each(|numbers| self.price(simd, numbers));
            Formula::IDENTITY
        })
    }

    /// Replaces each number with what a step through it adds, before lengths and means.
    #[inline(never)]
    pub(super) fn price<S: Simd>(&self, simd: S, numbers: &mut [Number]) {
        let Some(formula) = self.formula else { return self.look_up(numbers) };
        let too_scary = match self.measure {
            Measure::LengthWithin(most) if self.blocks_passages => Some((most + 1).max(0) as u32),
            _ => None,
        };
        vectorized!(simd, {
            for line in numbers.as_chunks_mut().0 {
                let numbers = u32x8::load_array_ref(simd, line);
                let scariness = self.scariness(numbers);
                let mut adds = scariness.max(formula.least).min(formula.most);
                if let Some(too_scary) = too_scary {
                    adds = scariness.simd_lt(too_scary).select(adds, u32x8::splat(simd, 0));
                }
                numbers
                    .simd_eq(0)
                    .select(u32x8::splat(simd, formula.empty), adds)
                    .store_array(line);
            }
        });
    }

    /// In a measure of length, a passage that adds nothing is one that is too scary.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_too_scary<S: Simd>(&self, adds: u32x8<S>) -> mask32x8<S> {
        adds.simd_lt(u32::from(self.blocks_passages))
    }

    /// The levels to which steps raise. Under a rule that has floors, a spirit's is its scariness.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn floors<L: Lane, S: Simd>(&self, numbers: u32x8<S>) -> L::Line<S> {
        let splat = L::Line::<S>::splat;
        let levels =
            L::widen(self.scariness(numbers)) + splat(numbers.simd, L::saturating(self.level(0)));
        let levels = levels.min(splat(numbers.simd, L::saturating(NEVER)));
        levels & !L::extend_sign(numbers.simd_eq(0).to_vector())
    }

    /// The cost of the passage that has this number, on a terrain whose numbers are distinct.
    #[inline]
    pub(super) fn of_number(&self, number: Number) -> Cost {
        match number {
            ..LEAST_LARGE => self.table[number as usize],
            _ => self.of(Passage::with_cost(if number == self.zero { 0 } else { number })),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn scariness<S: Simd>(&self, numbers: u32x8<S>) -> u32x8<S> {
        numbers.simd_eq(self.zero).select(u32x8::splat(numbers.simd, 0), numbers)
    }

    #[inline(never)]
    fn look_up(&self, numbers: &mut [Number]) {
        numbers.iter_mut().for_each(|number| *number = self.of_number(*number).add as u32);
    }
}
