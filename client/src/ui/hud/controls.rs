//! The HUD's controls: the round buttons, the prompts above them, the joystick and the hint.

use bevy::prelude::*;
use hollow_shared::protocol::PartyRequest;

use super::{boss, low_health, toasts};
use crate::{
    config::Action,
    input::{ActionButton, Device, Joystick},
    session::{GameSetup, WorldMap},
    ui::{
        labels::{icon_of, potion},
        toolkit::{
            context::UiContext,
            element::{Element, column, row},
            page_stack::Pages,
        },
    },
};

pub fn buttons(ui: &UiContext) -> Element {
    let end = |column: Element| column.style(|node| node.align_items = AlignItems::End);
    let cards = prompt(ui, Action::Cards, "star", |ui| ui.tr("hud-cards"));
    let eat = prompt(ui, Action::Eat, "ration", |ui| counted(ui, "hud-eat", ui.scene.status.rations as usize));
    let potions = |ui: &UiContext| ui.scene.status.kit.pack.iter().filter(|&&item| item == potion()).count();
    let drink = prompt(ui, Action::Potion, "potion", move |ui| counted(ui, "hud-potion", potions(ui)));
    // What heals calls attention to itself while health is low.
    let healing = |prompt: Element| {
        let colour = |ui: &UiContext| if low_health::is_flashing(ui) { ui.palette.cream } else { ui.palette.teal };
        prompt.bind(move |ui| BorderColor::all(colour(ui)))
    };
    let dash = |ui: &UiContext| (ui.scene.body.dash_wait().seconds(), ui.scene.status.stats.dash_cooldown.seconds());
    let attack = |ui: &UiContext| {
        (ui.scene.body.attack_wait().seconds(), ui.scene.motion.attack_cooldown * ui.scene.status.stats.attack_time)
    };
    let prompts = end(column(ui.by_size(8.0, 5.0))).children([
        cards.when(|ui| ui.scene.has_offer() && !ui.scene.status.held),
        healing(drink).when(move |ui| potions(ui) > 0 && ui.scene.citadel.is_none()),
        healing(eat).when(|ui| ui.scene.status.rations > 0 && ui.scene.citadel.is_none()),
    ]);
    // A small window has no room for the prompts above the skill, so they stand beside it.
    let upper = if ui.canvas.is_compact() { row(0.0) } else { column(8.0) };
    end(column(ui.by_size(8.0, 5.0))).children([
        end(upper).children([prompts, skill_button()]),
        end(row(10.0)).animated().children([
            round(
                ui,
                Action::Dash,
                ("dash", "hud-dash"),
                ui.by_size(86.0, 84.0),
                ui.palette.frost.mix(&Color::srgb(0.1, 0.4, 1.0), 0.6),
                dash,
            ),
            round(ui, Action::Attack, ("sword", "hud-attack"), ui.by_size(112.0, 104.0), ui.palette.blood, attack),
        ]),
    ])
}

/// The label of a prompt that has a count. Beside the skill's button there is room for the count alone.
fn counted(ui: &UiContext, key: &str, count: usize) -> String {
    if ui.canvas.is_compact() && ui.held_skill().is_some() {
        format!("× {count}")
    } else {
        ui.tr_with(key, &[("count", &count)])
    }
}

/// The third round button, once the hero has a skill.
fn skill_button() -> Element {
    let skill = |ui: &UiContext| ui.scene.status.loadout.skill;
    let wait =
        |ui: &UiContext| (ui.scene.body.skill_wait().seconds(), ui.held_skill().map_or(1.0, |skill| skill.cooldown));
    let slot = row(0.0)
        .when(move |ui| skill(ui).is_some())
        .style(|node| node.margin = UiRect::new(px(8), px(14), px(0), px(8)));
    slot.rebuild_on(skill, move |ui, _| {
        let Some(skill) = ui.held_skill() else { return Element::default() };
        round(ui, Action::Skill, (icon_of(&skill.look), "hud-skill"), ui.by_size(86.0, 76.0), ui.palette.arcane, wait)
            .animated()
    })
}

