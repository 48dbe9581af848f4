//! The HUD: where each of its panels stands.

mod compass;
mod controls;
mod diagnostics;
mod floaters;
mod lesson;
mod minimap;
mod news;
mod panels;
mod replay;
mod reported;
mod saga;
mod talk;

use bevy::prelude::*;
pub use diagnostics::Diagnostics;
pub use saga::past_sagas;
pub use talk::Talk;

use super::{
    Layer, Page, Pages,
    element::{El, column, cover, row},
    kit::Kit,
};
use crate::{app::Screen, link::Link, replay::Replay};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        diagnostics::plugin,
        floaters::plugin,
        lesson::plugin,
        news::plugin,
        reported::plugin,
        talk::plugin,
    ));
    app.add_systems(OnEnter(Screen::Playing), |world: &mut World| {
        let root = || cover().with(DespawnOnExit(Screen::Playing));
        root()
            .showing(
                |kit| {
                    (
                        kit.stage.storey.map(|storey| storey.watched),
                        kit.edition(),
                        kit.device(),
                        kit.settings.keys.clone(),
                    )
                },
                |kit, (watched, ..)| match watched {
                    Some(true) => saga::spectator(kit),
                    Some(false) => saga::guest(kit),
                    None if kit.world.contains_resource::<Replay>() => replay::hud(kit),
                    None => hud(kit),
                },
            )
            .mount(world, Layer::Hud);
        root().showing(|kit| kit.edition(), |_, _| diagnostics::banner()).mount(world, Layer::Banner);
    });
}

fn hud(kit: &Kit) -> El {
    let edge = kit.fit(16.0, 9.0);
    let start = |column: El| column.style(|node| node.align_items = AlignItems::Start);
    let end = |column: El| column.style(|node| node.align_items = AlignItems::End);
    let across = |top: f32| column(6.0).pin(0.0, top).centred().style(|node| node.width = percent(100));
    let unpaged = |kit: &Kit| matches!(kit.get::<Pages>().top(), None | Some(Page::Chat));
    let in_view =
        move |kit: &Kit| unpaged(kit) || kit.get::<Pages>().top() == Some(Page::Fallen) && kit.stage.status.revivable;
    // Beside a narrow page in a large window, there is still room for the corners.
    let beside = move |kit: &Kit| {
        in_view(kit)
            || !kit.canvas.is_compact()
                && matches!(kit.get::<Pages>().top(), Some(Page::Cards | Page::Fallen | Page::Pause))
    };
    let connected = |kit: &Kit| kit.link().and_then(Link::outage).is_none();
    cover().children([
        news::veil(),
        floaters::names().when(in_view),
        start(column(8.0)).pin(edge, edge).when(beside).children([
            panels::run(kit),
            panels::party(),
            column(0.0).when(in_view).child(lesson::panel(kit)),
        ]),
        end(column(8.0)).pin(-edge, edge).when(beside).children([
            start(row(8.0)).children([controls::corner(kit), panels::stats(kit)]),
            row(8.0)
                .style(|node| node.align_items = AlignItems::Stretch)
                .children([minimap::panel(kit), compass::panel(kit)]),
            diagnostics::ping(kit),
        ]),
        across(edge).when(move |kit| in_view(kit) && connected(kit)).children([
            panels::objective(kit),
            panels::boss(kit),
            panels::breath(kit),
            diagnostics::panel(kit),
        ]),
        news::title_card().when(in_view),
        across(-36.0).when(|kit| kit.get::<Pages>().top().is_none()).child(news::toasts()),
        start(column(6.0)).pin(edge, -edge * 0.6).when(unpaged).children([talk::log(), controls::hint(kit)]),
        controls::buttons(kit).pin(-edge, -edge - 4.0).when(|kit| kit.get::<Pages>().top().is_none()),
        controls::joystick(kit),
    ])
}
