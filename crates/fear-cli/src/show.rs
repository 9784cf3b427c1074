//! Answers in words and as text drawings.

use fear_solvers::{Answer, Query, Route};
use maze_model::Maze;
use maze_render::Scene;

const MAX_ROWS_SHOWN: u32 = 50;
const MAX_ROOMS_LISTED: usize = 40;

/// The maze with the route marked, if that fits the terminal, or else 80 columns.
pub(crate) fn drawing(maze: &Maze, query: &Query, route: Option<&Route>) -> Option<String> {
    let width = console::Term::stdout().size_checked().map_or(80, |(_, width)| width.into());
    if maze.rows() > MAX_ROWS_SHOWN || 2 * maze.cols() as usize >= width {
        return None;
    }
    let scene = Scene::new(maze).with_query(query).with_route(route);
    let text = if console::colors_enabled() { scene.to_coloured_text() } else { scene.to_text() };
    (console::measure_text_width(text.lines().next()?) <= width).then_some(text)
}

/// The route's rooms, if they are few enough to read.
pub(crate) fn rooms(route: &Route) -> Option<String> {
    let rooms = route.rooms().map(|room| room.to_string());
    (route.steps().len() <= MAX_ROOMS_LISTED).then(|| rooms.collect::<Vec<_>>().join(" "))
}

pub(crate) fn summary(route: &Route) -> String {
    format!("from {} to {} in {} steps", route.start(), route.goal(), route.steps().len() - 1)
}

pub(crate) fn outcome(answer: &Answer) -> &'static str {
    match answer {
        Answer::Route(_) => "route",
        Answer::OverLimit => "over the limit",
        Answer::NoRoute => "no route",
    }
}