/// A round button. `wait` returns the seconds left of its cooldown, and the cooldown's full length.
fn round(
    ui: &UiContext,
    action: Action,
    (icon, key): (&str, &str),
    size: f32,
    colour: Color,
    wait: fn(&UiContext) -> (f32, f32),
) -> Element {
    let state = ui.muted("", 11.0).coloured(ui.palette.cream).bind_text(move |ui| match wait(ui).0 {
        0.0 => ui.tr("hud-ready"),
        seconds => ui.tr_with("unit-seconds", &[("seconds", &ui.i18n.amount(seconds))]),
    });
    let keycap =
        row(0.0).pin(0.0, -0.0).centred().style(|node| (node.width, node.margin.bottom) = (percent(100), px(-9)));
    let keycap = (ui.device() != Device::Touch).then(|| keycap.child(ui.keycap(&ui.control(action))));
    let large = action == Action::Attack;
    let button = column(if large { 2.0 } else { 1.0 })
        .size(size, size)
        .centred()
        .round()
        .border(2.0, colour)
        .with(ActionButton(action));
    let button = button.style(|node| node.padding.bottom = px(5));
    let button = button.bind(move |ui| {
        BackgroundColor(colour.mix(&ui.palette.panel, if wait(ui).0 > 0.0 { 0.85 } else { 0.58 }).with_alpha(0.95))
    });
    button
        .children([
            ui.icon(icon, if large { 32.0 } else { 20.0 }),
            ui.strong(ui.tr(key), if large { 16.0 } else { 13.0 }),
            state,
            ui.meter(3.0, [ui.palette.cream, colour], move |ui| 1.0 - wait(ui).0 / wait(ui).1.max(0.01))
                .width(size * 0.42),
        ])
        .children(keycap)
}

pub fn prompt(
    ui: &UiContext,
    action: Action,
    icon: &str,
    label: impl Fn(&UiContext) -> String + Send + Sync + 'static,
) -> Element {
    let button = row(7.0)
        .padding(10.0, 8.0)
        .fill(ui.palette.panel.with_alpha(0.93))
        .border(1.0, ui.palette.teal)
        .with(ActionButton(action));
    let keycap = (ui.device() != Device::Touch).then(|| ui.keycap(&ui.control(action)));
    button.children([ui.icon(icon, 16.0), ui.strong("", 13.0).bind_text(label)]).children(keycap)
}

/// Offers to accept an invitation or, outside a fight, to invite the nearest stranger.
pub fn party_prompt() -> Element {
    let read = |ui: &UiContext| match ui.party_suggestion()? {
        PartyRequest::Accept(name) => Some(("party-prompt-accept", name)),
        PartyRequest::Invite(name) if !ui.scene.status.fighting => Some(("party-prompt-invite", name)),
        _ => None,
    };
    row(0.0).when(move |ui| read(ui).is_some()).rebuild_on(read, |ui, suggestion| {
        let Some((key, name)) = suggestion else { return Element::default() };
        prompt(ui, Action::Party, "party", move |ui| ui.tr_with(key, &[("name", &name)]))
    })
}

/// A button that is only an icon.
pub fn square(ui: &UiContext, action: Action, icon: &str) -> Element {
    let button = row(0.0).size(40.0, 40.0).centred().fill(ui.palette.panel.with_alpha(0.93));
    button.border(1.0, ui.palette.trim).with(ActionButton(action)).child(ui.icon(icon, 20.0))
}

/// A small button that shows its key.
pub fn chip(ui: &UiContext, action: Action, label: Element) -> Element {
    let keycap = (ui.device() != Device::Touch).then(|| ui.keycap(&ui.control(action)));
    let button = row(6.0).padding(8.0, ui.by_size(5.0, 8.0)).fill(ui.palette.panel.with_alpha(0.9));
    button.border(1.0, ui.palette.trim).with(ActionButton(action)).child(label).children(keycap)
}

