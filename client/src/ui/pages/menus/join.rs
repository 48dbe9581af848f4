//! Joining a friend's world, with a recovery code if the hero was made on another computer.

use bevy::prelude::*;
use hollow_shared::Name;

use crate::{
    config::{Destination, Flags, LastGame, Settings},
    platform::{self, PageServer},
    session::{self, GameSetup, Login, saved_worlds},
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, row},
        fields::{self, Field, Fields},
        menu::Choice,
        page_stack::{Page, Pages},
        widgets::clipped,
    },
};

/// Saves the typed name as the player's. Returns `None`, and shows an error, if it is not valid.
pub fn apply_name(world: &mut World) -> Option<()> {
    let name = fields::read(world, Field::Name, "field-bad-name", |text| text.parse().ok())?;
    set_name(world, name);
    Some(())
}

/// Switches to the hero who last played there, unless `--name` has chosen one.
pub fn play_as(world: &mut World, destination: &Destination) {
    let settings = world.resource::<Settings>();
    let game = settings.history.get(destination).filter(|_| world.resource::<Flags>().name.is_none());
    let name = game.map_or(settings.name(), |game| &game.hero).clone();
    world.resource_mut::<Fields>().set(Field::Name, name.as_str());
    set_name(world, name);
}

/// Worlds and servers from before the profile kept a history were played under the old name, and now remember it.
fn set_name(world: &mut World, name: Name) {
    let mut settings = world.resource_mut::<Settings>();
    let game = LastGame { hero: settings.name().clone(), depth: None, title: String::new() };
    if name != game.hero {
        for saved in saved_worlds::all(&settings) {
            settings.history.worlds.entry(saved.name).or_insert(game.clone());
        }
        for address in settings.recent_servers.clone() {
            settings.history.servers.entry(address).or_insert(game.clone());
        }
        settings.set_name(name);
    }
}

/// Joins a server as the hero who last played there.
pub fn rejoin(world: &mut World, address: &str) {
    world.resource_mut::<Fields>().set(Field::Address, address);
    play_as(world, &Destination::Server(address.to_owned()));
    dial(world, None);
}

/// What a world's link leads to: the same hero again, or for a newcomer the question of a name. A player whose last
/// game was solo stays at the title.
pub fn open_page_server(world: &mut World) {
    let Some(server) = platform::page_server() else { return };
    world.resource_mut::<Fields>().set(Field::Address, &server.address);
    match world.resource::<Settings>().history.latest {
        Some(Destination::World(_)) => {}
        Some(Destination::Server(_)) => rejoin(world, &server.address),
        None => world.resource_mut::<Pages>().open(Page::Join),
    }
}

/// A warning that the typed name is not the one that this profile last had on the typed server.
fn other_hero(ui: &UiContext) -> Option<String> {
    let fields = ui.get::<Fields>();
    let game = ui.settings.history.servers.get(fields.text(Field::Address).trim())?;
    (game.hero.as_str() != fields.text(Field::Name).trim())
        .then(|| ui.tr_with("join-other-hero", &[("name", &game.hero)]))
}

fn dial(world: &mut World, recovery_code: Option<String>) -> Option<()> {
    apply_name(world)?;
    if let Some(server) = platform::page_server() {
        world.resource_mut::<Fields>().set(Field::Address, &server.address);
    }
    let address =
        fields::read(world, Field::Address, "field-no-address", |text| (!text.is_empty()).then(|| text.to_owned()))?;
    let password = world.resource_mut::<Fields>().use_password();
    session::begin(world, GameSetup::Join(Login { address, password, recovery_code, trust: None }));
    Some(())
}

fn other_hero_warning(ui: &UiContext) -> Element {
    let warning = ui.plain("", 13.0).coloured(ui.palette.gold).wrapped(Justify::Center);
    warning.bind_text(|ui| other_hero(ui).unwrap_or_default()).when(|ui| other_hero(ui).is_some())
}

/// A browser joins only its page's server, so it asks for a name and no more. A password is asked for if one is needed.
fn name_page(ui: &UiContext, server: PageServer) -> Element {
    let submit = |world: &mut World| _ = dial(world, None);
    let others = ui.side_by_side([ui.page_button("join-recover", Page::Recover), ui.back("pause-leave")]);
    let body = [ui.paragraph(ui.tr("join-name-text")), ui.field(Field::Name, submit)]
        .into_iter()
        .chain(ui.field_error(&[Field::Name]))
        .chain([other_hero_warning(ui), ui.button("join-connect", submit), others]);
    ui.dialog_titled(520.0, "join-title", server.name, body)
}

pub fn page(ui: &UiContext) -> Element {
    if let Some(server) = platform::page_server() {
        return name_page(ui, server);
    }
    let submit = |world: &mut World| _ = dial(world, None);
    let fields = [Field::Address, Field::Name, Field::Password];
    let recent = ui.settings.recent_servers.iter().enumerate().map(|(index, address)| {
        let game = ui.settings.history.servers.get(address);
        let known =
            game.map(|game| [game.title.as_str(), game.hero.as_str()].into_iter().filter(|part| !part.is_empty()));
        let known = known.map(|parts| ui.muted(parts.collect::<Vec<_>>().join(" · "), 11.0));
        let label = clipped(column(0.0).child(ui.plain(address, 14.0)).children(known));
        let address = address.clone();
        let choice = Choice::new(format!("server {index}"), move |world| rejoin(world, &address));
        ui.focusable(choice).style(|node| node.width = percent(49)).children([ui.icon("globe", 16.0), label])
    });
    let recent = row(0.0).children(recent).style(|node| {
        node.flex_wrap = FlexWrap::Wrap;
        node.row_gap = px(6);
        node.justify_content = JustifyContent::SpaceBetween;
    });
    let heading = ui.eyebrow(&ui.tr("join-recent"), ui.palette.muted);
    let recent = (!ui.settings.recent_servers.is_empty()).then(|| column(4.0).children([heading, recent]));
    let buttons = ui.side_by_side([
        ui.button("join-connect", submit),
        ui.page_button("join-recover", Page::Recover),
        ui.back("menu-back"),
    ]);
    let body = fields
        .map(|field| ui.field(field, submit))
        .into_iter()
        .chain(ui.field_error(&fields))
        .chain([other_hero_warning(ui), buttons])
        .chain(recent);
    ui.dialog(600.0, "title-join", "join-title", body)
}

pub fn recover(ui: &UiContext) -> Element {
    let submit = |world: &mut World| {
        if let Some(code) =
            fields::read(world, Field::Recovery, "field-no-code", |text| (!text.is_empty()).then(|| text.to_owned()))
        {
            dial(world, Some(code));
        }
    };
    let mut fields = vec![Field::Recovery, Field::Address, Field::Name, Field::Password];
    fields.retain(|&field| field != Field::Address || !platform::IS_BROWSER);
    let buttons = ui.side_by_side([ui.button("join-connect", submit), ui.back("menu-back")]);
    let body = [ui.paragraph(ui.tr("join-recover-text"))]
        .into_iter()
        .chain(fields.iter().map(|&field| ui.field(field, submit)));
    ui.dialog(600.0, "title-join", "join-recover-title", body.chain(ui.field_error(&fields)).chain([buttons]))
}

pub fn connecting(ui: &UiContext) -> Element {
    let (title, text) = match ui.world.get_resource() {
        Some(GameSetup::Join(login)) => ("join-connecting", login.address.clone()),
        _ => ("world-opening", ui.tr("title-loading")),
    };
    ui.dialog(460.0, "title-name", title, [ui.paragraph(text), ui.progress_line(), ui.back("menu-cancel")])
}
