//! Solvers that misbehave as processes.
#![cfg(unix)]

use std::{
    fs,
    process::Command,
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Duration,
};

use fear_judge::{Case, Finding, Judge, JudgeError, Submission, Task, Verdict};

fn shell(script: &str) -> Submission {
    Submission::Command("sh".into(), vec!["-c".into(), script.into()])
}

/// A solver that runs `reply` for each query.
fn replying(reply: &str) -> Submission {
    shell(&format!("while read word rest; do case $word in new|load) ;; *) {reply};; esac; done"))
}

fn judge(submission: &Submission, seconds: f32) -> Finding {
    let judge =
        Judge::default().with_tasks(&[Task::Sum]).with_time_limit(Duration::from_secs_f32(seconds));
    judge.run(submission, |_, _| ()).unwrap().remove(0)
}

#[test]
fn each_kind_of_reply_has_its_verdict() {
    for (submission, verdict, words) in [
        (replying("echo 0"), Verdict::Wrong, "0"),
        (replying("echo visiting 0,0"), Verdict::BadOutput, "visiting"),
        (replying("printf '1\\n2\\n'"), Verdict::BadOutput, "1\\n2"),
        (shell("yes | tr -d '\\n'"), Verdict::BadOutput, "yyyy"),
        (shell("sleep 600 & read new; exit 3"), Verdict::Crashed, "3"),
        (replying("echo error: oops"), Verdict::Crashed, "oops"),
        (
            shell("head -c 3000000 /dev/zero >&2; echo >&2; echo bye >&2; exit 3"),
            Verdict::Crashed,
            "bye",
        ),
    ] {
        let finding = judge(&submission, 30.0);
        assert_eq!(finding.verdict, verdict, "{submission:?}");
        let failure = finding.failure.unwrap();
        assert!(failure.reply.to_string().contains(words), "{failure:?}");
        assert!(failure.case.maze().rooms().count() <= 2, "{failure:?}");
    }
    assert_eq!(judge(&replying("echo null"), 30.0).verdict, Verdict::NotAttempted);
}

#[test]
fn a_replay_fails_at_any_breakdown_and_any_extra_line() {
    let json = r######"{"version": 1, "history": [{"new": true, "maze": ["#####", "# a #", "#####"], "calls": ["sum 0 0 0 1", "sum 0 1 0 0"]}]}"######;
    let replay =
        |submission| Judge::default().replay(&submission, &Case::from_json(json).unwrap()).unwrap();
    assert_eq!(replay(replying("echo 97")).verdict, Verdict::Pass);
    assert_eq!(replay(replying("echo 97; sleep 0.01; echo 5")).verdict, Verdict::BadOutput);
    let broken = replay(shell("false"));
    assert_eq!(
        (broken.verdict, broken.failure.unwrap().case.call().to_string()),
        (Verdict::Crashed, "sum 0 0 0 1".into())
    );
}

#[test]
fn a_hang_leaves_no_process_and_no_file() {
    let notes = tempfile::NamedTempFile::new().unwrap();
    let script = format!(
        "read new; read load maze; sleep 600 & echo $! $maze >> '{}'; wait",
        notes.path().display()
    );
    assert_eq!(judge(&shell(&script), 1.0).verdict, Verdict::TooSlow);
    let notes = fs::read_to_string(notes).unwrap();
    assert!(!notes.is_empty());
    for (pid, maze) in notes.lines().map(|line| line.split_once(' ').unwrap()) {
        assert!(!std::path::Path::new(maze).parent().unwrap().exists());
        // An orphan that was killed may linger as a zombie.
        let is_gone = (0..100).any(|_| {
            thread::sleep(Duration::from_millis(20));
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            matches!(state.trim_ascii().first(), None | Some(b'Z'))
        });
        assert!(is_gone);
    }
}

#[test]
fn what_is_not_the_solvers_fault_is_an_error() {
    let run = |judge: Judge, submission| judge.run(&submission, |_, _| ()).unwrap_err();
    let missing = Submission::Command("no-such-solver".into(), Vec::new());
    assert!(matches!(run(Judge::default(), missing), JudgeError::Start { .. }));
    assert!(matches!(
        run(Judge::default(), Submission::Java("no/such".into())),
        JudgeError::Missing(_)
    ));
    let interrupted = Judge::default().with_interrupt(Arc::new(AtomicBool::new(true)));
    assert!(matches!(run(interrupted, shell("sleep 600")), JudgeError::Interrupted));
}

#[test]
#[ignore = "needs Python 3"]
fn the_example_solver_passes() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/solver.py");
    let submission = Submission::Command("python3".into(), vec![script.into()]);
    let judge = Judge::default().with_time_limit(Duration::from_secs(60));
    let findings = judge.run(&submission, |_, _| ()).unwrap();
    assert_eq!(
        findings.iter().map(|finding| finding.verdict).collect::<Vec<_>>(),
        [Verdict::Pass; 3]
    );
}
