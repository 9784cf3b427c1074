//! The flags that say how the walker moves.

use fear_solvers::{Corners, Moves};

use crate::{decimal::Decimal, link::LinkFlag, options::one_of};

const HEADING: &str = "Moving";

#[derive(clap::Args)]
pub(crate) struct Moving {
    /// Step diagonally too. LENGTH is that of a diagonal, from 1 to 2, and √2 if not given
    #[arg(help_heading = HEADING, long, value_name = "LENGTH", require_equals = true, value_parser = lengths)]
    diagonals: Option<Option<Moves>>,
    /// Whether a diagonal cuts no corner, may brush one, or may slip between two [default: strict]
    #[arg(help_heading = HEADING, long, requires = "diagonals")]
    #[arg(value_parser = one_of(Corners::ALL, |corners| corners.name()))]
    corners: Option<Corners>,
    /// Under sum, a step costs the mean of itself and the way back, as raster tools count
    #[arg(help_heading = HEADING, long)]
    mean: bool,
    /// The walker covers K x K rooms, and is named by the top left one
    #[arg(help_heading = HEADING, long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    pub(crate) size: u32,
    /// A one-way step between any two open rooms, such as stairs; an empty passage without =COST; can be repeated
    #[arg(help_heading = HEADING, long = "link", value_name = "R,C:R,C=COST", allow_hyphen_values = true)]
    pub(crate) links: Vec<LinkFlag>,
}

impl Moving {
    pub(crate) fn moves(&self) -> Moves {
        let eight = Moves::eight(self.corners.unwrap_or_default());
        let moves = match self.diagonals {
            None => Moves::FOUR,
            Some(None) => eight,
            Some(Some(given)) => {
                let [straight, diagonal] = given.lengths();
                eight.with_lengths(straight, diagonal).unwrap_or(given)
            }
        };
        if self.mean { moves.with_mean_costs() } else { moves }
    }
}

/// The shortest whole lengths in this ratio.
fn lengths(text: &str) -> Result<Moves, &'static str> {
    let moves = || {
        let hundredths = text.parse::<Decimal>().ok()?.hundredths()?;
        let divisor =
            (1..=100).rev().find(|divisor| 100 % divisor == 0 && hundredths % divisor == 0)?;
        Moves::EIGHT.with_lengths(100 / divisor, hundredths / divisor).ok()
    };
    moves()
        .ok_or("a diagonal's length is from 1 to 2, with up to two decimals; leave it out for √2")
}
