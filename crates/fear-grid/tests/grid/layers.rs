//! Holds the folders to their order, which `DESIGN.md` explains.

use std::{fs, path::Path};

/// Each may touch those after it.
const LAYERS: [&str; 10] = [
    "grid", "field", "searcher", "plan", "courses", "kernels", "labels", "edges", "lanes",
    "terrain",
];

fn sources(path: &Path) -> Vec<String> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![fs::read_to_string(path.with_extension("rs")).unwrap()],
    }
}

#[test]
fn no_import_points_up() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    // `lib.rs` is the one entry that is no layer.
    assert_eq!(fs::read_dir(&src).unwrap().count(), LAYERS.len() + 1);
    for (depth, layer) in LAYERS.iter().enumerate() {
        for text in sources(&src.join(layer)) {
            for import in text.split("use crate::").skip(1) {
                let import = import.split(';').next().unwrap();
                for above in &LAYERS[..depth] {
                    let names_it = import
                        .split(['{', ','])
                        .any(|path| path.trim().starts_with(&format!("{above}::")));
                    assert!(!names_it, "{layer} imports from {above}: {import}");
                }
            }
        }
    }
}
