//! Random trials until one fails. `cargo xtask stress` passes the seconds and the first seed.

use std::{
    env, panic,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow};
use fastrand::Rng;
use fear_trials::{level_ground, links, readers, searches, sight, work_limit};
use indicatif::ProgressBar;

fn main() -> Result<()> {
    let numbers: Vec<u64> = env::args().skip(1).map_while(|word| word.parse().ok()).collect();
    match numbers[..] {
        [seconds, first_seed] => run(Duration::from_secs(seconds), first_seed),
        // `cargo test --test '*'` comes here.
        _ => run(Duration::ZERO, 1),
    }
}

fn run(time: Duration, first_seed: u64) -> Result<()> {
    let began = Instant::now();
    let progress = ProgressBar::new(time.as_secs());
    let mut trials = 0;
    while trials == 0 || began.elapsed() < time {
        let seed = first_seed.wrapping_add(trials);
        let result =
            panic::catch_unwind(|| trial(seed)).unwrap_or_else(|_| Err(anyhow!("a panic")));
        result.with_context(|| {
            format!("repeat this with `cargo xtask stress --seconds 0 --seed {seed}`")
        })?;
        trials += 1;
        progress.set_position(began.elapsed().as_secs());
    }
    progress.finish_and_clear();
    println!("{trials} trials from seed {first_seed}, no failure");
    Ok(())
}

fn trial(seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    (0..10).try_for_each(|_| searches::against_brute_force(rng))?;
    level_ground::jumps(rng)?;
    level_ground::labels(rng)?;
    (0..10).try_for_each(|_| links::beside_steps(rng))?;
    links::shortcuts(rng)?;
    work_limit::against_no_limit(rng)?;
    sight::against_geometry(rng)?;
    (0..200).try_for_each(|_| readers::mutated_file(rng).map(drop))?;
    // Only a large maze crowds the grid's buckets.
    searches::engine_against_engine(rng, if seed.is_multiple_of(64) { 200 } else { 24 })
}
