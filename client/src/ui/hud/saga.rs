//! The Citadel's HUD: where each panel stands for a spectator, and for a guest.

mod chronicle;
mod ending;
mod panels;

use bevy::prelude::*;
pub use ending::past_sagas;
use hollow_shared::saga::{Board, FLOORS, Theatre};

use super::{controls, diagnostics, floaters, news, talk};
use crate::{
    input::Action,
    scene::{Director, Peephole, level},
    ui::{
        Page, Pages,
        element::{El, column, cover, row},
        kit::{Face, Kit},
    },
};

impl<'w> Kit<'w> {
    pub fn theatre(&self) -> Option<&'w Theatre> {
        self.link().map(|link| link.session.theatre())
    }

    fn board(&self) -> Option<&'w Board> {
        self.theatre()?.board()
    }

    /// The name of a floor's theme.
    fn floor_name(&self, floor: u8) -> String {
        let plan = self.theatre().and_then(|theatre| theatre.plan(floor));
        plan.map(|plan| self.words.legend("theme", plan.theme.key())).unwrap_or_default()
    }
}

fn is_unpaged(kit: &Kit) -> bool {
    matches!(kit.get::<Pages>().top(), None | Some(Page::Chat))
}

/// The part of the window between the left and the right panels.
fn between(left: f32, right: f32) -> El {
    cover().style(|node| {
        (node.left, node.right, node.width, node.align_items) = (px(left), px(right), Val::Auto, AlignItems::Center)
    })
}

pub fn spectator(kit: &Kit) -> El {
    let (edge, left, right) = (kit.fit(14.0, 8.0), kit.fit(212.0, 184.0), kit.fit(316.0, 250.0));
    let side = column(8.0).pin(-edge, edge).width(right).style(|node| node.bottom = px(edge));
    let tower = (!kit.canvas.is_compact()).then(|| tower(kit).pin(edge, -edge).width(left));
    let middle = || between(left + edge * 2.0, right + edge * 2.0).padding(0.0, edge);
    let foot = column(6.0).centred().children([news::toasts(), talk::log(), camera(kit)]);
    cover()
        .children([
            floaters::names().when(is_unpaged),
            floor_labels(kit).when(|kit| {
                is_unpaged(kit)
                    && kit.get::<Director>().rise() > 0.9
                    && kit.board().is_some_and(|board| board.winner.is_none())
            }),
            column(8.0).pin(edge, edge).width(left).children([panels::wave(kit), panels::party(kit)]),
            side.children([
                panels::overlord(kit, kit.fit(196.0, 128.0)),
                chronicle::panel(kit).style(|node| node.flex_grow = 1.0),
            ]),
            middle()
                .style(|node| (node.align_items, node.row_gap) = (AlignItems::End, px(6)))
                .child(controls::corner(kit)),
            middle().when(is_unpaged).children([panels::boss(kit), diagnostics::panel(kit)]),
            middle().style(|node| node.justify_content = JustifyContent::End).when(is_unpaged).child(foot),
            middle().centred().when(is_unpaged).child(ending::panel()),
        ])
        .children(tower)
        .child(controls::joystick(kit))
}

pub fn guest(kit: &Kit) -> El {
    let (edge, left) = (kit.fit(14.0, 8.0), kit.fit(212.0, 184.0));
    let start = |column: El| column.style(|node| node.align_items = AlignItems::Start);
    let in_view = |kit: &Kit| is_unpaged(kit) || kit.get::<Pages>().top() == Some(Page::Fallen);
    let roomy = !kit.canvas.is_compact();
    let lines = chronicle::panel(kit).size(kit.fit(400.0, 330.0), kit.fit(128.0, 84.0));
    let right = column(8.0).pin(-edge, edge).style(|node| node.align_items = AlignItems::End);
    cover().children([
        news::veil(),
        floaters::names().when(in_view),
        column(8.0).pin(edge, edge).width(left).child(panels::wave(kit)).children(roomy.then(|| panels::party(kit))),
        right
            .child(start(row(8.0)).children([controls::corner(kit), super::panels::stats(kit)]))
            .children(roomy.then(|| panels::overlord(kit, 128.0).width(left)))
            .child(diagnostics::ping(kit)),
        between(0.0, 0.0).padding(0.0, edge).when(in_view).children([panels::boss(kit), diagnostics::panel(kit)]),
        between(0.0, 0.0)
            .padding(0.0, kit.fit(160.0, 100.0))
            .style(|node| node.justify_content = JustifyContent::End)
            .child(news::toasts()),
        start(column(6.0))
            .pin(edge, -edge)
            .when(is_unpaged)
            .children([talk::log(), lines.when(|kit| kit.get::<Pages>().top().is_none())]),
        controls::buttons(kit).pin(-edge, -edge - 4.0).when(|kit| kit.get::<Pages>().top().is_none()),
        between(0.0, 0.0).centred().when(is_unpaged).child(ending::panel()),
        controls::joystick(kit),
    ])
}

/// The five floors in small, numbered, with the party's lit.
fn tower(kit: &Kit) -> El {
    let number = |floor: u8| {
        kit.strong(floor.to_string(), 12.0).bind(move |kit| {
            TextColor(if kit.board().is_some_and(|board| board.floor == floor) {
                kit.palette.gold
            } else {
                kit.palette.muted
            })
        })
    };
    let numbers = column(0.0).padding(10.0, 8.0).with(Peephole::Tower).children((0..FLOORS as u8).map(number));
    let numbers = numbers.style(|node| (node.height, node.justify_content) = (px(200), JustifyContent::SpaceAround));
    kit.panel().padding(0.0, 0.0).fill(Color::NONE).child(numbers)
}

/// Each floor's number and name, beside its model.
fn floor_labels(kit: &Kit) -> El {
    cover().children((0..FLOORS as u8).map(|floor| {
        let label = kit.text("", Face::Title, kit.fit(15.0, 12.0), kit.palette.cream).shadowed();
        let label = label.saying(move |kit| format!("{floor} · {}", kit.floor_name(floor))).bind(move |kit| {
            TextColor(if kit.board().is_some_and(|board| board.floor == floor) {
                kit.palette.gold
            } else {
                kit.palette.cream
            })
        });
        floaters::pinned(label, move |kit| (Vec3::new(17.5, level(floor, kit.get::<Director>().floor()), 4.0), 1.0))
    }))
}

/// The buttons that work the camera, and open the past sagas.
fn camera(kit: &Kit) -> El {
    let button = |action, label: String| controls::chip(kit, action, kit.plain(label, 12.0));
    let follow = button(Action::Interact, kit.say("saga-follow")).with(BorderColor::all(kit.palette.teal));
    column(6.0).centred().when(|kit| kit.get::<Pages>().top().is_none()).children([
        follow.when(|kit| !kit.get::<Director>().is_following()),
        row(6.0).children([
            button(Action::Map, kit.say("saga-whole")),
            button(Action::Eat, "▲".into()),
            button(Action::Dash, "▼".into()),
            button(Action::Cards, kit.say("saga-past")),
        ]),
    ])
}
