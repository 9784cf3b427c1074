//! Answers in words and as text drawings.

use fear_solvers::{Query, Route};
use maze_io::MapFile;
use maze_model::{AnyMap, Map};
use maze_render::Scene;

use crate::terminal;

const MAX_ROWS_SHOWN: u32 = 50;
const MAX_ROOMS_LISTED: usize = 40;

/// Calls `show` with the scene of a file's map, in its author's characters.
pub(crate) fn with_scene<T>(file: &MapFile, show: impl FnOnce(Scene<'_>) -> T) -> T {
    match &file.map {
        AnyMap::Maze(maze) => show(Scene::new(maze)),
        AnyMap::Tiles(tiles) => show(
            Scene::of_tiles(tiles)
                .with_scale(file.scale)
                .with_characters(&|room| file.character(room)),
        ),
    }
}

/// The scene of `map` with the route marked, if that fits the terminal, or else 80 columns.
pub(crate) fn drawing(
    map: &impl Map,
    scene: Scene<'_>,
    query: &Query,
    route: Option<&Route>,
    may_colour: bool,
) -> Option<String> {
    let width = console::Term::stdout().size_checked().map_or(80, |(_, width)| width.into());
    if map.rows() > MAX_ROWS_SHOWN || map.cols() as usize > width {
        return None;
    }
    let scene = scene.with_query(query).with_route(route);
    let text = if may_colour && terminal::wants_colour() {
        scene.to_coloured_text()
    } else {
        scene.to_text()
    };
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
