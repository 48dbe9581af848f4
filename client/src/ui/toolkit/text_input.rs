//! Text fields, on Bevy's `EditableText`. Each shows one of the [`Fields`], and writes its edits back.

use bevy::{
    ecs::system::RunSystemOnce,
    input::keyboard::{Key, KeyboardInput},
    input_focus::dispatch_focused_input,
    prelude::*,
    text::{EditableText, EditableTextFilter, TextCursorStyle, TextEdit, TextEditChange, apply_text_edits},
};

use super::{
    context::{FontFace, UiContext},
    element::{Element, row},
    fields::{Field, Fields},
    menu::Choice,
};
use crate::input::Keystroke;

const FONT_SIZE: f32 = 15.0;
/// Select all, copy, cut and paste go by the key's place, so that they work on any layout.
const SHORTCUTS: [(KeyCode, &str); 4] =
    [(KeyCode::KeyA, "a"), (KeyCode::KeyC, "c"), (KeyCode::KeyX, "x"), (KeyCode::KeyV, "v")];

/// The field that an editor shows, and the text that the two last agreed on.
#[derive(Component)]
struct Shows(Field, String);

pub fn plugin(app: &mut App) {
    app.add_observer(store_edit);
}

/// Bevy also reports a moved caret. That must not write, since the field may have been set from elsewhere meanwhile.
fn store_edit(change: On<TextEditChange>, mut editors: Query<(&EditableText, &mut Shows)>, mut fields: ResMut<Fields>) {
    let Ok((editor, mut shows)) = editors.get_mut(change.event_target()) else { return };
    let text = editor.value().to_string();
    if text != shows.1 {
        fields.set(shows.0, &text);
        shows.1 = text;
    }
}

/// Has Bevy's text input handle one key now, as if it were the only one of its frame.
///
/// Left to itself Bevy would send a whole frame's keys to whatever had the focus at its start, with the modifiers of its
/// end. On a slow machine that loses the letters typed just after opening the chat.
pub(super) fn press_key(world: &mut World, Keystroke { mut input, modifiers }: Keystroke) {
    let mut held = ButtonInput::<Key>::default();
    let is_shortcut = modifiers.contains(&Key::Control) || modifiers.contains(&Key::Super);
    if let Some((_, letter)) = SHORTCUTS.iter().find(|shortcut| is_shortcut && shortcut.0 == input.key_code) {
        input.logical_key = Key::Character((*letter).into());
    }
    // Bevy ignores these two with Shift, which is often still down between capitals.
    let ignores_shift = matches!(input.logical_key, Key::Space | Key::Backspace);
    modifiers.into_iter().filter(|key| !ignores_shift || *key != Key::Shift).for_each(|key| held.press(key));
    let mut messages = Messages::<KeyboardInput>::default();
    messages.write(input);

    let swap = |world: &mut World, held: &mut ButtonInput<Key>, messages: &mut Messages<KeyboardInput>| {
        std::mem::swap(&mut *world.resource_mut(), held);
        std::mem::swap(&mut *world.resource_mut(), messages);
    };
    swap(world, &mut held, &mut messages);
    world.run_system_once(dispatch_focused_input::<KeyboardInput>).expect("its resources exist");
    swap(world, &mut held, &mut messages);
    world.run_system_cached(apply_text_edits).expect("its resources exist");
}

impl UiContext<'_> {
    /// A labelled field. Pressing Enter in it calls `submit`.
    pub fn field(&self, field: Field, submit: impl Fn(&mut World) + Send + Sync + 'static) -> Element {
        let label = self.muted(self.tr(field.label()), 14.0).width(104.0);
        self.framed_field(Choice::new(field.label(), submit).editing(field), field, Some(label))
    }

    /// A field in a frame, which passes its clicks on.
    pub fn framed_field(&self, choice: Choice, field: Field, label: Option<Element>) -> Element {
        let frame = self.focusable(choice.clone().pointer_only());
        frame.children(label).child(self.entry(field, Some(choice)))
    }

    /// A field's text, with a hint while it is empty. With a `choice` it can take the focus.
    pub fn entry(&self, field: Field, choice: Option<Choice>) -> Element {
        let (_, hint, max_length) = field.spec();
        let palette = self.palette;
        let text = self.get::<Fields>().text(field);
        // A password is drawn in no colour, under as many dots. Both are monospaced, so that the caret fits.
        let (face, colour) =
            if field.is_password() { (FontFace::Code, Color::NONE) } else { (FontFace::Plain, palette.cream) };
        let cursor = TextCursorStyle {
            color: palette.gold,
            selection_color: palette.frost.with_alpha(0.45),
            unfocused_selection_color: Color::NONE,
            selected_text_color: None,
        };
        let mut editable =
            EditableText { max_characters: Some(max_length), cursor_width: 0.12, ..EditableText::new(text) };
        // Typing replaces the name that the game has filled in.
        if field == Field::Name && text == self.settings.name().as_str() {
            editable.queue_edit(TextEdit::SelectAll);
        }
        let editor = Element::default().grow().with((
            editable,
            EditableTextFilter::new(|letter| !letter.is_control()),
            Shows(field, text.to_owned()),
            (self.font(face, FONT_SIZE), TextColor(colour), TextLayout::no_wrap(), cursor),
        ));
        let editor = editor.bind_with(move |ui| ui.get::<Fields>().text(field).to_owned(), show_text);
        let editor = match choice {
            Some(choice) => editor.choice(choice),
            None => editor,
        };
        let dots = field.is_password().then(|| {
            let dots = self.text("", FontFace::Code, FONT_SIZE, palette.cream).pin(0.0, 0.0);
            dots.bind_text(move |ui| "•".repeat(ui.get::<Fields>().text(field).chars().count()))
        });
        let hint = self.muted(self.tr(hint), 14.0).coloured(palette.muted.mix(&palette.panel, 0.35)).pin(4.0, 1.0);
        let hint = hint.when(move |ui| ui.get::<Fields>().text(field).is_empty());
        row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).children([hint, editor]).children(dots)
    }
}

/// Puts a text that was set from elsewhere into its editor.
fn show_text(entity: &mut EntityWorldMut, text: String) {
    let Some(mut shows) = entity.get_mut::<Shows>().filter(|shows| shows.1 != text) else { return };
    shows.1.clone_from(&text);
    if let Some(mut editor) = entity.get_mut::<EditableText>() {
        editor.editor_mut().set_text(&text);
        editor.queue_edit(TextEdit::TextEnd(false));
    }
}
