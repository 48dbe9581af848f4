//! The settings page, and the pages for rebinding keys and gamepad buttons.

use bevy::prelude::*;

use crate::{
    config::{Action, Bindings, ButtonBindings, Language, Quality, Settings, UI_SCALES, key_name},
    platform::IS_BROWSER,
    ui::toolkit::{
        context::UiContext,
        element::{Element, column, row, spacer},
        menu::Choice,
        page_stack::{Page, Pages},
    },
};

fn settings(world: &mut World) -> Mut<'_, Settings> {
    world.resource_mut()
}

fn adjust_percent(percent: &mut u8, by: i32) {
    *percent = (i32::from(*percent) + by * 10).clamp(0, 100) as u8;
}

/// The option that is `by` places after `now`, wrapping around.
fn cycle<T: Copy + PartialEq>(options: &[T], now: T, by: i32) -> T {
    let index = options.iter().position(|option| *option == now).unwrap_or(0);
    options[(index as i32 + by).rem_euclid(options.len() as i32) as usize]
}

fn columns(ui: &UiContext, entries: Vec<Element>, count: usize) -> Element {
    let each = entries.len().div_ceil(count);
    let mut entries = entries.into_iter();
    let columns = (0..count).map(|_| column(ui.by_size(8.0, 6.0)).grow().children(entries.by_ref().take(each)));
    row(10.0).style(|node| node.align_items = AlignItems::Start).children(columns)
}

pub fn page(ui: &UiContext) -> Element {
    let now = ui.settings;
    let percent = |value: u8| format!("{value}%");
    let either = |first: bool, keys: [&str; 2]| ui.tr(keys[usize::from(!first)]);
    let mut entries = vec![
        ui.stepper("option-language", ui.tr("option-this-language"), |world, by| {
            let language = cycle(&Language::ALL, settings(world).language(), by);
            settings(world).set_language(language);
        }),
        ui.stepper(
            "option-quality",
            either(now.quality() == Quality::High, ["option-high", "option-low"]),
            |world, by| {
                let quality = cycle(&[Quality::Low, Quality::High], settings(world).quality(), by);
                settings(world).set_quality(quality);
            },
        ),
        ui.stepper("option-scale", percent(now.ui_scale), |world, by| {
            settings(world).ui_scale = cycle(&UI_SCALES, settings(world).ui_scale, by);
        }),
        ui.stepper("option-volume", percent(now.volume), |world, by| adjust_percent(&mut settings(world).volume, by)),
        ui.stepper("option-music", percent(now.music), |world, by| adjust_percent(&mut settings(world).music, by)),
        ui.stepper("option-effects", percent(now.effects), |world, by| {
            adjust_percent(&mut settings(world).effects, by)
        }),
        ui.stepper("option-shake", either(now.calm, ["option-less", "option-full"]), |world, _| {
            settings(world).calm ^= true
        }),
    ];
    // A browser cannot start in full screen, so it has a button on the title and the pause page instead.
    if !IS_BROWSER {
        let mode = either(now.window_mode() == default(), ["option-windowed", "option-fullscreen"]);
        entries.insert(2, ui.stepper("option-window", mode, |world, _| settings(world).toggle_fullscreen()));
    }
    let buttons = ui.side_by_side([
        ui.page_button("option-keys", Page::Keys),
        ui.page_button("option-buttons", Page::Buttons),
        ui.back("menu-back"),
    ]);
    // Left and right change a setting, so the list is one column, and up and down reach every entry.
    let list = column(ui.by_size(6.0, 2.0))
        .children(entries.into_iter().map(|entry| entry.style(|node| node.min_height = px(ui.by_size(38.0, 32.0)))));
    ui.dialog(560.0, "title-name", "title-settings", [list, buttons])
}

pub fn keys(ui: &UiContext) -> Element {
    let entries = Action::rebindable()
        .map(|(action, name)| binding(ui, name, &key_name(ui.settings.keys.key(action)), Page::Rebind(action)));
    bindings(ui, "option-keys", entries.collect(), |world| settings(world).keys = Bindings::default())
}

/// Walking is the stick's, and has no button.
pub fn buttons(ui: &UiContext) -> Element {
    let actions = Action::rebindable().filter(|(action, _)| action.heading() == Vec2::ZERO);
    let entries =
        actions.map(|(action, name)| binding(ui, name, ui.settings.buttons.label(action), Page::RebindButton(action)));
    bindings(ui, "option-buttons", entries.collect(), |world| settings(world).buttons = ButtonBindings::default())
}

fn binding(ui: &UiContext, name: &str, control: &str, page: Page) -> Element {
    let choice = Choice::new(name, move |world| world.resource_mut::<Pages>().open(page));
    ui.focusable(choice).style(|node| node.min_height = px(ui.by_size(42.0, 32.0))).children([
        ui.plain(ui.tr(name), 15.0),
        spacer(),
        ui.keycap(control),
    ])
}

fn bindings(ui: &UiContext, title: &str, entries: Vec<Element>, reset: fn(&mut World)) -> Element {
    let buttons = ui.side_by_side([ui.button("option-reset", reset), ui.back("menu-back")]);
    ui.dialog(900.0, "title-settings", title, [columns(ui, entries, 3), buttons])
}

/// Waits for the new key or button of an action. `prompt` is the message that asks for it.
pub fn rebind(ui: &UiContext, action: Action, prompt: &str) -> Element {
    let name = Action::rebindable().find(|entry| entry.0 == action).map_or("option-keys", |entry| entry.1);
    ui.dialog(460.0, "title-settings", name, [ui.paragraph(ui.tr(prompt)), ui.back("menu-cancel")])
}
