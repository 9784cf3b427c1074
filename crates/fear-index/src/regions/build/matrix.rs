//! Dense min-plus arithmetic, in loops that the compiler turns into vector instructions.

use crate::regions::hierarchy::Weight;

/// Rows are padded to a multiple of this, and worked on in whole chunks.
pub(super) const LANES: usize = 8;

pub(super) type Chunk<W> = [W; LANES];

/// A square matrix of weights. Every entry, padding too, is infinite or the weight of a real walk,
/// so it does no harm to work on a few more than are needed.
pub(super) struct Matrix<W> {
    /// The chunks in a row.
    stride: usize,
    chunks: Vec<Chunk<W>>,
}

impl<W: Weight> Matrix<W> {
    pub(super) fn new(side: usize) -> Self {
        let stride = side.div_ceil(LANES);
        Self { stride, chunks: vec![[W::INFINITE; LANES]; side * stride] }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[W] {
        self.chunks[row * self.stride..][..self.stride].as_flattened()
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, row: usize) -> &mut [W] {
        self.chunks[row * self.stride..][..self.stride].as_flattened_mut()
    }

    /// Lowers the first `width` entries of `row` to those of row `via` plus `weight`.
    #[inline(always)]
    pub(super) fn relax(&mut self, row: usize, via: usize, weight: W, width: usize) {
        let span = |row: usize| row * self.stride..row * self.stride + width.div_ceil(LANES);
        let Ok([row, via]) = self.chunks.get_disjoint_mut([span(row), span(via)]) else { return };
        for (ours, theirs) in row.iter_mut().zip(via) {
            let old = *ours;
            let theirs = *theirs;
            *ours = std::array::from_fn(|lane| old[lane].min(theirs[lane] + weight));
        }
    }
}

/// Whether any two of these weights that are finite add up to less than infinity.
#[inline(always)]
pub(super) fn are_safe<W: Weight>(weights: &[W]) -> bool {
    let finite =
        weights.iter().map(|&weight| if weight == W::INFINITE { W::default() } else { weight });
    finite.fold(W::default(), W::max).into() < W::INFINITE.into() / 2
}

/// Where each of `part` stands in `whole`. Both ascend.
pub(super) fn positions<T: Ord>(part: &[T], whole: &[T]) -> Vec<usize> {
    let mut at = 0;
    let find = |item: &T| {
        at += whole[at..].iter().take_while(|other| *other < item).count();
        at
    };
    part.iter().map(find).collect()
}
