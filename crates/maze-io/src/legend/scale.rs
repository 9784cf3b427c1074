//! Builds the map. Fractional costs are made whole, by multiplying all costs by one number.

use std::num::NonZeroU32;

use maze_model::{TileMap, Wall};

use super::Meanings;
use crate::{
    Flag, Refusal, Scale, TileMeaning,
    alphabet::{LISTED, MAX_COST, Precision},
    grid::{Dialect, Grid},
    refusal::out_of_range,
};

/// Where fractions have to be rounded, the highest cost keeps seven digits and the lowest five, if
/// a scale that is so fine fits.
const LEAST_HIGHEST: f64 = 1e6;
const LEAST_LOWEST: f64 = 1e4;
/// Rounding may move this share of the costs by more than this share of their value.
const TOLERANCE: f64 = 1e-3;
/// From here on, a float has no fraction.
const ALL_WHOLE: f64 = (1_u64 << 52) as f64;
/// The highest power of ten that fits a `u32`.
const MAX_SCALE: f64 = 1e9;

/// What the costs were multiplied by, and the most by which one was rounded, in the file's own terms.
pub(super) struct Scaling {
    pub(super) factor: NonZeroU32,
    pub(super) rounding: f64,
}

/// All costs of a map.
struct Costs<'a> {
    /// Those with a code of their own: the code, the cost, and the tiles that have it.
    coded: Vec<(u8, f64, usize)>,
    listed: &'a [f64],
    precision: Precision,
    /// What the file's header has multiplied its numbers by.
    multiplier: f64,
}

/// A number without a meaning is its own cost. Without a scale, a fraction is refused.
pub(super) fn to_tiles(
    mut grid: Grid,
    counts: &[usize; 256],
    meanings: &Meanings,
    scale: Option<Scale>,
) -> Result<(TileMap, Scaling), Refusal> {
    let multiplier =
        if let Dialect::Raster { multiplier, .. } = grid.dialect { multiplier } else { 1.0 };
    if meanings[usize::from(LISTED)].is_some() {
        grid.listed.clear();
    } else if multiplier != 1.0 {
        grid.listed.iter_mut().for_each(|cost| *cost *= multiplier);
    }
    let coded =
        (0..=u8::MAX).zip(counts).filter(|&(_, &count)| count > 0).filter_map(|(code, &count)| {
            let cost = match meanings[usize::from(code)] {
                Some(TileMeaning::Cost(cost)) => cost.into(),
                Some(_) => return None,
                None => grid.alphabet.number(code)? * multiplier,
            };
            Some((code, cost, count))
        });
    let costs = Costs {
        coded: coded.collect(),
        listed: &grid.listed,
        precision: grid.alphabet.precision,
        multiplier,
    };
    let scaling = costs
        .scaling(scale)
        .map_err(|(cost, refusal)| refusal.at(grid.place(costs.index_of(cost, &grid))))?;

    let times = f64::from(scaling.factor.get());
    let spirit = |cost: f64| Wall::with_cost((cost * times + 0.5) as i64 as u32);
    let mut palette = meanings
        .map(|meaning| if meaning == Some(TileMeaning::Solid) { Wall::Solid } else { Wall::Empty });
    costs.coded.iter().for_each(|&(code, cost, _)| palette[usize::from(code)] = spirit(cost));
    let (rows, cols) = (grid.rows as u32, grid.cols as u32);
    let tiles = if grid.listed.is_empty() {
        TileMap::from_palette(rows, cols, grid.codes, &palette)
    } else {
        let mut codes = grid.codes.iter();
        let mut listed = grid.listed.iter();
        TileMap::from_fn(rows, cols, |_| match codes.next() {
            Some(&code) if code != LISTED => palette[usize::from(code)],
            _ => spirit(listed.next().copied().unwrap_or_default()),
        })
    };
    Ok((tiles.map_err(|error| out_of_range(error.to_string()))?, scaling))
}

