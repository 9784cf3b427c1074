//! Writes files whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::PathPersistError;

/// The most symbolic links that are followed, as in Linux.
const MAX_LINKS: usize = 40;
const STANDARD_OUTPUT: u32 = 1;

/// Whether `path` is `-` for standard output, another open descriptor such as `/dev/stderr`, a pipe,
/// or a device such as `/dev/null`. Nothing there can be replaced, or be left half written.
pub(crate) fn is_stream(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::FileTypeExt;
        let kind = fs::metadata(path).map(|metadata| metadata.file_type());
        if kind.is_ok_and(|kind| kind.is_char_device() || kind.is_fifo()) {
            return true;
        }
    }
    descriptor(path).is_some()
}

/// The number of the open descriptor that `path` names. The file behind it is the shell's to
/// replace or to append to.
fn descriptor(path: &Path) -> Option<u32> {
    if path == Path::new("-") {
        return Some(STANDARD_OUTPUT);
    }
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let is_descriptor = |link: &PathBuf| {
        fs::canonicalize(folder_of(link)).is_ok_and(|folder| folder == descriptors)
    };
    links(path).find(is_descriptor)?.file_name()?.to_str()?.parse().ok()
}

/// Fails early, before any long work, if [`write()`] is going to refuse.
pub(crate) fn check_free(path: &Path, force: bool) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    let name = path.display();
    let target = follow_links(path)?;
    ensure!(!target.exists() || target.is_file(), "{name} is not a plain file: name another");
    ensure!(force || !target.exists(), "{name} exists already: add --force to replace it");
    let folder = folder_of(&target);
    ensure!(folder.is_dir(), "cannot write {name}: create the folder {} first", folder.display());
    Ok(())
}

/// [`write()`], where `path` may also be a [stream](is_stream).
pub(crate) fn output(path: &Path, bytes: &[u8], force: bool, out: &mut dyn Write) -> Result<()> {
    output_by(path, |out| out.write_all(bytes), force, out)
}

/// [`output`] for contents that are made while they are written.
pub(crate) fn output_by(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    force: bool,
    out: &mut dyn Write,
) -> Result<()> {
    if descriptor(path) == Some(STANDARD_OUTPUT) {
        Ok(contents(out)?)
    } else if is_stream(path) {
        let stream = fs::File::options().append(true).open(path);
        let written = stream.and_then(|stream| fill(stream, contents));
        written.with_context(|| format!("cannot write {}", path.display()))
    } else {
        write_by(path, contents, force)
    }
}

/// Writes beside the file and then renames, so that no reader ever sees half of it. A symbolic link
/// is written through, and a file that is replaced keeps its mode.
pub(crate) fn write(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    write_by(path, |out| out.write_all(bytes), force)
}

fn write_by(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    force: bool,
) -> Result<()> {
    let target = follow_links(path)?;
    let attempt = |check: &dyn Fn() -> io::Result<()>| -> io::Result<()> {
        let old_mode = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        if old_mode.is_none() {
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let mut file = builder.prefix(".fear-").tempfile_in(folder_of(&target))?;
        fill(Checked { file: file.as_file_mut(), check }, contents)?;
        old_mode.map(|mode| file.as_file().set_permissions(mode)).transpose()?;
        // Otherwise a crash could leave the name on a file whose bytes never reached the disk.
        file.as_file().sync_all()?;
        check()?;
        let whole = file.into_temp_path();
        if force {
            Ok(whole.persist(&target)?)
        } else {
            whole.persist_noclobber(&target).or_else(|failed| claim_and_rename(failed, &target))
        }
    };
    crate::signals::deferred(attempt).with_context(|| format!("cannot write {}", path.display()))
}

/// A file that takes no more bytes once `check` fails.
struct Checked<'a> {
    file: &'a mut fs::File,
    check: &'a dyn Fn() -> io::Result<()>,
}

impl Write for Checked<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.check)()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// For a file system that has no exclusive rename: takes the name with an empty file, which fails
/// if it is taken, and renames over that.
fn claim_and_rename(failed: PathPersistError, target: &Path) -> io::Result<()> {
    fs::File::create_new(target)?;
    failed.path.persist(target).map_err(|failed| {
        let _ = fs::remove_file(target);
        failed.error
    })
}

fn fill(
    file: impl Write,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = io::BufWriter::with_capacity(1 << 16, file);
    contents(&mut buffered)?;
    buffered.flush()
}

/// Where a chain of symbolic links ends, whether or not anything is there.
fn follow_links(path: &Path) -> Result<PathBuf> {
    links(path)
        .last()
        .filter(|target| !target.is_symlink())
        .with_context(|| format!("{} is a loop of symbolic links", path.display()))
}

/// `path`, and each path that its symbolic links lead to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_an_exclusive_rename_a_new_file_is_written_and_an_old_one_kept() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("maze.txt");
        let attempt = |text: &str| {
            let path = tempfile::NamedTempFile::new_in(&folder).unwrap().into_temp_path();
            fs::write(&path, text).unwrap();
            let failed = PathPersistError { error: io::ErrorKind::Unsupported.into(), path };
            claim_and_rename(failed, &target).map_err(|error| error.kind())
        };
        assert_eq!(attempt("first"), Ok(()));
        assert_eq!(attempt("second"), Err(io::ErrorKind::AlreadyExists));
        assert_eq!(fs::read_to_string(&target).unwrap(), "first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
