//! Letters on the screen, for typing with a gamepad or a finger.

use bevy::prelude::*;

use crate::ui::{
    Choice,
    element::{El, column, row},
    fields::{self, Field, Fields},
    kit::Kit,
};

/// Each layout's rows, and the label of the key that leads to it.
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

pub fn page(kit: &Kit, field: Field) -> El {
    let keys = kit.get::<Keys>();
    let key = |label: &str, choice: Choice| {
        kit.focusable(choice).padding(0.0, 0.0).centred().grow().child(kit.strong(label, 17.0))
    };
    let typing = move |text: String| move |world: &mut World| world.resource_mut::<Fields>().append(field, &text);
    let rows = LAYOUTS[keys.layout].0.map(|letters| {
        row(5.0).children(letters.chars().map(|letter| {
            let text = if keys.capitals { letter.to_uppercase().to_string() } else { letter.to_string() };
            key(&text, Choice::new(format!("letter {letter}"), typing(text.clone())))
        }))
    });
    let next = (keys.layout + 1) % LAYOUTS.len();
    let last = kit.side_by_side([
        key("⇧", Choice::new("capitals", |world| world.resource_mut::<Keys>().capitals ^= true)),
        key(LAYOUTS[next].1, Choice::new("layout", move |world| world.resource_mut::<Keys>().layout = next)),
        kit.button("field-space", typing(" ".into())),
        key("←", Choice::new("erase", move |world| world.resource_mut::<Fields>().erase(field))),
        kit.button("field-paste", move |world| fields::paste(world, field)),
        kit.back("menu-done"),
    ]);
    let entry = row(0.0).padding(14.0, 8.0).border(1.0, kit.palette.gold).child(kit.entry(field));
    kit.sheet(760.0, "title-name", field.label(), [entry, column(5.0).children(rows).child(last)])
}
