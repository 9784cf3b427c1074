//! The search that `fear field` runs on a raster of fractions. `cargo xtask bench` times the command.

use criterion::Criterion;
use fear_bench::friction::{Friction, SIDES};
use fear_grid::{Searcher, inspect::Trick};
use fear_solvers::certify_on_map;

use crate::Timer;

pub(crate) fn run(criterion: &mut Criterion) {
    for side in SIDES {
        let timer = &mut Timer::new(criterion, &side.to_string());
        let Friction { terrain, query, .. } = &Friction::new(side).unwrap();
        // The command's searcher is new too.
        timer.time("raster-search", || Searcher::new().field(terrain, query).is_ok());
        // The proof and the search without vectors would take minutes on the larger raster.
        if side == SIDES[0] {
            let mut searcher = Searcher::new();
            let field = searcher.field(terrain, query).unwrap();
            certify_on_map(terrain, query, |room| field.fear(room)).unwrap();
            timer.time("raster-search-by-rooms", || {
                Searcher::without(Trick::Blocks).field(terrain, query).is_ok()
            });
        }
    }
}
