//! Builds the index: dissect, eliminate upwards, prune downwards, and link.

mod eliminate;
mod link;
mod matrix;
mod prune;

use std::{
    fmt, panic,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    thread,
};

use fear_rules::{Rule, RuleKind};
use maze_model::Map;

use crate::{
    BuildError, Index,
    hierarchy::{Hierarchy, STEP, Weight},
    index::AnyHierarchy,
    steps::{Id, Steps},
    tree::{Depth, Outline, Tree},
};
use prune::Kept;

/// What the copy of the map and the tree take for each room while building, at most.
const BYTES_PER_ROOM: usize = 64;
/// With a larger front, the two halves of an arc could be too far apart to number.
const MAX_FRONT: usize = 1 << 14;

/// How to build an [`Index`].
///
/// ```
/// # use {fear_index::*, maze_model::{Maze, Wall}};
/// let maze = Maze::new(100, 100, Wall::Empty)?;
/// let show = |share: f64| eprint!("\r{:.0}%", 100.0 * share);
/// let builder = Builder::new(Rule::Sum).with_threads(2).with_progress(&show);
/// assert!(builder.build(&maze).is_ok());
/// assert_eq!(builder.with_memory_limit(1000).build(&maze).err(), Some(BuildError::Memory(1000)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder<'a> {
    rule: Rule,
    threads: usize,
    memory_limit: usize,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Builder<'a> {
    /// For this additive rule, on the calling thread, within 4 GiB.
    pub fn new(rule: Rule) -> Self {
        Self { rule, threads: 1, memory_limit: u32::MAX as usize, progress: &|_| () }
    }

    /// On up to this many threads, the calling one included. The index is the same for any number.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Refuses to use more than about this many bytes while building.
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Tells `progress` now and then what share of the work is done, from 0 to 1.
    pub fn with_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Builds the index of `map` as it is now.
    ///
    /// # Errors
    /// Any [`BuildError`].
    pub fn build(&self, map: &(impl Map + ?Sized)) -> Result<Index, BuildError> {
        map.check_size()?;
        let fixed = (map.rows() as usize * map.cols() as usize).saturating_mul(BYTES_PER_ROOM);
        if self.rule.kind() != RuleKind::Additive {
            return Err(BuildError::NotAdditive(self.rule.name()));
        } else if fixed > self.memory_limit {
            return Err(BuildError::Memory(self.memory_limit));
        }
        self.build_from(Steps::new(map, &self.rule)?, fixed)
    }

    fn build_from(&self, steps: Steps, fixed_bytes: usize) -> Result<Index, BuildError> {
        let fits = |(_, outline): &(Tree, Outline)| {
            outline.fronts.iter().all(|front| front.len() < MAX_FRONT)
        };
        let (tree, outline) = Tree::new(&steps).filter(fits).ok_or(BuildError::TooLarge)?;
        let job = || Job::new(self, &steps, &tree, &outline, fixed_bytes);
        let hierarchy = match job().run() {
            Err(Stop::Overflow) => job().run().map(AnyHierarchy::Wide),
            narrow => narrow.map(AnyHierarchy::Narrow),
        };
        let hierarchy = hierarchy.map_err(|stop| match stop {
            Stop::Overflow => BuildError::TooLarge,
            Stop::Memory => BuildError::Memory(self.memory_limit),
        })?;
        (self.progress)(1.0);
        Ok(Index { steps, tree, hierarchy })
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("rule", &self.rule)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

enum Stop {
    /// Some weight needs more bits.
    Overflow,
    Memory,
}

/// One attempt at the hierarchy, with one size of weight.
struct Job<'a> {
    builder: &'a Builder<'a>,
    steps: &'a Steps,
    tree: &'a Tree,
    outline: &'a Outline,
    /// The lists of arcs for each node.
    lists: usize,
    instructions: fearless_simd::Level,
    bytes: AtomicUsize,
    work_done: AtomicU64,
    work: u64,
}

