use crate::Wall;

/// Walls at a byte each, unless a spirit needs more.
///
/// The byte is the wall's own character, so reading an ASCII file is little more than copying it.
/// Spirits of scariness 32 and 35, whose characters are taken, use two spare bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct WallList {
    bytes: Vec<u8>,
    /// The scariness at each index whose byte is [`LARGE`]. A chunk is allocated when it is first
    /// needed, so that an edit takes constant time.
    large: Vec<Option<Box<[u32; CHUNK]>>>,
}

const CHUNK: usize = 256;
const LARGE: u8 = 253;
const SPIRIT_32: u8 = 254;
const SPIRIT_35: u8 = 255;

/// The wall for each byte. Looking it up spares a branch that a random maze makes unpredictable.
static WALLS: [Wall; 256] = {
    let mut walls = [Wall::Solid; 256];
    let mut byte = 0;
    while byte < walls.len() {
        walls[byte] = Wall::from_char(byte as u8 as char);
        byte += 1;
    }
    walls[SPIRIT_32 as usize] = Wall::with_scariness(32);
    walls[SPIRIT_35 as usize] = Wall::with_scariness(35);
    walls
};

/// The byte for each scariness, where the last stands for all higher ones.
static BYTES: [u8; 256] = {
    let mut bytes = [LARGE; 256];
    let mut scariness = 0;
    while scariness < bytes.len() {
        bytes[scariness] = to_byte(Wall::with_cost(scariness as u32));
        scariness += 1;
    }
    bytes
};

impl WallList {
    pub(crate) fn with_capacity(len: usize) -> Self {
        Self { bytes: Vec::with_capacity(len), large: Vec::with_capacity(len.div_ceil(CHUNK)) }
    }

    pub(crate) fn filled(len: usize, wall: Wall) -> Self {
        let byte = to_byte(wall);
        let chunk = (byte == LARGE).then(|| Box::new([scariness(wall); CHUNK]));
        Self { bytes: vec![byte; len], large: vec![chunk; len.div_ceil(CHUNK)] }
    }

    /// The walls at these indices of `palette`.
    pub(crate) fn from_indices(mut indices: Vec<u8>, palette: &[Wall; 256]) -> Self {
        let bytes = palette.map(to_byte);
        if bytes.contains(&LARGE) {
            return indices.into_iter().map(|index| palette[usize::from(index)]).collect();
        }
        // Where consecutive indices have consecutive bytes, as digits do, an addition vectorises.
        let (least, most) = indices
            .iter()
            .fold((u8::MAX, 0), |(least, most), &index| (least.min(index), most.max(index)));
        let shift = bytes[usize::from(least)].wrapping_sub(least);
        if (least..=most).all(|index| bytes[usize::from(index)] == index.wrapping_add(shift)) {
            indices.iter_mut().for_each(|index| *index = index.wrapping_add(shift));
        } else {
            indices.iter_mut().for_each(|index| *index = bytes[usize::from(*index)]);
        }
        Self { large: vec![None; indices.len().div_ceil(CHUNK)], bytes: indices }
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Wall {
        match self.bytes[index] {
            LARGE => {
                let chunk = self.large[index / CHUNK].as_ref();
                Wall::with_cost(chunk.map_or(0, |chunk| chunk[index % CHUNK]))
            }
            byte => WALLS[usize::from(byte)],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Wall> {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, wall: Wall) {
        self.bytes[index] = to_byte(wall);
        if self.bytes[index] == LARGE {
            let chunk = self.large[index / CHUNK].get_or_insert_with(|| Box::new([0; CHUNK]));
            chunk[index % CHUNK] = scariness(wall);
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, wall: Wall) {
        if self.len().is_multiple_of(CHUNK) {
            self.large.push(None);
        }
        self.bytes.push(b'#');
        self.set(self.len() - 1, wall);
    }

    /// Appends walls given as their bytes, such as ASCII characters.
    pub(crate) fn extend_ascii(&mut self, walls: impl Iterator<Item = u8>) {
        self.bytes.extend(walls);
        self.large.resize(self.len().div_ceil(CHUNK), None);
    }
}

impl FromIterator<Wall> for WallList {
    fn from_iter<I: IntoIterator<Item = Wall>>(walls: I) -> Self {
        let mut walls = walls.into_iter();
        let mut list = Self::with_capacity(walls.size_hint().0);
        let mut bytes = [0; CHUNK];
        let mut large = [0; CHUNK];
        let mut len = CHUNK;
        while len == CHUNK {
            len = 0;
            for (index, wall) in (0..CHUNK).zip(&mut walls) {
                large[index] = scariness(wall);
                bytes[index] = match wall {
                    Wall::Spirit(_) => BYTES[large[index].min(255) as usize],
                    _ => to_byte(wall),
                };
                len += 1;
            }
            list.bytes.extend_from_slice(&bytes[..len]);
            list.large
                .extend((len > 0).then(|| bytes[..len].contains(&LARGE).then(|| large.into())));
        }
        list.bytes.shrink_to_fit();
        list
    }
}

#[inline]
const fn to_byte(wall: Wall) -> u8 {
    match wall {
        Wall::Solid => b'#',
        Wall::Empty => b' ',
        Wall::Spirit(scariness) => match scariness.get() {
            32 => SPIRIT_32,
            35 => SPIRIT_35,
            small @ ..253 => small as u8,
            _ => LARGE,
        },
    }
}

#[inline]
fn scariness(wall: Wall) -> u32 {
    if let Wall::Spirit(scariness) = wall { scariness.get() } else { 0 }
}
