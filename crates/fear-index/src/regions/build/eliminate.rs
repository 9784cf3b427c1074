//! The way up: finds the best walk between each node and each ancestor through lower nodes only.

use fearless_simd::dispatch;

use super::{
    Job, Stop, Threads,
    matrix::{Matrix, are_safe, positions},
};
use crate::regions::hierarchy::{Directedness, Weight};

/// For one region, the weights between each own node and the nodes before it in the front: up, and
/// in a directed graph then down.
pub(super) type Rows<W> = Box<[W]>;

/// Fills the `rows` of a region and its descendants. Gives the matrix of its front, whose first rows
/// and columns hold the best walks through the region between the nodes around it.
pub(super) fn eliminate<W: Weight>(
    job: &Job<'_>,
    region: usize,
    rows: &mut [Rows<W>],
    threads: Threads,
) -> Result<Matrix<W>, Stop> {
    let (own_rows, below) = rows.split_at_mut(1);
    let half = |child: usize, rows: &mut [Rows<W>], threads: Threads| {
        Ok((child, eliminate(job, child, rows, threads)?))
    };
    let halves = job.outline.children(region).map(|children| threads.both(children, below, half));
    let (front, outside) = job.front(region);
    let mut matrix = Matrix::new(front.len());
    for (child, walks) in halves.transpose()?.into_iter().flatten() {
        let (child_front, child_outside) = job.front(child);
        let at = positions(&child_front[..child_outside], front);
        for (index, &row) in at.iter().enumerate() {
            let row = matrix.row_mut(row);
            let width = match job.directedness {
                Directedness::Undirected => index,
                Directedness::Directed => at.len(),
            };
            for (&col, &weight) in at[..width].iter().zip(walks.row(index)) {
                row[col] = weight.min(row[col]);
            }
        }
    }
    add_steps(job, region, &mut matrix)?;
    own_rows[0] = dispatch!(job.instructions, _ => pivot(&mut matrix, outside, front.len(), job.directedness))?;
    job.progress.count(front.len());
    Ok(matrix)
}

/// Puts in the single steps between the region's own nodes and higher ones.
fn add_steps<W: Weight>(job: &Job<'_>, region: usize, matrix: &mut Matrix<W>) -> Result<(), Stop> {
    let steps = job.steps;
    let tree = job.tree;
    let (front, outside) = job.front(region);
    for (own, id) in (outside..).zip(job.outline.rooms(tree.regions[region])) {
        for (side, next) in steps.headings.iter().map(|&side| (side, steps.next(id, side))) {
            let is_higher = tree.region_of.get(next).is_some_and(|&above| above as usize <= region)
                && tree.depth_of[next] < front[own];
            let Some(other) =
                is_higher.then(|| front.binary_search(&tree.depth_of[next]).ok()).flatten()
            else {
                continue;
            };
            let ways = [
                (own, other, job.weights.of(steps, id, side)),
                (other, own, job.weights.of(steps, next, side.opposite())),
            ];
            for (row, col, weight) in ways.into_iter().take(job.directedness.ways().len()) {
                let Some(weight) = weight else { continue };
                let weight = W::try_from(weight)
                    .ok()
                    .filter(|&weight| weight < W::INFINITE)
                    .ok_or(Stop::Overflow)?;
                matrix.row_mut(row)[col] = weight.min(matrix.row(row)[col]);
            }
        }
    }
    Ok(())
}

/// Gaussian elimination in the min-plus algebra, with the own nodes as pivots from the last to the
/// first. Of an undirected graph, only the lower triangle is kept.
#[inline(always)]
fn pivot<W: Weight>(
    matrix: &mut Matrix<W>,
    outside: usize,
    len: usize,
    directedness: Directedness,
) -> Result<Rows<W>, Stop> {
    for row in (0..len).rev() {
        for via in (outside.max(row + 1)..len).rev() {
            let (weight, width) = match directedness {
                Directedness::Undirected => (matrix.row(via)[row], row),
                Directedness::Directed => (matrix.row(row)[via], via),
            };
            if weight < W::INFINITE {
                matrix.relax(row, via, weight, width);
            }
        }
    }
    let mut rows = Vec::with_capacity(directedness.ways().len() * (outside..len).sum::<usize>());
    for own in outside..len {
        rows.extend_from_slice(&matrix.row(own)[..own]);
        if directedness == Directedness::Directed {
            rows.extend((0..own).map(|other| matrix.row(other)[own]));
        }
    }
    if are_safe(&rows) { Ok(rows.into()) } else { Err(Stop::Overflow) }
}