impl<'a> Job<'a> {
    fn new(
        builder: &'a Builder<'a>,
        steps: &'a Steps,
        tree: &'a Tree,
        outline: &'a Outline,
        bytes: usize,
    ) -> Self {
        let (lists, instructions) =
            (1 + usize::from(steps.is_directed()), fearless_simd::Level::new());
        // Each region is worked on twice, and linking takes about as long as one of those.
        let work = 3 * outline.fronts.iter().map(|front| front.len().pow(2) as u64).sum::<u64>();
        Self {
            builder,
            steps,
            tree,
            outline,
            lists,
            instructions,
            bytes: bytes.into(),
            work_done: 0.into(),
            work,
        }
    }

    fn run<W: Weight>(&self) -> Result<Hierarchy<W>, Stop> {
        // All rows are held at once, beside the matrices on each thread's way from the root.
        let fronts = (0..self.tree.regions.len()).map(|region| self.front(region));
        let rows: u64 = fronts
            .clone()
            .map(|(front, outside)| (outside..front.len()).sum::<usize>() as u64)
            .sum();
        let widest = fronts.map(|(front, _)| front.len() as u64).max().unwrap_or(0);
        let weights =
            (rows + 4 * widest.pow(2) * self.builder.threads.min(8) as u64) * self.lists as u64;
        self.account((weights * size_of::<W>() as u64).try_into().map_err(|_| Stop::Memory)?, 0)?;

        let (mut rows, mut kept) = (vec![Box::default(); self.tree.regions.len()], Kept::default());
        eliminate::eliminate::<W>(self, 0, &mut rows, self.builder.threads)?;
        prune::prune(self, 0, &mut rows, (&[], &[]), self.builder.threads, &mut kept)?;
        let Kept { mut arcs, counts } = kept;
        if arcs.len() >= STEP as usize {
            return Err(Stop::Overflow);
        }
        arcs.shrink_to_fit();
        let ends = counts.into_iter().scan(0, |end, count| {
            *end += count;
            Some(*end)
        });
        let mut hierarchy = Hierarchy {
            lists: self.lists,
            starts: [0].into_iter().chain(ends).collect(),
            arcs,
            halves: Vec::new(),
        };
        link::link(self, &mut hierarchy);
        Ok(hierarchy)
    }

    /// A region's front, and how many of its nodes lie outside the region.
    #[inline]
    fn front(&self, region: usize) -> (&'a [Depth], usize) {
        let front = &self.outline.fronts[region];
        (front, front.len() - self.tree.regions[region].depths().len())
    }

    /// The rooms of a region's own nodes.
    fn rooms(&self, region: usize) -> impl Iterator<Item = Id> {
        let region = self.tree.regions[region];
        self.outline.rooms[region.first_node as usize..][..region.depths().len()]
            .iter()
            .map(|&id| id as Id)
    }

    /// Runs `work` on each child with its subtree's part of `below`, side by side if there are threads.
    fn each_child<T: Send, R: Send>(
        &self,
        region: usize,
        below: &mut [T],
        threads: usize,
        work: impl Fn(usize, &mut [T], usize) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let mut children = self.outline.children(region);
        let (first, second) = match (children.next(), children.next()) {
            (Some(first), Some(second)) => (first, second),
            (only, _) => {
                return only.into_iter().map(|child| work(child, below, threads)).collect();
            }
        };
        let (left, right) = below.split_at_mut(second - first);
        if threads == 1 {
            return Ok(vec![work(first, left, 1)?, work(second, right, 1)?]);
        }
        thread::scope(|scope| {
            let other = scope.spawn(|| work(second, right, threads / 2));
            let ours = work(first, left, threads - threads / 2);
            Ok(vec![ours?, other.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?])
        })
    }

    /// Counts bytes that are taken and freed, and checks the limit.
    fn account(&self, taken: usize, freed: usize) -> Result<(), Stop> {
        let bytes = self.bytes.fetch_add(taken, Relaxed).saturating_add(taken);
        self.bytes.fetch_sub(freed, Relaxed);
        if bytes > self.builder.memory_limit { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Counts a region as done, and reports each time another thousandth of the work is.
    fn report(&self, region: usize) {
        let (work, tick) = (self.outline.fronts[region].len().pow(2) as u64, self.work / 1000 + 1);
        let before = self.work_done.fetch_add(work, Relaxed);
        if before / tick != (before + work) / tick {
            (self.builder.progress)((before + work) as f64 / self.work as f64);
        }
    }
}
