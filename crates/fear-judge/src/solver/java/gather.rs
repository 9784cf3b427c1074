//! Reads the Java sources in a file, a folder or a zip. It writes nothing.

use std::{
    fs::{self, File},
    io::{self, Cursor, Read, Seek},
    path::{Component, Path, PathBuf},
};

use zip::{ZipArchive, result::ZipError};

use super::source::Source;
use crate::JudgeError;

const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: u32 = 10;
/// For a zip, and for all zips within a submission together.
const MAX_ZIP_BYTES: u64 = 200 << 20;
/// For all sources together, unpacked.
const MAX_SOURCE_BYTES: u64 = 20 << 20;

/// The sources, in order of their paths within the submission.
///
/// Upload forms wrap a zip in a folder or in another zip. So if no source declares the class
/// `wanted`, the zips within are read too.
pub(super) fn gather(path: &Path, wanted: &str, links: Links) -> Result<Vec<Source>, JudgeError> {
    let sources = Gathering::new(path, links, InnerZips::Skipped).run()?;
    if sources.iter().any(|source| source.declares(wanted)) {
        return Ok(sources);
    }
    Gathering::new(path, links, InnerZips::Read).run()
}

/// Where the symbolic links in a folder may lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Only to its own files. A link to a classmate's solver would pass, and the compiler's words
    /// would quote any other file in the report.
    Within,
    Anywhere,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InnerZips {
    Skipped,
    Read,
}

/// Every `name` here is a path within the submission, in which a zip counts as a folder.
struct Gathering<'a> {
    submission: &'a Path,
    links: Links,
    inner_zips: InnerZips,
    sources: Vec<Source>,
    entries: usize,
    source_bytes_left: u64,
    zip_bytes_left: u64,
}

impl<'a> Gathering<'a> {
    fn new(submission: &'a Path, links: Links, inner_zips: InnerZips) -> Self {
        Self {
            submission,
            links,
            inner_zips,
            sources: Vec::new(),
            entries: 0,
            source_bytes_left: MAX_SOURCE_BYTES,
            zip_bytes_left: MAX_ZIP_BYTES,
        }
    }

    fn run(mut self) -> Result<Vec<Source>, JudgeError> {
        let path = self.submission;
        let top = Path::new("");
        if path.is_dir() {
            self.folder(path, top, MAX_DEPTH)?;
        } else if !path.exists() {
            return Err(JudgeError::Missing(path.to_owned()));
        } else if !path.is_file() {
            return Err(JudgeError::NoSources(path.to_owned()));
        } else if has_ending(path, "zip") {
            if fs::metadata(path).map_err(unreadable(path))?.len() > MAX_ZIP_BYTES {
                return Err(JudgeError::TooLarge("a zip of over 200 MiB"));
            }
            self.zip(path, top, File::open(path).map_err(unreadable(path))?)?;
        } else if path.ends_with("MazeSolver.java") {
            self.folder(&path.with_file_name("."), top, 0)?;
        } else {
            // The neighbours of a renamed file are likely to be other students' solvers.
            let name = path.file_name().unwrap_or_default();
            self.source(path, name.into(), File::open(path).map_err(unreadable(path))?)?;
        }
        self.sources.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(self.sources)
    }

    fn folder(&mut self, folder: &Path, within: &Path, depth: u32) -> Result<(), JudgeError> {
        for entry in fs::read_dir(folder).map_err(unreadable(folder))? {
            let entry = entry.map_err(unreadable(folder))?;
            let path = entry.path();
            let name = within.join(entry.file_name());
            self.count_entries(1)?;
            if self.is_wanted(&name) && path.is_file() {
                self.check_link(&path)?;
                self.file(&path, name, File::open(&path).map_err(unreadable(&path))?)?;
            } else if depth > 0
                && !is_hidden(&name)
                && entry.file_type().map_err(unreadable(&path))?.is_dir()
            {
                self.folder(&path, &name, depth - 1)?;
            }
        }
        Ok(())
    }

