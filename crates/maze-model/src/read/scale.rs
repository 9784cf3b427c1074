//! Makes fractional costs whole, by multiplying all costs by one number.

use std::num::NonZeroU32;

use super::{AnyMap, Format, MapFile, ReadError, ReadErrorKind, marks::Marks};
use crate::{Room, TileMap, Wall, wall_list::WallList};

/// Where fractions have to be rounded, the highest cost keeps seven digits and the lowest five, if
/// a scale that is so fine fits.
const LEAST_HIGHEST: f64 = 1e6;
const LEAST_LOWEST: f64 = 1e4;
/// Rounding may move this share of the costs by more than this share of their value.
const TOLERANCE: f64 = 1e-3;
/// The highest power of ten that fits a `u32`.
const MAX_SCALE: f64 = 1e9;
const MAX_COST: f64 = u32::MAX as f64;

/// What costs are multiplied by, for [`MapReader::with_scale`](crate::MapReader::with_scale).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// The least power of ten that makes all costs whole. If that would take a cost past `u32`, a scale
    /// that moves at most one cost in a thousand by more than 0.1%. If none does, reading fails.
    Auto,
    /// This number.
    By(NonZeroU32),
}

/// How exact the numbers were when they were stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Precision {
    Single,
    Double,
}

/// The costs of a map, row by row. A negative number, or one that is not finite, is no cost.
pub(super) struct Costs<I> {
    pub(super) rows: u32,
    pub(super) cols: u32,
    pub(super) values: I,
    pub(super) precision: Precision,
}

impl<I: Iterator<Item = f64> + Clone> Costs<I> {
    /// The cost grid, with the `other` tile at each index that has no cost. Without a scale, a
    /// fraction is an error.
    pub(super) fn into_file(
        self,
        scale: Option<Scale>,
        other: impl Fn(usize) -> Wall,
        marks: Marks,
    ) -> Result<MapFile, ReadError> {
        let factor = match scale {
            None => NonZeroU32::MIN,
            Some(Scale::Auto) => self.fitting_scale()?,
            Some(Scale::By(factor)) => factor,
        };
        let times = f64::from(factor.get());
        let mut tiles = WallList::with_capacity(self.rows as usize * self.cols as usize);
        let mut rounding = 0.0;
        for cost in self.values.clone() {
            if !is_cost(cost) {
                tiles.push(other(tiles.len()));
                continue;
            }
            let whole = round(cost * times);
            let error = (cost * times - whole).abs();
            let is_lost = whole == 0.0 && cost > 0.0 && scale != Some(Scale::Auto);
            if whole > MAX_COST || is_lost || scale.is_none() && error > 0.0 {
                return Err(self.refusal(tiles.len(), cost, scale.map(|_| factor)));
            }
            if error > rounding && !self.precision.is_whole(cost, times) {
                rounding = error;
            }
            tiles.push(Wall::with_cost(whole as u32));
        }
        let tiles = TileMap { rows: self.rows, cols: self.cols, tiles };
        let file = MapFile::new(AnyMap::Tiles(tiles), Format::Costs, marks, Vec::new());
        Ok(MapFile { scale: factor, rounding: rounding / times, ..file })
    }

    fn fitting_scale(&self) -> Result<NonZeroU32, ReadError> {
        let costs = || self.values.clone().filter(|&cost| cost > 0.0 && is_cost(cost));
        let (lowest, highest) = costs().fold((f64::MAX, 0.0), |(lowest, highest), cost| {
            (if cost < lowest { cost } else { lowest }, if cost > highest { cost } else { highest })
        });
        let powers = || std::iter::successors(Some(1.0), |power| Some(10.0 * power));
        let fits = |&power: &f64| power <= MAX_SCALE && round(highest * power) <= MAX_COST;
        let keeps_enough =
            |&power: &f64| highest * power >= LEAST_HIGHEST && lowest * power >= LEAST_LOWEST;
        let fitting = || powers().take_while(fits);
        let rounded = fitting().find(keeps_enough).or(fitting().last()).unwrap_or(1.0);
        // Past seven digits, any number of single precision passes for whole.
        let most = match self.precision {
            Precision::Single => rounded,
            Precision::Double => fitting().last().unwrap_or(1.0),
        };
        let exact = costs().try_fold(1.0, |least, cost| {
            let candidates = std::iter::successors(Some(least), |power| Some(10.0 * power));
            candidates
                .take_while(|&power| power <= most)
                .find(|&power| self.precision.is_whole(cost, power))
        });
        let is_fine = |&scale: &f64| lowest * scale >= LEAST_LOWEST || self.is_fine_enough(scale);
        let finest = (MAX_COST / highest).clamp(1.0, MAX_COST).floor();
        match exact.or_else(|| [rounded, finest].into_iter().find(is_fine)) {
            Some(scale) => Ok(NonZeroU32::new(scale as u32).unwrap_or(NonZeroU32::MIN)),
            None if highest <= 1.0 => Err(ReadError::without_place(ReadErrorKind::TooFine)),
            None => Err(ReadError::without_place(ReadErrorKind::TooCoarse { highest })),
        }
    }

    fn is_fine_enough(&self, scale: f64) -> bool {
        let scaled = || self.values.clone().filter(|&cost| is_cost(cost)).map(|cost| cost * scale);
        let moved = scaled().filter(|&cost| (cost - round(cost)).abs() > TOLERANCE * cost).count();
        moved as f64 <= TOLERANCE * scaled().count() as f64
    }

    #[cold]
    fn refusal(&self, index: usize, cost: f64, scale: Option<NonZeroU32>) -> ReadError {
        let room = Room::new(index as u32 / self.cols, index as u32 % self.cols);
        ReadError::without_place(match scale {
            None if cost < MAX_COST => ReadErrorKind::Fraction,
            Some(scale) if cost * f64::from(scale.get()) < 1.0 => {
                ReadErrorKind::RoundsToZero { room, cost, scale }
            }
            _ => ReadErrorKind::ScaledTooLarge {
                room,
                cost,
                scale: scale.unwrap_or(NonZeroU32::MIN),
            },
        })
    }
}

impl Precision {
    /// Whether `cost` is what a whole number, divided by `scale`, is stored as.
    #[inline]
    fn is_whole(self, cost: f64, scale: f64) -> bool {
        self.are_equal(round(cost * scale) / scale, cost)
    }

    /// Whether two numbers are stored alike.
    #[inline]
    pub(super) fn are_equal(self, a: f64, b: f64) -> bool {
        match self {
            _ if a.is_nan() => b.is_nan(),
            Self::Single => a as f32 == b as f32,
            Self::Double => a == b,
        }
    }
}

/// Whether a number is a cost, and no solid tile.
#[inline]
pub(super) fn is_cost(number: f64) -> bool {
    (0.0..f64::INFINITY).contains(&number)
}

/// The number that stands for a tile among [`Costs`].
#[inline]
pub(super) fn number_of(tile: Wall) -> f64 {
    if let Wall::Spirit(cost) = tile { cost.get().into() } else { f64::NAN }
}

/// [`f64::round`] for a cost, which on many targets is a slow call. A huge one stays huge.
#[inline]
fn round(cost: f64) -> f64 {
    (cost + 0.5) as i64 as f64
}
