//! What the user says that a file's characters and values mean.

use std::str::FromStr;

use crate::Wall;

/// The value that stands for all that are not named.
const OTHER: &str = "other";

/// What a character or a cell's value stands for, as [`MapReader::with_tile`](crate::MapReader::with_tile) takes it.
///
/// It parses from `solid`, `floor`, `start`, `goal` or a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileMeaning {
    /// A solid tile.
    Solid,
    /// An empty tile.
    Floor,
    /// An empty tile that is the start.
    Start,
    /// An empty tile that is a goal.
    Goal,
    /// A spirit of this scariness, which may be 0.
    Cost(u32),
}

/// The text names no [`TileMeaning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected solid, floor, start, goal, or a cost from 0 to 4294967295")]
#[non_exhaustive]
pub struct ParseTileMeaningError;

impl FromStr for TileMeaning {
    type Err = ParseTileMeaningError;

    fn from_str(name: &str) -> Result<Self, ParseTileMeaningError> {
        match name {
            "solid" => Ok(Self::Solid),
            "floor" => Ok(Self::Floor),
            "start" => Ok(Self::Start),
            "goal" => Ok(Self::Goal),
            _ => name.parse().map(Self::Cost).map_err(|_| ParseTileMeaningError),
        }
    }
}

impl TileMeaning {
    pub(super) fn tile(self) -> Wall {
        match self {
            Self::Solid => Wall::Solid,
            Self::Floor | Self::Start | Self::Goal => Wall::Empty,
            Self::Cost(cost) => Wall::with_cost(cost),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    /// A later entry overrides an earlier one.
    entries: Vec<Entry>,
    other: Option<TileMeaning>,
    /// The solid tiles that replace the usual ones.
    pub(super) solid: Option<String>,
}

#[derive(Clone, Debug)]
struct Entry {
    value: String,
    number: Option<f64>,
    meaning: TileMeaning,
}

impl Legend {
    pub(super) fn insert(&mut self, value: &str, meaning: TileMeaning) {
        if value == OTHER {
            self.other = Some(meaning);
        } else {
            self.entries.push(Entry { value: value.into(), number: number_in(value), meaning });
        }
    }

    /// The same legend, in which these values are solid unless it names them.
    pub(super) fn with_solid_values<'a>(&self, values: impl IntoIterator<Item = &'a str>) -> Self {
        self.with_defaults(values.into_iter().map(|value| (value, TileMeaning::Solid)))
    }

    /// The same legend, in which these values have these meanings unless it names them.
    pub(super) fn with_defaults<'a>(
        &self,
        meanings: impl IntoIterator<Item = (&'a str, TileMeaning)>,
    ) -> Self {
        let mut legend = Self::default();
        meanings.into_iter().for_each(|(value, meaning)| legend.insert(value, meaning));
        legend.entries.extend_from_slice(&self.entries);
        Self { entries: legend.entries, ..self.clone() }
    }

    /// The values in [`Self::solid`]: a list such as `255,-1`, or else each character.
    pub(super) fn solid_values(&self, is_list: bool) -> Vec<&str> {
        let solid = self.solid.as_deref().unwrap_or_default();
        if is_list {
            solid.split([',', ' ']).filter(|value| !value.is_empty()).collect()
        } else {
            solid.split_inclusive(|_| true).collect()
        }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.value.as_str())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.other.is_none()
    }

    /// Whether it changes no tile, so that it suits a maze with walls between its rooms.
    pub(super) fn has_only_marks(&self) -> bool {
        let mut meanings = self.entries.iter().map(|entry| entry.meaning).chain(self.other);
        meanings.all(|meaning| meaning.tile() == Wall::Empty)
    }

    /// Whether it gives a meaning to some number from 0 up.
    pub(super) fn names_a_cost(&self) -> bool {
        self.other.is_some() || self.entries.iter().any(|entry| entry.number >= Some(0.0))
    }

    /// The meaning of a value, be it named or one of the others. An empty cell has no value.
    #[inline]
    pub(super) fn get(&self, value: &str) -> Option<TileMeaning> {
        self.named(value).or(self.other.filter(|_| !value.is_empty()))
    }

    /// [`Self::get`] for a number, which `is_it` recognises.
    #[inline]
    pub(super) fn of_number(&self, is_it: impl Fn(f64) -> bool) -> Option<TileMeaning> {
        let entry = self.entries.iter().rev().find(|entry| entry.number.is_some_and(&is_it));
        entry.map(|entry| entry.meaning).or(self.other)
    }

    /// The values that it makes solid, with commas between.
    pub(super) fn solid_names(&self) -> String {
        let named = self.values().filter(|value| self.named(value) == Some(TileMeaning::Solid));
        let other = (self.other == Some(TileMeaning::Solid)).then_some(OTHER);
        Vec::from_iter(named.chain(other)).join(",")
    }

    /// Equal numbers are one value, however they are written.
    #[inline]
    pub(super) fn named(&self, value: &str) -> Option<TileMeaning> {
        if self.entries.is_empty() {
            return None;
        }
        let number = number_in(value);
        let is_match =
            |entry: &&Entry| entry.value == value || number.is_some() && entry.number == number;
        self.entries.iter().rev().find(is_match).map(|entry| entry.meaning)
    }
}

/// The number that a value is, with a decimal point or a decimal comma.
fn number_in(value: &str) -> Option<f64> {
    let with_comma = || value.contains(',').then(|| value.replace(',', ".").parse().ok());
    value.parse().ok().or_else(|| with_comma().flatten())
}
