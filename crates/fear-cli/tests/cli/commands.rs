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

#[test]
fn every_command_works_on_a_tile_map() {
    let desk = Desk::new();
    desk.check(
        r"printf '%%%%%%%%%%\n%%A.%%B\n%%...%%\n%%%%%%%%%%' > level; printf '1,20\n-1,3\n' > costs",
        0,
        "",
        "",
    );
    let guess = "level: read as a tile map of 4 x 5 in which % is solid, from 1,1 to 1,4\n";
    for engine in ["grid", "graph"] {
        desk.check(
            &format!("fear solve level --engine {engine} --powers 1"),
            0,
            "fear 3\n%%%%%\n%A→%B\n",
            guess,
        );
        desk.check(
            &format!("fear field costs --engine {engine} --csv"),
            0,
            "0,1,20\n1,0,\n1,1,23\n",
            "cost grid",
        );
        desk.check(
            &format!("echo peak 0 0 1 1 | fear batch costs --engine {engine}"),
            0,
            "20\n",
            "cost grid",
        );
    }
    desk.check(
        "fear solve costs --format costs --trace",
        0,
        " 1S 20↓ \n #   3G \n0,0  start       0\n0,1  cost 20     0 + 20 = 20\n",
        "",
    );
    desk.check(
        "fear solve level --to 0,0 --json",
        1,
        "no route",
        "the goal 0,0 is in a solid tile",
    );
    for command in ["solve", "solve --engine graph", "field", "draw -o -"] {
        let script = format!("fear {command} level --from 0,1");
        desk.check(&script, 2, "", "the start 0,1 is a solid tile");
    }
    desk.check("echo 'sum 0 1 1 1' | fear batch level", 2, "0,1 is a solid tile", "tile map");
    desk.check("fear solve costs --format walls --solid x", 2, "", "--solid goes only with");
    desk.check("fear draw costs -o -", 0, ">cost 1<", "cost grid");
    desk.check(
        r"printf 'load level\nsteps 1 1 1 4\n' | fear batch --solid x",
        0,
        "3\n",
        "read as a tile map",
    );
    desk.check(r"printf '####\n#  #\n####' | fear solve -", 2, "", "add --format tiles");
    let solve = |family: &str| format!("fear gen {family} --rows 41 --cols 41 | fear solve -");
    desk.check(&solve("terrain"), 0, "fear ", "41 x 41");
    desk.check(&solve("cave"), 2, "", "gaps in the outer wall at 13,0 23,40");
    desk.check(&(solve("cave") + " --from 13,0 --to 23,40"), 0, "fear ", "41 x 41");
}

#[test]
fn output_keeps_modes_and_links_and_takes_streams() {
    let desk = Desk::new();
    desk.check(
        "chmod 600 maze.txt; ln -s maze.txt link; fear gen open -o link --force; ls -l maze.txt",
        0,
        "-rw------- ",
        "",
    );
    desk.check("test -L link && fear solve maze.txt", 0, "fear 22", "");
    desk.check(
        "ln -s new.txt ahead; fear gen -o ahead && test -L ahead && test -f new.txt",
        0,
        "",
        "",
    );
    desk.check("ln -s loop loop; fear gen -o loop --force", 2, "", "loop of symbolic links");
    desk.check("fear gen -o /dev/null && fear draw maze.txt -o /dev/null && fear gen -o - && test ! -e ./-", 0, "#####", "");
    desk.check("fear draw maze.txt --limit 3 -o -", 1, ">over the limit<", "over the limit");
    desk.check("fear licences", 0, "Bitstream", "");
}

#[test]
fn a_signal_during_a_write_leaves_no_partial_file() {
    // Passing the limit on a file's size raises a signal in the middle of the write.
    let script =
        "(ulimit -f 1; ulimit -c 0; exec fear gen --rows 99 --cols 99 -o big.txt) 2>&-; ls -A";
    assert_eq!(Desk::new().run(script).1, "maze.txt\n");
}

#[test]
fn no_color_counts_only_if_it_is_not_empty() {
    let is_coloured = |value: &str| {
        Desk::new()
            .run(&format!("CLICOLOR_FORCE=1 NO_COLOR={value} fear solve maze.txt"))
            .1
            .contains('\x1b')
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}

#[test]
fn an_open_descriptor_is_written_to_and_never_replaced() {
    let desk = Desk::new();
    let maze = desk.run("fear gen --seed 1").1;
    for (output, redirect) in [
        ("/dev/stdout --force", ">>"),
        ("/dev/stderr", "2>>"),
        ("/dev/fd/3", "3>>"),
        ("link", ">>"),
    ] {
        let script = format!(
            "ln -sf /dev/stdout link; echo old > log; fear gen --seed 1 -o {output} {redirect} log; cat log"
        );
        assert_eq!(desk.run(&script).1, format!("old\n{maze}"), "{output}");
    }
    let between = "(echo before; fear gen --seed 1 -o /dev/stdout; echo after) > log; cat log";
    assert_eq!(desk.run(between).1, format!("before\n{maze}after\n"));
}

#[test]
fn the_help_tells_what_each_rule_does() {
    let help = Desk::new().run("fear solve --help").1;
    for line in [
        "A spirit adds its scariness, and an empty passage adds 1",
        "A spirit lowers fear to its scariness, and an empty passage adds 1",
        "A spirit adds 1, and an empty passage adds 1",
        "A spirit raises fear to its scariness, and an empty passage does nothing",
    ] {
        assert!(help.contains(line), "{help}");
    }
}

#[test]
fn a_signal_during_a_write_keeps_the_old_file() {
    // The signal is sent once the new file has appeared beside the old one.
    let script = "fear gen open --rows 1500 --cols 1500 -o big.txt && echo old > field.csv || exit
        fear field big.txt -o field.csv --force &
        until ls .fear-* >/dev/null 2>&1; do kill -0 $! || exit; done
        kill -TERM $!; wait $! 2>/dev/null; echo $?; head -1 field.csv; ls -A";
    Desk::new().check(script, 0, "143\nold\nbig.txt\nfield.csv\nmaze.txt\n", "");
}

#[test]
fn the_graph_engine_refuses_a_map_that_it_could_not_hold() {
    let script = "fear gen open --rows 1500 --cols 1001 | fear solve - --engine graph";
    Desk::new().check(script, 2, "", "use --engine grid");
}
