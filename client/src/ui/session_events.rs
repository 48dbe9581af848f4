//! Opens and closes pages as the session connects, starts, ends or fails.

use bevy::prelude::*;

use super::toolkit::{
    fields::{Field, Fields},
    page_stack::{Page, Pages},
};
use crate::{
    config::Flags,
    session::{self, SessionEvent, Spectating},
    state::Step,
};

pub fn plugin(app: &mut App) {
    app.add_observer(react).add_systems(Update, stop_spectating_at_title.in_set(Step::React));
}

fn react(event: On<SessionEvent>, mut pages: ResMut<Pages>, mut fields: ResMut<Fields>, flags: Res<Flags>) {
    match *event.event() {
        SessionEvent::Connecting => pages.open(Page::Connecting),
        // If the server asks for a password, the one that is then typed belongs to this address.
        SessionEvent::Dialling { ref address } => fields.set(Field::Address, address),
        SessionEvent::Started { hosting, migrated, recovered } => {
            pages.clear();
            if hosting {
                pages.open(Page::Share);
            }
            if migrated && !flags.is_unattended() {
                pages.open(Page::Migrated);
            }
            if recovered {
                pages.open(Page::Recovered);
            }
        }
        SessionEvent::Ended { was_playing } => {
            if was_playing {
                pages.only(Page::Title);
            }
            pages.close(Page::Connecting);
        }
        SessionEvent::Failed { .. } => pages.open(Page::Error),
    }
}

/// A player who is back at the title starts their next game as a hero, unless they choose to watch again.
fn stop_spectating_at_title(pages: Res<Pages>, watching: Res<Spectating>, mut commands: Commands) {
    if watching.0 && pages.top() == Some(Page::Title) {
        commands.queue(|world: &mut World| session::watch(world, false));
    }
}
