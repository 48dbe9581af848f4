//! The music and the ambience, which follow the screen, the biome and the boss, and the fanfare at the end of a saga.

use bevy::prelude::*;
use hollow_shared::saga::Side;

use super::{Speaker, loudness};
use crate::{
    config::Settings,
    scene::SceneState,
    session::Connection,
    state::{PlaySound, Screen, Step},
};

const LOOPS: [&str; 8] = [
    "ambience",
    "ambience-crypt",
    "ambience-drowned",
    "ambience-magma",
    "ambience-hollows",
    "music-title",
    "music-boss",
    "music-saga",
];

const FADE_SECONDS: f32 = 1.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (play_saga_fanfare.in_set(Step::React), mix.in_set(Step::Show)));
}

fn mix(
    screen: Res<State<Screen>>,
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    mut speaker: ResMut<Speaker>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut levels: Local<[f32; LOOPS.len()]>,
) {
    let playing = *screen == Screen::Playing;
    // In the Citadel the boss's music waits for the fight, because the boss may be asleep far from the party.
    let duel = match scene.citadel.and(connection.as_ref()) {
        Some(connection) => connection
            .session
            .saga_replica()
            .board()
            .is_some_and(|board| board.boss.is_some() && board.winner.is_none()),
        None => scene.boss().is_some() && !scene.status.is_fallen(),
    };
    for (name, level) in LOOPS.into_iter().zip(&mut *levels) {
        let (wanted, channel) = match name {
            "music-title" => (*screen == Screen::Title, settings.music),
            "music-boss" => (playing && duel, settings.music),
            "music-saga" => (playing && scene.citadel.is_some() && !duel, settings.music),
            name => (
                playing && name.strip_prefix("ambience-").unwrap_or("ember") == scene.room.biome.key(),
                settings.effects,
            ),
        };
        let change = time.delta_secs() / FADE_SECONDS * if wanted { 1.0 } else { -1.0 };
        *level = (*level + change).clamp(0.0, 1.0);
        speaker.set_loop_volume(name, *level * loudness(&settings, channel));
    }
}

fn play_saga_fanfare(
    connection: If<Res<Connection>>,
    scene: Res<SceneState>,
    mut known: Local<Option<Side>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let winner = scene.citadel.and(connection.session.saga_replica().board()).and_then(|board| board.winner);
    if std::mem::replace(&mut *known, winner) != winner {
        sounds.write_batch(winner.map(|side| PlaySound(if side == Side::Heroes { "victory" } else { "defeat" })));
    }
}
