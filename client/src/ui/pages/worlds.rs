//! The player's own worlds: choosing one, making one, and opening one to friends.

use std::{cmp::Reverse, fs, path::PathBuf, str::FromStr};

use bevy::prelude::*;
use hollow_shared::Name;

use super::join::take_name;
use crate::{
    link::{self, Plan},
    settings::Settings,
    ui::{
        Choice, Page, Pages,
        element::{El, row},
        fields::{self, Field, Fields},
        kit::Kit,
    },
};

const PER_LEAF: usize = 3;

#[derive(Resource, Default)]
struct Shelf {
    /// Which few worlds the list shows.
    leaf: usize,
    /// The world about to be hosted, and its seed if it is new.
    chosen: (PathBuf, Option<u64>),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Shelf>();
}

/// The worlds in the profile, last played first.
fn saved(settings: &Settings) -> Vec<PathBuf> {
    let entries = |folder: &PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut worlds: Vec<PathBuf> =
        entries(&settings.worlds()).map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    worlds.retain(|world| !world.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    worlds.sort_by_cached_key(|world| {
        Reverse(entries(world).filter_map(|file| file.metadata().ok()?.modified().ok()).max())
    });
    worlds
}

/// A number that may be left out.
fn optional<T: FromStr>(text: &str) -> Option<Option<T>> {
    if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) }
}

fn eyebrow(hosting: bool) -> &'static str {
    if hosting { "title-host" } else { "title-solo" }
}

pub fn list(kit: &Kit, hosting: bool) -> El {
    let worlds = saved(kit.settings);
    if worlds.is_empty() {
        return create(kit, hosting);
    }
    let leaves = worlds.len().div_ceil(PER_LEAF);
    let leaf = kit.get::<Shelf>().leaf % leaves;
    let entries = worlds.into_iter().skip(leaf * PER_LEAF).take(PER_LEAF).enumerate().map(|(index, folder)| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        let choice = Choice::new(format!("world {index}"), move |world| enter(world, hosting, folder.clone(), None));
        let name = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(kit.strong(name, 15.0));
        kit.focusable(choice.preferred()).children([kit.icon("door", 16.0), name, kit.icon("play", 16.0)])
    });
    let more = (leaves > 1).then(|| kit.button("world-more", |world| world.resource_mut::<Shelf>().leaf += 1));
    let buttons = [Some(kit.link_to("world-new", Page::NewWorld { hosting })), more, Some(kit.back("menu-back"))];
    let body = [kit.field(Field::Name, |world| _ = take_name(world))]
        .into_iter()
        .chain(kit.complaint(&[Field::Name]))
        .chain(entries);
    kit.sheet(520.0, eyebrow(hosting), "world-choose", body.chain([kit.side_by_side(buttons.into_iter().flatten())]))
}

pub fn create(kit: &Kit, hosting: bool) -> El {
    let submit = move |world: &mut World| _ = submit_new(world, hosting);
    let fields = [Field::Name, Field::World, Field::Seed];
    let buttons =
        kit.side_by_side([kit.labelled(Choice::new("world-create", submit).preferred()), kit.back("menu-back")]);
    let body = fields.map(|field| kit.field(field, submit)).into_iter().chain(kit.complaint(&fields)).chain([buttons]);
    kit.sheet(520.0, eyebrow(hosting), "world-new", body)
}

fn submit_new(world: &mut World, hosting: bool) -> Option<()> {
    let (worlds, usual) = (world.resource::<Settings>().worlds(), Kit::new(world).say("world-usual-name"));
    // A hero's rules for a name also keep a folder inside the profile.
    let folder = fields::read(world, Field::World, "field-bad-name", |text| match text {
        "" => (1..).map(|number| worlds.join(format!("{usual} {number}"))).find(|folder| !folder.exists()),
        text => text.parse::<Name>().ok().map(|name| worlds.join(name.as_str().trim_matches('.'))),
    })?;
    fields::read(world, Field::World, "field-world-exists", |_| (!folder.exists()).then_some(()))?;
    let seed = fields::read(world, Field::Seed, "field-bad-seed", optional)?;
    enter(world, hosting, folder, seed);
    Some(())
}

fn enter(world: &mut World, hosting: bool, folder: PathBuf, seed: Option<u64>) {
    match (take_name(world), hosting) {
        (None, _) => {}
        (Some(()), false) => link::begin(world, Plan::Solo { world: folder, seed, speed: 1 }),
        (Some(()), true) => {
            world.resource_mut::<Shelf>().chosen = (folder, seed);
            world.resource_mut::<Pages>().open(Page::Host);
        }
    }
}

pub fn host(kit: &Kit) -> El {
    let submit = |world: &mut World| {
        if let Some(port) = fields::read(world, Field::Port, "field-bad-port", optional) {
            let ((folder, seed), password) =
                (world.resource::<Shelf>().chosen.clone(), world.resource::<Fields>().filled(Field::Password));
            link::begin(world, Plan::Host { world: folder, seed, port, password });
        }
    };
    let body =
        [kit.paragraph(kit.say("host-text")), kit.field(Field::Password, submit), kit.field(Field::Port, submit)];
    let buttons = kit.side_by_side([kit.button("host-start", submit), kit.back("menu-back")]);
    kit.sheet(520.0, "title-host", "host-title", body.into_iter().chain(kit.complaint(&[Field::Port])).chain([buttons]))
}
