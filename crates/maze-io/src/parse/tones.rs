//! Sorts the pixels of a picture into tones: dark, light, and whatever else it has.

use maze_model::Room;

use crate::{
    TileMeaning::{Floor, Goal, Solid, Start},
    alphabet::{MARGIN, Symbol},
    grid::{Dialect, Grid},
    options::Options,
    raster::Picture,
    regions::{Regions, Touch},
};

pub(crate) const DARK: &str = "dark";
pub(crate) const LIGHT: &str = "light";
/// Round the colour wheel.
const HUES: [&str; 6] = ["red", "yellow", "green", "cyan", "blue", "magenta"];
/// A picture with no more greys than this has no noise.
const CRISP_GREYS: usize = 16;

/// How far a pixel may be from a tone, on a scale of 255, and how many it takes to make a new one.
#[derive(Clone, Copy, PartialEq)]
struct Tolerance {
    grey: u8,
    tint: i32,
    pixels: usize,
}

const CRISP: Tolerance = Tolerance { grey: 8, tint: 24, pixels: 1 };
const NOISY: Tolerance = Tolerance { grey: 24, tint: 56, pixels: 6 };

/// A picture whose pixels are sorted, but for the third tones among its greys.
pub(crate) struct Tones {
    pub(crate) grid: Grid,
    /// Each pixel's grey, from 0 to 255.
    levels: Vec<u8>,
    /// The file's own grey for each level.
    greys: [u16; 256],
    tolerance: Tolerance,
    /// The levels of the dark and the light tone.
    mains: [u8; 2],
    /// The code for each level, and for each hue.
    codes: [u8; 256],
    hues: [u8; 6],
    /// Whether it has green and red, and the user names neither.
    may_have_spots: bool,
}

impl Tones {
    pub(crate) fn new(picture: Picture, rows: usize, cols: usize, options: &Options) -> Self {
        let times = 255.0 / f32::from(picture.white.max(1));
        let level = |grey: f32| (grey * times + 0.5) as u8;
        let levels = Vec::from_iter(picture.greys.iter().map(|&grey| level(grey.into())));
        let mut counts = [0; 256];
        let mut greys = [0; 256];
        for (&level, &grey) in levels.iter().zip(&picture.greys) {
            counts[usize::from(level)] += 1;
            greys[usize::from(level)] = grey;
        }
        let is_crisp = counts.iter().filter(|&&count| count > 0).count() <= CRISP_GREYS;
        let tolerance = if is_crisp { CRISP } else { NOISY };
        let mains = main_levels(&counts, tolerance);

        let dialect = Dialect::Fixed(vec![(DARK, Solid), (LIGHT, Floor)]);
        let mut grid = Grid { rows, cols, ..Grid::new(dialect, options) };
        let alphabet = &mut grid.alphabet;
        let names_spot =
            ["green", "red"].iter().any(|&hue| alphabet.code(&Symbol::of(hue)).is_some());
        let named =
            options.tiles.iter().map(|(symbol, _)| symbol.clone()).chain(options.solid_values());
        let named = Vec::from_iter(named.filter_map(|symbol| match symbol {
            Symbol::Number(grey) => Some((level(grey as f32), alphabet.code(&symbol)?)),
            Symbol::Text(_) => None,
        }));
        // A named grey takes those that are near it, and the threshold parts the rest.
        let near = |level: u8| {
            let nearest = named.iter().min_by_key(|(named, _)| named.abs_diff(level))?;
            (nearest.0.abs_diff(level) <= tolerance.grey).then_some(nearest.1)
        };
        let sides = [(mains[0], DARK), (mains[1], LIGHT)];
        let sides = sides.map(|(main, name)| near(main).unwrap_or(alphabet.insert_text(name)));
        let side = |level: u8| sides[usize::from(level > mains[0].midpoint(mains[1]))];
        let codes = std::array::from_fn(|level| near(level as u8).unwrap_or(side(level as u8)));
        let hues = HUES.map(|name| alphabet.insert_text(name));
        grid.codes = levels.iter().map(|&level| codes[usize::from(level)]).collect();

        let mut tones =
            Self { grid, levels, greys, tolerance, mains, codes, hues, may_have_spots: false };
        tones.join_pale_walls();
        tones.find_hues(&picture.colours, |level| named.iter().any(|&(named, _)| named == level));
        tones.may_have_spots =
            !names_spot && tones.spot_codes().iter().all(|hue| tones.grid.codes.contains(hue));
        tones
    }

