//! The HUD's controls: the round buttons, the prompts above them, the joystick and the hint.

use bevy::prelude::*;

use crate::{
    input::{Action, Device, Joystick, Performs},
    link::Plan,
    ui::{
        Pages,
        element::{El, column, row},
        kit::Kit,
    },
};

pub fn buttons(kit: &Kit) -> El {
    let end = |column: El| column.style(|node| node.align_items = AlignItems::End);
    let interaction = column(0.0).when(|kit| kit.stage.interaction().is_some()).showing(
        |kit| kit.stage.interaction(),
        |kit, interaction| {
            interaction
                .map_or_else(El::default, |(icon, key)| prompt(kit, Action::Interact, icon, move |kit| kit.say(key)))
        },
    );
    let cards = prompt(kit, Action::Cards, "star", |kit| kit.say("hud-cards"));
    let eat = prompt(kit, Action::Eat, "ration", |kit| kit.tell("hud-eat", &[("count", &kit.stage.status.rations)]));
    let dash = |kit: &Kit| (kit.stage.body.dash_wait().seconds(), kit.stage.status.stats.dash_cooldown.seconds());
    let attack = |kit: &Kit| {
        (kit.stage.body.attack_wait().seconds(), kit.stage.motion.attack_cooldown * kit.stage.status.stats.attack_time)
    };
    end(column(kit.fit(8.0, 5.0))).children([
        interaction,
        cards.when(|kit| kit.stage.status.offer.is_some() && !kit.stage.status.held),
        eat.when(|kit| kit.stage.status.rations > 0 && kit.stage.storey.is_none()),
        end(row(10.0)).children([
            round(
                kit,
                Action::Dash,
                ("dash", "hud-dash"),
                kit.fit(86.0, 84.0),
                kit.palette.frost.mix(&Color::srgb(0.1, 0.4, 1.0), 0.6),
                dash,
            ),
            round(kit, Action::Attack, ("sword", "hud-attack"), kit.fit(112.0, 104.0), kit.palette.blood, attack),
        ]),
    ])
}

/// A round button. `wait` gives the seconds left of its cooldown, and that cooldown's length.
fn round(
    kit: &Kit,
    action: Action,
    (icon, key): (&str, &str),
    size: f32,
    colour: Color,
    wait: fn(&Kit) -> (f32, f32),
) -> El {
    let state = kit.muted("", 11.0).coloured(kit.palette.cream).saying(move |kit| match wait(kit).0 {
        0.0 => kit.say("hud-ready"),
        seconds => kit.tell("unit-seconds", &[("seconds", &kit.words.amount(seconds))]),
    });
    let keycap =
        row(0.0).pin(0.0, -0.0).centred().style(|node| (node.width, node.margin.bottom) = (percent(100), px(-9)));
    let keycap = (kit.device() != Device::Touch).then(|| keycap.child(kit.keycap(&kit.control(action))));
    let large = action == Action::Attack;
    let button = column(if large { 2.0 } else { 1.0 })
        .size(size, size)
        .centred()
        .round()
        .border(2.0, colour)
        .with(Performs(action));
    let button = button.style(|node| node.padding.bottom = px(5));
    let button = button.bind(move |kit| {
        BackgroundColor(colour.mix(&kit.palette.panel, if wait(kit).0 > 0.0 { 0.85 } else { 0.58 }).with_alpha(0.95))
    });
    button
        .children([
            kit.icon(icon, if large { 32.0 } else { 20.0 }),
            kit.strong(kit.say(key), if large { 16.0 } else { 13.0 }),
            state,
            kit.meter(3.0, [kit.palette.cream, colour], move |kit| 1.0 - wait(kit).0 / wait(kit).1.max(0.01))
                .width(size * 0.42),
        ])
        .children(keycap)
}

fn prompt(kit: &Kit, action: Action, icon: &str, label: impl Fn(&Kit) -> String + Send + Sync + 'static) -> El {
    let button = row(7.0)
        .padding(10.0, 8.0)
        .fill(kit.palette.panel.with_alpha(0.93))
        .border(1.0, kit.palette.teal)
        .with(Performs(action));
    let keycap = (kit.device() != Device::Touch).then(|| kit.keycap(&kit.control(action)));
    button.children([kit.icon(icon, 16.0), kit.strong("", 13.0).saying(label)]).children(keycap)
}

/// A button that is only an icon.
pub fn square(kit: &Kit, action: Action, icon: &str) -> El {
    let button = row(0.0).size(40.0, 40.0).centred().fill(kit.palette.panel.with_alpha(0.93));
    button.border(1.0, kit.palette.trim).with(Performs(action)).child(kit.icon(icon, 20.0))
}

/// A small button that shows its key.
pub fn chip(kit: &Kit, action: Action, label: El) -> El {
    let keycap = (kit.device() != Device::Touch).then(|| kit.keycap(&kit.control(action)));
    let button = row(6.0).padding(8.0, kit.fit(5.0, 8.0)).fill(kit.palette.panel.with_alpha(0.9));
    button.border(1.0, kit.palette.trim).with(Performs(action)).child(label).children(keycap)
}

/// The pack, the map, pause, and chat where there is anyone to hear.
pub fn corner(kit: &Kit) -> El {
    let button = |action, icon| square(kit, action, icon);
    let chat = matches!(kit.world.get_resource(), Some(Plan::Host { .. } | Plan::Join(_)))
        .then(|| button(Action::Chat, "chat"));
    let own = column(6.0)
        .children([button(Action::Pack, "pack"), button(Action::Map, "map")])
        .when(|kit| kit.stage.storey.is_none());
    row(6.0)
        .style(|node| node.align_items = AlignItems::Start)
        .children([own, column(6.0).child(button(Action::Pause, "pause")).children(chat)])
}

pub fn hint(kit: &Kit) -> El {
    let (attack, dash) = (kit.control(Action::Attack), kit.control(Action::Dash));
    let key = if kit.device() == Device::Gamepad { "hint-gamepad" } else { "hint-controls" };
    let hint = kit.muted(kit.tell(key, &[("attack", &attack), ("dash", &dash)]), 12.0);
    row(0.0)
        .padding(8.0, 3.0)
        .fill(kit.palette.panel.with_alpha(0.85))
        .when(|kit| kit.get::<Pages>().top().is_none())
        .child(hint)
}

/// Drawn under the finger that steers.
pub fn joystick(kit: &Kit) -> El {
    let scale = kit.get::<UiScale>().0;
    let (radius, thumb) = (Joystick::REACH / scale + 12.0, |kit: &Kit| kit.get::<Joystick>().0);
    let shift = |by: Vec2| UiTransform::from_xy(px(by.x), px(by.y));
    let knob =
        El::default().size(48.0, 48.0).round().fill(kit.palette.gold.with_alpha(0.35)).border(2.0, kit.palette.gold);
    let knob = knob.bind(move |kit| shift(thumb(kit).map_or(Vec2::ZERO, |thumb| thumb.tilt * Joystick::REACH / scale)));
    let base = row(0.0)
        .pin(0.0, 0.0)
        .size(radius * 2.0, radius * 2.0)
        .centred()
        .round()
        .fill(kit.palette.panel.with_alpha(0.5));
    let base = base.border(2.0, kit.palette.trim).when(move |kit| thumb(kit).is_some());
    base.bind(move |kit| shift(thumb(kit).map_or(Vec2::ZERO, |thumb| thumb.origin / scale - radius))).child(knob)
}
