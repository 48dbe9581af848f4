//! The loading screen, which stays until the models are in and every shader is compiled.

use bevy::{
    prelude::*,
    render::{ExtractSchedule, MainWorld, RenderApp, render_resource::PipelineCache},
};

use super::{
    Layer, Page, Pages,
    element::{El, cover},
    kit::Face,
};
use crate::{
    app::{Screen, Step},
    flags::Flags,
    launch::Direct,
    link,
    pack::Pack,
    scene::Models,
    screenshot::Moment,
};

/// Frames with nothing left to wait for, after which the scene behind the screen has surely been drawn.
const CALM_FRAMES: u32 = 5;

#[derive(Resource, Default)]
pub struct Loading {
    waiting_pipelines: usize,
    calm_frames: u32,
}

impl Loading {
    pub fn is_drawn(&self) -> bool {
        self.calm_frames >= CALM_FRAMES
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().add_systems(Startup, mount);
    app.add_systems(Update, (watch, finish).chain().in_set(Step::React).run_if(in_state(Screen::Loading)));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, |mut main: ResMut<MainWorld>, pipelines: Res<PipelineCache>| {
            main.resource_mut::<Loading>().waiting_pipelines = pipelines.waiting_pipelines().count();
        });
    }
}

fn mount(world: &mut World) {
    let screen = cover().with(DespawnOnExit(Screen::Loading)).showing(
        |kit| kit.edition(),
        |kit, _| {
            let panel = kit.panel().padding(48.0, 30.0).centred().style(|node| node.row_gap = px(12)).children([
                kit.text("✦", Face::Plain, 44.0, kit.palette.gold),
                kit.title(kit.say("title-vault"), 36.0),
                kit.muted(kit.say("title-loading"), 15.0),
                kit.progress_line(),
            ]);
            cover().fill(kit.palette.night).centred().child(panel)
        },
    );
    screen.mount(world, Layer::Loading);
}

impl super::kit::Kit<'_> {
    /// A gold glint that runs along a line, for a wait of unknown length.
    pub fn progress_line(&self) -> El {
        let gold = self.palette.gold;
        let glint =
            LinearGradient::to_right([gold.with_alpha(0.0), gold, gold.with_alpha(0.0)].map(ColorStop::auto).into());
        let glint = El::default().size(150.0, 3.0).with(BackgroundGradient::from(glint));
        let glint = glint.bind(|kit| UiTransform::from_xy(px(75.0 + (kit.now() * 2.6).sin() * 75.0), px(0)));
        El::default()
            .size(300.0, 3.0)
            .style(|node| node.align_self = AlignSelf::Center)
            .fill(gold.with_alpha(0.06))
            .child(glint)
    }
}

fn watch(mut loading: ResMut<Loading>, models: Res<Models>) {
    loading.calm_frames =
        if models.are_loaded() && loading.waiting_pipelines == 0 { loading.calm_frames + 1 } else { 0 };
}

fn finish(world: &mut World) {
    let flags = world.resource::<Flags>();
    if !world.resource::<Loading>().is_drawn() || flags.when == Some(Moment::Loading) {
        return;
    }
    let warn = !world.resource::<Pack>().broken().is_empty() && !flags.is_unattended();
    world.resource_mut::<NextState<Screen>>().set(Screen::Title);
    world.resource_mut::<Pages>().only(Page::Title);
    match world.remove_resource::<Direct>() {
        Some(Direct::World(plan, host)) => link::join(world, plan, host.map(|host| *host)),
        Some(Direct::Replay(replay)) => {
            world.insert_resource(*replay);
            world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
            world.resource_mut::<Pages>().clear();
        }
        None if warn => world.resource_mut::<Pages>().open(Page::BrokenPack),
        None => {}
    }
}
