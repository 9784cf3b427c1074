//! The binary, as its users run it.
#![cfg(unix)]

mod batch;
mod commands;
mod confinement;
mod judge;
mod links;
mod manual;
mod messages;
mod moving;
mod rasters;
mod walkers;

use std::{env, fs, path::Path, process::Command};

use tempfile::TempDir;

const FEAR: &str = env!("CARGO_BIN_EXE_fear");
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A folder with the worked example as `maze.txt`, and a shell that finds `fear`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::copy(format!("{ROOT}/fixtures/worked-example.txt"), desk.0.path().join("maze.txt"))
            .unwrap();
        desk
    }

    fn shell(&self, script: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(FEAR).parent().unwrap().display(),
            env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).env("PATH", path).env("ROOT", ROOT);
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// The exit status, standard output and standard error.
    fn run(&self, script: &str) -> (i32, String, String) {
        let output = self.shell(script).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    #[track_caller]
    fn check(&self, script: &str, status: i32, out: &str, err: &str) {
        let found = self.run(script);
        let has = |text: &str, part: &str| {
            if part.is_empty() { text.is_empty() } else { text.contains(part) }
        };
        assert!(
            found.0 == status && has(&found.1, out) && has(&found.2, err),
            "{script}: {found:?}"
        );
    }
}
