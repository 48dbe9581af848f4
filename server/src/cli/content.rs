//! The `content` commands: write the built-in content as a pack, and check a pack.

use std::{
    fs,
    path::{Path, PathBuf},
};

use hollow_common::{Error, console::Output, files};
use hollow_shared::content::Pack;
use hollow_store::content;
use serde_json::json;

use super::Context;

/// Make or check a content pack: rules, enemies, items, boons, boss moves and rooms
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server content init reference\n  hollow-server content check saves/embers/content\n\nA world uses the pack in its folder `content`."
)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write the built-in content as a pack to edit
    #[command(after_help = "Example:\n  hollow-server content init saves/embers/content")]
    Init {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// List a pack's faults, each with its file, line and key
    #[command(
        after_help = "Example:\n  hollow-server content check saves/embers/content\n\nExits with 2 if there are faults."
    )]
    Check {
        /// The pack's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        match self.action {
            Action::Init { folder } => init(&folder, context.output),
            Action::Check { folder } => check(&folder, context.output),
        }
    }
}

fn init(folder: &Path, output: Output) -> Result<(), Error> {
    let shown = folder.display();
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::usage(format!("{shown} is not empty; choose a new or an empty folder")));
    }
    let pack = Pack::built_in();
    for (name, text) in pack.files() {
        let path = folder.join(name);
        let written = fs::create_dir_all(files::folder_of(&path)).and_then(|()| fs::write(&path, text));
        written.map_err(|cause| Error::usage(format!("cannot write {}: {cause}", path.display())))?;
    }
    let names = file_names(&pack);
    let text = format!(
        "Wrote {} files to {shown}. Delete what you do not change, so that it follows later versions.",
        names.len()
    );
    output.emit(&json!({"event": "content-written", "files": names}), text);
    Ok(())
}

fn check(folder: &Path, output: Output) -> Result<(), Error> {
    let content = content::of_folder(folder).map_err(|faults| {
        for fault in &faults {
            let record = json!({"event": "fault", "file": fault.file, "line": fault.line, "key": fault.key, "problem": fault.problem});
            output.emit(&record, fault);
        }
        Error::usage(format!("faults found in {}: {}", folder.display(), faults.len()))
    })?;
    let names = file_names(&content.pack);
    if names.is_empty() {
        return Err(Error::usage(format!("{} holds no .toml file", folder.display())));
    }
    output
        .emit(&json!({"event": "content-checked", "files": names}), format_args!("No faults in {}.", names.join(", ")));
    Ok(())
}

fn file_names(pack: &Pack) -> Vec<&str> {
    pack.files().map(|(name, _)| name).collect()
}
