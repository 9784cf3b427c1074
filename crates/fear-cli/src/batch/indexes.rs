//! Decides when a batch gets an index.
//!
//! This is the ski-rental problem. Building once the grid has cost as much as the build is never
//! more than twice as slow as the better choice, however many queries follow.

use std::{
    f64::consts::SQRT_2,
    num::NonZeroU32,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use fear_index::{BuildError, Builder, Index};
use fear_solvers::{Fear, Moves, Query, Rule};
use maze_model::{Direction, Map, Room, Wall};

use super::Policy;
use crate::{engine::Engine, terminal};

/// The queries over which the two engines' speeds are compared.
const TRIAL: u64 = 256;

/// An index for each additive rule, once it is worth having.
pub(super) struct Indexes {
    policy: Policy,
    moves: Moves,
    build_nanoseconds: f64,
    slots: [Slot; 2],
}

struct Slot {
    rule: Rule,
    index: Option<Index>,
    /// Whether building has been tried.
    is_decided: bool,
    by_grid: Account,
    by_index: Account,
}

#[derive(Default)]
struct Account {
    queries: AtomicU64,
    nanoseconds: AtomicU64,
}

impl Indexes {
    pub(super) fn new(policy: Policy, moves: Moves, scale: NonZeroU32, engine: &Engine) -> Self {
        let slot = |rule: Rule| Slot {
            rule,
            index: None,
            is_decided: false,
            by_grid: Account::default(),
            by_index: Account::default(),
        };
        let build_nanoseconds =
            engine.terrain().map_or(f64::INFINITY, |map| build_nanoseconds(map, moves));
        Self {
            policy,
            moves,
            build_nanoseconds,
            slots: [Rule::Sum.scaled(scale), Rule::Steps].map(slot),
        }
    }

    /// Builds or drops whatever is due. With the policy `index`, that is the index for `wanted`.
    pub(super) fn prepare(&mut self, engine: &Engine, wanted: &Rule) {
        let Some(terrain) = engine.terrain() else { return };
        for slot in &mut self.slots {
            let is_due = match self.policy {
                Policy::Index => *wanted == slot.rule,
                Policy::Auto => {
                    slot.by_grid.nanoseconds.load(Relaxed) as f64 >= self.build_nanoseconds
                }
                Policy::Grid | Policy::Graph => false,
            };
            if is_due && !std::mem::replace(&mut slot.is_decided, true) {
                let bar =
                    terminal::progress("{spinner} {msg} {percent}% {elapsed}", "building an index");
                bar.set_length(1000);
                let show = |share: f64| bar.set_position((1000.0 * share) as u64);
                let builder = Builder::new(slot.rule.clone())
                    .with_moves(self.moves)
                    .with_threads(rayon::current_num_threads());
                match builder.with_progress(&show).build(terrain) {
                    Ok(index) => slot.index = Some(index),
                    Err(error) if self.policy == Policy::Index => bar.suspend(|| warn(&error)),
                    Err(_) => {}
                }
            }
            // On open ground, or between near rooms, the grid is the faster.
            if self.policy == Policy::Auto
                && slot.by_index.queries.load(Relaxed) >= TRIAL
                && slot.by_index.mean() > slot.by_grid.mean()
            {
                slot.index = None;
            }
        }
    }

    /// Answers from an index if there is one that can, and else through `by_grid`.
    pub(super) fn fear<E>(
        &self,
        query: &Query,
        by_grid: impl FnOnce() -> Result<Option<Fear>, E>,
    ) -> Result<Option<Fear>, E> {
        let Some(slot) =
            self.slots.iter().find(|slot| slot.rule == *query.rule() && query.powers() == 0)
        else {
            return by_grid();
        };
        let answer = slot.index.as_ref().and_then(|index| {
            slot.by_index.charge(|| fear_index::Searcher::new().fear(index, query)).ok()
        });
        answer.map_or_else(|| slot.by_grid.charge(by_grid), Ok)
    }
}

impl Account {
    fn charge<T>(&self, work: impl FnOnce() -> T) -> T {
        let (began, result) = (Instant::now(), work());
        self.nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Relaxed);
        self.queries.fetch_add(1, Relaxed);
        result
    }

    fn mean(&self) -> u64 {
        self.nanoseconds.load(Relaxed) / self.queries.load(Relaxed).max(1)
    }
}

/// About what one core takes to build an index, fitted to `cargo xtask bench index-sizes`.
fn build_nanoseconds(map: &impl Map, moves: Moves) -> f64 {
    let rooms = f64::from(map.rows()) * f64::from(map.cols());
    let open = rooms * open_share(map);
    let four_ways = 50.0 * rooms + open * (1400.0 + 1.2 * open.sqrt());
    if moves.corners().is_some() { 2.0 * four_ways } else { four_ways }
}

/// About what share of the rooms can be entered. An index leaves out the rest.
fn open_share(map: &impl Map) -> f64 {
    const SAMPLES: u32 = 1024;
    let can_enter = |room: &Room| {
        Direction::ALL.into_iter().any(|side| {
            let back = map.step(*room, side).and_then(|(next, _)| map.wall(next, side.opposite()));
            back.is_some_and(|wall| wall != Wall::Solid)
        })
    };
    // Rows in order, and columns by an irrational stride, which no pattern of walls follows.
    let samples = (0..SAMPLES).map(f64::from).map(|sample| {
        let (down, across) = (sample / f64::from(SAMPLES), (sample * SQRT_2).fract());
        Room::new((down * f64::from(map.rows())) as u32, (across * f64::from(map.cols())) as u32)
    });
    samples.filter(can_enter).count() as f64 / f64::from(SAMPLES)
}

/// The library's own advice is for programmers: `fear` has no limit to raise.
fn warn(error: &BuildError) {
    let why = match error {
        BuildError::Memory(bytes) => {
            format!("an index would need over {} GiB", bytes.div_ceil(1 << 30))
        }
        _ => "the map or its costs are too large for an index".to_owned(),
    };
    terminal::note(&format!("warning: the grid answers instead: {why}"));
}

#[cfg(test)]
mod tests {
    use maze_model::TileMap;

    use super::*;

    #[test]
    fn solid_tiles_are_not_counted_as_open() {
        let mut map = TileMap::new(1024, 1024, Wall::Solid).unwrap();
        assert!(open_share(&map) < 0.001);
        for room in map.rooms().filter(|room| room.col % 4 == 1) {
            map.set_tile(room, Wall::with_scariness(3)).unwrap();
        }
        assert!((0.24..0.26).contains(&open_share(&map)));
    }
}
