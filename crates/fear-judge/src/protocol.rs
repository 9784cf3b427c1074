use std::{path::PathBuf, str::FromStr};

use fear_solvers::Query;
use maze_model::Room;

const FORM: &str = "expected RULE FROM_ROW FROM_COL TO_ROW TO_COL [light ROW COL] [powers K]";

/// One line of the protocol that the judge speaks to a solver, and that `fear batch` answers.
///
/// ```
/// # use {fear_judge::Request, fear_solvers::Query, maze_model::Room};
/// assert_eq!("sum 0 1 0 5".parse(), Ok(Request::Query(Query::new(Room::new(0, 1), Room::new(0, 5)))));
/// assert_eq!("load my maze.txt".parse(), Ok(Request::Load("my maze.txt".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// A question, which is owed one line in reply.
    Query(Query),
    /// Use this maze file from now on.
    Load(PathBuf),
    /// Forget everything.
    New,
    /// Nothing but spaces.
    Blank,
}

/// The line is no [`Request`]. It is owed a reply all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseRequestError(String);

impl FromStr for Request {
    type Err = ParseRequestError;

    fn from_str(line: &str) -> Result<Self, ParseRequestError> {
        let line = line.trim_start_matches('\u{feff}').trim();
        Ok(match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("", _) => Self::Blank,
            ("new", "") => Self::New,
            ("load", path) => Self::Load(path.trim_start().into()),
            (rule, rest) => {
                Self::Query(query(rule, &mut rest.split_whitespace()).map_err(ParseRequestError)?)
            }
        })
    }
}

fn query<'a>(rule: &str, words: &mut impl Iterator<Item = &'a str>) -> Result<Query, String> {
    let rule = rule.parse().map_err(|error| format!("`{rule}` is no rule: {error}"))?;
    let query = Query::new(room(words)?, room(words)?).with_rule(rule);
    let mut light = None;
    let mut powers = None;
    while let Some(word) = words.next() {
        match word {
            "light" if light.is_none() => light = Some(room(words)?),
            "powers" if powers.is_none() => powers = Some(number(words)?),
            _ => return Err(format!("`{word}` is out of place; {FORM}")),
        }
    }
    Ok(query.with_light(light).with_powers(powers.unwrap_or(0)))
}

fn room<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Room, String> {
    Ok(Room::new(number(words)?, number(words)?))
}

fn number<'a, T: FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Result<T, String> {
    let word = words.next().ok_or_else(|| format!("a number is missing; {FORM}"))?;
    word.parse().map_err(|_| format!("`{word}` is not a whole number in range; {FORM}"))
}
