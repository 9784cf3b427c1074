use anyhow::Result;
use xshell::Shell;
use xtask::fixtures;

pub(crate) fn run(sh: &Shell) -> Result<()> {
    let generated = fixtures::generated()?;
    for name in fixtures::on_disk()?.keys() {
        if name.starts_with(fixtures::GENERATED) && !generated.contains_key(name) {
            sh.remove_path(fixtures::path(name))?;
            eprintln!("removed {name}");
        }
    }
    for (name, text) in generated {
        let path = fixtures::path(&name);
        if sh.read_file(&path).ok().as_ref() != Some(&text) {
            sh.write_file(&path, text)?;
            eprintln!("wrote {}", path.display());
        }
    }
    Ok(())
}
