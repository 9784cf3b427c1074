//! Reads the Java sources in a file, a folder or a zip. It writes nothing.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use super::source::Source;
use crate::JudgeError;

const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: u32 = 10;
const MAX_ZIP_BYTES: u64 = 200 << 20;
/// For all sources together, unpacked.
const MAX_SOURCE_BYTES: u64 = 20 << 20;

/// The sources, in order of their paths within the submission.
pub(super) fn gather(path: &Path) -> Result<Vec<Source>, JudgeError> {
    let mut found = Gathered { sources: Vec::new(), entries: 0, bytes: 0 };
    if path.is_dir() {
        found.folder(path, Path::new(""), MAX_DEPTH)?;
    } else if !path.is_file() {
        return Err(JudgeError::NoSources(path.to_owned()));
    } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        found.zip(File::open(path)?)?;
    } else if path.ends_with("MazeSolver.java") {
        found.folder(&path.with_file_name("."), Path::new(""), 0)?;
    } else {
        // The neighbours of a renamed file are likely to be other students' solvers.
        found.add(path.file_name().unwrap_or_default().into(), File::open(path)?)?;
    }
    found.sources.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found.sources)
}

struct Gathered {
    sources: Vec<Source>,
    entries: usize,
    bytes: u64,
}

impl Gathered {
    fn folder(&mut self, folder: &Path, within: &Path, depth: u32) -> Result<(), JudgeError> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = within.join(entry.file_name());
            self.count_entries(1)?;
            if is_source(&name) && entry.path().is_file() {
                self.add(name, File::open(entry.path())?)?;
            } else if depth > 0 && !is_hidden(&name) && entry.file_type()?.is_dir() {
                self.folder(&entry.path(), &name, depth - 1)?;
            }
        }
        Ok(())
    }

    fn zip(&mut self, file: File) -> Result<(), JudgeError> {
        if file.metadata()?.len() > MAX_ZIP_BYTES {
            return Err(JudgeError::TooLarge("a zip of over 200 MiB"));
        }
        let mut zip = zip::ZipArchive::new(file).map_err(io::Error::from)?;
        self.count_entries(zip.len())?;
        for index in 0..zip.len() {
            let name = PathBuf::from(
                String::from_utf8_lossy(
                    zip.by_index_raw(index).map_err(io::Error::from)?.name_raw(),
                )
                .replace('\\', "/"),
            );
            if is_source(&name) {
                self.add(name, zip.by_index(index).map_err(io::Error::from)?)?;
            }
        }
        Ok(())
    }

    fn count_entries(&mut self, entries: usize) -> Result<(), JudgeError> {
        self.entries += entries;
        if self.entries > MAX_ENTRIES {
            Err(JudgeError::TooLarge("over 20,000 files"))
        } else {
            Ok(())
        }
    }

    /// The size that a zip claims is not trusted.
    fn add(&mut self, path: PathBuf, input: impl Read) -> Result<(), JudgeError> {
        let mut bytes = Vec::new();
        self.bytes += input.take(MAX_SOURCE_BYTES + 1 - self.bytes).read_to_end(&mut bytes)? as u64;
        if self.bytes > MAX_SOURCE_BYTES {
            return Err(JudgeError::TooLarge("over 20 MiB of Java"));
        }
        // javac refuses a byte-order mark, or a stray byte in a comment.
        self.sources.push(Source::new(
            path,
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'),
        ));
        Ok(())
    }
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "java") && !is_hidden(path)
}

fn is_hidden(path: &Path) -> bool {
    path.components().any(|part| matches!(part, Component::Normal(name) if name == "__MACOSX" || name.as_encoded_bytes().starts_with(b".")))
}
