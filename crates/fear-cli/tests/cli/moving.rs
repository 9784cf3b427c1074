//! Diagonals and mean costs, in the user's own terms.

use crate::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.check(
        r"printf 'S.#\n.#.\n#.G\n' > wall.txt; printf '2,9,9\n9,4,9\n9,9,6\n' > road.csv",
        0,
        "",
        "",
    );
    desk
}

#[test]
fn each_flag_changes_the_fear_in_both_engines() {
    let desk = desk();
    for engine in ["grid", "graph"] {
        for (arguments, fear) in [
            ("road.csv", "28"),
            ("road.csv --mean", "26"),
            ("road.csv --diagonals", "14.142157"),
            ("road.csv --diagonals=1", "10"),
            ("road.csv --diagonals=1.25", "12.5"),
            ("road.csv --diagonals --mean", "11.313725"),
            ("road.csv --diagonals --rule max", "6"),
            ("road.csv --diagonals --light 2,1", "5"),
            ("road.csv --diagonals --limit 14.142157", "14.142157"),
            ("road.csv --diagonals --limit 14.142156", "null"),
            ("wall.txt --diagonals --corners loose", "null"),
            ("wall.txt --diagonals --corners free", "3.414216"),
            ("wall.txt --diagonals --powers 1", "3.414216"),
        ] {
            let (_, out, _) = desk.run(&format!("fear solve {arguments} --engine {engine} --json"));
            assert!(out.starts_with(&format!(r#"{{"fear": {fear},"#)), "{arguments}: {out}");
        }
    }
}

#[test]
fn fields_and_batches_print_decimals() {
    let desk = desk();
    let field = "fear field road.csv --diagonals=1.5 --mean --limit 5";
    desk.check(&format!("{field} --csv"), 0, "1,0,\n1,1,4.5\n", "cost grid");
    desk.check(
        &format!("{field} --json"),
        0,
        r#"[null,4.5,null],[null,null,null]],"counts":[{"fear":0,"rooms":1},{"fear":4.5,"#,
        "cost grid",
    );
    desk.check(field, 0, "1 |   . 4.5   .\n", "cost grid");
    for engine in ["auto", "index", "grid", "graph"] {
        let lines = r"load road.csv\nsum 0 0 2 2\nmax 0 0 2 2\nsteps 0 0 1 2\n";
        let batch = format!("printf '{lines}' | fear batch --diagonals=1.5 --engine {engine}");
        desk.check(&batch, 0, "15\n6\n2.5\n", "cost grid");
    }
}

#[test]
fn a_flag_that_cannot_work_is_named() {
    let desk = desk();
    for length in ["0.99", "2.01", "1.414", "-1", "x", ""] {
        desk.check(&format!("fear solve road.csv --diagonals={length}"), 2, "", "from 1 to 2");
    }
    desk.check("fear solve road.csv --corners free", 2, "", "--diagonals");
    desk.check(
        "fear solve road.csv --mean --rule max",
        0,
        "fear 9",
        "--mean does nothing under max",
    );
}
