//! Names the kinds of text that would give nonsense if they were read as tiles.

use super::prose::head;
use crate::{ReadError, refusal::unsupported};

pub(super) fn markup(sample: &[String]) -> Option<ReadError> {
    let lines = || sample.iter().map(|line| head(line.trim())).filter(|line| !line.is_empty());
    let has = |signs: &[&str]| lines().any(|line| signs.iter().any(|sign| line.contains(sign)));
    // A list with a row on each line is read as a table.
    let has_lone_cells = lines().filter(|&line| line == "[").count() > 1;
    match lines().next()?.as_bytes() {
        [b'<', b'a'..=b'z' | b'?' | b'!', ..] if has(&["<?xml", "</", "/>", "=\""]) => {
            refused("XML or other markup, such as a level of Tiled", "export its layer as CSV")
        }
        [b'{' | b'[', ..] if has_lone_cells || has(&["\":", "],[", "], ["]) => {
            refused("JSON", "write just its grid, with a row on each line")
        }
        _ => None,
    }
}

pub(super) fn drawing(sample: &[String]) -> Option<ReadError> {
    let characters = || sample.iter().take(40).flat_map(|line| head(line).chars());
    let count = |is_wanted: fn(&char) -> bool| characters().filter(is_wanted).count();
    let is_most = |is_wanted| 2 * count(is_wanted) > count(|c| !c.is_whitespace());
    let advice = "draw its walls with `#` or `+--+`";
    match (count(|&c| c == '|') > 0 && is_most(|&c| "_-|".contains(c)), count(|&c| c == '_')) {
        _ if is_most(|c| ('─'..='╿').contains(c)) => refused("box-drawing characters", advice),
        (true, 1..) => refused("a maze drawn with `_` and `|`", advice),
        (true, 0) if count(|&c| c == '-') > 0 => refused("a drawn maze without posts", advice),
        _ => None,
    }
}

fn refused(found: &str, advice: &str) -> Option<ReadError> {
    Some(unsupported(format!("found {found}; expected a format that is read: {advice}")))
}
