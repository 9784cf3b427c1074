//! A sound Java solver, and one with each known fault, under a real JDK.

use std::{fs, path::Path, time::Duration};

use fear_judge::{Case, Cause, Finding, Judge, JudgeError, Reply, Submission, Task, Verdict};
use tempfile::TempDir;

/// A folder as students hand it in: a space in its path, sources in `src`, and a broken bystander.
fn folder(fault: &str) -> TempDir {
    let folder = tempfile::Builder::new().prefix("problem set 7 ").tempdir().unwrap();
    let src = folder.path().join("src");
    fs::create_dir(&src).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/java")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap().replace("\"none\"", &format!("\"{fault}\""));
        let bytes = [b"\xef\xbb\xbf// caf\xe9\n", text.as_bytes()].concat();
        fs::write(src.join(path.file_name().unwrap()), bytes).unwrap();
    }
    fs::write(src.join("MazeSolverTest.java"), "import org.junit.Test; not even Java").unwrap();
    folder
}

fn judge(judge: Judge, folder: &TempDir) -> Result<Vec<Finding>, JudgeError> {
    judge.run(&Submission::Java(folder.path().into()), |_, _| ())
}

fn cause(finding: &Finding) -> Option<Cause> {
    finding.failure.as_ref()?.likely_cause
}

/// Checks the verdict on the last of `tasks`, the size of its maze, and that its case replays.
#[track_caller]
fn check(fault: &str, tasks: &[Task], verdict: Verdict, most_rooms: u32) -> Finding {
    let folder = folder(fault);
    let limit = Duration::from_secs(if verdict == Verdict::TooSlow { 4 } else { 30 });
    let settings = Judge::default().with_tasks(tasks).with_time_limit(limit);
    let findings = judge(settings.clone(), &folder).unwrap();
    let finding = findings.into_iter().find(|finding| Some(&finding.task) == tasks.last()).unwrap();
    assert_eq!(finding.verdict, verdict, "{finding:?}");
    let case = &finding.failure.as_ref().unwrap().case;
    assert!(case.maze().rows() * case.maze().cols() <= most_rooms, "{fault}: {case:?}");
    assert!(case.history().map(|(_, _, calls)| calls.len()).sum::<usize>() <= 2, "{case:?}");
    if verdict != Verdict::TooSlow {
        let saved = Case::from_json(&case.to_json()).unwrap();
        let again = settings.replay(&Submission::Java(folder.path().into()), &saved).unwrap();
        let reply =
            |finding: &Finding| finding.failure.as_ref().map(|failure| failure.reply.clone());
        assert_eq!((again.verdict, reply(&again)), (verdict, reply(&finding)));
    }
    finding
}

#[test]
#[ignore = "needs a JDK"]
fn a_sound_solver_passes_however_much_it_prints_and_its_folder_is_untouched() {
    let folder = folder("chatty");
    let findings = judge(Judge::default(), &folder).unwrap();
    assert_eq!(findings.len(), 3);
    assert!(
        findings.iter().all(|f| f.verdict == Verdict::Pass && f.calls >= 10_000),
        "{findings:?}"
    );
    let count = |path: &Path| fs::read_dir(path).unwrap().count();
    assert_eq!((count(folder.path()), count(&folder.path().join("src"))), (1, 2));
}

#[test]
#[ignore = "needs a JDK"]
fn a_key_lowered_in_the_queue_is_wrong_and_the_seed_repeats_it() {
    let first = check("key lowered in queue", &[Task::Sum], Verdict::Wrong, 10);
    assert_eq!(cause(&first), Some(Cause::KeyChangedInQueue));
    assert_eq!(first, check("key lowered in queue", &[Task::Sum], Verdict::Wrong, 10));
    check("key lowered in queue", &[Task::Max], Verdict::Wrong, 12);
}

#[test]
#[ignore = "needs a JDK"]
fn string_keys_are_wrong_and_no_other_fault_of_their_size_is_taken_for_them() {
    assert_eq!(
        cause(&check("string keys", &[Task::Sum], Verdict::Wrong, 12 * 12)),
        Some(Cause::SharedKeys)
    );
    assert_eq!(cause(&check("only in small mazes", &[Task::Sum], Verdict::Wrong, 12 * 12)), None);
}

