//! Picks the solver among a submission's sources, and the files that it needs.

use std::path::Path;

use super::{
    gather::{Links, gather, has_ending},
    source::Source,
};
use crate::JudgeError;

const SOLVER: &str = "MazeSolver";
const STARTERS: [(&str, &str); 3] = [
    ("IMazeSolver", include_str!("starter/IMazeSolver.java")),
    ("Maze", include_str!("starter/Maze.java")),
    ("Room", include_str!("starter/Room.java")),
];

/// The files to compile, the solver first.
pub(super) struct Selection {
    pub(super) sources: Vec<Source>,
    /// Our `Maze` and `Room`, for each that the submission brought itself.
    pub(super) stand_ins: Vec<Source>,
}

/// The classes in `starter` take the place of the submission's. Ours stand in for any that are missing.
pub(super) fn select(submission: &Path, starter: Option<&Path>) -> Result<Selection, JudgeError> {
    let own = gather(submission, SOLVER, Links::Within)?;
    let solver = find_solver(submission, &own)?;
    let given = starter.map(|path| {
        gather(path, "Maze", Links::Anywhere)
            .ok()
            .filter(|sources| sources.iter().any(|source| source.declares("Maze")))
            .ok_or_else(|| JudgeError::NoStarter(path.into()))
    });
    let given = given.transpose()?.unwrap_or_default();

    let mut selection = Selection { sources: vec![solver.clone()], stand_ins: Vec::new() };
    let mut wanted: Vec<String> = solver.words.iter().cloned().chain(["Maze".into()]).collect();
    while let Some(name) = wanted.pop() {
        if selection.sources.iter().any(|source| source.types.contains(&name)) {
            continue;
        }
        // Of several, take the nearest to the solver, and then the one in the file of its name.
        let distance = |source: &&Source| {
            let shared = source
                .path
                .iter()
                .zip(solver.path.parent().unwrap_or(Path::new("")))
                .take_while(|(a, b)| a == b)
                .count();
            (
                std::cmp::Reverse(shared),
                source.path.iter().count(),
                !source.path.ends_with(format!("{name}.java")),
            )
        };
        let ours = STARTERS
            .iter()
            .find(|(starter, _)| *starter == name)
            .map(|(_, text)| Source::new(format!("{name}.java").into(), text));
        let theirs = own.iter().filter(|source| source.declares(&name)).min_by_key(distance);
        let course = given
            .iter()
            .find(|source| source.declares(&name) && (ours.is_some() || theirs.is_none()));
        let source = match (course, theirs, ours) {
            (Some(source), ..) => source.beside(solver),
            (_, Some(source), ours) => {
                let stand_in = ours.filter(|_| name == "Maze" || name == "Room");
                selection.stand_ins.extend(stand_in.map(|ours| ours.beside(source)));
                source.clone()
            }
            (.., Some(ours)) => ours.beside(solver),
            (None, None, None) => continue,
        };
        wanted.extend(source.words.iter().cloned());
        selection.sources.push(source);
    }
    let mut classes = selection
        .sources
        .iter()
        .filter(|source| source.declares(SOLVER) || !source.declares("IMazeSolver"));
    if classes.any(|source| source.words.contains("bonusSearch")) {
        Ok(selection)
    } else {
        Err(JudgeError::EarlierPart)
    }
}

fn find_solver<'a>(submission: &Path, sources: &'a [Source]) -> Result<&'a Source, JudgeError> {
    let solvers: Vec<&Source> = sources.iter().filter(|source| source.declares(SOLVER)).collect();
    // If all solvers are in one inner zip, that zip is the submission.
    let top = solvers
        .first()
        .and_then(|solver| solver.path.ancestors().find(|outer| has_ending(outer, "zip")))
        .filter(|zip| solvers.iter().all(|solver| solver.path.starts_with(zip)))
        .unwrap_or(Path::new(""));
    let at = |path: &str| sources.iter().find(|source| source.path == top.join(path));
    match (at("MazeSolver.java").or(at("src/MazeSolver.java")), &solvers[..]) {
        (Some(solver), _) | (None, &[solver]) => Ok(solver),
        (None, []) if sources.iter().any(|source| source.declares("MazeSolverWithPower")) => {
            Err(JudgeError::EarlierPart)
        }
        (None, []) => Err(JudgeError::NoSources(submission.to_owned())),
        (None, several) => Err(JudgeError::SeveralSolvers(
            several.iter().map(|source| source.path.clone()).collect(),
        )),
    }
}
