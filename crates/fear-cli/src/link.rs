//! The `--link` flag.

use std::{collections::HashMap, str::FromStr};

use anyhow::{Context, Error, Result, ensure};
use maze_io::MapFile;
use maze_model::{Link, MazeError, Passage, Room};

use crate::{
    decimal::Decimal,
    options::{last_room, outside},
};

/// A link whose cost is still in the file's own terms.
#[derive(Clone)]
pub(crate) struct LinkFlag {
    text: String,
    from: Room,
    to: Room,
    cost: Option<Decimal>,
}

/// The links that `flags` give to the map of `file`.
pub(crate) fn links(flags: &[LinkFlag], file: &MapFile) -> Result<Vec<Link>> {
    let mut passages = HashMap::new();
    let checked = |flag: &LinkFlag| {
        let link = flag.on(file).with_context(|| format!("--link {}", flag.text))?;
        ensure!(
            *passages.entry((link.from, link.to)).or_insert(link.passage) == link.passage,
            "the link from {} to {} is given twice, with different costs",
            link.from,
            link.to
        );
        Ok(link)
    };
    flags.iter().map(checked).collect()
}

impl LinkFlag {
    fn on(&self, file: &MapFile) -> Result<Link> {
        let passage = match self.cost {
            Some(cost) => Passage::with_cost(cost.times(file.scale).with_context(|| {
                format!("its cost must be from 0 to {}, in steps of {}; --scale sets the steps of a cost grid", u32::MAX / file.scale, 1.0 / f64::from(file.scale.get()))
            })?),
            None => Passage::Empty,
        };
        let link = Link { from: self.from, to: self.to, passage };
        link.check(&file.map).map_err(|error| match error {
            MazeError::LinkOutside(_) => outside(error, last_room(&file.map)),
            _ => error.into(),
        })?;
        Ok(link)
    }
}

impl FromStr for LinkFlag {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rooms, cost) =
            text.split_once('=').map_or((text, None), |(rooms, cost)| (rooms, Some(cost)));
        let (from, to) =
            rooms.split_once(':').context("expected R,C:R,C or R,C:R,C=COST, such as 0,5:9,5=3")?;
        let cost = cost.map(|cost| cost.trim().parse()).transpose().map_err(Error::msg)?;
        Ok(Self { text: text.into(), from: from.parse()?, to: to.parse()?, cost })
    }
}
