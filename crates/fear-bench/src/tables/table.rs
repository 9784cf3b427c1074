use anyhow::Result;

/// Prints a Markdown table with a column for each map, and one for the geometric mean.
pub(super) struct Table<'a>(&'a [String]);

impl<'a> Table<'a> {
    pub(super) fn new(title: &str, maps: &'a [String]) -> Self {
        println!(
            "\n| {title} | {} | mean |\n|---|{}",
            maps.join(" | "),
            "--:|".repeat(maps.len() + 1)
        );
        Self(maps)
    }

    /// A map for which there is no `value` has an empty cell. A row without any is left out.
    pub(super) fn row(&self, name: &str, value: impl Fn(&str) -> Option<f64>) {
        let values: Vec<Option<f64>> = self.0.iter().map(|map| value(map)).collect();
        let logarithms: Vec<f64> = values.iter().flatten().map(|value| value.ln()).collect();
        if !logarithms.is_empty() {
            let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
            let cells: Vec<String> =
                values.into_iter().map(|value| value.map(rounded).unwrap_or_default()).collect();
            println!("| {name} | {} | **{}** |", cells.join(" | "), rounded(mean));
        }
    }

    /// [`Self::row`] for a value that every map must have.
    pub(super) fn try_row(&self, name: &str, value: impl Fn(&str) -> Result<f64>) -> Result<()> {
        let values = self.0.iter().map(|map| Ok((map, value(map)?))).collect::<Result<Vec<_>>>()?;
        self.row(name, |wanted| {
            values.iter().find(|(map, _)| *map == wanted).map(|&(_, value)| value)
        });
        Ok(())
    }
}

/// Two significant digits, or all those before the point.
fn rounded(value: f64) -> String {
    let decimals = (1.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
