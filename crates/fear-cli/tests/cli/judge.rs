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
        "sum    pass after 1 call\n",
        "",
    );
    desk.check("fear judge --replay maze.txt -- fear batch", 2, "", "maze.txt: not a case");
}

#[test]
fn a_missing_jdk_is_our_error() {
    let script =
        "touch MazeSolver.java; fear=$(command -v fear); PATH=/nowhere $fear judge --java .";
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
        &format!("{copy}; echo oops | tee -a =*/Maze.java >/dev/null; mkdir empty"),
        0,
        "",
        "",
    );
    let table =
        "submission,sum\n\"'=1+1, \"\"x\"\"\",does not compile\nempty,not judged\nsound,pass\n";
    desk.check(
        "fear judge --task sum --csv --java =* empty --java sound",
        2,
        table,
        "no MazeSolver.java",
    );
    desk.check("fear judge --java =*", 1, "Maze.java:", "");
}
