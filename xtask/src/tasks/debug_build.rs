//! Builds `examples/game.rs` as importers do, without optimisation, and runs it on a small stack.

use anyhow::Result;
use xshell::{Shell, cmd};

const WASM: &str = "wasm32-unknown-unknown";
/// The stack that the game gives itself on other targets.
const WASM_FLAGS: &str = "-C link-arg=-zstack-size=262144";
/// Narrower vectors take more instructions, and so more stack.
const WITHOUT_AVX: &str = "--cfg disable_dispatch_avx512 --cfg disable_dispatch_avx2";

const RUN_WASM: &str = "
const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
process.exit(new WebAssembly.Instance(module).exports.main(0, 0));
";

pub(crate) fn run(sh: &Shell, is_wasm: bool) -> Result<()> {
    let root = xtask::root();
    let target = super::target_dir(sh)?.join("debug-build");
    let outside = tempfile::tempdir()?;
    sh.change_dir(outside.path());
    let dependencies = ["fear-grid", "fear-index", "maze-model"]
        .map(|name| format!("{name}.path = '{}'\n", root.join("crates").join(name).display()))
        .concat();
    let package = "[package]\nname = 'game'\nedition = '2024'\n";
    sh.write_file("Cargo.toml", format!("{package}[dependencies]\n{dependencies}"))?;
    sh.copy_file(root.join("Cargo.lock"), "Cargo.lock")?;
    sh.write_file("src/main.rs", sh.read_file(root.join("xtask/examples/game.rs"))?)?;
    sh.set_var("CARGO_TARGET_DIR", &target);

    if is_wasm {
        cmd!(sh, "cargo build --quiet --target {WASM}").env("RUSTFLAGS", WASM_FLAGS).run()?;
        let game = target.join(WASM).join("debug/game.wasm");
        cmd!(sh, "node --eval {RUN_WASM} {game}").quiet().run()?;
    } else {
        for flags in ["", WITHOUT_AVX] {
            cmd!(sh, "cargo run --quiet").env("RUSTFLAGS", flags).run()?;
        }
    }
    println!("the debug build runs in 256 KiB of stack");
    Ok(())
}
