//! The file format of a [`Case`]. Users keep these files, so every version must stay readable.

use fear_solvers::Rule;
use serde::{Deserialize, Serialize};

use crate::{
    Call, Case, JudgeError, Request, Task,
    case::{self, Visit},
};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    history: Vec<SavedVisit>,
}

#[derive(Serialize, Deserialize)]
struct SavedVisit {
    new: bool,
    maze: Vec<String>,
    calls: Vec<String>,
}

impl Case {
    /// The case as JSON, to be saved.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&self.to_file()).expect("strings and numbers are always JSON")
            + "\n"
    }

    pub(crate) fn to_file(&self) -> impl Serialize {
        let history = self.history().map(|(new, maze, calls)| SavedVisit {
            new,
            maze: case::text(maze).lines().map(String::from).collect(),
            calls: calls.iter().map(Call::to_string).collect(),
        });
        File { version: VERSION, history: history.collect() }
    }

    /// Reads what [`Case::to_json`] wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// [`JudgeError::BadCase`].
    pub fn from_json(json: &str) -> Result<Self, JudgeError> {
        let json = json.trim_start_matches('\u{feff}');
        let Header { version } = serde_json::from_str(json).map_err(bad)?;
        if version != VERSION {
            return Err(bad(format!("it has version {version}, which needs a newer release")));
        }
        let file: File = serde_json::from_str(json).map_err(bad)?;
        let visits = file.history.into_iter().map(|SavedVisit { new, maze, calls }| {
            let calls = calls
                .iter()
                .map(|line| parse_call(line).ok_or_else(|| bad(format!("{line:?} is no call"))));
            let maze = maze.join("\n").parse().map_err(bad)?;
            Ok(Visit { is_new: new, maze, calls: calls.collect::<Result<_, _>>()? })
        });
        Self::new(visits.collect::<Result<_, JudgeError>>()?).ok_or_else(|| {
            bad("it must end in a call, with all rooms in the maze and the light apart")
        })
    }
}

fn parse_call(line: &str) -> Option<Call> {
    let Request::Query(query) = line.parse().ok()? else { return None };
    let task = match (query.rule(), query.light(), query.powers()) {
        (Rule::Sum, None, 0) => Task::Sum,
        (Rule::Max, None, 0) => Task::Max,
        (Rule::Max, Some(_), 0) => Task::Light,
        _ => return None,
    };
    Some(Call { task, start: query.starts()[0], goal: query.goals()[0], light: query.light() })
}

fn bad(reason: impl ToString) -> JudgeError {
    JudgeError::BadCase(reason.to_string())
}
