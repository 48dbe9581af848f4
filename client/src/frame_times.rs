//! Times the frames of play, for `--frame-times` and for bug reports.

use std::{
    collections::{HashSet, VecDeque},
    io::Write,
    time::Instant,
};

use bevy::{
    prelude::*,
    render::{ExtractSchedule, MainWorld, RenderApp, render_resource::PipelineCache, renderer::RenderAdapterInfo},
    text::FontAtlasSet,
};
use hollow_shared::combat::{ActorKind, CueKind};
use serde_json::{Value, json};

use crate::{
    app::Screen, autoplay::Autoplay, flags::Flags, link::Cued, replay::Replay, scene::Stage, settings::Settings,
};

/// Half an hour at 60 a second. Older frames are forgotten.
const MOST_FRAMES: usize = 108_000;
/// A frame is drawn while the next is worked out, and timed once it is on screen, so its cost may show this much later.
const LAG: u8 = 4;

/// The latest frames of play.
#[derive(Resource, Default)]
pub struct FrameTimes {
    frames: VecDeque<Frame>,
    begun: Option<Instant>,
    visit: u32,
    rooms: u32,
    seen: HashSet<Sight>,
    /// Frames left in the wake of the last arrival, and of the last first sight.
    wakes: [u8; 2],
    pipelines: usize,
    /// The pipelines and glyphs that there were before play.
    prepared: [usize; 2],
}

/// Something that is drawn for a first time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sight {
    Cue(CueKind),
    Actor(ActorKind),
}

struct Frame {
    /// Milliseconds since the frame before.
    whole: f32,
    /// Milliseconds in the game's own systems, which no graphics card would shorten.
    update: f32,
    entering: bool,
    first_use: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<FrameTimes>();
    app.add_systems(First, |mut times: ResMut<FrameTimes>| times.begun = Some(Instant::now()));
    app.add_systems(Last, note.run_if(in_state(Screen::Playing)));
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
            .add_systems(Last, print.after(note).run_if(on_message::<AppExit>));
    }
}

fn glyphs(atlases: &FontAtlasSet) -> usize {
    atlases.values().flatten().map(|atlas| atlas.glyph_to_atlas_index.len()).sum()
}

fn note(mut times: ResMut<FrameTimes>, stage: Res<Stage>, mut cues: MessageReader<Cued>, time: Res<Time<Real>>) {
    let times = &mut *times;
    let arrived = std::mem::replace(&mut times.visit, stage.visit) != stage.visit;
    let known = times.seen.len();
    times.seen.extend(cues.read().map(|cue| Sight::Cue(cue.kind)));
    times.seen.extend(stage.cast.iter().map(|part| Sight::Actor(part.actor.kind)));
    times.rooms += u32::from(arrived);
    for (wake, stirred) in times.wakes.iter_mut().zip([arrived, times.seen.len() > known]) {
        *wake = if stirred { LAG } else { wake.saturating_sub(1) };
    }
    if times.frames.len() == MOST_FRAMES {
        times.frames.pop_front();
    }
    times.frames.push_back(Frame {
        whole: time.delta_secs() * 1e3,
        update: times.begun.map_or(0.0, |begun| begun.elapsed().as_secs_f32() * 1e3),
        entering: times.wakes[0] > 0,
        first_use: times.wakes[1] > 0,
    });
}

fn leave_at_the_end(autoplay: Option<Res<Autoplay>>, replay: Option<Res<Replay>>, mut exit: MessageWriter<AppExit>) {
    if autoplay.is_some_and(|ai| ai.is_finished()) || replay.is_some_and(|replay| replay.is_over()) {
        exit.write(AppExit::Success);
    }
}

fn print(world: &World) {
    // A closed pipe is no error.
    let _ = writeln!(std::io::stdout(), "{}", summary(world));
}

/// What drew the frames so far, and how long they took.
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
        "frame_ms": spread(&times.frames, |frame| frame.whole),
        "update_ms": spread(&times.frames, |frame| frame.update),
        "late_pipelines": times.pipelines.saturating_sub(times.prepared[0]),
        "late_glyphs": glyphs(world.resource()).saturating_sub(times.prepared[1]),
    })
}

fn spread(frames: &VecDeque<Frame>, measure: fn(&Frame) -> f32) -> Value {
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
        let frame = |ms: u8| Frame { whole: ms.into(), update: 0.0, entering: ms.is_multiple_of(70), first_use: false };

        let spread = spread(&(1..=200).rev().map(frame).collect(), |frame| frame.whole);

        let expected =
            json!({"median": 100.0, "p99": 198.0, "worst": 200.0, "worst_entering": 140.0, "worst_first_use": null});
        assert_eq!(spread, expected);
    }
}
