use crate::Desk;

const ALWAYS_ZERO: &str =
    "sh -c 'while read word rest; do case $word in sum|max) echo 0;; esac; done'";

#[test]
fn fear_batch_passes() {
    let (status, out, err) = Desk::new().run("fear judge --time-limit 60 -- fear batch");
    assert_eq!((status, out.matches(" pass after ").count(), &*err), (0, 3, ""), "{out}");
}

#[test]
fn a_failure_is_shown_saved_and_replayed() {
    let desk = Desk::new();
    let judge = format!("fear judge --task sum --save kept -- {ALWAYS_ZERO}");
    desk.check(&judge, 1, "  given    0\n  right    null", "saved kept/0-esac-done-sum.json");
    desk.check(&judge, 1, "wrong", "saved kept/0-esac-done-sum-2.json");
    desk.check(
        &format!("fear judge --replay kept/*sum.json --json -- {ALWAYS_ZERO}"),
        1,
        r#""verdict": "wrong""#,
        "",
    );
    desk.check(
        "fear judge --replay kept/*sum.json -- fear batch",
        0,
        "sum    pass after 1 call\nThis case passes. Now run without --replay",
        "",
    );
    desk.check("fear judge --replay maze.txt -- fear batch", 2, "", "maze.txt: not a case");
}

#[test]
fn a_missing_jdk_is_our_error() {
    let script = "echo bonusSearch > MazeSolver.java; fear=$(command -v fear); PATH=/nowhere $fear judge --java .";
    Desk::new().check(script, 2, "", "install one");
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    // The solver itself presses Ctrl-C, and then hangs.
    let script = "mkdir tmp; TMPDIR=$PWD/tmp fear judge -- sh -c 'echo $$ > pid; kill -INT $PPID; exec sleep 600'";
    let desk = Desk::new();
    desk.check(script, 2, "", "interrupted");
    desk.check("ls -A tmp; ! kill -0 $(cat pid) 2>&-", 0, "", "");
}

#[test]
#[ignore = "needs a JDK"]
fn a_class_gets_one_table_whatever_is_handed_in() {
    let desk = Desk::new();
    let copy = r#"for name in sound '=1+1, "x"'; do cp -R "$ROOT/crates/fear-judge/tests/java" "$name"; done"#;
    desk.check(
        &format!("{copy}; echo oops | tee -a =*/MazeSolver.java >/dev/null; mkdir empty"),
        0,
        "",
        "",
    );
    let table =
        "submission,sum\n\"'=1+1, \"\"x\"\"\",does not compile\nempty,not judged\nsound,pass\n";
    desk.check(
        "fear judge --task sum --csv --unconfined --java =* empty --java sound",
        2,
        table,
        "no MazeSolver.java",
    );
    desk.check("fear judge --java =*", 1, "MazeSolver.java:", "");
}

#[test]
#[ignore = "needs a JDK"]
fn a_submission_that_does_not_start_costs_only_its_own_row() {
    // The second has its own `Thread`, which the driver uses before it is ready.
    let script = r#"
        cp "$ROOT/crates/fear-judge/tests/java/MazeSolver.java" sound.java
        (echo 'package java;'; cat sound.java) > forbidden.java
        (cat sound.java; echo 'class Thread extends java.lang.Thread {
            Thread(ThreadGroup g, Runnable r, String n, long s) { System.exit(0); } }') > early.java
        fear judge --task sum --csv --jobs 1 --unconfined --java forbidden.java early.java sound.java"#;
    let table = "forbidden.java,does not start\nearly.java,does not start\nsound.java,pass\n";
    Desk::new().check(script, 1, table, "Prohibited package name: java");
}

#[test]
fn a_hang_up_is_survived_under_nohup_and_a_quit_cleans_up() {
    let desk = Desk::new();
    let script = |signal: &str| {
        format!(
            "fear judge --task sum -- sh -c 'kill -{signal} $PPID; sleep 0.2; echo x' 2>&1 </dev/null"
        )
    };
    desk.check(&format!("nohup {}", script("HUP")), 1, "bad output", "");
    desk.check(&format!("mkdir tmp; TMPDIR=$PWD/tmp {}", script("QUIT")), 2, "interrupted", "");
    desk.check("ls -A tmp", 0, "", "");
}

