//! Why a game ended or never began, and what the player can do about it.

use bevy::prelude::*;
use hollow_server::net::Failure;
use hollow_shared::protocol::Reason;

use super::join::take_name;
use crate::{
    link::{self, Login, Plan, Trouble},
    ui::{
        Choice, Page, Pages,
        element::{El, column},
        fields::{Field, Fields},
        kit::{Face, Kit},
    },
};

/// The messages for a failure's title and its advice.
pub fn failure_keys(failure: &Failure) -> (&'static str, &'static str) {
    match failure {
        Failure::BadAddress => ("trouble-address", "trouble-address-text"),
        Failure::Unreachable => ("trouble-unreachable", "trouble-unreachable-text"),
        Failure::NoUdp => ("trouble-udp", "trouble-udp-text"),
        Failure::Lost => ("trouble-lost", "trouble-lost-text"),
        Failure::CertificateChanged { .. } => ("trouble-certificate", "trouble-certificate-text"),
        Failure::Profile(_) => ("trouble-profile", "trouble-profile-text"),
        Failure::Refused(Reason::ClientTooNew) => ("trouble-too-new", "trouble-too-new-text"),
        Failure::Refused(Reason::ClientTooOld) => ("trouble-too-old", "trouble-too-old-text"),
        Failure::Refused(Reason::Full) => ("trouble-full", "trouble-full-text"),
        Failure::Refused(Reason::Busy) => ("trouble-busy", "trouble-busy-text"),
        Failure::Refused(Reason::ShuttingDown) => ("trouble-stopping", "trouble-stopping-text"),
        Failure::Refused(Reason::Replaced) => ("trouble-replaced", "trouble-replaced-text"),
        Failure::Refused(Reason::StorageFailed) => ("trouble-storage", "trouble-storage-text"),
        Failure::Refused(Reason::DamagedHero) => ("trouble-damaged", "trouble-damaged-text"),
        Failure::Refused(Reason::WrongPassword) => ("trouble-password", "trouble-password-text"),
        Failure::Refused(Reason::NameTaken) => ("trouble-name", "trouble-name-text"),
        Failure::Refused(Reason::WrongCode) => ("trouble-code", "trouble-code-text"),
        Failure::Refused(Reason::Banned) => ("trouble-banned", "trouble-banned-text"),
        Failure::Refused(Reason::NotAllowed) => ("trouble-not-allowed", "trouble-not-allowed-text"),
        Failure::Refused(Reason::Kicked) => ("trouble-kicked", "trouble-kicked-text"),
        Failure::Refused(Reason::TooManyLogins) => ("trouble-logins", "trouble-logins-text"),
        _ => ("trouble-other", "trouble-other-text"),
    }
}

pub fn page(kit: &Kit) -> El {
    let detail = |text: String| kit.plain(text.replace(char::is_control, " "), 14.0).wrapped(Justify::Center);
    let again = |world: &mut World| retry(world, |_| {});
    let mut buttons = vec![Choice::new("trouble-retry", again), Choice::new("menu-back", super::back)];
    let (title, advice) = match kit.world.get_resource() {
        Some(Trouble::Link(failure)) => failure_keys(failure),
        _ => ("trouble-world", "trouble-world-text"),
    };
    let mut body = vec![kit.paragraph(kit.say(advice))];
    match kit.world.get_resource() {
        Some(Trouble::World(error)) => body.push(detail(error.to_string())),
        Some(Trouble::Link(Failure::CertificateChanged { pinned, offered })) => {
            body.extend([fingerprint(kit, "trouble-pinned", pinned), fingerprint(kit, "trouble-offered", offered)]);
            let offered = offered.clone();
            let trust =
                Choice::new("trouble-trust", move |world| retry(world, |join| join.trust = Some(offered.clone())));
            buttons = vec![trust, Choice::new("menu-back", super::back).preferred()];
        }
        Some(Trouble::Link(Failure::Refused(Reason::WrongPassword))) => {
            let submit = |world: &mut World| {
                let password = world.resource::<Fields>().filled(Field::Password);
                retry(world, |join| join.password = password);
            };
            body.push(kit.field(Field::Password, submit));
            buttons[0] = Choice::new("trouble-retry", submit);
        }
        Some(Trouble::Link(Failure::Refused(Reason::NameTaken))) => {
            let submit = move |world: &mut World| _ = take_name(world).map(|()| again(world));
            body.extend([kit.field(Field::Name, submit)].into_iter().chain(kit.complaint(&[Field::Name])));
            buttons.splice(..1, [Choice::new("trouble-retry", submit), Choice::new("join-recover", recover)]);
        }
        Some(Trouble::Link(failure)) if matches!(title, "trouble-profile" | "trouble-other") => {
            body.push(detail(failure.to_string()))
        }
        _ => {}
    }
    body.push(kit.side_by_side(buttons.into_iter().map(|choice| kit.labelled(choice))));
    kit.sheet(640.0, "trouble-eyebrow", title, body)
}

/// A labelled fingerprint, in two even lines, so that two of them can be compared by eye.
pub fn fingerprint(kit: &Kit, label: &str, print: &str) -> El {
    let bytes: Vec<&str> = print.split(':').collect();
    let lines: Vec<String> = bytes.chunks(bytes.len().div_ceil(2)).map(|line| line.join(":")).collect();
    let label = kit.text(kit.say(label), Face::Strong, 13.0, kit.palette.gold);
    column(2.0).centred().children([label, kit.text(lines.join("\n"), Face::Code, 13.0, kit.palette.cream)])
}

/// Tries the last plan again, with a change to its login if it has one.
fn retry(world: &mut World, change: impl FnOnce(&mut Login)) {
    let Some(mut plan) = world.get_resource::<Plan>().cloned() else { return };
    if let Plan::Join(login) = &mut plan {
        change(login);
    }
    world.resource_mut::<Pages>().close(Page::Trouble);
    link::begin(world, plan);
}

fn recover(world: &mut World) {
    if let Some(Plan::Join(login)) = world.get_resource::<Plan>().cloned() {
        world.resource_mut::<Fields>().set(Field::Address, &login.address);
        world.resource_mut::<Fields>().set(Field::Password, &login.password.unwrap_or_default());
    }
    world.resource_mut::<Pages>().close(Page::Trouble);
    world.resource_mut::<Pages>().open(Page::Recover);
}
