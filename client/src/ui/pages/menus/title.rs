//! The title: the game's name and its menu, beside a knight at the fire.

use bevy::prelude::*;

use super::{join, worlds};
use crate::{
    config::Destination,
    platform::{self, IS_BROWSER},
    session::{host, saved_worlds},
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row},
        menu::Choice,
        page_stack::{Page, Pages},
        widgets::clipped,
    },
};

pub fn page(ui: &UiContext) -> Element {
    let entry = |icon, choice: Choice| {
        let label = match platform::page_server().filter(|_| choice.id == "title-join") {
            Some(server) => ui.tr_with("title-join-named", &[("name", &server.name)]),
            None => ui.tr(&choice.id),
        };
        let label = clipped(ui.strong(label, ui.by_size(17.0, 15.0)));
        ui.focusable(choice)
            .style(|node| node.min_height = px(ui.by_size(46.0, 36.0)))
            .children([ui.icon(icon, ui.by_size(32.0, 16.0)), label])
    };
    let opens =
        |icon, key: &str, page| entry(icon, Choice::new(key, move |world| world.resource_mut::<Pages>().open(page)));
    let entries = [
        host::AVAILABLE.then(|| opens("sword", "title-solo", Page::Worlds { hosting: false })),
        host::CAN_INVITE.then(|| opens("flame", "title-host", Page::Worlds { hosting: true })),
        platform::can_join().then(|| opens("globe", "title-join", Page::Join)),
        Some(opens("portal", "saga-watch", Page::Watch)),
        Some(opens("gear", "title-settings", Page::Settings)),
        quit_or_full_screen(|world| _ = world.write_message(AppExit::Success))
            .map(|choice| entry(if IS_BROWSER { "rotate" } else { "door" }, choice)),
    ];
    let menu = column(ui.by_size(8.0, 4.0))
        .width(ui.by_size(320.0, 290.0))
        .style(|node| node.margin.top = px(ui.by_size(26.0, 10.0)))
        .children(continue_button(ui))
        .children(entries.into_iter().flatten());
    let night = ui.palette.night;
    let gold = ui.palette.gold;
    let dusk = LinearGradient::to_right(vec![
        ColorStop::percent(night.with_alpha(0.98), 25),
        ColorStop::percent(night.with_alpha(0.85), 62),
        ColorStop::percent(night.with_alpha(0.0), 100),
    ]);
    let side = cover().with(BackgroundGradient::from(dusk)).style(|node| {
        node.width = percent(60);
        node.justify_content = JustifyContent::Center;
        node.padding.left = px(ui.by_size(84.0, 52.0));
    });
    let version = ui.muted(env!("CARGO_PKG_VERSION"), 12.0).pin(-14.0, -10.0);
    cover().child(version).child(side.children([
        ui.title(ui.tr("title-name"), ui.by_size(64.0, 44.0)).shadowed(),
        row(10.0).children([
            ui.text("✦", FontFace::Plain, 17.0, ui.palette.ember),
            ui.text(ui.tr("title-vault"), FontFace::Title, ui.by_size(25.0, 20.0), gold),
        ]),
        ui.muted(ui.tr("title-tagline"), 15.0).style(|node| node.margin.top = px(ui.by_size(10.0, 4.0))),
        menu,
    ]))
}

/// A page cannot close its tab, so there the last button offers the full screen, if the browser has one.
pub fn quit_or_full_screen(quit: fn(&mut World)) -> Option<Choice> {
    match platform::full_screen_toggle() {
        Some(toggle) => Some(Choice::new("option-fullscreen", move |_| toggle())),
        None => (!IS_BROWSER).then(|| Choice::new("title-quit", quit)),
    }
}

/// Goes back into the last world or server, as the same hero.
fn continue_button(ui: &UiContext) -> Option<Element> {
    let history = &ui.settings.history;
    let (name, destination, choice) = match history.latest.clone() {
        Some(Destination::Server(address)) => {
            let title = history.servers.get(&address).map(|game| game.title.clone()).filter(|title| !title.is_empty());
            let destination = Destination::Server(address.clone());
            (
                title.unwrap_or(address.clone()),
                destination,
                Choice::new("menu-continue", move |world| join::rejoin(world, &address)),
            )
        }
        _ => {
            let saved = saved_worlds::all(ui.settings).into_iter().next().filter(|_| host::AVAILABLE)?;
            let name = saved.name.clone();
            (
                name.clone(),
                Destination::World(name),
                Choice::new("menu-continue", move |world| worlds::resume(world, &saved, false)),
            )
        }
    };
    let facts = [vec![name.replace(char::is_control, " ")], worlds::describe(ui, &destination)].concat().join(" · ");
    let label =
        column(0.0).children([ui.strong(ui.tr("menu-continue"), ui.by_size(17.0, 15.0)), ui.muted(facts, 12.0)]);
    Some(
        ui.focusable(choice)
            .padding(14.0, ui.by_size(7.0, 3.0))
            .children([ui.icon("play", ui.by_size(32.0, 16.0)), clipped(label)]),
    )
}
