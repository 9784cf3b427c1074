//! The peak memory of building an index, on Linux.
//!
//! An allocator reuses what earlier work has freed, so each build gets a new process.

use std::{env, fs, process::Command};

use fear_index::{Builder, Rule};
use xtask::bench_plan::Plan;

/// The environment variable that names a side and a map for such a process.
const VARIABLE: &str = "FEAR_BENCH_PEAK";

/// The most bytes held while making a map and its index, the map's own included.
pub(crate) fn measure(name: &str, side: u32) -> Option<f64> {
    status("VmHWM:")?;
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.env(VARIABLE, format!("{side} {name}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8_lossy(&output.stdout).trim().parse().unwrap())
}

/// That figure, if [`measure`] has started this process.
pub(crate) fn if_asked(plan: &Plan) -> Option<f64> {
    let (request, before) = (env::var(VARIABLE).ok()?, status("RssAnon:")?);
    let (side, name) = request.split_once(' ').unwrap();
    let map = plan.map(name, side.parse().unwrap()).unwrap();
    let _index = Builder::new(Rule::Sum).with_memory_limit(usize::MAX).build(&map).unwrap();
    // The program's own code is no part of it.
    Some(status("VmHWM:").unwrap() - status("RssFile:").unwrap() - before)
}

fn status(key: &str) -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())?;
    Some(1024.0 * kibibytes)
}
