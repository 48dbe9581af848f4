//! Copies the replica, a replay or the watched floor of the Citadel into the scene's state, on every frame.

use bevy::prelude::*;
use hollow_shared::{
    combat::{Actor, ActorKind},
    protocol::Notice,
    replica::View,
};

use super::{
    citadel::CitadelCamera,
    state::{SceneActor, SceneState, last_fight::LastFight},
};
use crate::{
    assets::Palette,
    session::{Connection, NoticeReceived, Replay, Spectating},
    state::Step,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_replica.in_set(Step::CopyState));
}

fn follow_replica(
    mut scene: ResMut<SceneState>,
    (connection, replay): (Option<Res<Connection>>, Option<Res<Replay>>),
    mut notices: MessageReader<NoticeReceived>,
    (watching, citadel_camera): (Res<Spectating>, Res<CitadelCamera>),
    palette: Res<Palette>,
    (time, mut last_fight): (Res<Time>, Local<LastFight>),
) {
    scene.age += time.delta_secs();
    for notice in notices.read() {
        // A guest enters the same floor again whenever part of it collapses.
        if let Notice::Entered(entered) = &notice.0
            && !(entered.citadel && scene.citadel.is_some() && entered.room.torches == scene.room.torches)
        {
            scene.begin_visit(entered.via);
        }
    }
    if let Some(view) = replay.as_ref().and_then(|replay| replay.replica().view()) {
        scene.copy(view, &palette);
        return last_fight.remember_or_restore(&mut scene);
    }
    let Some((session, view)) =
        connection.as_ref().and_then(|connection| Some((&connection.session, connection.view()?)))
    else {
        return;
    };
    if watching.0 {
        scene.content = view.content();
        return scene.show_watched_floor(session.saga_replica(), &citadel_camera, &palette);
    }
    if scene.citadel.take().is_some_and(|citadel| citadel.watched) {
        scene.begin_visit(None);
    }
    scene.copy(view, &palette);
    scene.copy_sites(session.atlas().roads());
    if session.is_guest() {
        scene.show_guest_floor(session.saga_replica(), &palette);
    } else {
        last_fight.remember_or_restore(&mut scene);
    }
}

impl SceneState {
    fn copy(&mut self, view: &View, palette: &Palette) {
        self.content = view.content();
        self.set_room(view.room());
        if self.status != *view.status() {
            self.status = view.status().clone();
        }
        self.exits_barred = self.status.held || self.exits_barred && self.status.is_fallen();
        self.body = *view.body();
        self.motion = *view.motion();
        self.time = view.time();
        let shown = |actor: &Actor| SceneActor {
            actor: *actor,
            name: view.name(actor.id).cloned(),
            colour: palette.player(0),
            opened: actor.kind == ActorKind::Chest && !view.can_open(actor),
        };
        self.actors.clear();
        self.actors.extend([view.hero()].into_iter().chain(view.others()).map(shown));
        self.colour_players(palette);
    }
}
