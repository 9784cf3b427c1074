//! A program needs to name only its engine, besides the crate that makes its map.

use maze_model::TileMap;

#[test]
fn the_grid_has_the_types_of_its_signatures() -> Result<(), Box<dyn std::error::Error>> {
    use fear_grid::*;

    let mut terrain = Terrain::new(&Maze::new(1, 3, Wall::Empty)?)?;
    let edit: Result<(), MazeError> =
        terrain.set_wall(Room::new(0, 1), Direction::East, Wall::Solid);
    edit?;
    let query = Query::new(Room::new(0, 0), Room::new(0, terrain.cols() - 1))
        .with_rule(Rule::additive(|_: Passage| 7))
        .with_ties(Ties::Turns);
    let approach: Option<Approach> = Searcher::new().approach(&terrain, &query)?;
    let last: Option<Step> = approach.and_then(|approach| approach.route().steps().last().copied());
    assert_eq!(last.map(|step| step.fear), Some(7));
    Ok(())
}

#[test]
fn the_index_has_the_types_of_its_signatures() -> Result<(), Box<dyn std::error::Error>> {
    use fear_index::*;

    let map: &dyn Map = &TileMap::new(1, 3, maze_model::Wall::Empty)?;
    let index = Index::new(map, Rule::Sum)?;
    let outside = Room::new(1, 0);
    let error = Searcher::new().fear(&index, &Query::new(outside, outside));
    assert_eq!(error, Err(QueryError::Invalid(SearchError::Outside(outside))));
    Ok(())
}

#[test]
fn the_plain_engine_has_the_types_of_its_signatures() {
    use fear_solvers::{petgraph::graphmap::DiGraphMap, *};

    let a = Room::new(0, 0);
    let b = Room::new(9, 9);
    let graph = DiGraphMap::<Room, Passage>::from_edges([(a, b, Passage::Empty)]);
    assert_eq!(solve(&graph, &Query::new(a, b)).map(|answer| answer.fear()), Ok(Some(1)));
}