impl Costs<'_> {
    /// Each cost, with the number of its tiles.
    fn weighted(&self) -> impl Iterator<Item = (f64, usize)> {
        let coded = self.coded.iter().map(|&(_, cost, count)| (cost, count));
        coded.chain(self.listed.iter().map(|&cost| (cost, 1)))
    }

    fn all(&self) -> impl Iterator<Item = f64> {
        self.weighted().map(|(cost, _)| cost)
    }

    /// The error comes with the cost that it is about.
    fn scaling(&self, scale: Option<Scale>) -> Result<Scaling, (f64, Refusal)> {
        let is_whole = |cost: f64| cost <= MAX_COST && off_whole(cost) == 0.0;
        if !matches!(scale, Some(Scale::By(_))) && self.all().all(is_whole) {
            return Ok(Scaling { factor: NonZeroU32::MIN, rounding: 0.0 });
        }
        let (lowest, highest) = self.all().fold((f64::MAX, 0.0), |(lowest, highest), cost| {
            let is_lower = cost < lowest && cost > 0.0;
            (if is_lower { cost } else { lowest }, if cost > highest { cost } else { highest })
        });
        let refuse = |cost: f64, factor| Err((cost, self.refusal(cost, factor)));
        let factor = match scale {
            None => {
                return refuse(self.all().find(|&cost| !is_whole(cost)).unwrap_or(highest), None);
            }
            Some(Scale::By(factor)) => factor,
            Some(Scale::Auto) => self.fitting_scale(lowest, highest)?,
        };
        let times = f64::from(factor.get());
        if round(highest * times) > MAX_COST {
            return refuse(highest, Some(factor));
        } else if round(lowest * times) == 0.0 && scale != Some(Scale::Auto) {
            return refuse(lowest, Some(factor));
        }
        let rounding = self.all().fold(0.0, |most, cost| {
            let error = off_whole(cost * times);
            if error > most && !self.is_whole(cost, times) { error } else { most }
        });
        Ok(Scaling { factor, rounding: rounding / times })
    }

    /// The `lowest` cost is the least above 0.
    fn fitting_scale(&self, lowest: f64, highest: f64) -> Result<NonZeroU32, (f64, Refusal)> {
        let powers_from =
            |least: f64| std::iter::successors(Some(least), |power| Some(10.0 * power));
        let fits = |&power: &f64| power <= MAX_SCALE && round(highest * power) <= MAX_COST;
        let keeps_enough =
            |&power: &f64| highest * power >= LEAST_HIGHEST && lowest * power >= LEAST_LOWEST;
        let fitting = || powers_from(1.0).take_while(fits);
        let rounded = fitting().find(keeps_enough).or(fitting().last()).unwrap_or(1.0);
        // Past seven digits, any number of single precision passes for whole.
        let most = match self.precision {
            Precision::Single => rounded,
            Precision::Double => fitting().last().unwrap_or(1.0),
        };
        let exact = self.all().try_fold(1.0, |least, cost| {
            powers_from(least)
                .take_while(|&power| power <= most)
                .find(|&power| self.is_whole(cost, power))
        });
        let is_fine = |&scale: &f64| lowest * scale >= LEAST_LOWEST || self.is_fine_enough(scale);
        let finest = (MAX_COST / highest).clamp(1.0, MAX_COST).floor();
        match exact.or_else(|| [rounded, finest].into_iter().find(is_fine)) {
            Some(scale) => Ok(NonZeroU32::new(scale as u32).unwrap_or(NonZeroU32::MIN)),
            None if highest <= 1.0 => {
                let cause = "found costs too small to keep their digits; expected larger ones: multiply them all";
                Err((lowest, out_of_range(cause).into()))
            }
            None => Err((
                highest,
                self.too_high(highest, "beside which the fractions would lose their digits"),
            )),
        }
    }

    fn is_fine_enough(&self, scale: f64) -> bool {
        let is_moved = |cost: f64| off_whole(cost * scale) > TOLERANCE * cost * scale;
        let moved: usize =
            self.weighted().filter(|&(cost, _)| is_moved(cost)).map(|(_, count)| count).sum();
        moved as f64 <= TOLERANCE * self.weighted().map(|(_, count)| count).sum::<usize>() as f64
    }

    /// Whether `cost` is what a whole number, divided by `scale`, is stored as.
    #[inline]
    fn is_whole(&self, cost: f64, scale: f64) -> bool {
        let whole = round(cost * scale) / scale;
        if self.precision == Precision::Single {
            whole as f32 == cost as f32
        } else {
            whole == cost
        }
    }

    #[cold]
    fn refusal(&self, cost: f64, scale: Option<NonZeroU32>) -> Refusal {
        let cause = match scale {
            None if cost < MAX_COST => format!(
                "found the fraction {cost:?}; expected a whole number, or a scale for the costs"
            ),
            Some(scale) if cost * f64::from(scale.get()) < 1.0 => {
                format!(
                    "found the cost {cost:?}, which rounds to 0 at the scale {scale}; expected a larger cost or --scale"
                )
            }
            Some(scale) if cost < MAX_COST => {
                format!(
                    "found the cost {cost:?}, which is over 4294967295 at the scale {scale}; expected a smaller cost or --scale"
                )
            }
            _ => return self.too_high(cost, "which is over 4294967295"),
        };
        out_of_range(cause).into()
    }

    fn too_high(&self, cost: f64, why: &str) -> Refusal {
        let refusal =
            Refusal::from(out_of_range(format!("found the cost {cost:?}, {why}; expected less")));
        let value = if cost < 1e16 {
            format!("{}", cost / self.multiplier)
        } else {
            format!("{:e}", cost / self.multiplier)
        };
        refusal.or("it is a barrier", [Flag::Tile(value, TileMeaning::Solid)])
    }

    /// The index of the first tile with this cost.
    fn index_of(&self, cost: f64, grid: &Grid) -> usize {
        match self.coded.iter().find(|&&(_, coded, _)| coded == cost) {
            Some(&(code, ..)) => grid.first(code),
            None => {
                let mut listed = memchr::memchr_iter(LISTED, &grid.codes).zip(self.listed);
                listed.find(|&(_, &listed)| listed == cost).map_or(0, |(index, _)| index)
            }
        }
    }
}

/// How far a cost is from the nearest whole number.
#[inline]
fn off_whole(cost: f64) -> f64 {
    (cost + ALL_WHOLE - ALL_WHOLE - cost).abs()
}

/// [`f64::round`] for a cost, which on many targets is a slow call. A huge one stays huge.
#[inline]
fn round(cost: f64) -> f64 {
    (cost + 0.5) as i64 as f64
}
