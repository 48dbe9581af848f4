//! The overlay for a fallen hero: the end of the run, or the wait for a friend.

use bevy::prelude::*;
use hollow_shared::{
    combat::Pose,
    protocol::{Request, RunSummary},
    world::RoomKind,
};

use super::hero::upgrades;
use crate::{
    scene::SceneState,
    session::{self, Connection, Replay, WorldMap},
    state::{Screen, Step},
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover, row},
        page_stack::{Page, Pages},
        widgets::clock,
    },
};

/// The delay before the overlay opens, to see the hero fall.
const FALL_SECONDS: f32 = 1.3;
/// While help is near, giving up is offered only after this long.
const PATIENCE_SECONDS: f32 = 10.0;

/// Real seconds since the hero fell.
#[derive(Resource, Default)]
struct TimeDown(f32);

impl UiContext<'_> {
    /// Whether somebody in the room could revive the hero.
    pub fn is_help_near(&self) -> bool {
        self.scene.status.revivable || self.scene.friends().any(|friend| friend.actor.pose != Pose::Fallen)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<TimeDown>().add_systems(
        Update,
        follow.in_set(Step::React).run_if(in_state(Screen::Playing).and_then(not(resource_exists::<Replay>))),
    );
}

fn follow(
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    mut pages: ResMut<Pages>,
    time: Res<Time<Real>>,
    mut time_down: ResMut<TimeDown>,
) {
    // The overlay would hide the end screen from a guest who fell.
    let is_saga_over =
        scene.citadel.and(connection).is_some_and(|connection| connection.session.saga_replica().ending().is_some());
    let down_for = &mut time_down.0;
    *down_for = if scene.status.is_fallen() && !is_saga_over { *down_for + time.delta_secs() } else { 0.0 };
    if *down_for == 0.0 {
        pages.close(Page::Fallen);
    } else if *down_for > FALL_SECONDS && pages.top().is_none() {
        pages.open_guarded(Page::Fallen);
    }
}

pub fn page() -> Element {
    let inputs = |ui: &UiContext| {
        let is_guest = ui.scene.citadel.is_some();
        let may_give_up = is_guest || ui.get::<TimeDown>().0 > PATIENCE_SECONDS;
        let run = ui.view().map(|view| view.run().clone());
        ((is_guest || ui.is_help_near()).then_some(may_give_up), run, has_party_standing(ui))
    };
    cover().rebuild_on(inputs, |ui, (wait, run, _)| match wait {
        Some(may_give_up) => waiting(ui, may_give_up),
        None => ended(ui, &run.unwrap_or_default()),
    })
}

fn restart(ui: &UiContext, key: &str) -> Element {
    ui.button(key, |world| session::request(world, Request::Restart))
}

fn killer(ui: &UiContext, run: &RunSummary) -> Option<String> {
    let content = ui.scene.content;
    let killer = run.killer.as_deref()?;
    let trap = content.traps.iter().find(|trap| trap.key.as_str() == killer).map(|trap| &trap.name);
    let own_name = trap.or_else(|| content.enemy(content.enemy_named(killer)?).name.as_ref());
    let key = match killer {
        "circle" if ui.scene.room.kind == RoomKind::Boss => "killer-boss-circle".into(),
        killer => format!("killer-{killer}"),
    };
    Some(ui.tr_with("fallen-killer", &[("name", &ui.i18n.own_or_message(own_name, &key)?)]))
}

/// What starting again does to the shards in hand, and to those of an earlier fall.
fn fate_of_shards(ui: &UiContext) -> String {
    match (ui.scene.status.shards.0, ui.scene.status.pile) {
        (0, None) => ui.tr("fallen-text-empty"),
        (0, Some(pile)) => ui.tr_with("fallen-text-waiting", &[("amount", &pile.shards)]),
        (_, None) => ui.tr("fallen-text"),
        (_, Some(pile)) if ui.goal().is_some() && pile.cell.depth().0 >= ui.scene.content.rules.roads.first_gate => {
            ui.tr_with("fallen-text-giving", &[("amount", &pile.shards)])
        }
        (_, Some(pile)) => ui.tr_with("fallen-text-replacing", &[("amount", &pile.shards)]),
    }
}

