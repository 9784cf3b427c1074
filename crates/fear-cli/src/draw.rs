use std::path::PathBuf;

use anyhow::{Result, bail};
use maze_render::Scene;

use crate::{
    Status,
    engine::{Engine, Kind},
    files,
    options::{Goals, Walks},
    show, terminal,
};

/// Draw a maze and its best route as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fear draw maze.txt --from 0,1 --to 0,5 --field -o maze.png")]
pub(crate) struct Args {
    /// The picture; its ending, .svg or .png, picks the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    goals: Goals,
    #[command(flatten)]
    walks: Walks,
    /// Colour each room by its least fear
    #[arg(long)]
    field: bool,
    /// Leave out the goal and the route
    #[arg(long, conflicts_with = "to")]
    no_route: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let is_png = match args.output.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "png" || ending == "svg" => ending == "png",
        _ => bail!(
            "cannot tell the format of {}: end its name in .svg or .png",
            args.output.display()
        ),
    };
    files::check_free(&args.output, args.force)?;
    let maze = files::read_maze(&args.walks.maze)?;
    let goals = if args.no_route { Vec::new() } else { args.goals.rooms(&maze) };
    let query = args.walks.query().with_goals(goals);
    let (answer, bytes) = terminal::while_busy("drawing", || {
        let mut engine = Engine::new(Kind::Grid, maze.clone())?;
        let answer = engine.solve(&query)?;
        let field = args.field.then(|| engine.field(&query)).transpose()?;
        let fears = field.map(|field| move |room| field.fear(room));
        let scene = Scene::new(&maze).with_query(&query).with_route(answer.route());
        let scene = fears.as_ref().map_or(scene, |fears| scene.with_field(fears));
        let bytes = if is_png { scene.to_png()? } else { scene.to_svg()?.into_bytes() };
        anyhow::Ok((answer, bytes))
    })?;
    files::write(&args.output, &bytes, args.force)?;
    if !args.no_route && answer.route().is_none() {
        terminal::note(&format!("warning: drawn without a route: {}", show::outcome(&answer)));
    }
    Ok(Status::Done)
}
