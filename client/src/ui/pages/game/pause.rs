//! The pause panel, and the questions asked before leaving guests behind or beginning afresh.

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowFocused, WindowOccluded},
};
use hollow_shared::{protocol::Request, world::RoomKind};

use crate::{
    config::Flags,
    scene::SceneState,
    session::{self, Connection, GameSetup, Replay, host},
    state::{Canvas, Screen, Step},
    ui::{
        bug_report::request_report,
        pages::menus::{title::quit_or_full_screen, worlds},
        toolkit::{
            context::UiContext,
            element::Element,
            menu::{Choice, back},
            page_stack::{Page, Pages, RoadsTab, Tab},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (pause_when_away, stop_solo_world).chain().in_set(Step::React).run_if(in_state(Screen::Playing)),
    );
    app.add_systems(Update, close_window.in_set(Step::React).run_if(on_message::<WindowCloseRequested>));
}

/// Pauses a solo fight when the window is hidden or loses the focus.
fn pause_when_away(
    (mut focus, mut occlusion): (MessageReader<WindowFocused>, MessageReader<WindowOccluded>),
    (setup, flags, scene): (If<Res<GameSetup>>, Res<Flags>, Res<SceneState>),
    mut pages: ResMut<Pages>,
) {
    let is_unfocused = focus.read().last().is_some_and(|window| !window.focused);
    // A hidden tab runs no frames, so it learns that it was hidden only once it is shown again.
    let is_hidden = occlusion.read().filter(|window| window.occluded).count() > 0;
    let is_fighting_alone = matches!(**setup, GameSetup::Solo { .. }) && scene.status.held && !scene.status.is_fallen();
    if (is_unfocused || is_hidden) && is_fighting_alone && !flags.is_unattended() && !pages.contains(Page::Pause) {
        pages.open(Page::Pause);
    }
}

fn stop_solo_world(
    mut connection: If<ResMut<Connection>>,
    setup: Res<GameSetup>,
    pages: Res<Pages>,
    canvas: Res<Canvas>,
    mut asked: Local<Option<(bool, bool)>>,
) {
    let wanted = matches!(*setup, GameSetup::Solo { .. }) && (pages.contains(Page::Pause) || canvas.is_portrait());
    // The request is sent again whenever the wanted or the actual state changes, which also covers a reconnection.
    let now = (wanted, connection.session.replica().is_paused());
    if asked.replace(now).is_none_or(|last| last != now) && now.0 != now.1 {
        connection.request(Request::Pause(wanted));
    }
}

fn close_window(world: &mut World) {
    match world.resource::<Pages>().top() {
        Some(Page::Leave { quitting: true }) => leave_now(world, true),
        _ => confirm_leave(world, true),
    }
}

fn confirm_leave(world: &mut World, quitting: bool) {
    match world.get_resource::<Connection>().map_or(0, Connection::guests) {
        0 => leave_now(world, quitting),
        _ => world.resource_mut::<Pages>().open(Page::Leave { quitting }),
    }
}

fn leave_now(world: &mut World, quitting: bool) {
    if quitting {
        world.write_message(AppExit::Success);
    } else {
        session::leave(world);
    }
}

pub fn page(ui: &UiContext) -> Element {
    let setup = ui.world.get_resource::<GameSetup>();
    let live = !ui.world.contains_resource::<Replay>();
    let solo = !live || matches!(setup, Some(GameSetup::Solo { .. }));
    let extras = [
        Some(ui.page_button("title-settings", Page::Settings)),
        (live && ui.scene.citadel.is_none()).then(|| ui.page_button("hero-title", Page::Trade(Tab::Hero))),
        (live && ui.goal().is_some()).then(|| ui.page_button("roads-title", Page::Roads(RoadsTab::Seals))),
        matches!(setup, Some(GameSetup::Solo { .. })).then(|| {
            if host::CAN_INVITE {
                ui.button("pause-invite", worlds::offer_to_host)
            } else {
                ui.button("world-save-file", worlds::save_current)
            }
        }),
        (!solo).then(|| ui.page_button("players-title", Page::Players)),
        matches!(setup, Some(GameSetup::Host { .. })).then(|| ui.page_button("pause-invite", Page::Share)),
        (!solo).then(|| ui.page_button("account-title", Page::Account)),
        live.then(|| match ui.scene.citadel {
            Some(citadel) if !citadel.watched => {
                resuming(ui, "saga-leave", |world| session::request(world, Request::Unstuck))
            }
            Some(_) => resuming(ui, "saga-play", |world| session::watch(world, false)),
            None => resuming(ui, "saga-watch", |world| session::watch(world, true)),
        }),
        (live && ui.scene.room.kind == RoomKind::Start).then(|| ui.page_button("pause-afresh", Page::Afresh)),
        Some(resuming(ui, "report-save", request_report)),
    ];
    let mut extras = extras.into_iter().flatten().peekable();
    let mut body =
        vec![ui.paragraph(ui.tr(if solo { "pause-stopped" } else { "pause-online" })), ui.back("menu-continue")];
    while extras.peek().is_some() {
        body.push(ui.side_by_side(extras.by_ref().take(2)));
    }
    let quit = quit_or_full_screen(|world| confirm_leave(world, true)).map(|choice| ui.labelled(choice));
    body.push(ui.side_by_side([ui.button("pause-leave", |world| confirm_leave(world, false))].into_iter().chain(quit)));
    ui.dialog(480.0, "title-vault", "pause-title", body)
}

/// A button that ends the pause, and then does something.
fn resuming(ui: &UiContext, key: &str, then: fn(&mut World)) -> Element {
    ui.button(key, move |world| {
        session::request(world, Request::Pause(false));
        world.resource_mut::<Pages>().clear();
        then(world);
    })
}

fn question(ui: &UiContext, title: &str, text: String, yes: Element) -> Element {
    let no = ui.labelled(Choice::new("menu-cancel", back).preferred());
    ui.dialog(520.0, "title-vault", title, [ui.paragraph(text), ui.side_by_side([yes, no])])
}

pub fn leave(ui: &UiContext, quitting: bool) -> Element {
    let text = ui.tr_with("pause-guests-text", &[("count", &ui.connection().map_or(0, Connection::guests))]);
    question(ui, "pause-guests", text, ui.button("pause-stop", move |world| leave_now(world, quitting)))
}

pub fn afresh(ui: &UiContext) -> Element {
    let yes = resuming(ui, "pause-afresh", |world| session::request(world, Request::BeginAfresh));
    question(ui, "pause-afresh", ui.tr("pause-afresh-text"), yes)
}
