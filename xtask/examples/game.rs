//! A program that runs every kernel of the engines on a small stack. `cargo xtask debug-build`
//! builds it as a crate of its own, where the workspace's optimisation does not apply.

use std::{error::Error, thread};

use fear_grid::{Moves, Query, Rule, Searcher, Terrain};
use fear_index::Index;
use maze_model::{Room, TileMap, Wall};

const STACK_BYTES: usize = 256 << 10;
const START: Room = Room::new(0, 0);
const GOAL: Room = Room::new(29, 39);

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> Outcome {
    // WebAssembly has no threads, so there the linker sets the size of the stack.
    if cfg!(target_family = "wasm") {
        return play();
    }
    let game = thread::Builder::new().stack_size(STACK_BYTES).spawn(play)?;
    game.join().map_err(|_| "an answer was wrong")?
}

fn play() -> Outcome {
    // One cost, costs that fit a byte, and costs that need 64 bits a label.
    for scale in [0, 1, 400_000_000] {
        let tile = |room: Room| match (room.row * 7 + room.col * room.col) % 11 {
            10 => Wall::Solid,
            number => Wall::with_scariness(number * scale),
        };
        let level = TileMap::from_fn(GOAL.row + 1, GOAL.col + 1, tile)?;
        let terrain = Terrain::new(&level)?;
        let route = Query::new(START, GOAL);
        let own_rules = [
            Rule::additive(|passage| passage.scariness() ^ 5),
            Rule::custom(|fear, passage| Rule::Sum.step(fear, passage)),
        ];
        for rule in Rule::BUILT_IN.iter().chain(&own_rules) {
            let query = route.clone().with_rule(rule.clone());
            compare(&terrain, &query)?;
            compare(&terrain, &query.clone().with_moves(Moves::EIGHT.with_mean_costs()))?;
            compare(&terrain, &query.clone().with_powers(1))?;
            compare(&terrain, &query.with_light(Room::new(9, 9)))?;
        }
        let by_index =
            fear_index::Searcher::new().solve(&Index::new(&level, Rule::Sum)?, &route)?;
        assert_eq!(by_index.fear(), Searcher::new().fear(&terrain, &route)?);
    }
    Ok(())
}

/// A route and a field come from different searches, and must agree.
fn compare(terrain: &Terrain, query: &Query) -> Outcome {
    let mut searcher = Searcher::new();
    let fear = searcher.solve(terrain, query)?.fear().ok_or("no route")?;
    let field = searcher.field(terrain, query)?.into_owned();
    assert_eq!(field.route(GOAL).map(|route| route.fear()), Some(fear));
    Ok(())
}
