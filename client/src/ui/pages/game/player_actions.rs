//! The page of what can be done about one player. Each button sends the command that could be typed in chat.

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{
        Request,
        moderation::{Role, Verb},
    },
};

use crate::{
    session,
    ui::{
        moderation::{Moderation, span_text},
        toolkit::{
            context::UiContext,
            element::{Element, cover},
            fields::{Field, Fields},
            menu::{Choice, back},
            page_stack::{Page, Pages},
        },
    },
};

/// The lengths of a mute or a ban that are on offer, in seconds. None has no end.
const SPANS: [Option<u64>; 5] = [Some(600), Some(3600), Some(86_400), Some(604_800), None];

#[derive(Resource, Default)]
struct Selection {
    player: Option<Name>,
    /// An index into [`SPANS`].
    span: usize,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>();
}

pub fn open(world: &mut World, player: Name) {
    world.insert_resource(Selection { player: Some(player), span: 0 });
    world.resource_mut::<Fields>().set(Field::Reason, "");
    world.resource_mut::<Pages>().open(Page::PlayerActions);
}

pub fn page() -> Element {
    // A role that is taken away takes its buttons with it.
    cover().rebuild_on(|ui| ui.get::<Moderation>().role >= Some(Role::Moderator), dialog)
}

fn dialog(ui: &UiContext, is_moderator: bool) -> Element {
    let Selection { player, span } = ui.get::<Selection>();
    let is_ignored = player.as_ref().is_some_and(|name| ui.get::<Moderation>().ignored.contains(name));
    let button = |verb: Verb| ui.button(&format!("moderation-button-{}", verb.word()), move |world| send(world, verb));
    let mut body = vec![ui.field(Field::Reason, |_| {})];
    if is_moderator {
        let span = SPANS[*span].map_or_else(|| ui.tr("moderation-no-end"), |seconds| span_text(ui.i18n, seconds));
        body.extend([
            ui.stepper("moderation-span", span, |world, by| {
                let span = &mut world.resource_mut::<Selection>().into_inner().span;
                *span = span.saturating_add_signed(by as isize).min(SPANS.len() - 1);
            }),
            ui.side_by_side([Verb::Mute, Verb::Ban, Verb::Kick].map(button)),
            ui.side_by_side([Verb::Unmute, Verb::Goto, Verb::Bring].map(button)),
        ]);
    } else {
        body.insert(0, ui.paragraph(ui.tr("moderation-player-text")));
    }
    body.push(ui.side_by_side([
        button(if is_ignored { Verb::Unignore } else { Verb::Ignore }),
        button(Verb::Report),
        ui.labelled(Choice::new("menu-back", back)),
    ]));
    ui.dialog_titled(660.0, "players-title", player.as_ref().map(Name::to_string).unwrap_or_default(), body)
}

/// It closes all pages, because the answer shows in the chat log.
fn send(world: &mut World, verb: Verb) {
    let Selection { player: Some(player), span } = world.resource::<Selection>() else { return };
    let line = command(verb, player, SPANS[*span], world.resource::<Fields>().text(Field::Reason));
    session::request(world, Request::Command(line));
    world.resource_mut::<Pages>().clear();
}

fn command(verb: Verb, player: &Name, seconds: Option<u64>, reason: &str) -> String {
    let terms = match (verb, seconds) {
        (Verb::Mute | Verb::Ban, Some(seconds)) => format!("{seconds}s {reason}"),
        // The server would take a reason that begins with a digit for a span.
        (Verb::Mute | Verb::Ban, None) => format!("forever {reason}"),
        (Verb::Kick | Verb::Report, _) => reason.into(),
        _ => String::new(),
    };
    format!("/{} \"{player}\" {terms}", verb.word()).trim_end().into()
}

#[test]
fn a_button_sends_the_span_and_the_reason_only_where_they_mean_something() {
    let sent = |verb, seconds| command(verb, &"Ada L".parse().unwrap(), seconds, "3 warnings");

    assert_eq!(sent(Verb::Ban, Some(600)), "/ban \"Ada L\" 600s 3 warnings");
    assert_eq!(sent(Verb::Mute, None), "/mute \"Ada L\" forever 3 warnings");
    assert_eq!(sent(Verb::Kick, Some(600)), "/kick \"Ada L\" 3 warnings");
    assert_eq!(sent(Verb::Goto, Some(600)), "/goto \"Ada L\"");
}
