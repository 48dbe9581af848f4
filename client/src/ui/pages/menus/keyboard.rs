//! The on-screen keyboard, for typing with a gamepad or by touch.

use bevy::{clipboard::Clipboard, prelude::*};

use crate::ui::toolkit::{
    context::UiContext,
    element::{Element, column, row},
    fields::{Field, Fields},
    menu::Choice,
};

/// Each layout's rows, and the label of the key that switches to it.
const LAYOUTS: [([&str; 4], &str); 3] = [
    (["1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm.-/"], "ABC"),
    (["1234567890", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбюё"], "АБВ"),
    (["1234567890", "!@#$%^&*()", "[]{}<>=+_~", "?,;'`|\\\u{22}"], "#?!"),
];

#[derive(Resource, Default)]
struct Keys {
    layout: usize,
    capitals: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Keys>();
}

pub fn page(ui: &UiContext, field: Field) -> Element {
    let keys = ui.get::<Keys>();
    let key = |label: &str, choice: Choice| {
        ui.focusable(choice).padding(0.0, 0.0).centred().grow().child(ui.strong(label, 17.0))
    };
    let typing = move |text: String| move |world: &mut World| world.resource_mut::<Fields>().append(field, &text);
    let rows = LAYOUTS[keys.layout].0.map(|letters| {
        row(5.0).children(letters.chars().map(|letter| {
            let text = if keys.capitals { letter.to_uppercase().to_string() } else { letter.to_string() };
            key(&text, Choice::new(format!("letter {letter}"), typing(text.clone())))
        }))
    });
    let next = (keys.layout + 1) % LAYOUTS.len();
    let last = ui.side_by_side([
        key("⇧", Choice::new("capitals", |world| world.resource_mut::<Keys>().capitals ^= true)),
        key(LAYOUTS[next].1, Choice::new("layout", move |world| world.resource_mut::<Keys>().layout = next)),
        ui.button("field-space", typing(" ".into())),
        key("←", Choice::new("erase", move |world| world.resource_mut::<Fields>().erase(field))),
        ui.button("field-paste", move |world| paste(world, field)),
        ui.back("menu-done"),
    ]);
    let entry = row(0.0).padding(14.0, 8.0).border(1.0, ui.palette.gold).child(ui.entry(field, None));
    ui.dialog(760.0, "title-name", field.label(), [entry, column(5.0).children(rows).child(last)])
}

fn paste(world: &mut World, field: Field) {
    let pasted = world.resource_mut::<Clipboard>().fetch_text().poll_result().and_then(Result::ok);
    world.resource_mut::<Fields>().append(field, pasted.unwrap_or_default().trim());
}
