//! The HUD: where each of its panels stands.

mod compass;
mod controls;
mod diagnostics;
mod floaters;
mod lesson;
mod news;
mod panels;
mod talk;

use bevy::prelude::*;
pub use diagnostics::Diagnostics;
pub use panels::room_name;
pub use talk::Talk;

use super::{
    Layer, Page, Pages,
    element::{El, column, cover, row},
    kit::Kit,
};
use crate::app::Screen;

pub fn plugin(app: &mut App) {
    app.add_plugins((diagnostics::plugin, floaters::plugin, lesson::plugin, news::plugin, talk::plugin));
    app.add_systems(OnEnter(Screen::Playing), |world: &mut World| {
        let root = || cover().with(DespawnOnExit(Screen::Playing));
        root()
            .showing(|kit| (kit.edition(), kit.device(), kit.settings.keys.clone()), |kit, _| hud(kit))
            .mount(world, Layer::Hud);
        root().showing(|kit| kit.edition(), |kit, _| diagnostics::banner(kit)).mount(world, Layer::Banner);
    });
}

fn hud(kit: &Kit) -> El {
    let edge = kit.fit(16.0, 9.0);
    let start = |column: El| column.style(|node| node.align_items = AlignItems::Start);
    let end = |column: El| column.style(|node| node.align_items = AlignItems::End);
    let across = |top: f32| column(6.0).pin(0.0, top).centred().style(|node| node.width = percent(100));
    // Under a page that covers the middle of the screen, only the corners stay.
    let in_view = |kit: &Kit| matches!(kit.get::<Pages>().top(), None | Some(Page::Chat));
    cover().children([
        news::veil(),
        floaters::names().when(in_view),
        start(column(8.0)).pin(edge, edge).children([
            panels::run(kit),
            panels::party(),
            column(0.0).when(in_view).child(lesson::panel(kit)),
        ]),
        end(column(8.0)).pin(-edge, edge).children([
            start(row(8.0)).children([controls::corner(kit), panels::stats(kit)]),
            compass::panel(kit),
            diagnostics::ping(kit),
        ]),
        across(edge).when(in_view).children([panels::objective(kit), panels::boss(kit), diagnostics::panel(kit)]),
        news::title_card().when(in_view),
        across(-kit.fit(84.0, 44.0)).when(in_view).child(news::toasts()),
        start(column(6.0)).pin(edge, -edge * 0.6).when(in_view).children([talk::log(), controls::hint(kit)]),
        controls::buttons(kit).pin(-edge, -edge).when(|kit| kit.get::<Pages>().top().is_none()),
        controls::joystick(kit),
    ])
}
