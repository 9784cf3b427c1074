use std::{io::Write, path::PathBuf};

use anyhow::{Result, anyhow, bail};
use fear_grid::Searcher;

use crate::{
    Status,
    engine::{Engine, Kind},
    files,
    options::Goals,
    query::{Ends, QueryFlags, read_with_query},
    show, terminal,
};

/// Draw a map and its best route as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fear draw maze.txt --from 0,1 --to 0,5 --field -o maze.png")]
pub(crate) struct Args {
    /// The picture; its ending, .svg or .png, picks the format; - prints an SVG
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    query: QueryFlags,
    /// Colour each room by its least fear
    #[arg(long)]
    field: bool,
    /// Leave out the goal and the route
    #[arg(long, conflicts_with_all = ["to", "nearest", "ties", "waypoints"])]
    no_route: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Status> {
    let is_png = match args.output.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" || ending == "svg" => ending == "png",
        _ if files::is_stream(&args.output) => false,
        _ => bail!(
            "cannot tell the format of {}: end its name in .svg or .png",
            args.output.display()
        ),
    };
    files::check_free(&args.output, args.force)?;
    let ends = match (args.no_route, args.field) {
        (true, true) => Ends::Starts,
        (true, false) => Ends::AnyStarts,
        (false, _) => Ends::Both(&args.goals.to),
    };
    let (file, links, query) = read_with_query(&args.query, ends)?;
    show::with_scene(&file, |scene| scene.check_size()).map_err(|error| {
        anyhow!("{error}; to plot its field in another tool, use `fear field -o FILE.npy`")
    })?;
    let (outcome, bytes) = terminal::while_busy("drawing", || {
        let size = args.query.moving.size;
        let engine = Engine::new(Kind::Grid, &file.map, &links, size)?;
        let mut searcher = Searcher::new();
        let outcome = engine.solve(&mut searcher, &query, &args.goals)?;
        let waypoints = if args.goals.waypoints {
            outcome.waypoints(&file.map, size, &query)?
        } else {
            Vec::new()
        };
        let field = args.field.then(|| engine.field(&mut searcher, &query)).transpose()?;
        let fears = field.map(|field| move |room| field.fear(room));
        let bytes = show::with_scene(&file, |scene| {
            let scene = scene
                .with_links(&links)
                .with_query(&query)
                .with_answer(&outcome.answer)
                .with_waypoints(&waypoints);
            let scene = fears.as_ref().map_or(scene, |fears| scene.with_field(fears));
            if is_png { scene.to_png() } else { scene.to_svg().map(String::into_bytes) }
        })?;
        anyhow::Ok((outcome, bytes))
    })?;
    files::output(&args.output, &bytes, args.force, out)?;
    if outcome.falls_short {
        terminal::note("warning: no goal can be reached, so the route ends in the nearest room");
    } else if !args.no_route && !outcome.arrives() {
        terminal::note(&format!("warning: drawn without a route: {}", outcome.name()));
    }
    Ok(if args.no_route || outcome.arrives() { Status::Done } else { Status::Negative })
}
