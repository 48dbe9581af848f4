//! The player's own worlds: choosing one, making one, deleting one, and opening one to friends.

use std::{path::PathBuf, str::FromStr, time::Duration};

use bevy::prelude::*;
use hollow_shared::Name;

use super::{
    join::{apply_name, play_as},
    world_files,
};
use crate::{
    config::{Destination, Settings},
    session::{self, Connection, GameSetup, SavedWorld, saved_worlds},
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, row},
        fields::{self, Field, Fields},
        menu::{Choice, back},
        page_stack::{Page, Pages},
        widgets::clipped,
    },
};

const WORLDS_PER_PAGE: usize = 4;

#[derive(Resource, Default)]
struct WorldPicker {
    /// Which page of the list is shown.
    page: usize,
    /// The world about to be hosted, and its seed if it is new.
    chosen: (PathBuf, Option<u64>),
    /// The world whose hero is being changed or that is about to be deleted, and whether it was listed for hosting.
    edited: (SavedWorld, bool),
    /// Why it could not be deleted.
    error: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<WorldPicker>();
}

/// Parses a number that may be left empty. Returns `None` if the text is not a number.
fn optional<T: FromStr>(text: &str) -> Option<Option<T>> {
    if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) }
}

fn eyebrow(hosting: bool) -> &'static str {
    if hosting { "title-host" } else { "title-solo" }
}

fn ago(ui: &UiContext, age: Duration) -> String {
    match age.as_secs() / 60 {
        ..2 => ui.tr("world-just-now"),
        minutes @ ..60 => ui.tr_with("world-minutes-ago", &[("count", &minutes)]),
        minutes @ ..1440 => ui.tr_with("world-hours-ago", &[("count", &(minutes / 60))]),
        minutes => ui.tr_with("world-days-ago", &[("count", &(minutes / 1440))]),
    }
}

/// The hero of a world or a server, and how deep they have been.
pub fn describe(ui: &UiContext, destination: &Destination) -> Vec<String> {
    let Some(game) = ui.settings.history.get(destination) else { return Vec::new() };
    let depth = game.depth.map(|depth| ui.tr_with("world-depth", &[("depth", &depth)]));
    [game.hero.to_string()].into_iter().chain(depth).collect()
}

/// Opens a world as the hero who last played there.
pub fn resume(world: &mut World, saved: &SavedWorld, hosting: bool) {
    play_as(world, &Destination::World(saved.name.clone()));
    enter(world, hosting, saved.folder.clone(), None);
}

pub fn list(ui: &UiContext, hosting: bool) -> Element {
    let worlds = saved_worlds::all(ui.settings);
    if worlds.is_empty() {
        return create(ui, hosting);
    }
    let page_count = worlds.len().div_ceil(WORLDS_PER_PAGE);
    let page = ui.get::<WorldPicker>().page % page_count;
    let shown = worlds.into_iter().skip(page * WORLDS_PER_PAGE).take(WORLDS_PER_PAGE);
    let entries = shown.enumerate().map(|(index, saved)| {
        let mut facts = describe(ui, &Destination::World(saved.name.clone()));
        facts.extend(saved.age.map(|age| ago(ui, age)));
        let name = ui.strong(saved.name.replace(char::is_control, " "), 15.0);
        let label = clipped(column(0.0).children([name, ui.muted(facts.join(" · "), 12.0)]));
        let edit = |key: &str, page: Page| {
            let saved = saved.clone();
            let choice = Choice::new(format!("{key} {index}"), move |world| {
                play_as(world, &Destination::World(saved.name.clone()));
                let mut picker = world.resource_mut::<WorldPicker>();
                picker.edited = (saved.clone(), hosting);
                picker.error = None;
                world.resource_mut::<Pages>().open(page);
            });
            ui.focusable(choice).padding(10.0, 0.0).child(ui.muted(ui.tr(key), 13.0))
        };
        let to_save = saved.clone();
        let save = Choice::new(format!("save {index}"), move |world| world_files::start_saving(world, &to_save));
        let save = ui.focusable(save).padding(10.0, 0.0).child(ui.muted(ui.tr("world-file"), 13.0));
        let edits = [edit("field-name", Page::WorldHero), save, edit("world-delete", Page::DeleteWorld)];
        let choice = Choice::new(format!("world {index}"), move |world| resume(world, &saved, hosting)).preferred();
        let play = ui.focusable(choice).grow().padding(14.0, 5.0).children([
            ui.icon("door", 16.0),
            label,
            ui.icon("play", 16.0),
        ]);
        row(6.0).style(|node| node.align_items = AlignItems::Stretch).child(play).children(edits)
    });
    let more = (page_count > 1).then(|| ui.button("world-more", |world| world.resource_mut::<WorldPicker>().page += 1));
    let buttons = [
        Some(ui.page_button("world-new", Page::NewWorld { hosting })),
        Some(ui.button("world-open-file", world_files::ask_for_file)),
        more,
        Some(ui.back("menu-back")),
    ];
    ui.dialog(720.0, eyebrow(hosting), "world-choose", entries.chain([ui.side_by_side(buttons.into_iter().flatten())]))
}

pub fn hero(ui: &UiContext) -> Element {
    let submit = |world: &mut World| {
        let (saved, hosting) = world.resource::<WorldPicker>().edited.clone();
        enter(world, hosting, saved.folder, None);
    };
    let text = ui.paragraph(ui.tr_with("world-hero-text", &[("name", ui.settings.name())]));
    let buttons = ui.side_by_side([ui.button("world-play", submit), ui.back("menu-back")]);
    let body = [text, ui.field(Field::Name, submit)].into_iter().chain(ui.field_error(&[Field::Name]));
    ui.dialog(560.0, "world-choose", "world-hero", body.chain([buttons]))
}

