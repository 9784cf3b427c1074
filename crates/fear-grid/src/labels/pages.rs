//! Search state for only those blocks that a search has touched.

use crate::terrain::{BLOCK, Place, block_of, cell_of};

/// A page for each touched block, found through a page table of four bytes a block.
///
/// Every other block maps to page 0, which stays blank. So reading needs no branch, and clearing
/// takes time only for what was touched.
#[derive(Clone)]
pub(crate) struct Pages<P> {
    table: Vec<u32>,
    pages: Vec<P>,
    /// The block of each page after the blank one.
    blocks: Vec<u32>,
}

/// The contents of a page that nothing has touched.
pub(crate) trait Blank: Clone {
    const BLANK: Self;
}

/// A set of the block's cells.
impl Blank for u64 {
    const BLANK: Self = 0;
}

/// An index for each cell. This one is past the end of any list.
impl Blank for [u32; BLOCK] {
    const BLANK: Self = [u32::MAX; BLOCK];
}

impl<P> Default for Pages<P> {
    fn default() -> Self {
        Self { table: Vec::new(), pages: Vec::new(), blocks: Vec::new() }
    }
}

impl<P: Blank> Pages<P> {
    /// Just these pages, for a terrain with this many blocks.
    pub(crate) fn of(blocks: usize, touched: impl IntoIterator<Item = (usize, P)>) -> Self {
        let touched = touched.into_iter();
        let mut pages =
            Self { pages: Vec::with_capacity(touched.size_hint().0 + 1), ..Self::default() };
        pages.reset(blocks);
        touched.for_each(|(block, page)| *pages.get_mut(block) = page);
        pages
    }

    /// A clone that takes time only for what was touched.
    pub(crate) fn copy(&self) -> Self {
        Self::of(self.table.len(), self.iter().map(|(block, page)| (block, page.clone())))
    }

    /// Makes all pages blank, for a terrain with this many blocks.
    pub(crate) fn reset(&mut self, blocks: usize) {
        self.blocks.drain(..).for_each(|block| self.table[block as usize] = 0);
        if self.table.len() < blocks {
            // The system hands out zeroed memory lazily, so this costs nothing until it is written.
            self.table = vec![0; blocks];
        }
        self.pages.clear();
        self.pages.push(P::BLANK);
    }

    #[inline]
    pub(crate) fn get(&self, block: usize) -> &P {
        &self.pages[self.table[block] as usize]
    }

    /// The page of a block that has been touched. Any number will do as `block`.
    #[inline]
    pub(crate) fn touched(&self, block: usize) -> Option<&P> {
        self.table.get(block).filter(|&&page| page != 0).map(|&page| &self.pages[page as usize])
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, block: usize) -> &mut P {
        let page = self.number(block);
        &mut self.pages[page]
    }

    /// [`Self::get_mut`], which calls `first` if the block is touched for the first time.
    #[inline]
    pub(crate) fn get_mut_or_first(&mut self, block: usize, first: impl FnOnce()) -> &mut P {
        let page = match self.table[block] {
            0 => {
                first();
                self.allocate(block)
            }
            page => page as usize,
        };
        &mut self.pages[page]
    }

    /// The number of a block's page, from 1 to [`Self::len`]. This touches the block.
    #[inline]
    pub(crate) fn number(&mut self, block: usize) -> usize {
        match self.table[block] {
            0 => self.allocate(block),
            page => page as usize,
        }
    }

    /// [`Self::number`], which gives 0 for a block that has not been touched.
    #[inline]
    pub(super) fn number_or_zero(&self, block: usize) -> usize {
        self.table[block] as usize
    }

    /// How many blocks have been touched.
    pub(crate) fn len(&self) -> usize {
        self.blocks.len()
    }

    /// The block that was touched after `earlier` others.
    pub(crate) fn block(&self, earlier: usize) -> usize {
        self.blocks[earlier] as usize
    }

    /// The touched blocks, with their pages.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (usize, &P)> {
        self.blocks.iter().map(|&block| block as usize).zip(self.pages.iter().skip(1))
    }

    #[inline(never)]
    fn allocate(&mut self, block: usize) -> usize {
        let page = self.pages.len();
        if page == self.pages.capacity() {
            // Grow by half, but never beyond a page for every block.
            self.pages.reserve_exact((page / 2 + 8).min(self.table.len() + 1 - page));
        }
        self.pages.push(P::BLANK);
        self.blocks.push(block as u32);
        self.table[block] = page as u32;
        page
    }
}

impl<T: Copy> Pages<[T; BLOCK]>
where
    [T; BLOCK]: Blank,
{
    #[inline]
    pub(crate) fn at(&self, place: Place) -> T {
        self.get(block_of(place))[cell_of(place)]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, place: Place) -> &mut T {
        &mut self.get_mut(block_of(place))[cell_of(place)]
    }
}
