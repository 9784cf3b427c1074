//! The colours. Both scales run from light to dark, so they read with any colour vision or none.

use colorous::{Color, Gradient};
use fear_rules::Fear;
use maze_model::{Room, Wall};

use crate::{
    Scene,
    scene::Landmark,
    subject::{Subject, Tiles},
};

pub(super) const INK: Color = Color { r: 0x24, g: 0x22, b: 0x2e };
pub(super) const WHITE: Color = Color { r: 0xff, g: 0xff, b: 0xff };
pub(super) const FLOOR: Color = Color { r: 0xfa, g: 0xf8, b: 0xf3 };
pub(super) const UNREACHED: Color = Color { r: 0xc4, g: 0xc4, b: 0xc4 };
pub(super) const LINK: Color = Color { r: 0x00, g: 0x8b, b: 0x8b };
pub(super) const ROUTE: Color = Color { r: 0xe0, g: 0x55, b: 0x00 };

pub(super) struct Palette {
    /// `None` if there are no spirits.
    pub(super) scariness: Option<Scale>,
    /// `None` if there is no field, or it reaches nothing.
    pub(super) fear: Option<Scale>,
}

/// Colours for the numbers from `least` to `most`.
pub(super) struct Scale {
    pub(super) least: i64,
    pub(super) most: i64,
    /// Whether outliers lie below `least`, and above `most`. They get the colour of that end.
    pub(super) is_clipped: [bool; 2],
    gradient: Gradient,
    /// The part of the gradient in use: the ends vanish against the floor and the walls.
    part: (f64, f64),
}

impl Palette {
    pub(super) fn new(scene: &Scene<'_>) -> Self {
        let scariness = match scene.subject {
            Subject::Maze(maze) => {
                let spirits = maze.inner_walls().filter_map(|(_, _, wall)| scariness(wall));
                Scale::over(spirits, colorous::PURPLES, (0.3, 0.95))
            }
            // A field takes the place of the heat map.
            Subject::Tiles(_) if scene.field.is_some() => None,
            Subject::Tiles(tiles) => {
                let costs = tiles.rooms().filter_map(|room| scariness(tiles.tile(room)?));
                Scale::over(costs, colorous::PURPLES, (0.12, 0.9))
            }
        };
        let fears = |field: &dyn Fn(Room) -> Option<Fear>| {
            Scale::over(
                scene.map().rooms().filter_map(field),
                colorous::YELLOW_GREEN_BLUE,
                (0.03, 0.82),
            )
        };
        Self { scariness, fear: scene.field.and_then(fears) }
    }

    pub(super) fn room(&self, scene: &Scene<'_>, room: Room) -> Color {
        let Some(field) = scene.field else { return FLOOR };
        self.fear.as_ref().zip(field(room)).map_or(UNREACHED, |(scale, fear)| scale.colour(fear))
    }

    pub(super) fn tile(&self, scene: &Scene<'_>, tiles: Tiles<'_>, room: Room) -> Color {
        match tiles.tile(room) {
            Some(Wall::Solid) | None => INK,
            Some(tile) => self.spirit(tile).unwrap_or_else(|| self.room(scene, room)),
        }
    }

    pub(super) fn spirit(&self, wall: Wall) -> Option<Color> {
        Some(self.scariness.as_ref()?.colour(scariness(wall)?))
    }
}

impl Scale {
    fn over(
        values: impl Iterator<Item = i64>,
        gradient: Gradient,
        part: (f64, f64),
    ) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        let lowest = *values.iter().min()?;
        let highest = *values.iter().max()?;
        let [least, most] = without_outliers(&mut values, [lowest, highest]);
        Some(Self { least, most, is_clipped: [least > lowest, most < highest], gradient, part })
    }

    fn colour(&self, value: i64) -> Color {
        let value = value.clamp(self.least, self.most);
        self.at(value.abs_diff(self.least) as f64 / self.most.abs_diff(self.least).max(1) as f64)
    }

    /// The colour at this share of the way from `least` to `most`.
    pub(super) fn at(&self, share: f64) -> Color {
        let share = if self.least == self.most { 0.5 } else { share };
        self.gradient.eval_continuous(self.part.0 + share * (self.part.1 - self.part.0))
    }
}

/// The range of `values`, whose `extremes` are given. An end is drawn in past its outermost hundredth
/// if those few would take up most of the scale.
fn without_outliers(values: &mut [i64], extremes: [i64; 2]) -> [i64; 2] {
    const MIN_VALUES: usize = 8;
    /// How many times the range of the others an outlier lies beyond them.
    const MIN_DISTANCE: u64 = 3;
    if values.len() < MIN_VALUES {
        return extremes;
    }
    let few = (values.len() / 100).max(1);
    let inner = [few, values.len() - 1 - few].map(|rank| *values.select_nth_unstable(rank).1);
    let range = inner[0].abs_diff(inner[1]);
    let is_far =
        |end: usize| range > 0 && extremes[end].abs_diff(inner[end]) / MIN_DISTANCE > range;
    [0, 1].map(|end| if is_far(end) { inner[end] } else { extremes[end] })
}

pub(super) fn landmark(landmark: Landmark) -> Color {
    match landmark {
        Landmark::Start => Color { r: 0x00, g: 0x7d, b: 0x5b },
        Landmark::Goal => Color { r: 0x00, g: 0x5a, b: 0xb5 },
        Landmark::Light => Color { r: 0xff, g: 0xd2, b: 0x3f },
    }
}

/// The colour of lettering on `background`.
pub(super) fn lettering(background: Color) -> Color {
    let Color { r, g, b } = background;
    if 3 * u32::from(r) + 6 * u32::from(g) + u32::from(b) > 1350 { INK } else { WHITE }
}

fn scariness(wall: Wall) -> Option<i64> {
    if let Wall::Spirit(scariness) = wall { Some(scariness.get().into()) } else { None }
}
