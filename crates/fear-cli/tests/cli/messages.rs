//! What `fear` says about files that have a second reading, or none.

use std::{fmt::Write, fs};

use crate::Desk;

/// A snapshot of each file, and of what `fear solve` says about it with each set of flags.
#[track_caller]
fn check(name: &str, cases: &[(&str, &[&str])]) {
    let desk = Desk::new();
    let mut report = String::new();
    for (text, runs) in cases {
        fs::write(desk.0.path().join("map"), text).unwrap();
        text.lines()
            .for_each(|line| writeln!(report, "{}", format!("> {line}").trim_end()).unwrap());
        for flags in *runs {
            let command = format!("fear solve map {flags}");
            let (_, out, err) = desk.run(&command);
            let answer = out.split_inclusive('\n').next().unwrap_or_default();
            write!(report, "$ {}\n{err}{answer}", command.trim_end()).unwrap();
        }
        report.push('\n');
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, report);
    });
}

#[test]
fn snapshot_of_what_is_left_out() {
    check(
        "left-out",
        &[
            ("Level 1\n#####\n# a #\n#####\n", &[""]),
            ("  #####\n0 # a #\n  #####\n\nExpected: 97\n", &[""]),
            ("Level 1\n2 3\nS.#\n..E\nThe end\n", &[""]),
            (",a,b\n0,5,1\n1,2,3\n", &[""]),
            ("5,5,,\n6,7,,\n,,,\n", &[""]),
            ("#S####\n#\n#### #\nE    #\n", &[""]),
        ],
    );
}

/// Each refusal's flags are followed, to show that they help.
#[test]
fn snapshot_of_second_readings() {
    check(
        "second-readings",
        &[
            ("1,1,1\n0,1,0\n1,1,1\n", &["", "--solid 0"]),
            ("0,1,1\n0,0,0\n", &["--to 0,1", "--from 0,2 --to 0,1 --solid 0"]),
            ("Heights\n0,1,2\n5,6,7\n8,9,4\n", &["", "--skip 2,0"]),
            ("# 2 2\n5 1 9\n2 3 4\n", &["", "--skip 1,0"]),
            (",,\n,5,5\n,6,7\n", &["", "--skip 0,0"]),
            ("9,9,9,9\n9,2,3,9\n9,9,9,9\n", &["", "--solid 9"]),
            ("1,1,1\n50,0,51\n1,1,1\n", &["", "--format costs --tile 0=floor"]),
            ("S.*.E\n..*..\n", &["", "--tile '*=solid'", "--tile '*=2'"]),
            ("#.#.#\n#...#\n##.##\n", &["", "--from 0,1 --to 2,2"]),
            ("#####\n#  S#\n# ###\n#E  #\n#####\n", &["", "--format walls"]),
            ("#######\n#S~~ E#\n#######\n", &["", "--tile '~=floor'", "--format walls"]),
            ("####\n#  #\n####\n", &["", "--format tiles"]),
        ],
    );
}

#[test]
fn snapshot_of_refusals() {
    check(
        "refusals",
        &[
            ("\n", &[""]),
            ("Dear reader,\nthis is no map.\n", &[""]),
            ("{\n  \"rows\": 2,\n  \"cells\": [\n    0,\n    1\n  ]\n}\n", &[""]),
            ("#####\n# a #\n\n# # #\n# 7 #\n#####\n", &[""]),
            (" --+\n|  |\n+--+\n|  |\n+--+\n", &[""]),
            (" - -\n|   |\n -\n|   |\n - -\n", &[""]),
            ("9;9;9\n1,1,1\n1,1,1\n", &[""]),
            ("1,2,3\n4,x,6\n7,8\n", &[""]),
            ("1,2,3\n4,x,6\n", &["", "--tile x=solid"]),
            ("1,250\t2\n3\t4\n", &["", "--scale 1000"]),
            ("ncols 2\nnrows 2\n1 2\n3\n", &[""]),
            (
                "###\n# #\n###\n",
                &["--format walls --tile a=5", "--tile a", "--tile a=wall", "--skip 1"],
            ),
        ],
    );
}
