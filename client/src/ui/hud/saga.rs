//! Lays out the Citadel's HUD, for a spectator and for a guest.

mod chronicle;
mod ending;
mod panels;

use bevy::prelude::*;
pub use ending::past_sagas;
use hollow_shared::saga::{Board, FLOORS, SagaReplica};

use super::{anchored, chat, controls, diagnostics, low_health, toasts};
use crate::{
    config::Action,
    scene::{CitadelCamera, DioramaViewport, floor_elevation},
    session::GameSetup,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row},
        page_stack::{Page, Pages},
    },
};

impl<'w> UiContext<'w> {
    pub fn saga_replica(&self) -> Option<&'w SagaReplica> {
        self.connection().map(|connection| connection.session.saga_replica())
    }

    fn board(&self) -> Option<&'w Board> {
        self.saga_replica()?.board()
    }

    /// The name of a floor's theme.
    fn floor_name(&self, floor: u8) -> String {
        let plan = self.saga_replica().and_then(|saga_replica| saga_replica.plan(floor));
        plan.map(|plan| self.i18n.saga_name("theme", plan.theme.key())).unwrap_or_default()
    }
}

fn is_uncovered(ui: &UiContext) -> bool {
    matches!(ui.get::<Pages>().top(), None | Some(Page::Chat))
}

/// The part of the window between the left and the right panels.
fn between(left: f32, right: f32) -> Element {
    cover().style(|node| {
        (node.left, node.right, node.width, node.align_items) = (px(left), px(right), Val::Auto, AlignItems::Center)
    })
}

pub fn spectator(ui: &UiContext) -> Element {
    let edge = ui.by_size(14.0, 8.0);
    let left = ui.by_size(212.0, 184.0);
    let right = ui.by_size(316.0, 250.0);
    let side = column(8.0).pin(-edge, edge).width(right).style(|node| node.bottom = px(edge));
    let tower = (!ui.canvas.is_compact()).then(|| tower(ui).pin(edge, -edge).width(left));
    let middle = || between(left + edge * 2.0, right + edge * 2.0).padding(0.0, edge);
    let foot = column(6.0).centred().style(|node| node.width = percent(100)).children([
        toasts::toasts(),
        chat::log(),
        camera(ui),
    ]);
    cover()
        .children([
            anchored::labels(ui).when(is_uncovered),
            floor_labels(ui).when(|ui| {
                is_uncovered(ui)
                    && ui.get::<CitadelCamera>().rise() > 0.9
                    && ui.board().is_some_and(|board| board.winner.is_none())
            }),
            column(8.0).pin(edge, edge).width(left).children([panels::wave(ui), panels::party(ui)]),
            side.children([
                panels::overlord(ui, ui.by_size(196.0, 128.0)),
                chronicle::panel(ui).style(|node| node.flex_grow = 1.0),
            ]),
            middle()
                .style(|node| (node.align_items, node.row_gap) = (AlignItems::End, px(6)))
                .child(controls::corner(ui)),
            middle().when(is_uncovered).children([panels::boss(ui), diagnostics::panel(ui)]),
            middle().style(|node| node.justify_content = JustifyContent::End).when(is_uncovered).child(foot),
            middle().centred().when(is_uncovered).child(ending::panel()),
        ])
        .children(tower)
        .child(controls::joystick(ui))
}

pub fn guest(ui: &UiContext) -> Element {
    let edge = ui.by_size(14.0, 8.0);
    let left = ui.by_size(212.0, 184.0);
    let start = |column: Element| column.style(|node| node.align_items = AlignItems::Start);
    let in_view = |ui: &UiContext| is_uncovered(ui) || ui.get::<Pages>().top() == Some(Page::Fallen);
    let roomy = !ui.canvas.is_compact();
    let lines = chronicle::panel(ui).size(ui.by_size(400.0, 330.0), ui.by_size(128.0, 84.0));
    let right = column(8.0).pin(-edge, edge).style(|node| node.align_items = AlignItems::End);
    cover().children([
        toasts::fade_from_black(),
        low_health::edges(ui),
        anchored::labels(ui).when(in_view),
        anchored::guidance(ui).when(is_uncovered),
        column(8.0).pin(edge, edge).width(left).child(panels::wave(ui)).children(roomy.then(|| panels::party(ui))),
        right
            .child(start(row(8.0)).children([controls::corner(ui), super::panels::stats(ui)]))
            .children(roomy.then(|| panels::overlord(ui, 128.0).width(left)))
            .child(diagnostics::ping(ui)),
        between(0.0, 0.0).padding(0.0, edge).when(in_view).children([
            guest_goal(ui),
            panels::boss(ui),
            diagnostics::panel(ui),
        ]),
        between(0.0, 0.0)
            .padding(0.0, ui.by_size(160.0, 100.0))
            .style(|node| node.justify_content = JustifyContent::End)
            .child(toasts::toasts()),
        start(column(6.0))
            .pin(edge, -edge)
            .when(is_uncovered)
            .children([chat::log(), lines.when(|ui| ui.get::<Pages>().top().is_none())]),
        controls::buttons(ui).pin(-edge, -edge - 4.0).when(|ui| ui.get::<Pages>().top().is_none()),
        between(0.0, 0.0).centred().when(is_uncovered).child(ending::panel()),
        controls::joystick(ui),
    ])
}

