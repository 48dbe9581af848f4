//! Decides what each input event means: it goes to the top page if one is open, and is otherwise an action in the game.

use bevy::prelude::*;
use hollow_shared::{
    progress::Deal,
    protocol::{MAX_SAGA_SPEED, Request},
};

use super::{
    bug_report::request_report,
    hud::Diagnostics,
    interaction::Interaction,
    labels::potion,
    toolkit::{
        context::UiContext,
        fields::{Field, Fields},
        menu::handle_menu_input,
        page_stack::{Page, Pages, Tab},
        updates::Stale,
    },
};
use crate::{
    config::Action,
    input::{Device, InputQueue, PointedFloor},
    scene::{CitadelCamera, SceneState, Zoom},
    session::{self, Connection, Intent, Replay},
    state::{Canvas, PageOpen, Screen, Step},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, publish_page_open.in_set(Step::Prepare));
    app.add_systems(Update, (dispatch, publish_page_open).chain().in_set(Step::HandleInput));
}

fn publish_page_open(pages: Res<Pages>, mut page_open: ResMut<PageOpen>) {
    page_open.0 = pages.top().is_some();
}

fn dispatch(world: &mut World) {
    let is_portrait = world.resource::<Canvas>().is_portrait();
    let revision = world.resource::<Pages>().revision();
    // A page that has just changed has no layout yet, so the remaining events wait for the next frame.
    while world.resource::<Pages>().revision() == revision
        && let Some(event) = world.resource_mut::<InputQueue>().pop_front()
    {
        world.resource_mut::<Stale>().0 |= !matches!(event.action, Some(Action::Attack | Action::Dash | Action::Skill));
        let playing = *world.resource::<State<Screen>>() == Screen::Playing;
        match (world.resource::<Pages>().top(), event.action) {
            _ if is_portrait => {}
            (_, Some(Action::Diagnostics)) => world.resource_mut::<Diagnostics>().shown ^= true,
            // The report key goes to the page if it would type a letter, or if the page is waiting for a key to bind.
            (Some(page), Some(Action::Report))
                if event.types_text() || matches!(page, Page::Rebind(_) | Page::RebindButton(_)) =>
            {
                handle_menu_input(world, event)
            }
            (_, Some(Action::Report)) => request_report(world),
            (Some(Page::Cards | Page::Fallen), Some(action @ (Action::Chat | Action::Players | Action::Party))) => {
                perform(world, action)
            }
            (Some(_), _) => handle_menu_input(world, event),
            (None, Some(action)) if playing => perform(world, action),
            (None, None) if playing && event.typed() == Some("/") && world.contains_resource::<Connection>() => {
                world.resource_mut::<Fields>().set(Field::Chat, "/");
                world.resource_mut::<Pages>().open(Page::Chat);
            }
            (None, _) => {}
        }
    }
    if is_portrait || world.resource::<Pages>().top().is_some() {
        let mut intent = world.resource_mut::<Intent>();
        *intent = Intent { interact: intent.interact, ..default() };
    }
}

/// Offers an action to a replay, then to the Citadel's camera, and then applies it to the hero or opens its page.
fn perform(world: &mut World, action: Action) {
    if world.get_resource_mut::<Replay>().is_some_and(|mut replay| replay.handle_action(action)) {
        return;
    }
    let citadel = world.resource::<SceneState>().citadel;
    if action == Action::Attack && citadel.is_some_and(|citadel| citadel.watched) {
        let speed = world.get_resource::<Connection>().map_or(1, |connection| connection.session.saga_speed());
        return session::request(world, Request::SagaSpeed(if speed < MAX_SAGA_SPEED { speed * 2 } else { 1 }));
    }
    if citadel.is_some_and(|citadel| world.resource_mut::<CitadelCamera>().handle_action(action, citadel.watched)) {
        return;
    }
    match action {
        Action::Cards if citadel.is_some() => world.resource_mut::<Pages>().open(Page::Sagas),
        // A guest in the Citadel cannot use their food, pack or map.
        Action::Eat | Action::Potion | Action::Pack | Action::Hero | Action::Boons | Action::Map | Action::Ping
            if citadel.is_some() => {}
        Action::Attack => world.resource_mut::<Intent>().attack = true,
        Action::Dash => world.resource_mut::<Intent>().dash = true,
        Action::Skill => world.resource_mut::<Intent>().skill = true,
        Action::Interact => interact(world),
        Action::Boons => world.resource_mut::<Pages>().open(Page::Trade(Tab::Boons)),
        Action::Hero => world.resource_mut::<Pages>().open(Page::Trade(Tab::Hero)),
        Action::Potion => session::request(world, Request::Deal(Deal::Eat(potion()))),
        Action::Party => {
            if let Some(request) = UiContext::new(world).party_suggestion() {
                session::request(world, Request::Party(request));
            }
        }
        Action::Ping => {
            let scene = world.resource::<SceneState>();
            let pointed =
                world.resource::<PointedFloor>().0.filter(|_| *world.resource::<Device>() == Device::Keyboard);
            let place = pointed.filter(|&at| !scene.room.tiles.under(at).is_solid()).unwrap_or(scene.hero().position);
            session::request(world, Request::Ping(place));
        }
        Action::Cards if UiContext::new(world).pending_exit().is_some() => {
            session::request(world, Request::StopWaiting { leave: false });
        }
        Action::Pack => world.resource_mut::<Pages>().open(Page::Trade(Tab::Pack)),
        Action::Map => world.resource_mut::<Pages>().open(Page::Map),
        Action::Eat => session::request(world, Request::Eat),
        Action::Cards => world.resource_mut::<Pages>().open(Page::Cards),
        Action::Chat => world.resource_mut::<Pages>().open(Page::Chat),
        Action::Players => world.resource_mut::<Pages>().open(Page::Players),
        Action::Pause => world.resource_mut::<Pages>().open(Page::Pause),
        Action::ZoomIn => world.resource_mut::<Zoom>().step(1.0),
        Action::ZoomOut => world.resource_mut::<Zoom>().step(-1.0),
        Action::North | Action::South | Action::West | Action::East | Action::Diagnostics | Action::Report => {}
    }
}

/// Only what a prompt offers is sent to the server. So opening the shop never touches the brazier beside it.
fn interact(world: &mut World) {
    let ui = UiContext::new(world);
    match ui.interaction() {
        _ if ui.pending_exit().is_some() => session::request(world, Request::StopWaiting { leave: true }),
        Some((Interaction::Trade, _)) => world.resource_mut::<Pages>().open(Page::Trade(Tab::Shop)),
        Some((Interaction::Site(site), _)) => world.resource_mut::<Pages>().open(Page::of_site(site)),
        None if ui.scene.citadel.is_none() => {}
        _ => world.resource_mut::<Intent>().interact = true,
    }
}
