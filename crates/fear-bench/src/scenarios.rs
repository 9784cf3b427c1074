//! The `.scen` files of the Moving AI Lab's benchmarks: queries with their published best lengths.

use anyhow::{Context, Result, bail, ensure};
use fear_rules::{Fear, Moves, Query};
use maze_model::Room;

/// Lengths are published with six significant digits or more.
const TOLERANCE: f64 = 1e-5;

/// One row of such a file.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// It moves eight ways, and cuts no corner.
    pub query: Query,
    length: f64,
}

impl Scenario {
    /// Checks an engine's answer against the published length.
    ///
    /// # Errors
    /// If they differ.
    pub fn check(&self, fear: Option<Fear>) -> Result<()> {
        let found = fear.map(|fear| fear as f64 / self.query.unit().get() as f64);
        let is_right =
            found.is_some_and(|found| (found - self.length).abs() <= TOLERANCE * self.length);
        ensure!(is_right, "found {found:?} for {self:?}");
        Ok(())
    }
}

/// Reads the text of a file.
///
/// # Errors
/// The first line that is no scenario, or that there are none.
pub fn parse(text: &str) -> Result<Vec<Scenario>> {
    let is_row =
        |&(line, _): &(&str, usize)| !line.trim().is_empty() && !line.starts_with("version");
    let rows = text.trim_start_matches('\u{feff}').lines().zip(1..).filter(is_row);
    ensure!(rows.clone().next().is_some(), "no line after the version holds a scenario");
    rows.map(|(line, number)| parse_row(line).with_context(|| format!("line {number}"))).collect()
}

fn parse_row(line: &str) -> Result<Scenario> {
    let words = Vec::from_iter(line.split_whitespace());
    let [_bucket, .., _width, _height, start_x, start_y, goal_x, goal_y, length] = words[..] else {
        bail!("expected a bucket, a map, its size, the start, the goal and the length");
    };
    let start = Room::new(start_y.parse()?, start_x.parse()?);
    let goal = Room::new(goal_y.parse()?, goal_x.parse()?);
    Ok(Scenario {
        query: Query::new(start, goal).with_moves(Moves::EIGHT),
        length: length.parse()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_gives_the_column_first_and_notices_a_wrong_length() {
        let scenarios =
            parse("version 1\r\n0\ta b.map\t9\t9\t1\t5\t3\t6\t2.41421\r\n\r\n").unwrap();
        let [scenario] = &scenarios[..] else { panic!("{scenarios:?}") };
        assert_eq!(scenario.query.starts(), [Room::new(5, 1)]);
        let verdicts = [Some(985), Some(984), None].map(|fear| scenario.check(fear).is_ok());
        assert_eq!(verdicts, [true, false, false]);
        assert_eq!(parse("version 1\n0 a.map 9 9").unwrap_err().to_string(), "line 2");
        assert!(parse("version 1\n").is_err());
    }
}
