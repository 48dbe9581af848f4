//! Text that the player types: where it is kept, how it is edited and how it is drawn.

use std::collections::HashMap;

use bevy::{clipboard::Clipboard, prelude::*};

use super::{
    Choice, Pages,
    element::{El, row},
    kit::Kit,
};
use crate::{
    input::{Nav, Stroke},
    settings::Settings,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name,
    World,
    Seed,
    Address,
    Port,
    Password,
    Recovery,
    Chat,
}

impl Field {
    /// Its label, what it shows while empty, and how many characters it takes.
    fn facts(self) -> (&'static str, &'static str, usize) {
        match self {
            Field::Name => ("field-name", "field-name-hint", 24),
            Field::World => ("field-world", "field-world-hint", 24),
            Field::Seed => ("field-seed", "field-seed-hint", 20),
            Field::Address => ("field-address", "field-address-hint", 260),
            Field::Port => ("field-port", "field-port-hint", 5),
            Field::Password => ("field-password", "field-password-hint", 128),
            Field::Recovery => ("field-recovery", "field-recovery-hint", 80),
            Field::Chat => ("field-chat", "field-chat-hint", hollow_shared::protocol::MAX_CHAT_CHARS),
        }
    }

    pub fn label(self) -> &'static str {
        self.facts().0
    }
}

/// What each field holds.
#[derive(Resource, Default)]
pub struct Fields {
    texts: HashMap<Field, String>,
    /// A field whose text was refused, and the message that says why.
    complaint: Option<(Field, &'static str)>,
}

impl Fields {
    pub fn text(&self, field: Field) -> &str {
        self.texts.get(&field).map_or("", String::as_str)
    }

    /// Its text, unless that is empty.
    pub fn filled(&self, field: Field) -> Option<String> {
        Some(self.text(field).to_owned()).filter(|text| !text.trim().is_empty())
    }

    pub fn set(&mut self, field: Field, text: &str) {
        self.texts.insert(field, text.chars().filter(|letter| !letter.is_control()).take(field.facts().2).collect());
        self.complaint = None;
    }

    pub fn append(&mut self, field: Field, more: &str) {
        self.set(field, &format!("{}{more}", self.text(field)));
    }

    pub fn erase(&mut self, field: Field) {
        self.texts.entry(field).or_default().pop();
        self.complaint = None;
    }
}

pub fn plugin(app: &mut App) {
    let (settings, mut fields) = (app.world().resource::<Settings>(), Fields::default());
    fields.set(Field::Name, settings.name().as_str());
    app.insert_resource(fields);
}

/// Applies a stroke to a field. False if the stroke is not an edit.
pub fn edit(world: &mut World, field: Field, stroke: &Stroke) -> bool {
    match (stroke.nav, &stroke.text) {
        (Some(Nav::Erase), _) => world.resource_mut::<Fields>().erase(field),
        (Some(Nav::Paste), _) => paste(world, field),
        (_, Some(text)) => world.resource_mut::<Fields>().append(field, text),
        _ => return false,
    }
    true
}

pub fn paste(world: &mut World, field: Field) {
    let pasted = world.resource_mut::<Clipboard>().fetch_text().poll_result().and_then(Result::ok);
    world.resource_mut::<Fields>().append(field, pasted.unwrap_or_default().trim());
}

/// Reads a field, or else shows `complaint` under it.
pub fn read<T>(
    world: &mut World,
    field: Field,
    complaint: &'static str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Option<T> {
    let mut fields = world.resource_mut::<Fields>();
    let value = parse(fields.text(field).trim());
    fields.complaint = value.is_none().then_some((field, complaint));
    value
}

impl Kit<'_> {
    /// A labelled field. Enter in it does `submit`.
    pub fn field(&self, field: Field, submit: impl Fn(&mut World) + Send + Sync + 'static) -> El {
        let label = self.muted(self.say(field.label()), 14.0).width(104.0);
        self.focusable(Choice::new(field.label(), submit).editing(field)).children([label, self.entry(field)])
    }

    /// A field's text and caret. A long text slides left, so that its end stays in view.
    pub fn entry(&self, field: Field) -> El {
        let text = self.plain("", 15.0).style(|node| node.flex_shrink = 0.0).saying(move |kit| {
            match kit.get::<Fields>().text(field) {
                text if field == Field::Password => "•".repeat(text.chars().count()),
                text => text.to_owned(),
            }
        });
        let caret = El::default().size(2.0, 18.0).bind(move |kit| {
            let pages = kit.get::<Pages>();
            let active = pages.focus() == field.label() || pages.top() == Some(super::Page::Keyboard(field));
            BackgroundColor(kit.palette.gold.with_alpha(f32::from(active && kit.now().fract() < 0.65)))
        });
        let hint =
            self.muted(self.say(field.facts().1), 14.0).coloured(self.palette.muted.mix(&self.palette.panel, 0.35));
        let hint = hint.when(move |kit| kit.get::<Fields>().text(field).is_empty());
        let line = row(1.0)
            .style(|node| (node.min_width, node.flex_shrink) = (percent(100), 0.0))
            .children([text, caret, hint]);
        row(0.0)
            .grow()
            .style(|node| (node.overflow, node.justify_content) = (Overflow::clip_x(), JustifyContent::End))
            .child(line)
    }

    /// Why one of these fields was refused, while one is.
    pub fn complaint(&self, fields: &[Field]) -> Option<El> {
        let (_, key) = self.get::<Fields>().complaint.filter(|complaint| fields.contains(&complaint.0))?;
        let line = self.plain(self.say(key), 14.0).coloured(self.palette.ember).wrapped(Justify::Center);
        Some(line.when(|kit| kit.get::<Fields>().complaint.is_some()))
    }
}
