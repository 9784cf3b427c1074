//! Java as it is handed in.

use std::{fs, io::Write, path::Path};

use fear_judge::{Case, Cause, Judge, JudgeError, Submission, Verdict};
use tempfile::TempDir;
use zip::{ZipWriter, write::SimpleFileOptions};

const SOLVER: &str = include_str!("../java/MazeSolver.java");
const MAZE: &str = include_str!("../../src/solver/java/starter/Maze.java");
const ROOM: &str = include_str!("../../src/solver/java/starter/Room.java");
const CASE: &str = r########"{"version": 1, "history": [{"new": true, "maze": ["#######", "# a   #", "#######"], "calls": ["sum 0 0 0 2"]}]}"########;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::NamedTempFile {
    let mut zip = ZipWriter::new(tempfile::Builder::new().suffix(".zip").tempfile().unwrap());
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_ref()).unwrap();
    }
    zip.finish().unwrap()
}

fn verdict(judge: Judge, path: &Path) -> Result<Verdict, JudgeError> {
    Ok(judge.replay(&Submission::Java(path.into()), &Case::from_json(CASE).unwrap())?.verdict)
}

fn refusal(path: &Path) -> String {
    match verdict(Judge::default(), path).unwrap_err() {
        JudgeError::Compile(words) => words,
        error => error.to_string(),
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_solver_is_found_however_it_is_wrapped() {
    let passes = |path: &Path| assert_eq!(verdict(Judge::default(), path).unwrap(), Verdict::Pass);
    let renamed = folder(&[("ann (1).java", SOLVER), ("bob.java", "class MazeSolver {")]);
    passes(&renamed.path().join("ann (1).java"));
    let helped = format!(
        "package ps.seven; {}",
        SOLVER.replace("private int light", "Pair pair; // class Pair\n private int light")
    );
    passes(
        folder(&[
            ("a b/c/MazeSolver.java", &helped),
            ("a b/c/Helpers.java", "package ps.seven; class Pair {}"),
        ])
        .path(),
    );
    passes(
        zip(&[("../../out/MazeSolver.java", SOLVER), ("__MACOSX/MazeSolver.java", SOLVER)]).path(),
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_package_line_may_hold_comments_and_spaces() {
    for line in ["package /* mine; */ ps7;", "package ps // mine\n . seven ;"] {
        let file = zip(&[("MazeSolver.java", format!("{line}\n{SOLVER}"))]);
        assert_eq!(verdict(Judge::default(), file.path()).unwrap(), Verdict::Pass, "{line}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_zip_is_read_inside_a_folder_or_a_zip_and_may_spell_its_names_with_a_dot() {
    let inner =
        zip(&[("./old/MazeSolver.java", "class MazeSolver {"), ("./src/MazeSolver.java", SOLVER)]);
    let upload = folder(&[("notes.txt", "")]);
    fs::copy(&inner, upload.path().join("ps7.zip")).unwrap();
    let outer = zip(&[("ann/ps7.zip", fs::read(&inner).unwrap())]);
    for path in [inner.path(), upload.path(), outer.path()] {
        assert_eq!(verdict(Judge::default(), path).unwrap(), Verdict::Pass);
    }
    // A zip beside a solver, such as the course's own, is left alone.
    let beside = folder(&[("a/MazeSolver.java", SOLVER), ("starter.zip", "no zip")]);
    assert_eq!(verdict(Judge::default(), beside.path()).unwrap(), Verdict::Pass);
}

#[test]
#[ignore = "needs a JDK"]
fn a_source_may_be_in_utf_16() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(format!("\u{feff}{SOLVER}").encode_utf16().flat_map(to_bytes));
        let file = zip(&[("MazeSolver.java", bytes)]);
        assert_eq!(verdict(Judge::default(), file.path()).unwrap(), Verdict::Pass);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn changed_starter_classes_are_reported_or_replaced() {
    let changed =
        folder(&[("MazeSolver.java", SOLVER), ("Maze.java", &MAZE.replace("? 0", "? 1"))]);
    assert!(refusal(changed.path()).ends_with("getEastWall() gives 1 for ' ', not 0"));
    let course = folder(&[("Maze.java", MAZE)]);
    assert_eq!(
        verdict(Judge::default().with_starter(course.path()), changed.path()).unwrap(),
        Verdict::Pass
    );
}

/// A submission whose `Maze` and `Room` have more in them, and whose solver runs `statements`.
fn with_members(in_maze: &str, in_room: &str, statements: &str) -> TempDir {
    let solver = SOLVER.replace("return side == 0", &format!("{statements}\n return side == 0"));
    folder(&[
        ("MazeSolver.java", &solver),
        ("Maze.java", &MAZE.replace("private final Room", &format!("{in_maze} final Room"))),
        ("Room.java", &ROOM.replace("class Room {", &format!("class Room {{ {in_room}"))),
        ("Printer.java", "class Printer { static int mark(Room room) { return room.mark; } }"),
    ])
}

#[test]
#[ignore = "needs a JDK"]
fn a_solver_that_uses_an_added_member_is_refused() {
    let added = with_members(
        "",
        "boolean seen; int cost(int a, int b) { return a; }",
        "Room myRoom = room; myRoom.seen = true;\n\tmaze.getRoom(0, 0).cost(1, 2);\n Object all = maze.rooms;",
    );
    let words = refusal(added.path());
    assert!(words.contains("no Maze.rooms and no Room.cost(int,int) and no Room.seen;"), "{words}");
    let course = Judge::default().with_starter(added.path());
    assert_eq!(verdict(course, added.path()).unwrap(), Verdict::Pass);
}

/// A submission whose `Room` is `Comparable`, and whose solver runs `statements`.
fn with_comparable_room(statements: &str) -> TempDir {
    let room = "class Room /* ü { */ implements\n Comparable<Room> {
        @Override public int compareTo(Room other) { return north - other.north; }";
    let solver = SOLVER.replace("return side == 0", &format!("{statements}\n return side == 0"));
    let room = ROOM.replace("class Room {", room);
    folder(&[("MazeSolver.java", &solver), ("Maze.java", MAZE), ("Room.java", &room)])
}

#[test]
#[ignore = "needs a JDK"]
fn a_solver_fails_if_it_relies_on_a_comparable_room() {
    assert_eq!(verdict(Judge::default(), with_comparable_room("").path()).unwrap(), Verdict::Pass);

    let sorts = with_comparable_room("Collections.sort(Arrays.asList(room));");
    assert!(refusal(sorts.path()).contains("have no `implements` on Room"));

    let queues = with_comparable_room("new PriorityQueue<Room>(Arrays.asList(room, room));");
    let submission = Submission::Java(queues.path().into());
    let finding = Judge::default().replay(&submission, &Case::from_json(CASE).unwrap()).unwrap();
    assert_eq!(finding.verdict, Verdict::Crashed);
    assert_eq!(finding.failure.unwrap().likely_cause, Some(Cause::ComparesRooms));
    let course = Judge::default().with_starter(queues.path());
    assert_eq!(verdict(course, queues.path()).unwrap(), Verdict::Pass);
}

#[test]
#[ignore = "needs a JDK"]
fn the_courses_classes_may_hold_more_than_ours() {
    let course = with_members(
        "static final int SOLID = 7; private",
        "int mark; Room() { this(0, 0, 0, 0); }",
        "Printer.mark(new Room());\n\t\tint solid = Maze.SOLID;",
    );
    assert_eq!(verdict(Judge::default(), course.path()).unwrap(), Verdict::Pass);
}

#[test]
#[ignore = "needs a JDK"]
fn no_message_names_the_driver() {
    let words = refusal(
        folder(&[("MazeSolver.java", "class MazeSolver { void bonusSearch() {} }")]).path(),
    );
    assert!(words.contains("method initialize(Maze)") && !words.contains("Driver"), "{words}");
}

#[test]
fn what_cannot_be_judged_says_why() {
    assert!(refusal(Path::new("no/such")).contains("is missing"));
    assert!(
        refusal(folder(&[("a/MazeSolver.java", SOLVER), ("b/x.java", SOLVER)]).path())
            .ends_with("a/MazeSolver.java, b/x.java")
    );
    for name in ["MazeSolver", "MazeSolverWithPower"] {
        let text = format!("class {name} implements IMazeSolver {{ /* bonusSearch */ }}");
        assert!(
            refusal(folder(&[(&format!("{name}.java"), &text)]).path()).contains("covers part 3")
        );
    }
    assert!(
        refusal(zip(&[("MazeSolver.java", &" ".repeat(21 << 20))]).path()).contains("too large")
    );
}

#[test]
#[cfg(unix)]
fn a_link_may_not_lead_out_of_the_submission() {
    let class = folder(&[("bob/MazeSolver.java", SOLVER), ("ann/old.txt", "class MazeSolver {}")]);
    let ann = class.path().join("ann");
    let link = ann.join("MazeSolver.java");
    for (target, words) in [("old.txt", "part 3"), ("../bob/MazeSolver.java", "leads out")] {
        std::os::unix::fs::symlink(target, &link).unwrap();
        for path in [&ann, &link] {
            assert!(refusal(path).contains(words), "{}", refusal(path));
        }
        fs::remove_file(&link).unwrap();
    }
}

#[test]
fn a_zip_that_cannot_be_read_is_named_with_its_cause() {
    let whole = fs::read(zip(&[("MazeSolver.java", SOLVER)])).unwrap();
    // The lowest bit of the flags in an entry's two headers says that it is encrypted.
    let mut encrypted = whole.clone();
    let central = whole.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    encrypted[6] |= 1;
    encrypted[central + 8] |= 1;
    let outer = folder(&[]);
    let path = outer.path().join("x.zip");
    for (bytes, cause) in [
        (&b"no zip"[..], "no zip"),
        (&whole[..whole.len() / 2], "cut short"),
        (&encrypted, "encrypted"),
    ] {
        fs::write(&path, bytes).unwrap();
        for words in [refusal(&path), refusal(outer.path())] {
            assert!(words.contains("x.zip: it is") && words.contains(cause), "{words}");
        }
    }
}
