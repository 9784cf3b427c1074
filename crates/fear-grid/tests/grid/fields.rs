//! Fields whose best routes cannot be told room by room.

use fear_grid::{Grid, Query, Rule, Searcher};
use maze_model::Room;

#[test]
fn next_does_not_loop_at_a_reset() {
    let [start, near, far, last] = [0, 1, 2, 3].map(|col| Room::new(0, col));
    let query = Query::from_starts([start]);
    for (maze, query, fear) in [
        ("#########\n#       #\n#########", query.clone().with_light(last), 0),
        ("#########\n#     \u{1} #\n#########", query.with_rule(Rule::Min), 1),
    ] {
        let mut grid = Grid::new(maze.parse().unwrap());
        let field = grid.field(&query).unwrap();
        assert_eq!((field.fear(far), field.next(far), field.next(last)), (Some(fear), None, None));
        assert!(field.route(far).unwrap().rooms().eq([start, near, far, last, far]));
    }
}

#[test]
fn next_does_not_spend_a_power_twice() {
    let grid = Grid::new("#######\n# # # #\n# # ###\n#     #\n#######".parse().unwrap());
    let [goal, middle, start] = [0, 1, 2].map(|col| Room::new(0, col));
    let query = Query::new(start, goal).with_powers(1);
    let mut searcher = Searcher::new();
    let field = searcher.field_to_goals(grid.terrain(), &query).unwrap();
    assert_eq!((field.fear(middle), field.next(middle)), (Some(1), Some(goal)));
    let route = field.route(start).unwrap();
    assert_eq!(route.fear(), 4);
    // One best route begins with the wall to `middle`, from where `next` crosses another.
    assert_ne!(field.next(start), Some(middle));
    assert_eq!(field.into_owned().route(start), Some(route));
}

#[test]
fn a_route_under_peak_is_shortest_whatever_the_goals() {
    let mut grid = Grid::new("#######\n# a   #\n# ### #\n#     #\n#######".parse().unwrap());
    let [start, below, under, end] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(r, c)| Room::new(r, c));
    let query = Query::from_starts([start]).with_rule(Rule::Peak).with_powers(1);
    for query in [query.clone().with_goals([end]), query] {
        let route = grid.field(&query).unwrap().route(end).unwrap();
        assert!(route.rooms().eq([start, below, under, end]));
    }
}
