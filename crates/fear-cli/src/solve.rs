use std::io::{self, Write};

use anyhow::Result;
use fear_grid::Searcher;
use fear_solvers::{Answer, Fear, Query, Route, Step};
use maze_model::{AnyMap, Map, Passage, Wall};
use maze_render::escape;

use crate::{
    Status,
    engine::{Choice, Engine},
    options::{Goals, Walks, last_room},
    show::{drawing, outcome, rooms, summary, with_scene},
    source::read_with_query,
    terminal,
};

/// Find the walk that ends with the least fear
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fear solve maze.txt --from 0,1 --to 0,5 --rule max --light 1,5 --trace"
)]
pub(crate) struct Args {
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    walks: Walks,
    #[command(flatten)]
    engine: Choice,
    /// List each step with its arithmetic
    #[arg(long)]
    trace: bool,
    /// Print only JSON: the fear, and the route with the fear in each room
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let (file, query) = read_with_query(&args.walks, Some(&args.goals.to))?;
    let engine = terminal::while_busy("preparing", || Engine::new(args.engine.kind, &file.map))?;
    let answer = terminal::while_busy("searching", || engine.solve(&mut Searcher::new(), &query))?;
    if args.json {
        write_json(out, &answer)?;
    } else {
        match answer.fear() {
            Some(fear) => writeln!(out, "fear {fear}")?,
            None => writeln!(out, "{}", outcome(&answer))?,
        }
        let drawing =
            with_scene(&file, |scene| drawing(&file.map, scene, &query, answer.route(), true));
        write!(out, "{}", drawing.unwrap_or_default())?;
        match answer.route() {
            Some(route) if args.trace => write_trace(out, &file.map, &query, route)?,
            Some(route) => writeln!(
                out,
                "route {}",
                rooms(route).unwrap_or_else(|| summary(route) + "; --trace lists them")
            )?,
            None => {}
        }
    }
    Ok(if answer.route().is_some() { Status::Done } else { Status::Negative })
}

/// Written by hand, so that a route of millions of steps is not built a second time in memory.
fn write_json(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let fear = serde_json::Value::from(answer.fear());
    write!(out, r#"{{"fear": {fear}, "outcome": "{}", "route": ["#, outcome(answer))?;
    for (index, Step { room, fear, .. }) in
        answer.route().iter().flat_map(|route| route.steps()).enumerate()
    {
        let comma = if index == 0 { "" } else { ", " };
        write!(out, r#"{comma}{{"row": {}, "col": {}, "fear": {fear}}}"#, room.row, room.col)?;
    }
    writeln!(out, "]}}")
}

fn write_trace(out: &mut dyn Write, map: &AnyMap, query: &Query, route: &Route) -> io::Result<()> {
    let width = last_room(map).to_string().len();
    let mut line = |step: Step, what: &str, arithmetic: String| {
        let what = console::pad_str(what, 10, console::Alignment::Left, None);
        writeln!(out, "{:<width$}  {what}  {arithmetic}{}", step.room.to_string(), step.fear)
    };
    line(route.steps()[0], "start", String::new())?;
    for (&Step { room, fear, .. }, &step) in route.steps().iter().zip(&route.steps()[1..]) {
        let wall = room.direction_to(step.room).and_then(|side| map.wall(room, side));
        let what = match wall {
            Some(Wall::Spirit(cost)) if matches!(map, AnyMap::Tiles(_)) => format!("cost {cost}"),
            Some(wall @ Wall::Spirit(_)) => {
                escape(&format!("spirit {}", wall.to_char().unwrap_or('?')))
            }
            Some(Wall::Empty) => "empty".into(),
            _ => "power".into(),
        };
        let effect = query.rule().effect(wall.and_then(Wall::passage).unwrap_or(Passage::Empty));
        let arithmetic = match (effect.floor, effect.cap) {
            _ if query.light() == Some(step.room) => "light".into(),
            (Fear::MIN, Fear::MAX) => format!("{fear} + {}", effect.add),
            (floor, Fear::MAX) => format!("max({fear}, {floor})"),
            (_, cap) => format!("min({fear}, {cap})"),
        };
        line(step, &what, arithmetic + " = ")?;
    }
    Ok(())
}
