//! Whether this player watches the Citadel instead of playing.

use bevy::prelude::*;
use hollow_shared::protocol::{Denial, Notice};

use super::{connection::Connection, messages::NoticeReceived};
use crate::{config::Flags, state::Step};

/// Set before a world is joined, it makes the player a spectator from the start.
#[derive(Resource)]
pub struct Spectating(pub bool);

pub fn plugin(app: &mut App) {
    app.insert_resource(Spectating(app.world().resource::<Flags>().watches()));
    app.add_systems(Update, stop_when_refused.in_set(Step::React));
}

/// Starts or stops watching, in this world or the next one joined.
pub fn watch(world: &mut World, watching: bool) {
    world.resource_mut::<Spectating>().0 = watching;
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.session.watch(watching);
    }
}

/// The server refuses to let a player watch during a fight, or too soon after the last time.
fn stop_when_refused(
    mut notices: MessageReader<NoticeReceived>,
    watching: Res<Spectating>,
    connection: Option<Res<Connection>>,
    mut commands: Commands,
) {
    let waiting = connection.is_some_and(|connection| connection.session.saga_replica().action().is_none());
    let refusal = |notice: &&NoticeReceived| match notice.0 {
        Notice::Denied(denial) => denial == Denial::InFight || denial == Denial::TooSoon && waiting,
        _ => false,
    };
    if notices.read().filter(refusal).count() > 0 && watching.0 {
        commands.queue(|world: &mut World| watch(world, false));
    }
}
