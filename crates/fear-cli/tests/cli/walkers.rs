//! The nearest approach, avoided rooms, wide walkers and ties.

use crate::Desk;

const HUT: &str = r"S....###\n.....#G#\n.....###\n........\n";
/// A wall with a gap of one tile, and below that a gap of two.
const GAPS: &str = r"S..#..G\n.......\n...#...\n.......\n.......\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.check(&format!("printf '{HUT}' > hut.txt; printf '{GAPS}' > gaps.txt"), 0, "", "");
    desk
}

#[test]
fn each_flag_changes_the_outcome_in_both_engines() {
    let desk = desk();
    for engine in ["grid", "graph"] {
        for (arguments, status, fear, outcome) in [
            ("hut.txt", 1, "null", "no route"),
            ("hut.txt --nearest", 1, "5", "nearest"),
            ("hut.txt --nearest --avoid 1,4", 1, "9", "nearest"),
            ("hut.txt --nearest --limit 2 --ties turns", 1, "2", "nearest"),
            ("hut.txt --nearest --limit -1", 1, "null", "no route"),
            ("gaps.txt --nearest", 0, "8", "route"),
            ("gaps.txt --avoid 1,3", 0, "12", "route"),
            ("gaps.txt --avoid 0,6 --avoid 0,0", 0, "8", "route"),
            ("gaps.txt --to 0,5 --size 2", 0, "11", "route"),
            ("gaps.txt --to 0,5 --size 2 --avoid 4,3", 1, "null", "no route"),
            ("gaps.txt --to 0,4 --size 3", 1, "null", "no route"),
        ] {
            let found = desk.run(&format!("fear solve {arguments} --engine {engine} --json"));
            let expected = format!(r#"{{"fear": {fear}, "outcome": "{outcome}","#);
            assert!(found.0 == status && found.1.starts_with(&expected), "{arguments}: {found:?}");
        }
    }
}

#[test]
fn ties_change_the_route() {
    let desk = desk();
    for engine in ["grid", "graph"] {
        let solve = format!("fear solve gaps.txt --engine {engine}");
        desk.check(
            &format!("{solve} --to 3,6 --ties turns"),
            0,
            "route 0,0 1,0 2,0 3,0 3,1",
            "tile map",
        );
        desk.check(
            &format!("{solve} --to 4,2 --ties straight"),
            0,
            "route 0,0 1,0 1,1 2,1 3,1 3,2 4,2",
            "tile map",
        );
    }
}

#[test]
fn a_wide_walker_is_told_where_it_does_not_fit() {
    let desk = desk();
    let solve = "fear solve gaps.txt";
    desk.check(&format!("{solve} --size 0"), 2, "", "size 0 covers no room");
    desk.check(&format!("{solve} --size 2"), 1, "no route", "top left in 0,6, which is a goal");
    desk.check(
        &format!("{solve} --size 2 --from 0,2"),
        2,
        "",
        "top left in 0,2, which is its start",
    );
    desk.check(&format!("{solve} --size 2 --powers 1"), 2, "", "a wide walker has no powers");
    desk.check(&format!("{solve} --size 2 --avoid 5,0"), 2, "", "room 5,0 is outside");
    desk.check("fear field gaps.txt --size 9", 2, "", "9 x 9 rooms does not fit");
    let batch = r"printf 'sum 0 0 0 5\nsum 0 2 0 5\n' | fear batch gaps.txt --size 2 --engine";
    for engine in ["grid", "index", "graph"] {
        desk.check(&format!("{batch} {engine}"), 2, "11\nerror: a walker of 2 x 2", "tile map");
    }
}

#[test]
fn a_wide_walkers_trace_shows_what_its_leading_edge_meets() {
    let trace = r"printf '1,1,2\n1,1,7\n' | fear solve - --size 2 --to 0,1 --trace";
    Desk::new().check(trace, 0, "0,1  cost 7      0 + 7 = 7", "cost grid");
}

#[test]
fn a_field_gives_its_sources_in_each_format() {
    let desk = Desk::new();
    for engine in ["grid", "graph"] {
        let field = format!(
            r"printf '1,1,9,1\n1,#,#,1\n' | fear field - --from 0,0 --from 0,3 --limit 1 --sources --engine {engine}"
        );
        desk.check(&field, 0, "0 | 0,0 0,0   . 0,3\n1 | 0,0   .   . 0,3\n", "cost grid");
        desk.check(
            &format!("{field} --csv"),
            0,
            "source_col\n0,0,0,0,0\n0,1,1,0,0\n0,2,,,\n0,3,0,0,3\n",
            "cost grid",
        );
        let sources =
            r#""sources":[[{"row":0,"col":0},{"row":0,"col":0},null,{"row":0,"col":3}],["#;
        desk.check(&format!("{field} --json"), 0, sources, "cost grid");
    }
}

#[test]
fn waypoints_are_listed_and_drawn() {
    let desk = desk();
    let route = "gaps.txt --from 3,0 --to 4,6";
    desk.check(&format!("fear solve {route} --waypoints"), 0, "\nwaypoints 3,0 4,6\n", "read as");
    let json = r#"], "waypoints": [{"row": 3, "col": 0}, {"row": 4, "col": 6}]}"#;
    desk.check(&format!("fear solve {route} --waypoints --json"), 0, json, "read as");
    desk.check(
        "fear solve hut.txt --waypoints --json",
        1,
        r#""route": [], "waypoints": []}"#,
        "read as",
    );
    let [steps, legs] =
        ["", "--waypoints"].map(|flag| desk.run(&format!("fear draw {route} {flag} -o -")).1);
    assert_eq!([steps, legs].map(|svg| svg.matches("<polygon").count()), [7 + 1, 1 + 1]);
}