    /// The grid, with a symbol for each third tone outside the margin.
    pub(crate) fn into_grid(mut self) -> Grid {
        // A few pixels of a hue are noise, or the edge of a larger patch.
        let counts = self.hues.map(|hue| self.grid.rooms_with(hue).count());
        let least = self.tolerance.pixels.max(counts.iter().sum::<usize>() / 16);
        for (hue, _) in self
            .hues
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count < least && self.tolerance == NOISY)
        {
            let pixels =
                self.grid.codes.iter_mut().zip(&self.levels).filter(|(code, _)| **code == hue);
            pixels.for_each(|(code, &level)| *code = self.codes[usize::from(level)]);
        }
        self.find_third_greys();
        if self.may_have_spots {
            self.find_spots();
        }
        self.grid
    }

    /// Smoothing spreads a thin wall over two pixels, of which neither may be dark.
    fn join_pale_walls(&mut self) {
        let [dark, light] = self.mains;
        let pale = dark.midpoint(light)..light - (light - dark) / 3;
        for (index, &level) in
            self.levels.iter().enumerate().filter(|(_, level)| pale.contains(level))
        {
            let is_ridge = |[a, b]: [u8; 2]| a.min(b) >= level && a.max(b) > level;
            if self.is_unnamed(index) && self.opposites(index).take(2).any(is_ridge) {
                self.grid.codes[index] = self.codes[usize::from(dark)];
            }
        }
    }

    /// Gives a hue to each pixel whose colour is no mixture of the two main ones.
    fn find_hues(&mut self, colours: &[[u8; 3]], is_named: impl Fn(u8) -> bool) {
        let chroma = |[red, green, blue]: [u8; 3]| {
            [red, blue].map(|part| i32::from(part) - i32::from(green))
        };
        let pixels = || colours.iter().copied().zip(self.levels.iter().copied());
        let [dark, light] = self.mains.map(|main| {
            let same =
                pixels().filter(|&(_, level)| level == main).map(|(colour, _)| chroma(colour));
            let mut same = Vec::from_iter(same.take(1 << 16));
            same.sort_unstable();
            same.get(same.len() / 2).copied().unwrap_or_default()
        });
        let distance = |a: [i32; 2], b: [i32; 2]| {
            let [red, blue] = [a[0] - b[0], a[1] - b[1]];
            red.abs().max(blue.abs()).max((red - blue).abs())
        };
        // JPEG keeps colours less sharply than greys, so each colour bleeds into its neighbours.
        let bleed = if self.tolerance == NOISY { distance(dark, light) / 2 } else { 0 };
        let least_part = if self.tolerance == NOISY { 96 } else { 0 };
        let [low, high] = self.mains.map(i32::from);
        let mixtures: [[i32; 2]; 256] = std::array::from_fn(|level| {
            let share = (level as i32).clamp(low, high) - low;
            [0, 1].map(|part| dark[part] + (light[part] - dark[part]) * share / (high - low))
        });
        for (code, (colour, level)) in self.grid.codes.iter_mut().zip(pixels()) {
            let is_tinted = distance(chroma(colour), mixtures[usize::from(level)])
                > self.tolerance.tint + bleed;
            if is_tinted && colour.iter().any(|&part| part >= least_part) && !is_named(level) {
                *code = self.hues[hue(colour)];
            }
        }
    }

    /// A grey between the main tones is a third tone if it fills an area, and not just edges.
    fn find_third_greys(&mut self) {
        let Tolerance { grey: reach, pixels: least, .. } = self.tolerance;
        let is_far = |level: u8| self.mains.iter().all(|main| main.abs_diff(level) > reach);
        let others = (0..self.levels.len())
            .filter(|&index| is_far(self.levels[index]) && self.is_unnamed(index));
        let others = Vec::from_iter(others.map(|index| index as u32));
        let pixels = || others.iter().map(|&index| (index as usize, self.levels[index as usize]));
        let is_edge = |&(index, level): &(usize, u8)| {
            self.opposites(index).any(|[a, b]| a.min(b) < level && level < a.max(b))
        };
        // A picture without noise has edges of other greys only if it has many.
        let is_smoothed =
            self.tolerance == NOISY || pixels().filter(is_edge).count() >= 16.max(others.len() / 2);
        let mut counts = [0; 256];
        for (index, level) in pixels() {
            let flat =
                self.opposites(index).flatten().filter(|other| other.abs_diff(level) <= reach / 4);
            counts[usize::from(level)] += usize::from(!is_smoothed || flat.count() == 8);
        }
        let mut thirds = [None; 256];
        while let Some(peak) =
            (0..256).filter(|&level| counts[level] > 0).max_by_key(|&level| counts[level])
        {
            let near = peak.saturating_sub(reach.into())..256.min(peak + usize::from(reach) + 1);
            if counts[near.clone()].iter().sum::<usize>() >= least {
                let code = self.grid.alphabet.insert(&Symbol::Number(self.greys[peak].into()));
                thirds[near.clone()].fill(Some(code));
            }
            counts[near].fill(0);
        }
        for (index, level) in pixels() {
            self.grid.codes[index] = thirds[usize::from(level)].unwrap_or(self.grid.codes[index]);
        }
    }

    /// Makes one green and one red spot floor, and their middles the marks. If either lies in the
    /// margin, the gaps are the ends.
    fn find_spots(&mut self) {
        let codes = self.spot_codes();
        let grid = &mut self.grid;
        let spots = codes.map(|code| {
            Regions::new(grid.rows, grid.cols, Touch::Corners, |room| grid.code_at(room) == code)
        });
        let middles = spots.each_ref().map(middle_of_spot);
        if spots.iter().zip(middles).any(|(spot, middle)| middle.is_none() && !spot.runs.is_empty())
        {
            return;
        }
        let floor = grid.alphabet.insert_text("spot");
        grid.codes.iter_mut().filter(|code| codes.contains(code)).for_each(|code| *code = floor);
        if let [Some(start), Some(goal)] = middles {
            for (room, code) in [start, goal].into_iter().zip(codes) {
                grid.codes[room.row as usize * grid.cols + room.col as usize] = code;
            }
        }
        let meanings =
            [(DARK, Solid), (LIGHT, Floor), ("spot", Floor), ("green", Start), ("red", Goal)];
        grid.dialect = Dialect::Fixed(meanings.into());
    }

    /// Those of green and red.
    fn spot_codes(&self) -> [u8; 2] {
        [self.hues[2], self.hues[0]]
    }

    /// Whether a pixel has a main tone just by the threshold.
    fn is_unnamed(&self, index: usize) -> bool {
        let code = self.grid.codes[index];
        code != MARGIN && self.mains.iter().any(|&main| self.codes[usize::from(main)] == code)
    }

    /// The levels at both sides of a pixel: across, down, and along each diagonal. Those at the
    /// picture's edge have none.
    fn opposites(&self, index: usize) -> impl Iterator<Item = [u8; 2]> {
        let cols = self.grid.cols;
        let is_inner = (cols..self.levels.len() - cols).contains(&index)
            && (1..cols - 1).contains(&(index % cols));
        let offsets = [1, cols, cols - 1, cols + 1].into_iter().filter(move |_| is_inner);
        offsets.map(move |offset| [self.levels[index - offset], self.levels[index + offset]])
    }
}

