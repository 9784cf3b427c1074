use crate::Wall;

/// Walls at a byte each, unless a spirit needs more.
///
/// The byte is the wall's own character, so reading an ASCII file is little more than copying it.
#[derive(Clone, Debug, Default)]
pub(crate) struct WallList {
    bytes: Vec<u8>,
    /// The scariness at each index whose byte is [`LARGE`]. Only as long as it has to be.
    large: Vec<u32>,
}

const LARGE: u8 = 0;

/// The wall for each byte. Looking it up spares a branch that a random maze makes unpredictable.
static WALLS: [Wall; 256] = {
    let mut walls = [Wall::Solid; 256];
    let mut byte = 0;
    while byte < walls.len() {
        walls[byte] = Wall::from_char(byte as u8 as char);
        byte += 1;
    }
    walls
};

impl WallList {
    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Wall {
        match self.bytes[index] {
            LARGE => Wall::with_scariness(self.large[index]),
            byte => WALLS[usize::from(byte)],
        }
    }

    pub(crate) fn set(&mut self, index: usize, wall: Wall) {
        self.bytes[index] = match wall {
            Wall::Solid => b'#',
            Wall::Empty => b' ',
            Wall::Spirit(scariness) => match u8::try_from(scariness.get()) {
                Ok(b'#' | b' ') | Err(_) => {
                    self.large.resize(self.large.len().max(index + 1), 0);
                    self.large[index] = scariness.get();
                    LARGE
                }
                Ok(byte) => byte,
            },
        };
    }

    pub(crate) fn push(&mut self, wall: Wall) {
        self.bytes.push(b'#');
        self.set(self.len() - 1, wall);
    }

    /// Appends walls given as printable ASCII characters.
    pub(crate) fn extend_ascii(&mut self, walls: impl Iterator<Item = u8>) {
        self.bytes.extend(walls);
    }

    pub(crate) fn filled(len: usize, wall: Wall) -> Self {
        let mut one = Self::default();
        one.push(wall);
        Self { bytes: one.bytes.repeat(len), large: one.large.repeat(len) }
    }
}
