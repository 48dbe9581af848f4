//! The error page: why a game ended or never began, and what the player can do about it.

use bevy::prelude::*;
use hollow_net::client::Failure;
use hollow_shared::protocol::{Reason, moderation::ModerationNews};

use super::join::apply_name;
use crate::{
    session::{self, Dismissal, GameSetup, Login, SessionError},
    ui::{
        labels::failure_keys,
        moderation::{explained, with_reason},
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column},
            fields::{Field, Fields},
            menu::{Choice, back},
            page_stack::{Page, Pages},
        },
    },
};

pub fn page(ui: &UiContext) -> Element {
    let detail = |text: String| ui.plain(text.replace(char::is_control, " "), 14.0).wrapped(Justify::Center);
    let again = |world: &mut World| retry(world, |_| {});
    let mut buttons = vec![Choice::new("trouble-retry", again), Choice::new("menu-back", back)];
    let dismissal = ui.world.get_resource::<Dismissal>().and_then(|dismissal| dismissal.0.as_ref());
    let (title, advice) = match ui.world.get_resource() {
        Some(SessionError::Connection(_)) if dismissal == Some(&ModerationNews::Deleted) => {
            ("trouble-deleted", "trouble-deleted-text")
        }
        Some(SessionError::Connection(Failure::Refused(Reason::WrongPassword))) if !has_sent_password(ui) => {
            ("trouble-needs-password", "trouble-password-text")
        }
        Some(SessionError::Connection(failure)) => failure_keys(failure),
        Some(SessionError::World(error)) if error.suggests_recovery() => ("trouble-recover", "trouble-recover-text"),
        _ => ("trouble-world", "trouble-world-text"),
    };
    let mut body = vec![ui.paragraph(ui.tr(advice))];
    match ui.world.get_resource() {
        Some(SessionError::World(error)) if error.suggests_recovery() => {
            buttons[0] = Choice::new("trouble-recover-world", recover_world).preferred();
        }
        Some(SessionError::World(error)) => body.push(detail(error.to_string())),
        Some(SessionError::Connection(Failure::CertificateChanged { pinned, offered })) => {
            body.extend([fingerprint(ui, "trouble-pinned", pinned), fingerprint(ui, "trouble-offered", offered)]);
            let offered = offered.clone();
            let trust =
                Choice::new("trouble-trust", move |world| retry(world, |join| join.trust = Some(offered.clone())));
            buttons = vec![trust, Choice::new("menu-back", back).preferred()];
        }
        Some(SessionError::Connection(Failure::Refused(Reason::WrongPassword))) => {
            let submit = |world: &mut World| {
                let password = world.resource_mut::<Fields>().use_password();
                retry(world, |join| join.password = password);
            };
            body.push(ui.field(Field::Password, submit));
            buttons[0] = Choice::new("trouble-retry", submit);
        }
        Some(SessionError::Connection(Failure::Refused(Reason::NameTaken))) => {
            let submit = move |world: &mut World| _ = apply_name(world).map(|()| again(world));
            body.extend([ui.field(Field::Name, submit)].into_iter().chain(ui.field_error(&[Field::Name])));
            buttons.splice(
                ..1,
                [Choice::new("trouble-retry", submit), Choice::new("join-recover", open_recovery_code_page)],
            );
        }
        Some(SessionError::Connection(failure)) if let Some(ModerationNews::Dismissed(why)) = dismissal => {
            let text = match failure {
                Failure::Refused(Reason::Banned) => explained(ui.i18n, "trouble-ban-ends", "trouble-ban-endless", why),
                _ => with_reason(ui.i18n, String::new(), &why.reason),
            };
            body.extend((!text.is_empty()).then(|| detail(text.trim().into())));
        }
        Some(SessionError::Connection(failure)) if matches!(title, "trouble-profile" | "trouble-other") => {
            body.push(detail(failure.to_string()))
        }
        _ => {}
    }
    body.push(ui.side_by_side(buttons.into_iter().map(|choice| ui.labelled(choice))));
    ui.dialog(640.0, "trouble-eyebrow", title, body)
}

fn has_sent_password(ui: &UiContext) -> bool {
    matches!(ui.world.get_resource(), Some(GameSetup::Join(login)) if login.password.is_some())
}

/// A labelled fingerprint, in two even lines, so that two of them can be compared by eye.
pub fn fingerprint(ui: &UiContext, label: &str, print: &str) -> Element {
    let bytes: Vec<&str> = print.split(':').collect();
    let lines: Vec<String> = bytes.chunks(bytes.len().div_ceil(2)).map(|line| line.join(":")).collect();
    let label = ui.text(ui.tr(label), FontFace::Strong, 13.0, ui.palette.gold);
    column(2.0).centred().children([label, ui.text(lines.join("\n"), FontFace::Code, 13.0, ui.palette.cream)])
}

/// Tries the last game again. If it joins a server, `change` edits the login first.
fn retry(world: &mut World, change: impl FnOnce(&mut Login)) {
    let Some(mut setup) = world.get_resource::<GameSetup>().cloned() else { return };
    if let GameSetup::Join(login) = &mut setup {
        change(login);
    }
    world.resource_mut::<Pages>().close(Page::Error);
    session::begin(world, setup);
}

fn recover_world(world: &mut World) {
    let Some(setup) = world.get_resource::<GameSetup>().cloned() else { return };
    world.resource_mut::<Pages>().close(Page::Error);
    session::recover_and_begin(world, setup);
}

fn open_recovery_code_page(world: &mut World) {
    if let Some(GameSetup::Join(login)) = world.get_resource::<GameSetup>().cloned() {
        world.resource_mut::<Fields>().set(Field::Password, &login.password.unwrap_or_default());
    }
    world.resource_mut::<Pages>().close(Page::Error);
    world.resource_mut::<Pages>().open(Page::Recover);
}