/// What a guest is here to do, and what it pays.
fn guest_goal(ui: &UiContext) -> Element {
    let goal = ui.strong("", 13.0).bind_text(|ui| {
        let is_wiped = ui.board().is_some_and(|board| board.party.iter().all(|member| member.hp <= 0.0));
        ui.tr(if is_wiped { "saga-goal-wiped" } else { "saga-goal" })
    });
    let reward = ui
        .text("", FontFace::Plain, 12.0, ui.palette.gold)
        .bind_text(|ui| ui.tr_with("saga-reward", &[("amount", &ui.board().map(Board::prize).unwrap_or_default())]));
    let panel =
        ui.panel().padding(12.0, 3.0).centred().style(|node| (node.row_gap, node.margin.bottom) = (px(0), px(4)));
    panel
        .when(|ui| ui.board().is_some_and(|board| board.winner.is_none() && board.boss.is_none()))
        .children([row(8.0).children([ui.eyebrow(&ui.tr("goal-label"), ui.palette.gold), goal]), reward])
}

/// A small view of the five floors, numbered, with the party's floor highlighted.
fn tower(ui: &UiContext) -> Element {
    let number = |floor: u8| {
        ui.strong(floor.to_string(), 12.0).bind(move |ui| {
            TextColor(if ui.board().is_some_and(|board| board.floor == floor) {
                ui.palette.gold
            } else {
                ui.palette.muted
            })
        })
    };
    let numbers = column(0.0).padding(10.0, 8.0).with(DioramaViewport::Tower).children((0..FLOORS as u8).map(number));
    let numbers = numbers.style(|node| (node.height, node.justify_content) = (px(200), JustifyContent::SpaceAround));
    ui.panel().padding(0.0, 0.0).fill(Color::NONE).child(numbers)
}

/// Each floor's number and name, beside its model.
fn floor_labels(ui: &UiContext) -> Element {
    cover().children((0..FLOORS as u8).map(|floor| {
        let label = ui.text("", FontFace::Title, ui.by_size(15.0, 12.0), ui.palette.cream).shadowed();
        let label = label.bind_text(move |ui| format!("{floor} · {}", ui.floor_name(floor))).bind(move |ui| {
            TextColor(if ui.board().is_some_and(|board| board.floor == floor) {
                ui.palette.gold
            } else {
                ui.palette.cream
            })
        });
        anchored::pinned(label, move |ui| {
            Some((ui.project(Vec3::new(17.5, floor_elevation(floor, ui.get::<CitadelCamera>().floor()), 4.0)), 1.0))
        })
    }))
}

/// The buttons that control the camera, and the one that opens the past sagas.
fn camera(ui: &UiContext) -> Element {
    let button = |action, label: String| controls::chip(ui, action, ui.plain(label, 12.0));
    let speed = ui.plain("", 12.0).bind_text(|ui| {
        ui.tr_with("saga-speed", &[("times", &ui.connection().map_or(1, |connection| connection.session.saga_speed()))])
    });
    let follow = button(Action::Interact, ui.tr("saga-follow")).with(BorderColor::all(ui.palette.teal));
    let buttons = column(6.0).centred().style(|node| node.width = percent(100));
    buttons.when(|ui| ui.get::<Pages>().top().is_none()).children([
        follow.when(|ui| !ui.get::<CitadelCamera>().is_following()),
        row(6.0)
            .centred()
            .style(|node| (node.width, node.flex_wrap, node.row_gap) = (percent(100), FlexWrap::Wrap, px(4)))
            .children([
                button(Action::Map, ui.tr("saga-whole")),
                button(Action::Eat, "▲".into()),
                button(Action::Dash, "▼".into()),
                button(Action::Cards, ui.tr("saga-past")),
            ])
            .children(
                matches!(ui.world.get_resource(), Some(GameSetup::Solo { .. }))
                    .then(|| controls::chip(ui, Action::Attack, speed)),
            ),
    ])
}
