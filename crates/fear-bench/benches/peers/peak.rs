//! Peak memory, on Linux.
//!
//! An allocator reuses what earlier work has freed, so each measurement gets a new process.

use std::{env, fs, process::Command};

use fear_bench::plan::Plan;
use fear_grid::{Query, SearchError, Searcher, Terrain};
use fear_index::{Builder, Rule};
use maze_model::Room;

/// The environment variable that names a job, a side and a map for such a process.
const VARIABLE: &str = "FEAR_BENCH_PEAK";

/// The most bytes held while making a map and its index, the map's own included.
pub(crate) fn of_index(name: &str, side: u32) -> Option<f64> {
    in_new_process("index", name, side)
}

/// The most bytes that a search takes before it is refused, over its memory limit.
pub(crate) fn of_refusal(name: &str, side: u32) -> Option<f64> {
    in_new_process("refusal", name, side)
}

fn in_new_process(job: &str, name: &str, side: u32) -> Option<f64> {
    status("VmHWM:")?;
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.env(VARIABLE, format!("{job} {side} {name}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
}

/// The figure, if this process was started to measure one.
pub(crate) fn if_asked(plan: &Plan) -> Option<f64> {
    let request = env::var(VARIABLE).ok()?;
    let at_start = status("RssAnon:")?;
    let [job, side, name] = request.split(' ').collect::<Vec<_>>().try_into().unwrap();
    let map = plan.map(name, side.parse().unwrap()).unwrap();
    if job == "index" {
        let _index = Builder::new(Rule::Sum).with_memory_limit(usize::MAX).build(&map).unwrap();
        return Some(peak() - at_start);
    }
    let terrain = Terrain::new(&map).unwrap();
    let before = status("RssAnon:")?;
    // These powers are many, but too few for the best walks.
    let query = Query::from_starts([Room::new(0, 0)]).with_rule(Rule::Sum).with_powers(300);
    let refusal = Searcher::new().field(&terrain, &query).map(drop);
    assert!(matches!(refusal, Err(SearchError::Memory(_))), "{refusal:?}");
    Some((peak() - before) / query.memory_limit() as f64)
}

/// The program's own code is no part of it.
fn peak() -> f64 {
    status("VmHWM:").unwrap() - status("RssFile:").unwrap()
}

fn status(key: &str) -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())?;
    Some(1024.0 * kibibytes)
}
