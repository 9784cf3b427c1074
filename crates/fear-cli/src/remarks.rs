//! What the command line says about a file that it has read.

use maze_io::{Format, LeftOut, LeftOutAs, MapFile};
use maze_model::Map;

/// What the file was read as.
pub(crate) fn description(file: &MapFile) -> String {
    let size = format!("{} x {}", file.map.rows(), file.map.cols());
    match (file.format, &file.solid[..]) {
        (Format::Tiles, []) => format!("a tile map of {size} with nothing solid"),
        (Format::Tiles, [solid]) => format!("a tile map of {size} in which {solid} is solid"),
        (Format::Tiles, all) => {
            format!("a tile map of {size} in which {} are solid", all.join(" "))
        }
        (Format::Costs, _) => format!("a cost grid of {size}"),
        _ => format!("a line-drawn maze of {size}"),
    }
}

/// A line for each way in which the map differs from its file.
pub(crate) fn adjustments(file: &MapFile) -> impl Iterator<Item = String> {
    // The course's format allows a title, so there is nothing to remark on.
    let is_quiet =
        |part: &&LeftOut| file.format == Format::Walls && part.reason() == LeftOutAs::Title;
    let left_out = file.left_out.iter().filter(move |part| !is_quiet(part));
    let padding =
        file.first_short_line.map(|line| format!("short rows, such as line {line}, end in spaces"));
    let margin = file.outer_wall.map(|(first, last)| {
        format!("the margin around the outer wall from {first} to {last} is solid")
    });
    let rounding = (file.rounding > 0.0).then(|| {
        let step = 1.0 / f64::from(file.scale.get());
        format!(
            "costs were rounded by up to {:.1e}, to steps of {step}; --scale changes that",
            file.rounding
        )
    });
    left_out.map(LeftOut::to_string).chain(padding).chain(margin).chain(rounding)
}
