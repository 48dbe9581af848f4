//! World files in a browser, which downloads and uploads them. `../world_files.rs` has the same items, and their docs.

use std::path::PathBuf;

use hollow_common::Error;
use hollow_store::export::{ExportedWorld, MAX_FILE_BYTES};

use super::{
    host::{header_of, read_stored, storage_error},
    job::Job,
    saved_worlds::name_of,
    setup::{SavedWorld, WorldFile},
};
use crate::{config::Settings, platform::page_script};

#[derive(Clone)]
pub struct ChosenFile(std::sync::Arc<page_script::ChosenFile>);

impl ChosenFile {
    pub fn name(&self) -> String {
        self.0.name()
    }

    pub fn import(self, folder: PathBuf) -> Job<WorldFile> {
        let reading = self.0.reading();
        let mut adding = None;
        let mut advance = move || -> Result<Option<WorldFile>, Error> {
            if adding.is_none() && reading.is_done() {
                let name = self.name();
                let cannot_read = |cause: page_script::ScriptError| format!("cannot read {name}: {}", cause.message());
                let world = ExportedWorld::read(&reading.bytes().map_err(cannot_read).map_err(Error::usage)?, &name)?;
                let heroes = world.heroes();
                let records = world.records.into_iter().map(|(key, value)| page_script::new_record(key, Some(value)));
                let pending = page_script::add_world(&name_of(&folder), &header_of(world.manifest), records.collect());
                adding = Some((pending, heroes));
            }
            let Some((pending, heroes)) = adding.take_if(|(pending, _)| pending.is_done()) else { return Ok(None) };
            pending.result().map_err(storage_error)?;
            Ok(Some(WorldFile { heroes }))
        };
        Job::polling(move || advance().transpose())
    }
}

/// The world may be running: the file then has all that its player has been told.
pub fn save(world: &SavedWorld, _: &Settings) -> Job<String> {
    let pending = page_script::read_world(&world.name);
    let file_name = format!("{}.jsonl", world.name);
    Job::polling(move || {
        let saved = pending.is_done().then(|| read_stored(&pending))?;
        Some(saved.map(|(_, world)| page_script::download(&file_name, &world.to_bytes())).map(|()| file_name.clone()))
    })
}

pub fn offered(_: &Settings) -> Option<(PathBuf, Vec<ChosenFile>)> {
    None
}

pub fn open_dialog() {
    page_script::choose_file();
}

pub fn take_chosen() -> Option<ChosenFile> {
    // One byte over the limit is enough for the file to be refused.
    page_script::take_file(MAX_FILE_BYTES + 1).map(|file| ChosenFile(file.into()))
}
