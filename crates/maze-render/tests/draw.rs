//! Text stays aligned and harmless, and pictures stay well-formed.

use fear_solvers::{Moves, Query, Route, Rule, solve};
use maze_model::{Direction, Map, Maze, Room, TileMap, Wall};
use maze_render::{DrawError, Scene};
use tiny_skia::Pixmap;
use unicode_width::UnicodeWidthStr;

fn row_of(scariness: &[u32]) -> Maze {
    let mut maze = Maze::new(2, scariness.len() as u32 + 1, Wall::Empty).unwrap();
    for (col, &scariness) in (0..).zip(scariness) {
        maze.set_wall(Room::new(0, col), Direction::East, Wall::with_scariness(scariness)).unwrap();
    }
    maze
}

#[test]
fn text_marks_a_route_that_passes_the_goal_and_crosses_a_wall() {
    let maze: Maze = "#########\n# a   # #\n#########".parse().unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(0, 1)).with_rule(Rule::Max);
    let query = query.with_light(Room::new(0, 3)).with_powers(2);
    let answer = solve(&maze.to_graph(), &query).unwrap();
    let scene = Scene::new(&maze).with_query(&query).with_route(answer.route());
    assert_eq!(scene.to_text(), "#########\n#SaG·+%L#\n#########\n");
    let svg = scene.to_svg().unwrap();
    assert!(["power", "light", "route, fear 1 by max"].iter().all(|label| svg.contains(label)));
}

#[test]
fn text_keeps_columns_aligned_and_controls_out() {
    let text = Scene::new(&row_of(&['鬼'.into(), 0x1b, 0x9b, 0x202e, 0x301, u32::MAX])).to_text();
    assert!(text.lines().all(|line| line.width() == 16), "{text}");
    assert_eq!(text.lines().nth(1), Some("# 鬼 � � � � � #"));
}

#[test]
fn spirits_stay_text_in_svg() {
    let maze = row_of(&['<'.into(), '&'.into(), '"'.into(), 0x1b, 0xffff, u32::MAX]);
    let svg = Scene::new(&maze).to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    for name in ["<", "&", "\"", "27", "65535", "4294967295"] {
        assert!(texts.contains(&name), "{name}");
    }
}

#[test]
fn a_field_darkens_with_fear_at_both_sizes() {
    for side in [4, 60] {
        let maze = Maze::new(side, side, Wall::Empty).unwrap();
        let field = |room: Room| Some(room.col.into());
        let scene = Scene::new(&maze).with_field(&field);
        roxmltree::Document::parse(&scene.to_svg().unwrap()).unwrap();
        let png = Pixmap::decode_png(&scene.to_png().unwrap()).unwrap();
        let red = |tenths: u32| png.pixel(png.width() * tenths / 20, 250).unwrap().red();
        assert!(red(3) > red(11) + 50, "{side}: {} {}", red(3), red(11));
    }
}

#[test]
fn a_png_has_its_lettering() {
    // These two spirits have the same colour, so only their letters differ.
    let [bar, block] = ['|', '█'].map(|letter| {
        let png = Scene::new(&row_of(&[letter.into()])).to_png().unwrap();
        let png = Pixmap::decode_png(&png).unwrap();
        let middle = 2 * (30 + 64);
        [middle - 5, middle, middle + 14].map(|x| png.pixel(x, 2 * (30 + 32)).unwrap())
    });
    assert!(bar[0] != block[0] && bar[0] != bar[1] && block[0] == block[1] && bar[2] == block[2]);
}

#[test]
fn a_large_maze_is_linked_as_svg_1_1_wants_it() {
    let svg = Scene::new(&Maze::new(51, 51, Wall::Empty).unwrap()).to_svg().unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let images = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("image")));
    assert!(!images.is_empty());
    for image in images {
        let link = image.attribute(("http://www.w3.org/1999/xlink", "href"));
        assert!(link.is_some_and(|link| link.starts_with("data:image/png;base64,")));
    }
}

#[test]
fn too_large_a_picture_is_refused() {
    let maze = Maze::new(1, 3001, Wall::Empty).unwrap();
    assert_eq!(Scene::new(&maze).to_png(), Err(DrawError::TooLarge { rows: 1, cols: 3001 }));
}

#[test]
fn a_character_that_the_font_lacks_is_drawn_as_its_number() {
    let svg = Scene::new(&row_of(&[0x378, 0x3a9, 0x2660, '鬼'.into()])).to_svg().unwrap();
    assert!([">888<", ">Ω<", ">♠<", ">39740<"].iter().all(|name| svg.contains(name)));
}

