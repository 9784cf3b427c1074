use std::fmt;

use anyhow::Result;
use maze_gen::Family;

use super::FAMILIES;

/// What the geometric mean of a row should be.
pub(super) enum Target {
    AtLeast(f64),
    AtMost(f64),
    Unset,
}

/// A Markdown table with a column for each family.
pub(super) struct Table(Vec<String>);

impl Table {
    pub(super) fn new() -> Self {
        let families = FAMILIES.map(Family::name).join(" | ");
        Self(vec![
            format!("| | {families} | mean | target |"),
            format!("|---|{}---|", "--:|".repeat(FAMILIES.len() + 1)),
        ])
    }

    pub(super) fn row(
        &mut self,
        name: &str,
        target: Target,
        value: impl Fn(Family) -> Result<f64>,
    ) -> Result<()> {
        self.add(name, target, value, 0)
    }

    /// A row whose mean leaves out `open`.
    pub(super) fn row_with_spirits(
        &mut self,
        name: &str,
        target: Target,
        value: impl Fn(Family) -> Result<f64>,
    ) -> Result<()> {
        self.add(&format!("{name} (mean without `open`)"), target, value, 1)
    }

    fn add(
        &mut self,
        name: &str,
        target: Target,
        value: impl Fn(Family) -> Result<f64>,
        left_out: usize,
    ) -> Result<()> {
        let values = FAMILIES.into_iter().map(value).collect::<Result<Vec<f64>>>()?;
        let counted = &values[left_out..];
        let mean =
            (counted.iter().map(|value| value.ln()).sum::<f64>() / counted.len() as f64).exp();
        let outcome = |is_met: bool| if is_met { "met" } else { "**missed**" };
        let target = match target {
            Target::AtLeast(least) => format!("≥ {least}, {}", outcome(mean >= least)),
            Target::AtMost(most) => format!("≤ {most}, {}", outcome(mean <= most)),
            Target::Unset => String::new(),
        };
        let values: Vec<String> = values.into_iter().map(rounded).collect();
        self.0.push(format!(
            "| {name} | {} | **{}** | {target} |",
            values.join(" | "),
            rounded(mean)
        ));
        Ok(())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn rounded(value: f64) -> String {
    let decimals = [2.0, 100.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}
