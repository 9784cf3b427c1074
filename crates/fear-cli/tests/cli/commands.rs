use crate::Desk;

#[test]
fn solve_has_the_defaults_and_statuses_of_the_manual() {
    let desk = Desk::new();
    for engine in ["grid", "graph"] {
        desk.check(&format!("fear solve - --engine {engine} < maze.txt"), 0, "fear 498\n", "");
        desk.check(
            &format!("fear field maze.txt --engine {engine} --csv --limit 90"),
            0,
            "0,1,87\n0,2,\n",
            "",
        );
    }
    desk.check("fear solve maze.txt --to 0,5 --to 1,0", 0, "route 0,0 0,1 1,1 1,0\n", "");
    desk.check("fear solve maze.txt --limit -1", 1, "over the limit\n", "");
    desk.check("fear gen islands | fear solve -", 1, "no route\n", "");
    desk.check(
        "fear gen open --cols 99 | fear solve -",
        0,
        "fear 105\nroute from 0,0 to 7,98 in 105 steps",
        "",
    );
    let trace = "spirit l    max(0, 108) = 108\n0,5  empty       108 + 1 = 109\n";
    desk.check(
        r"printf '#####\n# # #\n#####' | fear solve - --light 0,1 --powers 1 --trace",
        0,
        "power       light = -1\n",
        "",
    );
    desk.check("fear solve maze.txt --from 0,3 --to 0,5 --rule max --trace", 0, trace, "");
}

#[test]
fn mistakes_say_what_to_do() {
    let desk = Desk::new();
    desk.check("fear solve nothing.txt", 2, "", "nothing.txt: No such file");
    desk.check("fear solve maze.txt --to 5,0", 2, "", "its rooms run from 0,0 to 1,5");
    desk.check("fear solve maze.txt --from -1,0", 2, "", "expected ROW,COL");
    desk.check("fear solve maze.txt --rule maxx", 2, "", "similar value exists: 'max'");
    desk.check("fear gen --rows 0", 2, "", "use 1 to 1,000,000 a side");
    desk.check("fear draw maze.txt -o maze.jpg", 2, "", "end its name in .svg or .png");
    desk.check("fear draw maze.txt -o no/maze.svg", 2, "", "create the folder no");
    desk.check("fear gen open --cols 3001 | fear draw - -o big.png", 2, "", "too large to draw");
    desk.check("ls", 0, "maze.txt\n", "");
}

#[test]
fn control_characters_never_come_out_raw() {
    let desk = Desk::new();
    let caret = "expected 5, like the top wall\n  | # \\u{1b}#\n  |          ^\n";
    desk.check(r"printf '#####\n# \033#\n#####' | fear solve -", 2, "", caret);
    let (_, out, _) = desk.run(r"printf '#####\n# \033 #\n#####' | fear solve - --trace");
    assert!(
        out.contains("#S�G#") && out.contains(r"spirit \u{1b}") && !out.contains('\x1b'),
        "{out}"
    );
    desk.check(r#"fear solve "$(printf 'a\033b')""#, 2, "", r"a\u{1b}b");
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let desk = Desk::new();
    desk.check("fear gen -o maze.txt", 2, "", "--force");
    desk.check("fear solve maze.txt", 0, "fear 498", "");
    desk.check("fear gen open -o maze.txt --force && fear solve maze.txt", 0, "fear 22", "");
    desk.check("fear draw maze.txt -o maze.SVG && cat maze.SVG", 0, "route, fear 22", "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.check("fear gen snake --rows 300 --cols 300 -o big.txt", 0, "", "");
    for command in [
        "fear gen --rows 999 --cols 999",
        "fear field big.txt --json",
        "fear solve big.txt --trace",
        "yes sum 0 0 0 0 2>&- | fear batch big.txt",
    ] {
        desk.check(&format!("({command}; echo status $? >&2) | true"), 0, "", "status 0");
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::new();
    for command in ["solve", "batch", "field", "gen", "draw", "judge", "completions"] {
        desk.check(
            &format!("fear {command} --help | sed -n '/^Example/,$p'"),
            0,
            &format!("fear {command} "),
            "",
        );
    }
    desk.check("fear completions bash", 0, "sum max min steps", "");
}
