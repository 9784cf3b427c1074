//! Links, in each command.

use crate::Desk;

/// Two floors, side by side.
const FLOORS: &str = r"S..#...\n...#..G\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.check(
        &format!(r"printf '{FLOORS}' > floors.txt; printf '0.5,2,2,0.25\n' > mud.csv"),
        0,
        "",
        "",
    );
    desk
}

#[test]
fn each_command_and_each_engine_takes_links() {
    let desk = desk();
    for engine in ["grid", "graph"] {
        let flags = format!("floors.txt --engine {engine} --link 0,2:1,4=5");
        desk.check(&format!("fear solve {flags}"), 0, "fear 9\nS→»#...\n...#→→G", "read as");
        desk.check(
            &format!("fear solve {flags} --link 0,1:1,5 --json"),
            0,
            r#""fear": 3,"#,
            "read as",
        );
        desk.check(&format!("fear solve {flags} --from 1,6 --to 0,0"), 1, "no route", "read as");
        desk.check(&format!("fear field {flags} --csv"), 0, "1,6,9", "read as");
        desk.check(&format!("echo sum 0 0 1 6 | fear batch {flags}"), 0, "9", "read as");
    }
    let flags = "floors.txt --link 0,2:1,4=5";
    desk.check(&format!("fear solve {flags} --trace"), 0, "1,4  link        2 + 5 = 7", "read as");
    desk.check(&format!("fear field {flags} --to 1,6 --csv"), 0, "0,0,9", "read as");
    desk.check(&format!("fear draw {flags} -o -"), 0, ">link<", "read as");
    desk.check(
        &format!("echo sum 0 0 1 6 | fear batch {flags} --engine index"),
        0,
        "9",
        "an index takes no links",
    );
    desk.check("fear solve floors.txt --size 2 --to 0,5 --link 0,1:0,4", 0, "fear 3", "read as");
}

#[test]
fn a_links_cost_is_in_the_files_own_terms() {
    let desk = desk();
    desk.check("fear solve mud.csv --link 0,0:0,3=1.5", 0, "fear 1.5", "read as");
    desk.check("fear solve mud.csv --link 0,0:0,3", 0, "fear 1\n", "read as");
    desk.check("fear solve mud.csv --link 0,0:0,3=0.0001", 2, "", "in steps of 0.01; --scale");
}

#[test]
fn a_faulty_link_is_an_error_that_names_it() {
    let desk = desk();
    for (link, message) in [
        ("0,0:9,9", "--link 0,0:9,9: a link ends in 9,9, which is outside the maze: its rooms run"),
        ("0,0:0,3", "a link ends in 0,3, which is a solid tile"),
        ("0,0:0,0", "to the same room"),
        ("0,0:0,5=-1", "its cost must be from 0 to 4294967295"),
        ("0,0:0,5=1.5", "in steps of 1;"),
        ("0,0-0,5", "expected R,C:R,C"),
        ("0,0:0,5=1 --link 0,0:0,5=2", "is given twice"),
        ("0,0:0,1 --engine graph", "use the grid engine"),
    ] {
        desk.check(&format!("fear solve floors.txt --link {link}"), 2, "", message);
    }
}