#[test]
fn a_fault_shows_in_the_status_even_if_the_pipe_has_closed() {
    Desk::new().check(
        "(fear judge --task sum -- sh -c 'sleep 0.2; echo x'; echo status $? >&2) | true",
        0,
        "",
        "status 1",
    );
}

#[test]
fn a_class_gets_rows_in_order_reports_and_a_summary() {
    let desk = Desk::new();
    desk.check("mkdir 'x;=1+1'; echo class MazeSolver {} > old.java", 0, "", "");
    let table = "submission,sum\n\"x;=1+1\",not judged\nold.java,not part 3\ngone,not judged\n";
    desk.check(
        "fear judge --unconfined --task sum --csv --jobs 3 --reports back --java x* old.java gone",
        2,
        table,
        "0 of 3 passed; not judged: 2; not part 3: 1",
    );
    desk.check("cat back/old-java-report.txt", 0, "old.java\n\nthis looks like part 1 or 2", "");
}

#[test]
#[ignore = "needs a JDK"]
fn the_jvms_own_troubles_are_no_verdicts() {
    let desk = Desk::new();
    desk.check(
        &format!("mkdir ü; fear judge --task sum --save . -- {ALWAYS_ZERO}"),
        1,
        "wrong",
        "saved",
    );
    let judge = r#"fear judge --replay *.json --java "$ROOT/crates/fear-judge/tests/java""#;
    desk.check(&format!("LC_ALL=C TMPDIR=$PWD/ü {judge}"), 0, "pass", "");
    // Only then does the JVM see the environment.
    let judge = format!("{judge} --unconfined");
    desk.check(&format!("JAVA_TOOL_OPTIONS=-XX:+UseLargePages {judge}"), 0, "pass", "");
    desk.check(&format!("JAVA_TOOL_OPTIONS=-Xms2g {judge}"), 2, "", "Initial heap size");
    desk.check(
        &format!("JAVA_TOOL_OPTIONS=-XX:+UseG1GC {judge}"),
        2,
        "",
        "Multiple garbage collectors",
    );
}

#[test]
#[ignore = "needs a JDK"]
fn the_compiler_is_understood_whatever_the_language() {
    Desk::new().check(
        "echo 'class MazeSolver { void bonusSearch() {} }' > a.java
         JAVA_TOOL_OPTIONS=-Duser.language=ja fear judge --unconfined --java a.java",
        1,
        "cannot be used as the exercise says: cannot find symbol",
        "",
    );
}

#[test]
fn a_maze_too_large_for_a_report_lies_beside_it() {
    let desk = Desk::new();
    let maze = desk.run("fear gen open --rows 31 --cols 31").1;
    let visit = serde_json::json!({"new": true, "maze": Vec::from_iter(maze.lines()), "calls": ["sum 0 0 0 1"]});
    let case = serde_json::json!({"version": 1, "history": [visit]});
    std::fs::write(desk.0.path().join("case.json"), case.to_string()).unwrap();
    let judge = format!("fear judge --replay case.json --reports back -- {ALWAYS_ZERO}");
    for stem in ["0-esac-done-report", "0-esac-done-report-2"] {
        desk.check(&judge, 1, "--save keeps it", "");
        desk.check(&format!("cat back/{stem}.txt"), 0, &format!("it is in {stem}-maze-1.txt"), "");
        assert_eq!(desk.run(&format!("cat back/{stem}-maze-1.txt")).1, maze);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn those_who_only_skip_the_bonuses_are_counted_apart() {
    let script = r#"
        sed 's/"none"/"no bonus"/' "$ROOT/crates/fear-judge/tests/java/MazeSolver.java" > skips.java
        sed 's/return orNull(kept.*/return null;/' skips.java > empty.java
        fear judge --unconfined --java skips.java empty.java"#;
    let summary = "\n0 of 2 passed, and 1 more only skipped a bonus; not attempted: 1\n";
    Desk::new().check(script, 1, summary, "");
}
