//! Uses the workspace as strangers do: from git, from packages, and as a dependency.

use std::{env::consts::EXE_SUFFIX, fmt::Write, path::Path};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The crates that are never published.
const INTERNAL: [&str; 4] = ["fear-bench", "fear-testkit", "fear-trials", "xtask"];

/// Each fixture that the installed command must solve, with its flags and its fear.
const MAPS: [(&str, &[&str], &str); 3] = [
    ("worked-example.txt", &["--from", "0,1", "--to", "0,5"], "314"),
    ("glade.txt", &["--diagonals"], "17.242647"),
    ("maze.png", &[], "23"),
];

const IMPORTER: &str = r#"
use maze_model::{Maze, Passage, Room, petgraph::graphmap::UnGraphMap};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let graph: UnGraphMap<Room, Passage> = Maze::open("worked-example.txt")?.maze.to_graph();
    let route = fear_solvers::path_search(&graph, Room::new(0, 1), Room::new(0, 5))?;
    println!("fear {}", route.ok_or("no route")?.fear());
    Ok(())
}
"#;

/// A quick run only installs the command from the packages.
pub(crate) fn run(sh: &Shell, is_quick: bool) -> Result<()> {
    let root = xtask::root();
    let target = super::target_dir(sh)?;
    // The real check of each package is that it is built below.
    let excluded = INTERNAL.map(|name| format!("--exclude={name}"));
    // Before Rust 1.90, cargo cannot lock a package whose dependencies are not on a registry.
    let flags = ["--no-verify", "--allow-dirty", "--exclude-lockfile"];
    cmd!(sh, "cargo package --quiet --locked --workspace {excluded...} {flags...}").run()?;
    let folders = sh.read_dir("crates")?;
    let names =
        folders.iter().filter(|path| path.is_dir()).filter_map(|path| path.file_name()?.to_str());
    let crates = Vec::from_iter(names.filter(|name| !INTERNAL.contains(name)));

    // Cargo does not notice that a git checkout is of another commit, and would reuse its libraries.
    let builds = target.join("standalone");
    for name in &crates {
        cmd!(sh, "cargo clean --quiet --target-dir {builds} --package {name}").quiet().run()?;
    }

    let outside = tempfile::tempdir()?;
    sh.change_dir(outside.path());
    // The builds share their dependencies, and none needs to be fast.
    sh.set_var("CARGO_TARGET_DIR", builds);
    sh.set_var("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    sh.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    for (name, ..) in MAPS {
        sh.copy_file(root.join("fixtures").join(name), name)?;
    }

    install_from_packages(sh, &target, &crates)?;
    if is_quick {
        return Ok(());
    }
    let url = format!("file://{}", root.display());
    cmd!(sh, "cargo install --quiet --debug --locked --root from-git --git {url} fear-cli")
        .run()?;
    check_installed(sh, "from-git")?;
    import_from_git(sh, &url)
}

/// The unpacked packages stand in for the registry.
fn install_from_packages(sh: &Shell, target: &Path, crates: &[&str]) -> Result<()> {
    let mut patches = String::from("[patch.crates-io]\n");
    for &name in crates {
        let package = target.join(format!("package/{name}-{VERSION}.crate"));
        cmd!(sh, "tar -xzf {package}").quiet().run()?;
        if name != "fear-cli" {
            writeln!(patches, "{name} = {{ path = '{name}-{VERSION}' }}")?;
        }
    }
    sh.write_file("patches/config.toml", patches)?;
    let patched = ["--config", "patches/config.toml"];
    let package = format!("fear-cli-{VERSION}");
    // The package gets our versions of its dependencies. Reading it trims the lock file to those.
    sh.copy_file(xtask::root().join("Cargo.lock"), format!("{package}/Cargo.lock"))?;
    cmd!(sh, "cargo tree --quiet {patched...} --manifest-path {package}/Cargo.toml").read()?;
    cmd!(
        sh,
        "cargo install --quiet --debug --locked {patched...} --root from-packages --path {package}"
    )
    .run()?;
    check_installed(sh, "from-packages")
}

fn import_from_git(sh: &Shell, url: &str) -> Result<()> {
    let dependencies = ["maze-model", "fear-solvers"]
        .map(|name| format!("{name} = {{ git = '{url}' }}\n"))
        .concat();
    sh.write_file(
        "importer/Cargo.toml",
        format!("[package]\nname = 'importer'\nedition = '2024'\n[dependencies]\n{dependencies}"),
    )?;
    sh.write_file("importer/src/main.rs", IMPORTER)?;
    check_answer(
        "a new project",
        &cmd!(sh, "cargo run --quiet --manifest-path importer/Cargo.toml").read()?,
        "314",
    )?;
    let lock = sh.read_file("importer/Cargo.lock")?;
    ensure!(
        !["clap", "tiny-skia", "serde_json"].iter().any(|name| lock.contains(name)),
        "the libraries pull in too much:\n{lock}"
    );
    Ok(())
}

fn check_installed(sh: &Shell, root: &str) -> Result<()> {
    let fear = sh.current_dir().join(Path::new(root)).join(format!("bin/fear{EXE_SUFFIX}"));
    for (name, flags, expected) in MAPS {
        let output = cmd!(sh, "{fear} solve {name} {flags...}").ignore_stderr().read()?;
        check_answer(&format!("{root}, {name}"), &output, expected)?;
    }
    Ok(())
}

fn check_answer(who: &str, output: &str, fear: &str) -> Result<()> {
    let expected = format!("fear {fear}");
    ensure!(output.lines().next() == Some(&expected), "{who} answered:\n{output}");
    println!("{who}: {expected}");
    Ok(())
}
