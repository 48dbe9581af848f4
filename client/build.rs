//! Lists every file under `assets/`, so that the binary embeds them all and runs from any folder.
//!
//! A browser's build leaves the sounds out. Its page loads them once the game runs.

use std::{env, fmt::Write, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    let mut names = Vec::new();
    list(Path::new("assets"), "", &mut names)?;
    names.sort();
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        names.retain(|name| !name.starts_with("sounds/"));
    }
    let mut table = String::from("&[\n");
    for name in names {
        let _ = writeln!(
            table,
            r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", {name:?}))),"#
        );
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("assets.rs"), table + "]")
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), names)?;
        } else {
            names.push(name);
        }
    }
    Ok(())
}
