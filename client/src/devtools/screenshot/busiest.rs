//! `--when busiest`: finds the moment of a recorded fight with the most to see, and skips ahead to it.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use hollow_shared::{
    Ticks,
    combat::{Actor, ActorKind, Pose},
    recording::{Playback, Recording},
};

use crate::{scene::SceneState, session::Replay, state::Step};

/// This much is played before the moment, so that its effects are on screen.
const RUN_UP: Ticks = Ticks::from_seconds(0.4);
/// The run-up is played in frames of this length, so that every machine takes the same picture.
const FRAME: Duration = Duration::from_millis(50);
/// A live fight is crowded when that many enemies are that near.
const CROWD: usize = 5;
const CROWD_RADIUS: f32 = 5.0;

/// The point of the replay at which the screenshot is taken.
#[derive(Resource)]
pub struct BusiestTick(pub Ticks);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, skip_ahead.in_set(Step::Prepare).run_if(not(resource_exists::<BusiestTick>)));
}

pub fn is_crowded(scene: &SceneState) -> bool {
    let is_near = |enemy: &&Actor| enemy.position.distance(scene.hero().position) < CROWD_RADIUS;
    scene.enemies().filter(is_near).filter(|enemy| enemy.pose != Pose::Spawning).count() >= CROWD
}

/// How much an actor adds to a picture.
fn weight(actor: &Actor) -> u32 {
    match actor.kind {
        ActorKind::Enemy(kind) if kind.is_boss() => 20,
        ActorKind::Enemy(_) if actor.pose == Pose::Spawning => 0,
        ActorKind::Enemy(_) if actor.pose == Pose::WindUp => 4,
        ActorKind::Circle => 3,
        ActorKind::Enemy(_) | ActorKind::Missile => 2,
        _ => 0,
    }
}

/// The middle of the first stretch of the fight in which the weights are greatest.
fn busiest_tick(recording: &Recording) -> Ticks {
    let Ok(mut playback) = Playback::new(recording.clone()) else { return Ticks::ZERO };
    let mut weights = Vec::new();
    while playback.verdict().is_none() {
        playback.advance(Duration::from_secs_f32(Ticks(1).seconds()));
        let actors = playback.replica().view().map_or(&[][..], |view| view.others());
        weights.push((playback.played(), actors.iter().map(weight).sum::<u32>()));
    }
    let most = weights.iter().map(|moment| moment.1).max();
    let stretch = weights.chunk_by(|a, b| a.1 == b.1).find(|stretch| Some(stretch[0].1) == most);
    stretch.map_or(Ticks::ZERO, |stretch| stretch[stretch.len() / 2].0)
}

fn skip_ahead(mut replay: If<ResMut<Replay>>, mut scene: ResMut<SceneState>, mut commands: Commands) {
    let busiest = busiest_tick(replay.recording());
    replay.skip_to(Ticks(busiest.0.saturating_sub(RUN_UP.0)));
    // The notice of the arrival was skipped too. The age is past the fade from black and the room's title.
    scene.visit += 1;
    scene.age = 60.0;
    commands.insert_resource(BusiestTick(busiest));
    commands.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
}
