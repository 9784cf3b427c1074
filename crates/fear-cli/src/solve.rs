use std::io::{self, Write};

use anyhow::Result;
use fear_grid::Searcher;
use fear_solvers::{Room, Step, Unit};

use crate::{
    Status,
    engine::{Choice, Engine, Outcome},
    options::Goals,
    query::{Ends, QueryFlags, read_with_query},
    show::{drawing, rooms, summary, with_scene},
    terminal,
    trace::write_trace,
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
    query: QueryFlags,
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
    let (file, links, query) = read_with_query(&args.query, Ends::Both(&args.goals.to))?;
    let size = args.query.moving.size;
    let engine = terminal::while_busy("preparing", || {
        Engine::new(args.engine.kind, &file.map, &links, size)
    })?;
    let outcome = terminal::while_busy("searching", || {
        engine.solve(&mut Searcher::new(), &query, &args.goals)
    })?;
    let answer = &outcome.answer;
    let waypoints =
        args.goals.waypoints.then(|| outcome.waypoints(&file.map, size, &query)).transpose()?;
    if args.json {
        write_json(out, &outcome, waypoints.as_deref(), query.unit())?;
    } else {
        if let Some(route) = answer.route().filter(|_| outcome.falls_short) {
            writeln!(out, "{} {}", outcome.name(), route.goal())?;
        }
        match answer.fear() {
            Some(fear) => writeln!(out, "fear {}", query.unit().display(fear))?,
            None => writeln!(out, "{}", outcome.name())?,
        }
        let drawing = with_scene(&file, |scene| {
            drawing(&file.map, scene.with_links(&links), &query, answer.route(), true)
        });
        write!(out, "{}", drawing.unwrap_or_default())?;
        match answer.route() {
            Some(route) if args.trace => write_trace(out, &file, &links, size, &query, route)?,
            Some(route) => writeln!(
                out,
                "route {}",
                rooms(route).unwrap_or_else(|| summary(route) + "; --trace lists them")
            )?,
            None => {}
        }
        if let Some(waypoints) = waypoints.filter(|waypoints| !waypoints.is_empty()) {
            writeln!(
                out,
                "waypoints {}",
                Vec::from_iter(waypoints.iter().map(Room::to_string)).join(" ")
            )?;
        }
    }
    Ok(if outcome.arrives() { Status::Done } else { Status::Negative })
}

/// Written by hand, so that a route of millions of steps is not built a second time in memory.
fn write_json(
    out: &mut dyn Write,
    outcome: &Outcome,
    waypoints: Option<&[Room]>,
    unit: Unit,
) -> io::Result<()> {
    let answer = &outcome.answer;
    let fear = answer.fear().map_or("null".into(), |fear| unit.display(fear).to_string());
    write!(out, r#"{{"fear": {fear}, "outcome": "{}", "route": ["#, outcome.name())?;
    for (index, Step { room, fear, .. }) in
        answer.route().iter().flat_map(|route| route.steps()).enumerate()
    {
        let fear = unit.display(*fear);
        let comma = if index == 0 { "" } else { ", " };
        write!(out, r#"{comma}{{"row": {}, "col": {}, "fear": {fear}}}"#, room.row, room.col)?;
    }
    if let Some(waypoints) = waypoints {
        let object = |room: &Room| format!(r#"{{"row": {}, "col": {}}}"#, room.row, room.col);
        write!(
            out,
            r#"], "waypoints": [{}"#,
            Vec::from_iter(waypoints.iter().map(object)).join(", ")
        )?;
    }
    writeln!(out, "]}}")
}
