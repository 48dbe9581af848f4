//! Builds the page that is on top of the stack.

mod clipboard;
pub(super) mod game;
mod menus;
#[cfg(target_family = "wasm")]
mod phone_keyboard;

use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};
use hollow_shared::world::Cell;
pub use menus::join::open_page_server;

use super::toolkit::{
    Layer,
    context::UiContext,
    element::{Element, cover},
    page_stack::{Page, Pages},
};
use crate::{scene::SceneState, state::Step};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        game::cards::plugin,
        game::fallen::plugin,
        menus::keyboard::plugin,
        game::map::plugin,
        game::trade::plugin,
        game::pause::plugin,
        game::player_actions::plugin,
        game::social::plugin,
        game::roads::plugin,
        menus::worlds::plugin,
        menus::world_files::plugin,
    ));
    #[cfg(target_family = "wasm")]
    app.add_plugins(phone_keyboard::plugin);
    app.init_resource::<clipboard::LastCopied>();
    app.add_systems(Update, close_on_arrival.in_set(Step::Spawn));
    app.add_systems(Startup, |world: &mut World| {
        let top = |ui: &UiContext| (ui.get::<Pages>().top(), ui.get::<Pages>().revision(), ui.layout_key());
        cover()
            .with(TabGroup::modal())
            .rebuild_on(top, |ui, (page, ..)| page.map_or_else(Element::default, |page| build(ui, page)))
            .mount(world, Layer::Pages);
    });
}

/// Closes the pages that would hide a fight when the hero is moved, such as by an admin. Chat and pause stay open.
fn close_on_arrival(scene: Res<SceneState>, mut pages: ResMut<Pages>, mut cell: Local<Option<Cell>>) {
    let moved = cell.replace(scene.room.cell).is_some_and(|last| last != scene.room.cell);
    while let Some(
        page @ (Page::Cards
        | Page::Trade(_)
        | Page::Map
        | Page::Deepest
        | Page::Players
        | Page::PlayerActions
        | Page::Afresh
        | Page::Roads(_)
        | Page::Seal
        | Page::Gate
        | Page::Grave),
    ) = pages.top().filter(|_| moved)
    {
        pages.close(page);
    }
}

fn build(ui: &UiContext, page: Page) -> Element {
    match page {
        Page::Title => menus::title::page(ui),
        Page::Worlds { hosting } => menus::worlds::list(ui, hosting),
        Page::NewWorld { hosting } => menus::worlds::create(ui, hosting),
        Page::WorldHero => menus::worlds::hero(ui),
        Page::DeleteWorld => menus::worlds::delete(ui),
        Page::OpenFile => menus::world_files::open(ui),
        Page::SaveFile => menus::world_files::saved(ui),
        Page::Host => menus::worlds::host(ui),
        Page::Join => menus::join::page(ui),
        Page::Recover => menus::join::recover(ui),
        Page::Connecting => menus::join::connecting(ui),
        Page::Error => menus::error::page(ui),
        Page::Migrated => menus::notices::migrated(ui),
        Page::Recovered => menus::notices::recovered(ui),
        Page::BrokenPack => menus::notices::broken_pack(ui),
        Page::Share => menus::invitation::page(ui),
        Page::Settings => menus::settings::page(ui),
        Page::Keys => menus::settings::keys(ui),
        Page::Rebind(action) => menus::settings::rebind(ui, action, "option-press"),
        Page::Buttons => menus::settings::buttons(ui),
        Page::RebindButton(action) => menus::settings::rebind(ui, action, "option-press-button"),
        #[cfg(target_family = "wasm")]
        Page::Keyboard(_) if phone_keyboard::is_used(ui.world) => phone_keyboard::page(ui),
        Page::Keyboard(field) => menus::keyboard::page(ui, field),
        Page::Pause => game::pause::page(ui),
        Page::Leave { quitting } => game::pause::leave(ui, quitting),
        Page::Afresh => game::pause::afresh(ui),
        Page::Account => game::social::account(ui),
        Page::Players => game::social::players(),
        Page::PlayerActions => game::player_actions::page(),
        Page::Chat => game::social::chat(ui),
        Page::Cards => game::cards::page(),
        Page::Fallen => game::fallen::page(),
        Page::Watch => menus::sagas::choose(ui),
        Page::Sagas => menus::sagas::past(ui),
        Page::Trade(tab) => game::trade::page(tab),
        Page::Map => game::map::page(),
        Page::Deepest => game::map::deepest(ui),
        Page::Roads(tab) => game::roads::page(tab),
        Page::Seal => game::roads::sites::seal(),
        Page::Gate => game::roads::sites::gate(),
        Page::Grave => game::roads::sites::grave(),
        Page::Away => game::roads::news::away(ui),
        Page::Ending => game::roads::news::ending(ui),
    }
}
