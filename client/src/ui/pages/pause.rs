//! The pause panel, and the questions asked before leaving guests behind or beginning afresh.

use bevy::{prelude::*, window::WindowCloseRequested};
use hollow_shared::{protocol::Request, world::RoomKind};

use crate::{
    app::{Screen, Step},
    citadel,
    link::{self, Link, Plan},
    replay::Replay,
    report,
    ui::{Canvas, Choice, Page, Pages, element::El, kit::Kit},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, stop_solo_world.in_set(Step::React).run_if(in_state(Screen::Playing)));
    app.add_systems(Update, close_window.in_set(Step::React).run_if(on_message::<WindowCloseRequested>));
}

fn stop_solo_world(
    mut link: If<ResMut<Link>>,
    plan: Res<Plan>,
    pages: Res<Pages>,
    canvas: Res<Canvas>,
    mut asked: Local<Option<(bool, bool)>>,
) {
    let wanted = matches!(*plan, Plan::Solo { .. }) && (pages.contains(Page::Pause) || canvas.is_portrait());
    // Asked again whenever either side changes its mind, which also covers a new connection.
    let now = (wanted, link.session.replica().is_paused());
    if asked.replace(now).is_none_or(|last| last != now) && now.0 != now.1 {
        link.request(Request::Pause(wanted));
    }
}

fn close_window(world: &mut World) {
    match world.resource::<Pages>().top() {
        Some(Page::Leave { quitting: true }) => go(world, true),
        _ => ask_or_go(world, true),
    }
}

fn ask_or_go(world: &mut World, quitting: bool) {
    match world.get_resource::<Link>().map_or(0, Link::guests) {
        0 => go(world, quitting),
        _ => world.resource_mut::<Pages>().open(Page::Leave { quitting }),
    }
}

fn go(world: &mut World, quitting: bool) {
    match quitting {
        true => _ = world.write_message(AppExit::Success),
        false => link::leave(world),
    }
}

pub fn page(kit: &Kit) -> El {
    let plan = kit.world.get_resource::<Plan>();
    let live = !kit.world.contains_resource::<Replay>();
    let solo = !live || matches!(plan, Some(Plan::Solo { .. }));
    let extras = [
        Some(kit.link_to("title-settings", Page::Settings)),
        (!solo).then(|| kit.link_to("players-title", Page::Players)),
        matches!(plan, Some(Plan::Host { .. })).then(|| kit.link_to("pause-invite", Page::Share)),
        (!solo).then(|| kit.link_to("account-title", Page::Account)),
        live.then(|| match kit.stage.storey {
            Some(storey) if !storey.watched => {
                resuming(kit, "saga-leave", |world| link::request(world, Request::Unstuck))
            }
            Some(_) => resuming(kit, "saga-play", |world| citadel::watch(world, false)),
            None => resuming(kit, "saga-watch", |world| citadel::watch(world, true)),
        }),
        (live && kit.stage.room.kind == RoomKind::Start).then(|| kit.link_to("pause-afresh", Page::Afresh)),
        Some(resuming(kit, "report-save", report::save)),
    ];
    let mut extras = extras.into_iter().flatten().peekable();
    let mut body =
        vec![kit.paragraph(kit.say(if solo { "pause-stopped" } else { "pause-online" })), kit.back("menu-continue")];
    while extras.peek().is_some() {
        body.push(kit.side_by_side(extras.by_ref().take(2)));
    }
    body.push(kit.side_by_side([
        kit.button("pause-leave", |world| ask_or_go(world, false)),
        kit.button("title-quit", |world| ask_or_go(world, true)),
    ]));
    kit.sheet(480.0, "title-vault", "pause-title", body)
}

/// A button that ends the pause, and then does something.
fn resuming(kit: &Kit, key: &str, then: fn(&mut World)) -> El {
    kit.button(key, move |world| {
        link::request(world, Request::Pause(false));
        world.resource_mut::<Pages>().clear();
        then(world);
    })
}

fn question(kit: &Kit, title: &str, text: String, yes: El) -> El {
    let no = kit.labelled(Choice::new("menu-cancel", super::back).preferred());
    kit.sheet(520.0, "title-vault", title, [kit.paragraph(text), kit.side_by_side([yes, no])])
}

pub fn leave(kit: &Kit, quitting: bool) -> El {
    let text = kit.tell("pause-guests-text", &[("count", &kit.link().map_or(0, Link::guests))]);
    question(kit, "pause-guests", text, kit.button("pause-stop", move |world| go(world, quitting)))
}

pub fn afresh(kit: &Kit) -> El {
    let yes = resuming(kit, "pause-afresh", |world| link::request(world, Request::BeginAfresh));
    question(kit, "pause-afresh", kit.say("pause-afresh-text"), yes)
}
