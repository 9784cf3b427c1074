//! The picture at the top of the README.

use anyhow::Result;
use fear_solvers::{Query, Rule, solve};
use maze_gen::{Family, Recipe};
use maze_model::Room;
use maze_render::Scene;

/// Where it is kept, from the root.
pub const PATH: &str = "crates/maze-render/example.svg";

/// What it should be.
///
/// # Errors
/// If it cannot be drawn.
pub fn svg() -> Result<String> {
    let maze = Recipe::new(Family::Braided, 4, 12).generate(3)?;
    let query = Query::new(Room::new(0, 0), Room::new(3, 9))
        .with_rule(Rule::Max)
        .with_light(Room::new(1, 11));
    let answer = solve(&maze.to_graph(), &query)?;
    Ok(Scene::new(&maze).with_query(&query).with_route(answer.route()).to_svg()?)
}
