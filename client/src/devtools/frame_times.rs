//! Times the frames of play, for `--frame-times` and for bug reports.

use std::{
    collections::{HashSet, VecDeque},
    io::Write,
};

use bevy::{
    prelude::*,
    render::{ExtractSchedule, MainWorld, RenderApp, render_resource::PipelineCache, renderer::RenderAdapterInfo},
    text::FontAtlasSet,
};
use hollow_shared::combat::{ActorKind, CueKind};
use serde_json::{Value, json};
use web_time::Instant;

use crate::{
    config::{Flags, Settings},
    scene::SceneState,
    session::{Autoplay, CueReceived, Replay},
    state::Screen,
};

/// Half an hour at 60 a second. Older frames are forgotten.
const MAX_FRAMES: usize = 108_000;
/// Rendering runs behind the game's systems, so the cost of a frame can appear up to this many frames later.
const LAG_FRAMES: u8 = 4;

/// The timings of the latest frames of play.
#[derive(Resource, Default)]
pub struct FrameTimes {
    frames: VecDeque<Frame>,
    begun: Option<Instant>,
    visit: u32,
    rooms: u32,
    seen: HashSet<Drawn>,
    /// How many more frames count as entering a room, and how many as a first use.
    countdowns: [u8; 2],
    pipelines: usize,
    /// How many pipelines and glyphs existed when loading ended.
    prepared: [usize; 2],
}

/// A kind of cue or actor. The first frame that draws each kind may be slow.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Drawn {
    Cue(CueKind),
    Actor(ActorKind),
}

struct Frame {
    /// Milliseconds since the frame before.
    total: f32,
    /// Milliseconds spent in the game's own systems, without rendering.
    update: f32,
    entering: bool,
    first_use: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameTimes>();
    app.add_systems(First, |mut times: ResMut<FrameTimes>| times.begun = Some(Instant::now()));
    app.add_systems(Last, record.run_if(in_state(Screen::Playing)));
    app.add_systems(OnExit(Screen::Loading), |mut times: ResMut<FrameTimes>, atlases: Res<FontAtlasSet>| {
        times.prepared = [times.pipelines, glyphs(&atlases)];
    });
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, |mut main: ResMut<MainWorld>, pipelines: Res<PipelineCache>| {
            main.resource_mut::<FrameTimes>().pipelines = pipelines.pipelines().count();
        });
    }
    if app.world().resource::<Flags>().frame_times {
        app.add_systems(PostUpdate, leave_at_the_end)
            .add_systems(Last, print.after(record).run_if(on_message::<AppExit>));
    }
}

fn glyphs(atlases: &FontAtlasSet) -> usize {
    atlases.values().flatten().map(|atlas| atlas.glyph_to_atlas_index.len()).sum()
}

fn record(
    mut times: ResMut<FrameTimes>,
    scene: Res<SceneState>,
    mut cues: MessageReader<CueReceived>,
    time: Res<Time<Real>>,
) {
    let times = &mut *times;
    let arrived = std::mem::replace(&mut times.visit, scene.visit) != scene.visit;
    let known = times.seen.len();
    times.seen.extend(cues.read().map(|cue| Drawn::Cue(cue.kind)));
    times.seen.extend(scene.actors.iter().map(|shown| Drawn::Actor(shown.actor.kind)));
    times.rooms += u32::from(arrived);
    for (countdown, happened) in times.countdowns.iter_mut().zip([arrived, times.seen.len() > known]) {
        *countdown = if happened { LAG_FRAMES } else { countdown.saturating_sub(1) };
    }
    if times.frames.len() == MAX_FRAMES {
        times.frames.pop_front();
    }
    times.frames.push_back(Frame {
        total: time.delta_secs() * 1e3,
        update: times.begun.map_or(0.0, |begun| begun.elapsed().as_secs_f32() * 1e3),
        entering: times.countdowns[0] > 0,
        first_use: times.countdowns[1] > 0,
    });
}

fn leave_at_the_end(autoplay: Option<Res<Autoplay>>, replay: Option<Res<Replay>>, mut exit: MessageWriter<AppExit>) {
    if autoplay.is_some_and(|ai| ai.is_finished()) || replay.is_some_and(|replay| replay.is_over()) {
        exit.write(AppExit::Success);
    }
}

fn print(world: &World) {
    // A closed pipe is not an error.
    let _ = writeln!(std::io::stdout(), "{}", summary(world));
}

/// The graphics adapter and settings, and statistics of the frame times so far.
pub fn summary(world: &World) -> Value {
    let times = world.resource::<FrameTimes>();
    let adapter = world.get_resource::<RenderAdapterInfo>();
    let size = world.try_query::<&Window>().and_then(|mut windows| Some(windows.iter(world).next()?.physical_size()));
    json!({
        "adapter": adapter.map(|it| format!("{}, {}, {}", it.name, it.backend, it.driver_info)),
        "quality": world.resource::<Settings>().quality(),
        "size": size,
        "frames": times.frames.len(),
        "rooms": times.rooms,
        "first_uses": times.seen.len(),
        "frame_ms": percentiles(&times.frames, |frame| frame.total),
        "update_ms": percentiles(&times.frames, |frame| frame.update),
        "late_pipelines": times.pipelines.saturating_sub(times.prepared[0]),
        "late_glyphs": glyphs(world.resource()).saturating_sub(times.prepared[1]),
    })
}

fn percentiles(frames: &VecDeque<Frame>, measure: fn(&Frame) -> f32) -> Value {
    let percentile = |percent: usize, counts: fn(&Frame) -> bool| {
        let mut times: Vec<f32> = frames.iter().filter(|frame| counts(frame)).map(measure).collect();
        times.sort_by(f32::total_cmp);
        let rank = (times.len() * percent).div_ceil(100).checked_sub(1)?;
        Some((f64::from(times[rank]) * 10.0).round() / 10.0)
    };
    json!({
        "median": percentile(50, |_| true),
        "p99": percentile(99, |_| true),
        "worst": percentile(100, |_| true),
        "worst_entering": percentile(100, |frame| frame.entering),
        "worst_first_use": percentile(100, |frame| frame.first_use),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_rank_and_each_worst_is_among_its_own_frames() {
        let frame = |ms: u8| Frame { total: ms.into(), update: 0.0, entering: ms.is_multiple_of(70), first_use: false };

        let percentiles = percentiles(&(1..=200).rev().map(frame).collect(), |frame| frame.total);

        let expected =
            json!({"median": 100.0, "p99": 198.0, "worst": 200.0, "worst_entering": 140.0, "worst_first_use": null});
        assert_eq!(percentiles, expected);
    }
}