pub fn delete(ui: &UiContext) -> Element {
    let WorldPicker { edited: (saved, _), error, .. } = ui.get();
    let delete = |world: &mut World| {
        let saved = world.resource::<WorldPicker>().edited.0.clone();
        match saved_worlds::delete(&saved, world.resource()) {
            Ok(()) => {
                world.resource_mut::<Settings>().history.forget_world(&saved.name);
                back(world);
            }
            Err(error) => world.resource_mut::<WorldPicker>().error = Some(error.to_string()),
        }
    };
    let name = saved.name.replace(char::is_control, " ");
    let text = ui.paragraph(match saved_worlds::DELETED {
        Some(folder) => ui.tr_with("world-delete-text", &[("name", &name), ("folder", &folder)]),
        None => ui.tr_with("world-erase-text", &[("name", &name)]),
    });
    let error = error
        .as_ref()
        .map(|cause| ui.paragraph(ui.tr_with("world-delete-failed", &[("cause", cause)])).coloured(ui.palette.ember));
    let buttons = [ui.button("world-delete", delete), ui.labelled(Choice::new("menu-cancel", back).preferred())];
    ui.dialog(
        560.0,
        "world-choose",
        "world-delete-title",
        [text].into_iter().chain(error).chain([ui.side_by_side(buttons)]),
    )
}

pub fn create(ui: &UiContext, hosting: bool) -> Element {
    let submit = move |world: &mut World| _ = submit_new(world, hosting);
    let fields = [Field::Name, Field::World, Field::Seed];
    let buttons = ui.side_by_side([
        ui.labelled(Choice::new("world-create", submit).preferred()),
        ui.button("world-open-file", world_files::ask_for_file),
        ui.back("menu-back"),
    ]);
    let body = fields.map(|field| ui.field(field, submit)).into_iter().chain(ui.field_error(&fields)).chain([buttons]);
    ui.dialog(560.0, eyebrow(hosting), "world-new", body)
}

fn submit_new(world: &mut World, hosting: bool) -> Option<()> {
    let worlds = world.resource::<Settings>().worlds();
    let usual = UiContext::new(world).tr("world-usual-name");
    // A world's name follows the rules for a hero's name, which also keeps its folder inside the profile.
    let folder = fields::read(world, Field::World, "field-bad-name", |text| match text {
        "" => (1..).map(|number| worlds.join(format!("{usual} {number}"))).find(|folder| !saved_worlds::exists(folder)),
        text => text.parse::<Name>().ok().map(|name| worlds.join(name.as_str().trim_matches('.'))),
    })?;
    fields::read(world, Field::World, "field-world-exists", |_| (!saved_worlds::exists(&folder)).then_some(()))?;
    let seed = fields::read(world, Field::Seed, "field-bad-seed", optional)?;
    enter(world, hosting, folder, seed);
    Some(())
}

fn enter(world: &mut World, hosting: bool, folder: PathBuf, seed: Option<u64>) {
    if apply_name(world).is_none() {
        return;
    }
    if !hosting {
        return session::begin(world, GameSetup::Solo { world: folder, seed, speed: 1 });
    }
    ask_how_to_host(world, folder, seed);
}

/// Offers to open the solo game's world to friends.
pub fn offer_to_host(world: &mut World) {
    if let Some(folder) = world.get_resource::<GameSetup>().and_then(GameSetup::own_world).map(ToOwned::to_owned) {
        ask_how_to_host(world, folder, None);
    }
}

/// Saves the solo game's world as a file.
pub fn save_current(world: &mut World) {
    let folder = world.get_resource::<GameSetup>().and_then(GameSetup::own_world);
    if let Some(saved) = saved_worlds::all(world.resource()).into_iter().find(|saved| Some(&*saved.folder) == folder) {
        world_files::start_saving(world, &saved);
    }
}

fn ask_how_to_host(world: &mut World, folder: PathBuf, seed: Option<u64>) {
    if world.resource::<WorldPicker>().chosen.0 != folder {
        world.resource_mut::<Fields>().set(Field::HostPassword, "");
    }
    world.resource_mut::<WorldPicker>().chosen = (folder, seed);
    world.resource_mut::<Pages>().open(Page::Host);
}

pub fn host(ui: &UiContext) -> Element {
    // Hosting starts the world's server again, which would abandon the fight.
    if ui.connection().is_some() && ui.scene.status.held {
        return ui.dialog(
            520.0,
            "title-host",
            "host-title",
            [ui.paragraph(ui.tr("host-after-fight")), ui.back("menu-back")],
        );
    }
    let submit = |world: &mut World| {
        if let Some(port) = fields::read(world, Field::Port, "field-bad-port", optional) {
            let (folder, seed) = world.resource::<WorldPicker>().chosen.clone();
            let password = world.resource::<Fields>().filled(Field::HostPassword);
            if world.contains_resource::<Connection>() {
                session::leave(world);
            }
            session::begin(world, GameSetup::Host { world: folder, seed, port, password });
        }
    };
    let body = [ui.paragraph(ui.tr("host-text")), ui.field(Field::HostPassword, submit), ui.field(Field::Port, submit)];
    let buttons = ui.side_by_side([ui.labelled(Choice::new("host-start", submit).preferred()), ui.back("menu-back")]);
    ui.dialog(
        520.0,
        "title-host",
        "host-title",
        body.into_iter().chain(ui.field_error(&[Field::Port])).chain([buttons]),
    )
}
