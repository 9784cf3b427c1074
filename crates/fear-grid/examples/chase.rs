//! A turn-based chase on a small level: `cargo run -p fear-grid --example chase`.
//!
//! The player `@` heads for the exit `>`, and shuts the door `+` on the way. The wolf `W` hunts the
//! player, and the rabbit `r` flees. Mud `~` is slow, and the ledge `v` can only be jumped down.

use std::{collections::HashMap, error::Error};

use fear_grid::{OwnedField, Query, Rule, SearchError, Searcher, Terrain};
use maze_model::{Direction, Map, Passage, Room, TileMap, Wall};

const LEVEL: [&str; 8] = [
    "########################",
    "#W.....~~~....#........#",
    "#......~~~.@..+....r...#",
    "#......~~~....#........#",
    "#..################v####",
    "#..#.......#...........#",
    "#.....~~~..............>",
    "########################",
];
const MUD: u32 = 4;
/// How far the player can go in a turn.
const MOVE: i64 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let tiles =
        TileMap::from_fn(LEVEL.len() as u32, LEVEL[0].len() as u32, |room| match letter(room) {
            '#' => Wall::Solid,
            '~' => Wall::with_scariness(MUD),
            _ => Wall::Empty,
        })?;
    let find =
        |wanted: char| tiles.rooms().find(|&room| letter(room) == wanted).ok_or("no such letter");
    let (mut player, mut wolf, mut rabbit) = (find('@')?, find('W')?, find('r')?);
    let (exit, door, ledge) = (find('>')?, find('+')?, find('v')?);

    let mut terrain = Terrain::new(&tiles)?;
    terrain.set_step(ledge, Direction::North, Wall::Solid)?;
    let mut searcher = Searcher::new();
    // Mud slows the wolf only half as much.
    let paws = Rule::additive(|passage: Passage| (passage.scariness() / 2).max(1));

    for turn in 1.. {
        let range = searcher.field(&terrain, &Query::from_starts([player]).with_limit(MOVE))?;
        let mut marks: HashMap<Room, char> = range.reached().map(|(room, _)| (room, '*')).collect();
        marks.extend([(wolf, 'W'), (rabbit, 'r'), (player, '@')]);
        println!("turn {turn}, with the player's range as *\n{}", picture(&terrain, &marks));
        if player == exit || player == wolf {
            println!("{}", if player == exit { "The player escapes." } else { "The wolf wins." });
            break;
        }

        let route =
            searcher.solve(&terrain, &Query::new(player, exit))?.into_route().ok_or("shut in")?;
        player =
            route.steps().iter().rfind(|step| step.fear <= MOVE).map_or(player, |step| step.room);
        if player.col > door.col {
            terrain.set_tile(door, Wall::Solid)?;
        }

        // One field serves any number of monsters. Each takes two steps.
        let chase = Query::new(wolf, player).with_rule(paws.clone());
        let chase = searcher.field_to_goals(&terrain, &chase)?.into_owned();
        let flee = flee_map(&mut searcher, &terrain, player)?;
        for _ in 0..2 {
            wolf = chase.next(wolf).unwrap_or(wolf);
            rabbit = flee.next(rabbit).unwrap_or(rabbit);
        }
    }
    Ok(())
}

/// A room is worth more the further the threat must walk to it. It is worth a little more than the
/// walk, so a monster will run past the threat rather than into a corner.
fn flee_map(
    searcher: &mut Searcher,
    terrain: &Terrain,
    threat: Room,
) -> Result<OwnedField, SearchError> {
    let distances = searcher.field(terrain, &Query::from_starts([threat]))?;
    let shelters =
        Query::from_starts_with_fear(distances.reached().map(|(room, far)| (room, -far * 6 / 5)));
    Ok(searcher.field_to_starts(terrain, &shelters)?.into_owned())
}

fn letter(room: Room) -> char {
    LEVEL[room.row as usize].as_bytes()[room.col as usize].into()
}

fn picture(terrain: &Terrain, marks: &HashMap<Room, char>) -> String {
    let mut text = String::new();
    for room in terrain.rooms() {
        let ground = if "@Wr".contains(letter(room)) { '.' } else { letter(room) };
        text.push(marks.get(&room).copied().unwrap_or(ground));
        text.extend((room.col + 1 == terrain.cols()).then_some('\n'));
    }
    text
}

#[test]
fn the_chase_ends_without_an_error() -> Result<(), Box<dyn Error>> {
    main()
}