/// Says that waiting is a choice, while a member of the party stands in another room.
fn friends_elsewhere(ui: &UiContext) -> Option<Element> {
    let note = ui.text(ui.tr("fallen-friends"), FontFace::Strong, 12.0, ui.palette.leaf);
    has_party_standing(ui).then(|| ui.iconed("party", note).centred())
}

fn has_party_standing(ui: &UiContext) -> bool {
    ui.get::<WorldMap>().party().iter().any(|member| member.health > 0)
}

fn ended(ui: &UiContext, run: &RunSummary) -> Element {
    let status = &ui.scene.status;
    let palette = ui.palette;
    let killer = killer(ui, run).map(|killer| ui.iconed("skull", ui.strong(killer, 16.0)).centred());
    let figure = |key: &str, value: String, note: Element| {
        let lines = [ui.eyebrow(&ui.tr(key), palette.muted), ui.title(value, ui.by_size(30.0, 24.0)), note];
        column(0.0).centred().children(lines)
    };
    let is_record = run.deepest_run == status.run && run.deepest.0 > 0 && status.run > 1;
    let best = if is_record {
        ui.strong(ui.tr("fallen-record"), 12.0).coloured(palette.gold)
    } else {
        ui.muted(ui.tr_with("fallen-best", &[("depth", &run.deepest)]), 12.0)
    };
    let blank = || ui.muted(" ", 12.0);
    let left_here = if status.shards.0 > 0 { ui.muted(ui.tr("fallen-left-here"), 12.0) } else { blank() };
    let figures = ui.side_by_side([
        figure("fallen-depth", ui.scene.room.cell.depth().to_string(), best),
        figure("hero-kills", run.kills.to_string(), blank()),
        figure("hero-time", clock(run.seconds.try_into().unwrap_or(u32::MAX)), blank()),
        figure("hud-shards", status.shards.to_string(), left_here),
    ]);
    let next = column(ui.by_size(5.0, 2.0))
        .centred()
        .padding(10.0, ui.by_size(9.0, 4.0))
        .border(1.0, palette.trim.with_alpha(0.4));
    let next = next.children([
        ui.eyebrow(&ui.tr("fallen-next"), palette.gold),
        ui.iconed("flame", ui.strong(ui.place(status.checkpoint), 14.0)),
        upgrades(ui, run.at_checkpoint),
        ui.muted(
            match status.loadout.kept_boons {
                0 => ui.tr("fallen-kept"),
                count => format!("{} {}", ui.tr("fallen-kept"), ui.tr_with("fallen-boons", &[("count", &count)])),
            },
            12.0,
        )
        .wrapped(Justify::Center),
    ]);
    let is_deep = ui.scene.room.cell.depth().0 >= ui.scene.content.rules.roads.first_grave;
    let leaves_grave = is_deep && ui.goal().is_some() && !status.loadout.boons.is_empty() && !ui.canvas.is_compact();
    let grave = leaves_grave.then(|| ui.iconed("grave", ui.muted(ui.tr("fallen-grave"), 13.0)).centred());
    let body = killer.into_iter().chain([ui.paragraph(fate_of_shards(ui))]).chain(grave).chain([figures, next]);
    let body = body.chain(friends_elsewhere(ui)).chain([restart(ui, "fallen-restart")]);
    // The scene is only half dimmed, so that the player sees what felled them.
    ui.dialog(ui.by_size(600.0, 700.0), "fallen-eyebrow", "fallen-title", body).fill(palette.night.with_alpha(0.45))
}

/// The wait for a revival. The panel is small and low, so that the fight stays in view.
fn waiting(ui: &UiContext, may_give_up: bool) -> Element {
    let is_guest = ui.scene.citadel.is_some();
    let message = column(3.0).children([
        ui.strong(ui.tr(if is_guest { "saga-revival" } else { "fallen-revivable" }), 14.0),
        ui.meter(5.0, [ui.palette.teal, ui.palette.leaf], |ui| f32::from(ui.scene.hero().variant) / 100.0),
    ]);
    let give_up = may_give_up.then(|| restart(ui, if is_guest { "saga-leave" } else { "fallen-give-up" }));
    let panel =
        ui.panel().padding(14.0, 4.0).child(row(14.0).children([ui.icon("skull", 16.0), message]).children(give_up));
    cover()
        .centred()
        .style(|node| (node.justify_content, node.padding.bottom) = (JustifyContent::End, px(ui.by_size(14.0, 3.0))))
        .child(panel)
}
