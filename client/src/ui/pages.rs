//! Which page looks like what, and what going back from each one means.

mod cards;
mod fallen;
mod join;
mod keyboard;
mod map;
mod notices;
mod options;
mod pause;
mod sagas;
mod social;
mod title;
mod trade;
mod trouble;
mod worlds;

use bevy::prelude::*;
pub use cards::card_facts;
use hollow_shared::world::Cell;
pub use trade::Tab;
pub use trouble::failure_keys;

use super::{
    Layer, Page, Pages,
    element::{El, cover},
    kit::Kit,
};
use crate::{app::Step, link, scene::Stage};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        cards::plugin,
        fallen::plugin,
        keyboard::plugin,
        map::plugin,
        trade::plugin,
        pause::plugin,
        social::plugin,
        worlds::plugin,
    ));
    app.add_systems(Update, close_on_arrival.in_set(Step::Cast));
    app.add_systems(Startup, |world: &mut World| {
        let top = |kit: &Kit| (kit.get::<Pages>().top(), kit.get::<Pages>().revision(), kit.edition());
        cover()
            .showing(top, |kit, (page, ..)| page.map_or_else(El::default, |page| build(kit, page)))
            .mount(world, Layer::Pages);
    });
}

/// A hero who is moved, such as by an admin, may land in a fight. Only a line being typed, or a pause, stays open.
fn close_on_arrival(stage: Res<Stage>, mut pages: ResMut<Pages>, mut cell: Local<Option<Cell>>) {
    let moved = cell.replace(stage.room.cell).is_some_and(|last| last != stage.room.cell);
    while let Some(page @ (Page::Cards | Page::Trade(_) | Page::Map | Page::Deepest | Page::Players | Page::Afresh)) =
        pages.top().filter(|_| moved)
    {
        pages.close(page);
    }
}

fn build(kit: &Kit, page: Page) -> El {
    match page {
        Page::Title => title::page(kit),
        Page::Worlds { hosting } => worlds::list(kit, hosting),
        Page::NewWorld { hosting } => worlds::create(kit, hosting),
        Page::Host => worlds::host(kit),
        Page::Join => join::page(kit),
        Page::Recover => join::recover(kit),
        Page::Connecting => join::connecting(kit),
        Page::Trouble => trouble::page(kit),
        Page::Migrated => notices::migrated(kit),
        Page::BrokenPack => notices::broken_pack(kit),
        Page::Share => notices::share(kit),
        Page::Settings => options::page(kit),
        Page::Keys => options::keys(kit),
        Page::Rebind(action) => options::rebind(kit, action),
        Page::Keyboard(field) => keyboard::page(kit, field),
        Page::Pause => pause::page(kit),
        Page::Leave { quitting } => pause::leave(kit, quitting),
        Page::Afresh => pause::afresh(kit),
        Page::Account => social::account(kit),
        Page::Players => social::players(),
        Page::Chat => social::chat(kit),
        Page::Cards => cards::page(),
        Page::Fallen => fallen::page(),
        Page::Watch => sagas::choose(kit),
        Page::Sagas => sagas::past(kit),
        Page::Trade(tab) => trade::page(tab),
        Page::Map => map::page(),
        Page::Deepest => map::deepest(kit),
    }
}

/// What Esc does.
pub fn back(world: &mut World) {
    let mut pages = world.resource_mut::<Pages>();
    match pages.top() {
        None | Some(Page::Title) => {}
        Some(Page::Fallen) => pages.open(Page::Pause),
        Some(Page::Connecting) => link::leave(world),
        Some(page) => pages.close(page),
    }
}

/// Puts text on the clipboard, where there is one.
fn copy(world: &mut World, text: &str) {
    if let Err(error) = world.resource_mut::<bevy::clipboard::Clipboard>().set_text(text) {
        warn!("cannot copy: {error}");
    }
}