/// The buttons for the pack, the map and pause, and for chat unless the game is solo.
pub fn corner(ui: &UiContext) -> Element {
    let button = |action, icon| square(ui, action, icon);
    let chat = matches!(ui.world.get_resource(), Some(GameSetup::Host { .. } | GameSetup::Join(_)))
        .then(|| button(Action::Chat, "chat"));
    // In a small window they make one row under the stats, where they cover none of the room.
    let pair = || if ui.canvas.is_compact() && ui.scene.citadel.is_none() { row(6.0) } else { column(6.0) };
    let own = pair().children([button(Action::Pack, "pack"), button(Action::Map, "map")]);
    row(6.0).style(|node| node.align_items = AlignItems::Start).children([
        own.when(|ui| ui.scene.citadel.is_none()),
        pair().child(button(Action::Pause, "pause")).children(chat),
    ])
}

pub fn hint(ui: &UiContext) -> Element {
    let attack = ui.control(Action::Attack);
    let dash = ui.control(Action::Dash);
    let key = match ui.device() {
        Device::Keyboard => "hint-controls",
        Device::Gamepad => "hint-gamepad",
        Device::Touch => "hint-touch",
    };
    let controls = ui.tr_with(key, &[("attack", &attack), ("dash", &dash)]);
    let is_about_boss = |ui: &UiContext| ui.canvas.is_compact() && ui.scene.boss().is_some();
    let hint = ui.muted("", 12.0).bind_text(move |ui| {
        if is_about_boss(ui) {
            boss::hint(ui)
        } else if ui.device() != Device::Touch && ui.held_skill().is_some() && ui.get::<WorldMap>().party().is_empty() {
            ui.tr_with("hint-skill", &[("controls", &controls), ("skill", &ui.control(Action::Skill))])
        } else if ui.device() == Device::Keyboard && !ui.get::<WorldMap>().party().is_empty() {
            ui.tr_with("hint-ping", &[("controls", &controls), ("ping", &ui.control(Action::Ping))])
        } else {
            controls.clone()
        }
    });
    let hint = hint.bind(move |ui| TextColor(if is_about_boss(ui) { ui.palette.gold } else { ui.palette.muted }));
    row(0.0)
        .padding(8.0, 3.0)
        .fill(ui.palette.panel.with_alpha(0.85))
        .when(|ui| ui.get::<Pages>().top().is_none() && !(ui.canvas.is_compact() && toasts::is_showing(ui)))
        .child(hint)
}

/// The on-screen joystick, drawn under the finger that works it.
pub fn joystick(ui: &UiContext) -> Element {
    let scale = ui.get::<UiScale>().0;
    let radius = Joystick::REACH / scale + 12.0;
    let thumb = |ui: &UiContext| ui.get::<Joystick>().0;
    let shift = |by: Vec2| UiTransform::from_xy(px(by.x), px(by.y));
    let knob =
        Element::default().size(48.0, 48.0).round().fill(ui.palette.gold.with_alpha(0.35)).border(2.0, ui.palette.gold);
    let knob = knob.bind(move |ui| shift(thumb(ui).map_or(Vec2::ZERO, |thumb| thumb.tilt * Joystick::REACH / scale)));
    let base = row(0.0)
        .pin(0.0, 0.0)
        .size(radius * 2.0, radius * 2.0)
        .centred()
        .round()
        .fill(ui.palette.panel.with_alpha(0.5));
    let base = base.border(2.0, ui.palette.trim).when(move |ui| thumb(ui).is_some());
    base.bind(move |ui| shift(thumb(ui).map_or(Vec2::ZERO, |thumb| thumb.origin / scale - radius)))
        .child(knob)
        .animated()
}
