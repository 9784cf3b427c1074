//! Majority votes among the first lines of a file, so that one damaged line cannot decide how all
//! are read.

/// The value that occurs most often. Of equally frequent ones, it is the greatest.
pub(super) fn most_common<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).map(|run| run[0])
}

/// Whether `test` holds for more than half of the lines that are not blank.
pub(super) fn most_lines(lines: &[String], test: impl Fn(&str) -> bool) -> bool {
    let filled = || lines.iter().filter(|line| !line.trim().is_empty());
    2 * filled().filter(|line| test(line)).count() > filled().count()
}

/// Whether a line begins and ends with `#`, as those of a course maze do.
pub(super) fn is_framed(line: &str) -> bool {
    let line = line.trim();
    line.len() > 1 && line.starts_with('#') && line.ends_with('#')
}