    fn check_link(&self, path: &Path) -> Result<(), JudgeError> {
        // A file that is named stands for its folder.
        let named = self.submission;
        let top = if named.is_dir() { named.to_owned() } else { named.with_file_name(".") };
        let real = |path: &Path| path.canonicalize().map_err(unreadable(path));
        if self.links == Links::Within && path.is_symlink() && !real(path)?.starts_with(real(&top)?)
        {
            let reason =
                "it is a link that leads out of the submission, so copy the file in".into();
            return Err(JudgeError::Unreadable { path: path.to_owned(), reason });
        }
        Ok(())
    }

    fn zip(
        &mut self,
        path: &Path,
        within: &Path,
        input: impl Read + Seek,
    ) -> Result<(), JudgeError> {
        let mut zip = ZipArchive::new(input).map_err(bad_zip(path))?;
        self.count_entries(zip.len())?;
        for index in 0..zip.len() {
            let entry = entry_path(zip.by_index_raw(index).map_err(bad_zip(path))?.name_raw());
            let name = within.join(&entry);
            if self.is_wanted(&name) {
                let contents = zip.by_index(index).map_err(bad_zip(path))?;
                self.file(&path.join(entry), name, contents)?;
            }
        }
        Ok(())
    }

    /// Takes in a source or an inner zip. Errors name it by `path`.
    fn file(&mut self, path: &Path, name: PathBuf, input: impl Read) -> Result<(), JudgeError> {
        if !has_ending(&name, "zip") {
            return self.source(path, name, input);
        }
        let bytes = read_within(&mut self.zip_bytes_left, input)
            .map_err(unreadable(path))?
            .ok_or(JudgeError::TooLarge("over 200 MiB of zips"))?;
        self.zip(path, &name, Cursor::new(bytes))
    }

    fn source(&mut self, path: &Path, name: PathBuf, input: impl Read) -> Result<(), JudgeError> {
        let bytes = read_within(&mut self.source_bytes_left, input)
            .map_err(unreadable(path))?
            .ok_or(JudgeError::TooLarge("over 20 MiB of Java"))?;
        // This follows a byte-order mark and replaces stray bytes. javac would refuse both.
        self.sources.push(Source::new(name, &encoding_rs::UTF_8.decode(&bytes).0));
        Ok(())
    }

    fn is_wanted(&self, name: &Path) -> bool {
        let is_in_inner_zip = name.ancestors().skip(1).any(|outer| has_ending(outer, "zip"));
        let reads_zips = self.inner_zips == InnerZips::Read && !is_in_inner_zip;
        !is_hidden(name) && (has_ending(name, "java") || reads_zips && has_ending(name, "zip"))
    }

    fn count_entries(&mut self, entries: usize) -> Result<(), JudgeError> {
        self.entries += entries;
        if self.entries > MAX_ENTRIES {
            Err(JudgeError::TooLarge("over 20,000 files"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// Reads all of `input` and takes its length off `left`, or gives `None` if it is longer. The size
/// that a zip claims is not trusted.
fn read_within(left: &mut u64, input: impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let len = input.take(*left + 1).read_to_end(&mut bytes)?;
    Ok(left.checked_sub(len as u64).map(|rest| {
        *left = rest;
        bytes
    }))
}

/// A zip's name for an entry, with either slash, and without `./`, `../` or a root.
fn entry_path(name: &[u8]) -> PathBuf {
    let name = String::from_utf8_lossy(name).replace('\\', "/");
    Path::new(&name).components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|name| name == "__MACOSX" || name.as_encoded_bytes().starts_with(b"."))
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> JudgeError {
    |error| JudgeError::Unreadable { path: path.to_owned(), reason: error.to_string() }
}

fn bad_zip(path: &Path) -> impl Fn(ZipError) -> JudgeError {
    |error| {
        let reason = match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                "it is encrypted, so unpack it first".into()
            }
            ZipError::InvalidArchive(_) => "it is cut short, damaged or no zip".into(),
            ZipError::Io(error) => error.to_string(),
            _ => format!("{error}, so unpack it first"),
        };
        JudgeError::Unreadable { path: path.to_owned(), reason }
    }
}
