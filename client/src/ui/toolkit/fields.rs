//! Text that the player types: where it is kept while pages come and go, and how it is checked.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    context::UiContext,
    element::Element,
    page_stack::{Page, Pages},
};
use crate::config::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name,
    World,
    Seed,
    Address,
    Port,
    /// The password of the server in [`Field::Address`].
    Password,
    /// The password that guests of the player's own world must enter.
    HostPassword,
    Recovery,
    Chat,
    /// Why a player is reported, muted, kicked or banned.
    Reason,
}

impl Field {
    /// The message keys of its label and its placeholder, and its maximum length in characters.
    pub fn spec(self) -> (&'static str, &'static str, usize) {
        match self {
            Field::Name => ("field-name", "field-name-hint", 24),
            Field::World => ("field-world", "field-world-hint", 24),
            Field::Seed => ("field-seed", "field-seed-hint", 20),
            Field::Address => ("field-address", "field-address-hint", 260),
            Field::Port => ("field-port", "field-port-hint", 5),
            Field::Password | Field::HostPassword => ("field-password", "field-password-hint", 128),
            Field::Recovery => ("field-recovery", "field-recovery-hint", 80),
            Field::Chat => ("field-chat", "field-chat-hint", hollow_shared::protocol::MAX_CHAT_CHARS),
            Field::Reason => ("field-reason", "field-reason-hint", 120),
        }
    }

    pub fn label(self) -> &'static str {
        self.spec().0
    }

    pub fn is_password(self) -> bool {
        matches!(self, Field::Password | Field::HostPassword)
    }
}

/// The text of each field.
#[derive(Resource, Default)]
pub struct Fields {
    texts: HashMap<Field, String>,
    /// The password typed for each address. [`Field::Password`] shows the one for the address that is entered, so a
    /// password can only go to the server that it was typed for. They are never saved.
    passwords: HashMap<String, String>,
    /// Whether the password was typed before any address. It then belongs to the next address that is entered.
    password_awaits_address: bool,
    /// A field whose text was refused, and the message that says why.
    error: Option<(Field, &'static str)>,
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
        self.texts.insert(field, text.chars().filter(|letter| !letter.is_control()).take(field.spec().2).collect());
        self.error = None;
        let address = self.text(Field::Address).trim().to_lowercase();
        match field {
            Field::Password if address.is_empty() => self.password_awaits_address = !text.is_empty(),
            Field::Password => {
                self.password_awaits_address = false;
                self.passwords.insert(address, self.text(field).to_owned());
            }
            Field::Address if !self.password_awaits_address => {
                self.texts.insert(Field::Password, self.passwords.get(&address).cloned().unwrap_or_default());
            }
            _ => {}
        }
    }

    /// The password to send to the address that is entered. From now on it belongs to that address alone.
    pub fn use_password(&mut self) -> Option<String> {
        let password = self.text(Field::Password).to_owned();
        self.set(Field::Password, &password);
        self.filled(Field::Password)
    }

    pub fn append(&mut self, field: Field, more: &str) {
        self.set(field, &format!("{}{more}", self.text(field)));
    }

    pub fn erase(&mut self, field: Field) {
        let mut text = self.text(field).to_owned();
        text.pop();
        self.set(field, &text);
    }
}

pub fn plugin(app: &mut App) {
    let settings = app.world().resource::<Settings>();
    let mut fields = Fields::default();
    fields.set(Field::Name, settings.name().as_str());
    app.insert_resource(fields);
    app.add_systems(Last, forget_unused_password);
}

/// A password that was typed with no address is forgotten once the player leaves the page for joining.
fn forget_unused_password(pages: Res<Pages>, mut fields: ResMut<Fields>) {
    if fields.password_awaits_address && !pages.contains(Page::Join) && !pages.contains(Page::Recover) {
        fields.set(Field::Password, "");
    }
}

/// Parses a field. If that fails, the message `error` is shown under it.
pub fn read<T>(
    world: &mut World,
    field: Field,
    error: &'static str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Option<T> {
    let mut fields = world.resource_mut::<Fields>();
    let value = parse(fields.text(field).trim());
    fields.error = value.is_none().then_some((field, error));
    value
}

impl UiContext<'_> {
    /// The error message of one of these fields, if any has one.
    pub fn field_error(&self, fields: &[Field]) -> Option<Element> {
        let (_, key) = self.get::<Fields>().error.filter(|error| fields.contains(&error.0))?;
        let line = self.plain(self.tr(key), 14.0).coloured(self.palette.ember).wrapped(Justify::Center);
        Some(line.when(|ui| ui.get::<Fields>().error.is_some()))
    }
}
