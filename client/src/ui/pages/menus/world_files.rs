//! The pages that save a world as a file and open one, which is how it moves between a browser and the installed game.

use std::path::Path;

use bevy::prelude::*;
use hollow_shared::Name;

use crate::{
    config::{Destination, LastGame, Settings},
    platform::IS_BROWSER,
    session::{
        Job, SavedWorld, WorldFile, saved_worlds,
        world_files::{self, ChosenFile},
    },
    state::{Screen, Step},
    ui::toolkit::{
        context::UiContext,
        element::Element,
        menu::Choice,
        page_stack::{Page, Pages},
        widgets::clipped,
    },
};

const MAX_OFFERED_FILES: usize = 4;

/// The latest saving or opening.
#[derive(Resource, Default)]
enum Transfer {
    #[default]
    None,
    Saving(Job<String>),
    /// The string says where the file is.
    Saved(String),
    /// The string is the new world's name.
    Opening(Job<WorldFile>, String),
    Failed(String),
}

pub fn plugin(app: &mut App) {
    let open_chosen = |In(file): In<Option<ChosenFile>>, world: &mut World| {
        if let Some(file) = file.filter(|_| *world.resource::<State<Screen>>() == Screen::Title) {
            start_opening(world, file);
        }
    };
    app.init_resource::<Transfer>();
    app.add_systems(Update, (world_files::take_chosen.pipe(open_chosen), finish).chain().in_set(Step::React));
}

pub fn start_saving(world: &mut World, saved: &SavedWorld) {
    let job = world_files::save(saved, world.resource());
    world.insert_resource(Transfer::Saving(job));
    world.resource_mut::<Pages>().open(Page::SaveFile);
}

/// Asks which file to open.
pub fn ask_for_file(world: &mut World) {
    world.insert_resource(Transfer::None);
    world.resource_mut::<Pages>().open(Page::OpenFile);
    world_files::open_dialog();
}

/// The world is named after its file. It never replaces one that is there.
fn start_opening(world: &mut World, file: ChosenFile) {
    let stem = Path::new(&file.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let stem = stem.split(" (").next().and_then(|stem| stem.trim_matches('.').parse::<Name>().ok());
    let stem = stem.map_or_else(|| UiContext::new(world).tr("world-usual-name"), |name| name.to_string());
    let worlds = world.resource::<Settings>().worlds();
    let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    let name = names.find(|name| !saved_worlds::exists(&worlds.join(name))).expect("the names never end");
    world.insert_resource(Transfer::Opening(file.import(worlds.join(&name)), name));
    world.resource_mut::<Pages>().open(Page::OpenFile);
}

fn finish(mut transfer: ResMut<Transfer>, mut pages: ResMut<Pages>, mut settings: ResMut<Settings>) {
    let (page, outcome) = match &mut *transfer {
        Transfer::Saving(job) => (Page::SaveFile, job.poll().map(|saved| saved.map(Transfer::Saved))),
        Transfer::Opening(job, name) => {
            let outcome = job.poll().map(|opened| opened.map(|file| remember_hero(&mut settings, name, file)));
            (Page::OpenFile, outcome.map(|opened| opened.map(|()| Transfer::None)))
        }
        _ => return,
    };
    let Some(outcome) = outcome else { return };
    *transfer = outcome.unwrap_or_else(|error| Transfer::Failed(error.to_string()));
    if pages.top() == Some(page) && matches!(*transfer, Transfer::None) {
        let hosting = pages.contains(Page::Worlds { hosting: true });
        pages.only(Page::Title);
        pages.open(Page::Worlds { hosting });
    } else if pages.top() == Some(page) {
        pages.replace(page);
    }
}

/// Makes the world open as one of its own heroes, whatever this profile's player is called.
fn remember_hero(settings: &mut Settings, world: &str, file: WorldFile) {
    let hero = file.heroes.iter().find(|&hero| hero == settings.name()).or(file.heroes.first());
    if let Some(hero) = hero.cloned() {
        settings.history.record(Destination::World(world.into()), LastGame { hero, depth: None, title: String::new() });
    }
}

fn progress_or_failure(ui: &UiContext) -> Option<Element> {
    match ui.get::<Transfer>() {
        Transfer::Saving(_) | Transfer::Opening(..) => Some(ui.progress_line()),
        Transfer::Failed(cause) => {
            Some(ui.paragraph(ui.tr_with("world-file-failed", &[("cause", cause)])).coloured(ui.palette.ember))
        }
        Transfer::None | Transfer::Saved(_) => None,
    }
}

pub fn saved(ui: &UiContext) -> Element {
    let mut body = Vec::from_iter(progress_or_failure(ui));
    if let Transfer::Saved(place) = ui.get() {
        body.push(ui.paragraph(ui.tr(if IS_BROWSER { "world-file-downloaded" } else { "world-file-saved" })));
        body.push(ui.plain(place.replace(char::is_control, " "), 14.0).wrapped(Justify::Center));
        body.push(ui.paragraph(ui.tr("world-file-use")));
    }
    ui.dialog(600.0, "title-solo", "world-save-file", body.into_iter().chain([ui.back("menu-continue")]))
}

pub fn open(ui: &UiContext) -> Element {
    let mut body = Vec::new();
    if let Some((folder, files)) = world_files::offered(ui.settings) {
        let folder = folder.display().to_string().replace(char::is_control, " ");
        body.push(ui.paragraph(ui.tr_with("world-file-in-folder", &[("folder", &folder)])));
        body.extend(files.into_iter().take(MAX_OFFERED_FILES).enumerate().map(|(index, file)| {
            let label = clipped(ui.strong(file.name().replace(char::is_control, " "), 15.0));
            let choice = Choice::new(format!("file {index}"), move |world| start_opening(world, file.clone()));
            ui.focusable(choice).children([ui.icon("map", 16.0), label])
        }));
    } else {
        body.extend([ui.paragraph(ui.tr("world-file-text")), ui.button("world-file-choose", ask_for_file)]);
    }
    body.extend(progress_or_failure(ui));
    ui.dialog(640.0, "title-solo", "world-open-file", body.into_iter().chain([ui.back("menu-back")]))
}
