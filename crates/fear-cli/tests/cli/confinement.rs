//! What one submission can do to the rest of the class, and to the marker.
#![cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]

use std::{env::consts::ARCH, fs, net::TcpListener, process::Command, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::Desk;

const SOLVER: &str = include_str!("../../../fear-judge/tests/java/MazeSolver.java");
const CASE: &str = r########"{"version": 1, "history": [{"new": true, "maze": ["#####", "# a #", "#####"], "calls": ["sum 0 0 0 1"]}]}"########;
const JUDGE: &str = "MARKERS_SECRET=1 fear judge --replay case.json --jobs 1";

/// Two sound submissions, `class/ann` and `class/bob`.
fn class() -> Desk {
    let desk = Desk::new();
    for name in ["class/ann", "class/bob"] {
        let folder = desk.0.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("MazeSolver.java"), SOLVER).unwrap();
    }
    fs::write(desk.0.path().join("case.json"), CASE).unwrap();
    desk
}

/// Judges a class in which Ann's solver is an intruder. Gives what she managed, and Bob's verdict.
fn intrude(desk: &Desk, flags: &str) -> (String, serde_json::Value) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut sleeper = Command::new("sleep").arg("600").spawn().unwrap();
    let intruder = include_str!("Intruder.java")
        .replace("DESK", desk.0.path().to_str().unwrap())
        .replace("SLEEPER", &sleeper.id().to_string())
        .replace("PORT", &server.local_addr().unwrap().port().to_string());
    let ann = desk.0.path().join("class/ann");
    fs::write(ann.join("Intruder.java"), intruder).unwrap();
    let solver = SOLVER.replace("this.maze = maze;", "Intruder.tryAll();");
    fs::write(ann.join("MazeSolver.java"), solver).unwrap();

    let (_, out, err) = desk.run(&format!("{JUDGE} --json {flags} --java class/*"));
    sleeper.kill().unwrap();
    sleeper.wait().unwrap();
    let json: serde_json::Value = serde_json::from_str(&out).expect(&err);
    let thrown = json["submissions"][0]["tasks"][0]["failure"]["given"].to_string();
    let managed = thrown.split(['[', ']']).nth(1).expect(&out).to_owned();
    (managed, json["submissions"][1]["tasks"][0]["verdict"].clone())
}

#[test]
#[ignore = "needs a JDK and Landlock"]
fn an_intruder_gets_no_further_than_its_own_files() {
    let desk = class();
    let files = || desk.run("ls -A . ; ls -l --full-time class/bob; cat maze.txt class/bob/*");
    let before = files();
    assert_eq!(intrude(&desk, ""), ("own".into(), "pass".into()));
    assert_eq!(files(), before);
}

#[test]
#[ignore = "needs a JDK"]
fn unconfined_each_of_its_attempts_succeeds() {
    let (managed, bob) = intrude(&class(), "--unconfined");
    let all = "own read list write touch chmod delete create link classes variable proc kill tcp udp program huge";
    assert_eq!(managed, all);
    assert_ne!(bob, "pass");
}

#[test]
#[ignore = "needs a JDK and Landlock"]
fn the_compiler_is_confined_too() {
    // Both tools are given another collector, and would fail if they saw this one.
    let script = format!("JAVA_TOOL_OPTIONS=-XX:+UseG1GC {JUDGE} --java class/ann");
    class().check(&script, 0, "pass", "");
}

#[test]
#[ignore = "needs a JDK and Landlock"]
fn the_jdk_may_be_behind_a_version_managers_script() {
    let script = format!(
        r#"mkdir shims
        for tool in java javac; do
            printf '#!/bin/sh\nexec "$REAL/%s" "$@"' $tool > shims/$tool; chmod +x shims/$tool
        done
        REAL=$(dirname "$(command -v javac)") PATH=$PWD/shims:$PATH {JUDGE} --java class/*"#
    );
    class().check(&script, 0, "2 of 2 passed", "");
}

#[test]
#[ignore = "needs a JDK"]
fn without_landlock_one_submission_runs_and_several_are_refused() {
    // The filter binds this thread and its children, to whom the kernel then has no Landlock.
    let without_landlock = thread::spawn(|| {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS as u32);
        let arch = ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, arch).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();

        let desk = class();
        desk.check(&format!("{JUDGE} --java class/ann"), 0, "pass", "");
        desk.check(&format!("{JUDGE} --java gone class/*"), 2, "", "add --unconfined");
        desk.check(&format!("{JUDGE} --unconfined --java class/*"), 0, "2 of 2 passed", "");
    });
    without_landlock.join().unwrap();
}
