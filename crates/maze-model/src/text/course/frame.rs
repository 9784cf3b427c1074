/// Where on its lines the maze stands, in characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    /// The margin before the left wall.
    pub(super) left: usize,
    /// From the left wall to the right wall, both included.
    pub(super) width: usize,
}

impl Frame {
    /// The frame of a line that could be part of a maze: it ends in a `#` that is not its first.
    pub(super) fn of_row(chars: &[char]) -> Option<Self> {
        let left = chars.iter().position(|&c| c == '#')?;
        let right = chars.iter().rposition(|c| !c.is_whitespace())?;
        (chars[right] == '#' && right >= left + 2).then(|| Self { left, width: right - left + 1 })
    }

    /// The frame of a line that is a top wall, gaps allowed, and not a title such as `# Maze #`.
    pub(super) fn of_top_wall(chars: &[char]) -> Option<Self> {
        let frame = Self::of_row(chars)?;
        let margin = &chars[..frame.left];
        let wall = &chars[frame.left..frame.end()];
        let is_wall = wall.iter().step_by(2).all(|&c| c == '#')
            || wall.iter().all(|&c| c == '#' || c.is_whitespace());
        (is_wall && !margin.iter().any(|c| c.is_alphabetic())).then_some(frame)
    }

    /// A row of rooms takes two lines, so each line stands for half of them.
    pub(super) fn rooms_per_line(self) -> usize {
        (self.width / 2).div_ceil(2)
    }

    pub(super) fn has_label(self, chars: &[char]) -> bool {
        chars[..self.left].iter().any(|c| !c.is_whitespace())
    }

    /// One past the right wall.
    pub(super) fn end(self) -> usize {
        self.left + self.width
    }
}
