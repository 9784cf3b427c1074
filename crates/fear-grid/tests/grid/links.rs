//! How edits treat links. The trials hold their routes to the brute force.

use fear_grid::{Link, Map, Maze, MazeError, Passage, Query, Room, Searcher, Terrain, Wall};
use maze_model::{Linked, TileMap};

const STAIRS: Link = Link { from: Room::new(1, 1), to: Room::new(1, 38), passage: Passage::Empty };

fn floors() -> TileMap {
    TileMap::from_fn(90, 40, |room| if room.col == 20 { Wall::Solid } else { Wall::Empty }).unwrap()
}

#[test]
fn a_link_opens_and_closes_with_its_edits_and_with_the_tile_that_it_enters() {
    let mut terrain = Terrain::new(&floors()).unwrap();
    let mut searcher = Searcher::new();
    let query = Query::new(Room::new(0, 1), Room::new(0, 38));
    let mut fear = |terrain: &Terrain| searcher.fear(terrain, &query).unwrap();
    assert_eq!(fear(&terrain), None);
    terrain.set_link(STAIRS.from, STAIRS.to, Wall::with_cost(7)).unwrap();
    assert_eq!(fear(&terrain), Some(9));
    terrain.set_tile(STAIRS.to, Wall::Solid).unwrap();
    assert_eq!((fear(&terrain), terrain.links()), (None, vec![]));
    terrain.set_tile(STAIRS.to, Wall::with_cost(50)).unwrap();
    assert_eq!(fear(&terrain), Some(9));

    terrain.set_tile(STAIRS.to, Wall::Solid).unwrap();
    terrain.set_link(STAIRS.from, STAIRS.to, Wall::Solid).unwrap();
    terrain.set_tile(STAIRS.to, Wall::Empty).unwrap();
    assert_eq!(fear(&terrain), None);
}

#[test]
fn a_faulty_link_is_refused_but_one_into_a_walled_in_room_is_not() {
    let mut terrain = Terrain::new(&floors()).unwrap();
    let rock = Room::new(5, 20);
    let outside = Room::new(5, 40);
    for (to, error) in [
        (rock, MazeError::LinkInSolid(rock)),
        (outside, MazeError::LinkOutside(outside)),
        (STAIRS.from, MazeError::LinkToItself(STAIRS.from)),
    ] {
        assert_eq!(terrain.set_link(STAIRS.from, to, Wall::Empty), Err(error.clone()));
        let links = [Link { to, ..STAIRS }];
        assert_eq!(Terrain::new(&Linked::new(&floors(), &links)).err(), Some(error));
    }
    let mut without_tiles = Terrain::new(&terrain).unwrap();
    assert_eq!(
        without_tiles.set_link(STAIRS.from, rock, Wall::Empty),
        Err(MazeError::LinkInSolid(rock))
    );
    let mut cells = Terrain::new(&Maze::new(3, 40, Wall::Solid).unwrap()).unwrap();
    assert_eq!(cells.set_link(STAIRS.from, STAIRS.to, Wall::Empty), Ok(()));
}

#[test]
fn rereading_a_room_takes_its_links_and_leaves_the_others() {
    let tiles = floors();
    let other = Link { from: Room::new(9, 9), to: Room::new(9, 30), ..STAIRS };
    let mut terrain = Terrain::new(&Linked::new(&tiles, &[STAIRS, other])).unwrap();
    terrain.reread(&Linked::new(&tiles, &[STAIRS.reversed()]), [STAIRS.to]).unwrap();
    assert_eq!(terrain.links(), [STAIRS.reversed(), other]);
}