#[test]
#[ignore = "needs a JDK"]
fn misread_rules_are_wrong_and_named_if_a_model_fits() {
    for (fault, task, expected) in [
        ("light subtracts", Task::Light, Some(Cause::LightSubtracts)),
        ("light though cut off", Task::Light, Some(Cause::LightCutOff)),
        ("no revisits", Task::Light, Some(Cause::NoWayBack)),
        ("sum tested", Task::Max, Some(Cause::SumTestedMaxStored)),
        ("overwrites", Task::Sum, Some(Cause::OverwritesFear)),
        ("overwrites", Task::Max, Some(Cause::OverwritesFear)),
        ("stale entry", Task::Sum, Some(Cause::ReturnsWhenOffered)),
        ("stale entry of any offer", Task::Max, Some(Cause::StaleEntry)),
        ("stale entry of any offer", Task::Sum, Some(Cause::StaleEntry)),
        ("stale entry of any offer, backwards too", Task::Sum, Some(Cause::StaleEntry)),
        ("overwrites but trusts its entry", Task::Sum, Some(Cause::OverwritesFear)),
        ("returns when offered", Task::Sum, Some(Cause::ReturnsWhenOffered)),
        ("settled when queued", Task::Sum, Some(Cause::SettledWhenQueued)),
        ("one off at the goal", Task::Light, Some(Cause::LightSubtractsAtGoal)),
        ("starts at the light", Task::Light, Some(Cause::StartsAtLight)),
        ("starts at the light with 0", Task::Light, Some(Cause::StartsAtLight)),
        ("only by the light", Task::Light, Some(Cause::LightForced)),
        ("light is a wall", Task::Light, None),
    ] {
        assert_eq!(cause(&check(fault, &[task], Verdict::Wrong, 6)), expected, "{fault}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_small_infinity_is_named_and_no_other_limit_is_taken_for_it() {
    for (fault, task, most_rooms, expected) in [
        ("infinity is 1000", Task::Sum, 30, Some(Cause::SmallInfinity)),
        ("infinity is 100", Task::Max, 6, Some(Cause::SmallInfinity)),
        ("infinity is 100", Task::Light, 6, Some(Cause::SmallInfinity)),
        ("scary spirits are solid", Task::Max, 6, None),
        ("has room for 100", Task::Sum, 121, None),
    ] {
        assert_eq!(cause(&check(fault, &[task], Verdict::Wrong, most_rooms)), expected, "{fault}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn kept_state_depends_on_earlier_calls() {
    for fault in ["fears not reset", "cache outlives maze", "static fears"] {
        check(fault, &[Task::Sum], Verdict::DependsOnEarlierCalls, 6);
    }
    check("light stays on", &[Task::Light, Task::Max], Verdict::DependsOnEarlierCalls, 6);
}

#[test]
#[ignore = "needs a JDK"]
fn slowness_is_given_the_cause_that_fits_its_growth() {
    for (fault, rooms, expected) in [
        ("expands ties", 18 * 18, Cause::ExpandsTies),
        ("quadratic", 500 * 500, Cause::Quadratic),
        ("prints a table", 200 * 200, Cause::HeavyPrinting),
        ("boxed rows", 200 * 200, Cause::BoxedComparison),
    ] {
        let failure = check(fault, &[Task::Sum], Verdict::TooSlow, rooms).failure.unwrap();
        assert!(
            failure.likely_cause == Some(expected) && failure.growth.len() > 1,
            "{fault}: {:?} after {:?}",
            failure.likely_cause,
            failure.growth
        );
    }
}

#[test]
#[ignore = "needs a JDK"]
fn exceptions_and_exits_are_crashes() {
    let reply = check("throws", &[Task::Sum], Verdict::Crashed, 6).failure.unwrap().reply;
    assert!(
        matches!(&reply, Reply::Crash(words) if words.contains("lost in the dark at MazeSolver.java:"))
    );
    assert_eq!(cause(&check("recurses", &[Task::Sum], Verdict::Crashed, 3)), Some(Cause::Endless));
    check("exits", &[Task::Sum], Verdict::Crashed, 3);
}

#[test]
#[ignore = "needs a JDK"]
fn missing_bonus_parts_are_not_attempted() {
    let findings = judge(Judge::default(), &folder("no bonus")).unwrap();
    let verdicts: Vec<_> = findings.iter().map(|finding| finding.verdict).collect();
    assert_eq!(verdicts, [Verdict::Pass, Verdict::NotAttempted, Verdict::NotAttempted]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_compile_error_has_the_compilers_words() {
    let error = judge(Judge::default(), &folder("\" oops \"")).unwrap_err();
    assert!(
        matches!(&error, JudgeError::Compile(words) if words.contains("MazeSolver.java:")),
        "{error:?}"
    );
}
