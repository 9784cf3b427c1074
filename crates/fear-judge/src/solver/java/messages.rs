//! Reads the messages of the JDK's tools.

use super::{DRIVER, source::is_in_word};
use crate::JudgeError;

/// The compiler's words, with those about the driver turned into what they mean for the solver.
pub(super) fn without_driver(words: &str) -> String {
    let mut lines = Vec::new();
    let mut is_ours = false;
    for line in words.lines() {
        match line.split_once(": error: ") {
            Some((place, what)) => {
                is_ours = place.starts_with(DRIVER);
                lines.push(if is_ours {
                    format!("the classes cannot be used as the exercise says: {what}")
                } else {
                    line.into()
                });
            }
            None if is_ours && !line.trim_start().starts_with("symbol:") => {}
            None => lines.push(line.into()),
        }
    }
    lines.retain(|line: &String| !line.contains(DRIVER));
    lines.join("\n")
}

/// Why a tool failed, without the stack trace and without the driver's name.
pub(super) fn one_line(words: &str) -> String {
    let lines = words.lines().map(str::trim);
    let told = lines.filter(|line| !line.is_empty() && !line.starts_with("at "));
    told.collect::<Vec<_>>().join("; ").replace(DRIVER, "MazeSolver")
}

/// A tool of the JDK failed with these words, through no fault of a submission.
pub(super) fn no_jdk(words: &str) -> JudgeError {
    JudgeError::NoJdk(format!(
        "{}; install one, such as OpenJDK 17 (`apt install default-jdk`, \
         `brew install openjdk`), so that `javac` and `java` are on the PATH",
        one_line(words)
    ))
}

/// The fields and methods of a `Maze` or a `Room` that the compiler missed, such as `Room.visited`.
///
/// The exercise fixes what those objects offer, and nothing else about the course's classes. So
/// static members, constructors and declared exceptions do not count.
pub(super) fn missing_members(words: &str) -> Vec<String> {
    let errors = words.split(": error: ").skip(1);
    let mut members: Vec<String> = errors.filter_map(missing_member).collect();
    members.sort();
    members.dedup();
    members
}

/// `error` has a line that says what is wrong, one of source, one with a caret, and the details.
fn missing_member(error: &str) -> Option<String> {
    let lines: Vec<&str> = error.lines().collect();
    let detail = |label: &str| lines.iter().find_map(|line| line.trim().strip_prefix(label));
    let (member, class) = match lines.first()?.split_once(" has private access in ") {
        Some(member_and_class) => member_and_class,
        None => {
            // These read like `method getCost(int,int)` and `variable room of type Room`.
            let (_, member) = detail("symbol:")?.trim().split_once(' ')?;
            (member, detail("location:")?.rsplit([' ', '.']).next()?)
        }
    };
    let name = member.split('(').next()?;
    // The caret stands under the dot, and a static member has its class before that.
    let receiver: String = lines.get(1)?.chars().take(lines.get(2)?.find('^')?).collect();
    let is_static = receiver.rsplit(|c| !is_in_word(c)).next() == Some(class);
    let counts = ["Maze", "Room"].contains(&class) && name != class && !is_static;
    counts.then(|| format!("{class}.{member}"))
}
