//! Runs the `console` blocks of the manual, and compares what they print.

use std::fs;

use crate::{Desk, ROOT};

/// Each command on a page, with the output that the page promises.
fn examples(page: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1)).map(|example| {
        let (command, output) = example.split_once('\n').unwrap_or((example, ""));
        (command.replace("cargo run -qrp fear-cli --", "fear"), output.to_owned())
    });
    examples.collect()
}

fn check(desk: &Desk, page: &str, with_java: bool) {
    let mut examples = examples(page);
    examples.retain(|(command, _)| command.contains("--java") == with_java);
    assert!(!examples.is_empty());
    for (command, output) in examples {
        assert_eq!(desk.run(&format!("{command} 2>&1")).1.trim_end(), output, "{command}");
    }
}

#[test]
fn the_examples_print_what_the_pages_say() {
    let desk = Desk::new();
    desk.check(r#"rm maze.txt; cp -R "$ROOT/fixtures" ."#, 0, "", "");
    check(&desk, "README.md", false);
    check(&desk, "crates/fear-cli/README.md", false);
}

#[test]
#[ignore = "needs a JDK"]
fn the_judges_report_is_real() {
    let desk = Desk::new();
    let hand_in = r#"java="$ROOT/crates/fear-judge/tests/java"; cp -R "$java" ps7
        sed 's/"none"/"key lowered in queue"/' "$java/MazeSolver.java" > ps7/MazeSolver.java"#;
    desk.check(hand_in, 0, "", "");
    check(&desk, "README.md", true);
}