/// The dark and the light tone. One is the most common, and the other stands out most from it.
fn main_levels(counts: &[usize; 256], tolerance: Tolerance) -> [u8; 2] {
    let reach = tolerance.grey / 4;
    let near = |level: u8| {
        &counts[level.saturating_sub(reach).into()..=level.saturating_add(reach).into()]
    };
    let weight = |&level: &u8| near(level).iter().sum::<usize>() as u64;
    let is_peak = |&level: &u8| {
        near(level).iter().max() == Some(&counts[usize::from(level)]) && weight(&level) > 0
    };
    let peaks = || (0..=u8::MAX).filter(is_peak);
    let first = peaks().max_by_key(weight).unwrap_or(0);
    let others = peaks().filter(|level| level.abs_diff(first) > tolerance.grey);
    let second = others.max_by_key(|level| weight(level) * u64::from(level.abs_diff(first)));
    let second = second.unwrap_or(if first < 128 { u8::MAX } else { 0 });
    let [dark, light] = [first.min(second), first.max(second)];
    // If a tone beyond those is common too, the one in between is the third.
    let common =
        || peaks().filter(|level| 50 * weight(level) >= counts.iter().sum::<usize>() as u64);
    let darker = common().filter(|&level| level < dark.saturating_sub(tolerance.grey));
    let lighter = common().filter(|&level| level > light.saturating_add(tolerance.grey));
    [darker.max_by_key(weight).unwrap_or(dark), lighter.max_by_key(weight).unwrap_or(light)]
}

/// An index into [`HUES`].
fn hue(colour: [u8; 3]) -> usize {
    let [red, green, blue] = colour.map(f32::from);
    let angle = (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
    ((angle.to_degrees() + 390.0) / 60.0) as usize % HUES.len()
}

/// The pixel nearest the middle, if nearly all pixels are one compact region. A drawn route is none.
fn middle_of_spot(regions: &Regions) -> Option<Room> {
    let (region, spot) = regions.extents.iter().enumerate().max_by_key(|(_, spot)| spot.tiles)?;
    let total: usize = regions.extents.iter().map(|extent| extent.tiles as usize).sum();
    let is_spot = 10 * spot.tiles as usize >= 9 * total && 3 * spot.tiles as usize >= spot.area();
    is_spot.then(|| regions.middles(|_, _| 0)[region])
}