#[test]
fn a_cost_grid_is_a_heat_map_at_both_sizes() {
    for side in [8, 60] {
        let tiles =
            TileMap::from_fn(side, side, |room| Wall::with_scariness(room.col + 1)).unwrap();
        let scene = Scene::of_tiles(&tiles);
        assert!(scene.to_svg().unwrap().contains(">cost 1<"));
        let png = Pixmap::decode_png(&scene.to_png().unwrap()).unwrap();
        let red = |tenths: u32| png.pixel(png.width() * tenths / 20, 260).unwrap().red();
        assert!(red(3) > red(13) + 50, "{side}: {} {}", red(3), red(13));
    }
}

#[test]
fn a_large_picture_comes_in_pieces_that_libxml2_can_read() {
    let noise =
        |room: Room| Wall::with_scariness((room.row * 1000 + room.col).wrapping_pow(3) % 251 + 1);
    let tiles = TileMap::from_fn(1000, 1000, noise).unwrap();
    let zigzag =
        (0..200_000).map(|step| (Room::new(step % 4 / 2, step.div_ceil(2) % 2), step.into()));
    let route = Route::from_fears(zigzag).unwrap();
    let svg = Scene::of_tiles(&tiles).with_route(&route).to_svg().unwrap();
    assert!(svg.len() > 4_000_000 && svg.lines().all(|line| line.len() < 1_500_000));
    assert!(svg.split(&" ".repeat(8000)).all(|piece| piece.len() < 2_500_000));
}

#[test]
fn a_diagonal_route_has_arrows_and_its_fear_is_in_the_maps_own_terms() {
    let maze: Maze =
        "#######\n#     #\n# #b# #\n# a   #\n# # # #\n#     #\n#######".parse().unwrap();
    let query = Query::new(Room::new(0, 0), Room::new(2, 2))
        .with_moves(Moves::EIGHT)
        .with_rule(Rule::Steps);
    let answer = solve(&maze.to_graph(), &query).unwrap();
    let field = |_| Some(577);
    let scene = Scene::new(&maze).with_query(&query).with_answer(&answer).with_field(&field);
    assert_eq!(scene.to_text(), "#######\n#S    #\n# ab# #\n# a↘  #\n# # · #\n#    G#\n#######\n");
    let svg = scene.to_svg().unwrap();
    assert!(
        svg.contains("route, fear 2.828431 by steps")
            && svg.contains(">1.41<")
            && !svg.contains("power")
    );
}

/// A row of three rooms with these walls for the steps east, and for the steps west.
struct Row([Wall; 2], [Wall; 2]);

impl Map for Row {
    fn rows(&self) -> u32 {
        1
    }

    fn cols(&self) -> u32 {
        3
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        let col = room.col as usize;
        Some(if direction == Direction::East { self.0[col] } else { self.1[col - 1] })
    }
}

#[test]
fn any_map_is_drawn_as_tiles_or_else_with_its_worse_walls() {
    let [open, solid, a, b] =
        [Wall::Empty, Wall::Solid, Wall::with_scariness(97), Wall::with_scariness(98)];
    let pillar = Row([solid, open], [open, solid]);
    let tiles = TileMap::from_fn(1, 3, |room| if room.col == 1 { solid } else { open }).unwrap();
    let scene = Scene::of_map(&pillar).unwrap();
    assert_eq!(scene.to_text(), ".#.\n");
    assert_eq!(scene.to_svg(), Scene::of_tiles(&tiles).to_svg());

    let ledge = Row([open, a], [solid, b]);
    let scene = Scene::of_map(&ledge).unwrap();
    assert_eq!(scene.to_text(), "#######\n# # b #\n#######\n");
    let jump = Route::from_fears([(Room::new(0, 0), 0), (Room::new(0, 1), 1)]);
    assert_eq!(scene.with_route(jump.as_ref()).to_text(), "#######\n#→· b #\n#######\n");
}

#[test]
fn one_outlier_changes_only_its_own_colour() {
    let colours = |outlier: u32| {
        let cost = |room: Room| if room == Room::new(0, 0) { outlier } else { 1 + room.col };
        let tiles = TileMap::from_fn(60, 60, |room| Wall::with_scariness(cost(room))).unwrap();
        let scene = Scene::of_tiles(&tiles);
        let png = Pixmap::decode_png(&scene.to_png().unwrap()).unwrap();
        let row = Vec::from_iter((0..png.width()).map(|x| png.pixel(x, 500)));
        (row, scene.to_svg().unwrap().contains(">≥60<"))
    };
    let plain = colours(60);
    let clipped = colours(4_000_000_000);
    assert!(plain.0 == clipped.0 && !plain.1 && clipped.1);
}

#[test]
fn scaled_costs_are_shown_as_fractions() {
    let tiles =
        TileMap::from_fn(1, 3, |room| Wall::with_scariness([1500, 12_000, 1][room.col as usize]));
    let tiles = tiles.unwrap();
    let scene = Scene::of_tiles(&tiles).with_scale(1000.try_into().unwrap());
    assert_eq!(scene.to_text(), "  1.5     12  0.001  \n");
    assert!(scene.to_svg().unwrap().contains(">cost 0.001<"));
}
