use anyhow::Result;
use xshell::Shell;
use xtask::{fixtures, picture};

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let generated = fixtures::generated()?;
    for name in fixtures::on_disk()?.keys() {
        if name.starts_with(fixtures::GENERATED) && !generated.contains_key(name) {
            sh.remove_path(fixtures::path(name))?;
            eprintln!("removed {name}");
        }
    }
    let mazes = generated.into_iter().map(|(name, text)| (fixtures::path(&name), text));
    for (path, text) in mazes.chain([(picture::PATH.into(), picture::svg()?)]) {
        if sh.read_file(&path).ok().as_ref() != Some(&text) {
            sh.write_file(&path, text)?;
            eprintln!("wrote {}", path.display());
        }
    }
    Ok(())
}
