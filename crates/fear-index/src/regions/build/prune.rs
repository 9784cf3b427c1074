//! The way down: finds the true weights within each front, and keeps only the arcs that those need.

use fearless_simd::dispatch;

use super::{
    Job, Stop, Threads,
    eliminate::Rows,
    matrix::{LANES, Matrix, are_safe, positions},
};
use crate::regions::{arc_path::ArcPath, hierarchy::Weight, tree::Depth};

/// The arcs of consecutive nodes, and how many are in each list.
#[derive(Default)]
pub(super) struct Kept<W> {
    pub(super) heads: Vec<Depth>,
    pub(super) weights: Vec<W>,
    pub(super) counts: Vec<u32>,
}

/// The true weights between the nodes of a front: from each row's node, and in a directed graph
/// then also to it.
type Exact<'a, W> = (&'a [Depth], &'a [Matrix<W>]);

/// Appends the arcs of a region and its descendants to `kept`, and frees their `rows`.
pub(super) fn prune<W: Weight>(
    job: &Job<'_>,
    region: usize,
    rows: &mut [Rows<W>],
    (parent_front, parent): Exact<'_, W>,
    threads: Threads,
    kept: &mut Kept<W>,
) -> Result<(), Stop> {
    let (front, outside) = job.front(region);
    let (own_rows, below) = rows.split_at_mut(1);
    let mut exact: Vec<Matrix<W>> =
        job.directedness.ways().iter().map(|_| Matrix::new(front.len())).collect();
    let at = positions(&front[..outside], parent_front);
    for (ours, theirs) in exact.iter_mut().zip(parent) {
        for (row, &source) in at.iter().enumerate() {
            let source = theirs.row(source);
            ours.row_mut(row).iter_mut().zip(&at).for_each(|(weight, &col)| *weight = source[col]);
        }
    }
    let own_rows = std::mem::take(&mut own_rows[0]);
    let before = kept.heads.len();
    dispatch!(job.instructions, _ => select(&own_rows, front, outside, &mut exact, kept))?;
    let arc_bytes = size_of::<Depth>() + size_of::<W>() + size_of::<ArcPath>();
    job.budget.take((kept.heads.len() - before) * arc_bytes)?;
    job.budget.free(size_of_val(&*own_rows));
    drop(own_rows);
    job.progress.count(front.len());

    let Some(children @ [first, second]) = job.outline.children(region) else { return Ok(()) };
    if threads.count() == 1 {
        let (left, right) = below.split_at_mut(second - first);
        prune(job, first, left, (front, &exact), threads, kept)?;
        return prune(job, second, right, (front, &exact), threads, kept);
    }
    let parts = threads.both(children, below, |child, rows, threads| {
        let mut part = Kept::default();
        prune(job, child, rows, (front, &exact), threads, &mut part).map(|()| part)
    })?;
    for part in parts {
        kept.heads.extend(part.heads);
        kept.weights.extend(part.weights);
        kept.counts.extend(part.counts);
    }
    Ok(())
}

/// For each own node from the first to the last, keeps the lightest arc that is better than every
/// walk over the arcs kept so far, until there is none. Those walks are then the true weights.
#[inline(always)]
fn select<W: Weight>(
    mut rows: &[W],
    front: &[Depth],
    outside: usize,
    exact: &mut [Matrix<W>],
    kept: &mut Kept<W>,
) -> Result<(), Stop> {
    let mut arcs = vec![W::INFINITE; front.len().next_multiple_of(LANES)];
    for own in outside..front.len() {
        for matrix in exact.iter_mut() {
            let before = kept.heads.len();
            arcs[..own].copy_from_slice(rows.split_off(..own).unwrap_or_default());
            while let Some(head) =
                lightest_needed(&arcs[..own.next_multiple_of(LANES)], matrix.row(own))
            {
                kept.heads.push(front[head]);
                kept.weights.push(arcs[head]);
                matrix.relax(own, head, arcs[head], own);
            }
            kept.counts.push((kept.heads.len() - before) as u32);
            if !are_safe(&matrix.row(own)[..own]) {
                return Err(Stop::Overflow);
            }
        }
        for (list, mirror) in (0..exact.len()).zip((0..exact.len()).rev()) {
            exact[list].row_mut(own)[own] = W::default();
            for other in 0..own {
                exact[mirror].row_mut(other)[own] = exact[list].row(own)[other];
            }
        }
    }
    Ok(())
}

/// The position of the lightest arc that is better than the walk known so far.
#[inline(always)]
fn lightest_needed<W: Weight>(arcs: &[W], known: &[W]) -> Option<usize> {
    let chunks = || arcs.as_chunks::<LANES>().0.iter().zip(known.as_chunks::<LANES>().0);
    // For each lane, the lightest so far and the chunk that it is in.
    let mut lightest = [W::INFINITE; LANES];
    let mut places = [0_u32; LANES];
    for (place, (arcs, known)) in (0..).zip(chunks()) {
        for lane in 0..LANES {
            let is_lighter = arcs[lane] < known[lane].min(lightest[lane]);
            lightest[lane] = if is_lighter { arcs[lane] } else { lightest[lane] };
            places[lane] = if is_lighter { place } else { places[lane] };
        }
    }
    let least = lightest.iter().copied().fold(W::INFINITE, W::min);
    let lanes =
        (0..LANES).fold(0_u32, |set, lane| set | u32::from(lightest[lane] == least) << lane);
    let lane = lanes.trailing_zeros() as usize % LANES;
    (least < W::INFINITE).then(|| places[lane] as usize * LANES + lane)
}
