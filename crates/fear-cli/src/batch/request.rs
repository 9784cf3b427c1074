//! Reads the lines of the protocol.

use std::{
    io::{self, BufRead, Read},
    path::PathBuf,
    str::FromStr,
};

use anyhow::{Context, Result, anyhow, bail};
use fear_solvers::Query;
use maze_model::Room;

const MAX_LINE: u64 = 1 << 16;
const FORM: &str = "expected RULE FROM_ROW FROM_COL TO_ROW TO_COL [light ROW COL] [powers K]";

pub(super) enum Request {
    /// A line that is owed a reply.
    Query(Result<Query>),
    Load(PathBuf),
    New,
    Blank,
}

/// The next request, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    } else if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Request::Query(Err(anyhow!("the line is over {MAX_LINE} bytes; {FORM}")))));
    }
    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_start_matches('\u{feff}').trim();
    Ok(Some(match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("", _) => Request::Blank,
        ("new", "") => Request::New,
        ("load", path) => Request::Load(path.trim_start().into()),
        (rule, rest) => Request::Query(parse_query(rule, &mut rest.split_whitespace())),
    }))
}

fn parse_query<'a>(rule: &str, words: &mut impl Iterator<Item = &'a str>) -> Result<Query> {
    let rule = rule.parse().with_context(|| format!("`{rule}` is no rule"))?;
    let query = Query::new(room(words)?, room(words)?).with_rule(rule);
    let (mut light, mut powers) = (None, None);
    while let Some(word) = words.next() {
        match word {
            "light" if light.is_none() => light = Some(room(words)?),
            "powers" if powers.is_none() => powers = Some(number(words)?),
            _ => bail!("`{word}` is out of place; {FORM}"),
        }
    }
    Ok(query.with_light(light).with_powers(powers.unwrap_or(0)))
}

fn room<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Room> {
    Ok(Room::new(number(words)?, number(words)?))
}

fn number<'a, T: FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Result<T> {
    let word = words.next().ok_or_else(|| anyhow!("a number is missing; {FORM}"))?;
    word.parse().map_err(|_| anyhow!("`{word}` is not a whole number in range; {FORM}"))
}
