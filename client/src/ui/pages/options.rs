//! The settings, and the keys.

use bevy::prelude::*;

use crate::{
    input::{Action, Bindings, key_name},
    settings::{Quality, Settings, UI_SCALES},
    ui::{
        Choice, Page, Pages,
        element::{El, column, row, spacer},
        kit::Kit,
    },
    words::Language,
};

fn settings(world: &mut World) -> Mut<'_, Settings> {
    world.resource_mut()
}

fn turn_percent(percent: &mut u8, by: i32) {
    *percent = (i32::from(*percent) + by * 10).clamp(0, 100) as u8;
}

/// The option `by` places on from `now`, going round.
fn cycle<T: Copy + PartialEq>(options: &[T], now: T, by: i32) -> T {
    let index = options.iter().position(|option| *option == now).unwrap_or(0);
    options[(index as i32 + by).rem_euclid(options.len() as i32) as usize]
}

fn columns(kit: &Kit, entries: Vec<El>, count: usize) -> El {
    let (each, mut entries) = (entries.len().div_ceil(count), entries.into_iter());
    let columns = (0..count).map(|_| column(kit.fit(8.0, 6.0)).grow().children(entries.by_ref().take(each)));
    row(10.0).style(|node| node.align_items = AlignItems::Start).children(columns)
}

pub fn page(kit: &Kit) -> El {
    let now = kit.settings;
    let percent = |value: u8| format!("{value}%");
    let either = |first: bool, keys: [&str; 2]| kit.say(keys[usize::from(!first)]);
    let entries = vec![
        kit.stepper("option-language", kit.say("option-this-language"), |world, by| {
            let language = cycle(&Language::ALL, settings(world).language(), by);
            settings(world).set_language(language);
        }),
        kit.stepper(
            "option-quality",
            either(now.quality() == Quality::High, ["option-high", "option-low"]),
            |world, by| {
                let quality = cycle(&[Quality::Low, Quality::High], settings(world).quality(), by);
                settings(world).set_quality(quality);
            },
        ),
        kit.stepper(
            "option-window",
            either(now.window_mode() == default(), ["option-windowed", "option-fullscreen"]),
            |world, _| {
                settings(world).toggle_fullscreen();
            },
        ),
        kit.stepper("option-scale", percent(now.ui_scale), |world, by| {
            settings(world).ui_scale = cycle(&UI_SCALES, settings(world).ui_scale, by);
        }),
        kit.stepper("option-volume", percent(now.volume), |world, by| turn_percent(&mut settings(world).volume, by)),
        kit.stepper("option-music", percent(now.music), |world, by| turn_percent(&mut settings(world).music, by)),
        kit.stepper("option-effects", percent(now.effects), |world, by| turn_percent(&mut settings(world).effects, by)),
        kit.stepper("option-shake", either(now.calm, ["option-less", "option-full"]), |world, _| {
            settings(world).calm ^= true
        }),
    ];
    let buttons = kit.side_by_side([kit.link_to("option-keys", Page::Keys), kit.back("menu-back")]);
    // Left and right turn a setting, so the focus must be able to reach every one by going down.
    let list = column(kit.fit(6.0, 2.0))
        .children(entries.into_iter().map(|entry| entry.style(|node| node.min_height = px(kit.fit(38.0, 32.0)))));
    kit.sheet(560.0, "title-name", "title-settings", [list, buttons])
}

pub fn keys(kit: &Kit) -> El {
    let entries = Action::rebindable().map(|(action, name)| {
        let choice = Choice::new(name, move |world| world.resource_mut::<Pages>().open(Page::Rebind(action)));
        kit.focusable(choice).children([
            kit.plain(kit.say(name), 15.0),
            spacer(),
            kit.keycap(&key_name(kit.settings.keys.key(action))),
        ])
    });
    let buttons = kit.side_by_side([
        kit.button("option-reset", |world| settings(world).keys = Bindings::default()),
        kit.back("menu-back"),
    ]);
    kit.sheet(900.0, "title-settings", "option-keys", [columns(kit, entries.collect(), 3), buttons])
}

pub fn rebind(kit: &Kit, action: Action) -> El {
    let name = Action::rebindable().find(|entry| entry.0 == action).map_or("option-keys", |entry| entry.1);
    kit.sheet(460.0, "option-keys", name, [kit.paragraph(kit.say("option-press")), kit.back("menu-cancel")])
}
