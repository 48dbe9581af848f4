//! The loading screen, which stays until the models are loaded and every shader is compiled.

use bevy::{
    material::descriptor::PipelineDescriptor,
    prelude::*,
    render::{ExtractSchedule, MainWorld, RenderApp, render_resource::PipelineCache},
};

use super::toolkit::{
    Layer,
    context::FontFace,
    element::{Element, cover},
};
use crate::{
    scene::Models,
    state::{Screen, Step},
};

/// After this many frames with nothing left to load, the scene behind the loading screen has been drawn.
const IDLE_FRAMES: u32 = 5;

#[derive(Resource, Default)]
pub struct Loading {
    waiting_pipelines: usize,
    idle_frames: u32,
}

impl Loading {
    pub fn is_drawn(&self) -> bool {
        self.idle_frames >= IDLE_FRAMES
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().add_systems(Startup, mount);
    app.add_systems(Update, count_idle_frames.in_set(Step::Spawn).run_if(in_state(Screen::Loading)));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, |mut main: ResMut<MainWorld>, pipelines: Res<PipelineCache>| {
            main.resource_mut::<Loading>().waiting_pipelines = count_waiting(&pipelines);
        });
    }
}

/// Counts only the pipelines that draw. On WebGL2, Bevy queues a compute pipeline that never gets its shader.
fn count_waiting(cache: &PipelineCache) -> usize {
    let waiting = cache.waiting_pipelines().filter_map(|id| cache.pipelines().nth(id));
    waiting.filter(|pipeline| matches!(pipeline.descriptor, PipelineDescriptor::RenderPipelineDescriptor(_))).count()
}

fn mount(world: &mut World) {
    let screen = cover().with(DespawnOnExit(Screen::Loading)).rebuild_on(
        |ui| ui.layout_key(),
        |ui, _| {
            let panel = ui.panel().padding(48.0, 30.0).centred().style(|node| node.row_gap = px(12)).children([
                ui.text("✦", FontFace::Plain, 44.0, ui.palette.gold),
                ui.title(ui.tr("title-vault"), 36.0),
                ui.muted(ui.tr("title-loading"), 15.0),
                ui.progress_line(),
            ]);
            cover().fill(ui.palette.night).centred().child(panel)
        },
    );
    screen.mount(world, Layer::Loading);
}

impl super::toolkit::context::UiContext<'_> {
    /// A gold glint that runs along a line, for a wait of unknown length.
    pub fn progress_line(&self) -> Element {
        let gold = self.palette.gold;
        let glint =
            LinearGradient::to_right([gold.with_alpha(0.0), gold, gold.with_alpha(0.0)].map(ColorStop::auto).into());
        let glint = Element::default().size(150.0, 3.0).with(BackgroundGradient::from(glint));
        let glint = glint.bind(|ui| UiTransform::from_xy(px(75.0 + (ui.now() * 2.6).sin() * 75.0), px(0)));
        Element::default()
            .size(300.0, 3.0)
            .style(|node| node.align_self = AlignSelf::Center)
            .fill(gold.with_alpha(0.06))
            .child(glint)
    }
}

fn count_idle_frames(mut loading: ResMut<Loading>, models: Res<Models>) {
    loading.idle_frames =
        if models.are_loaded() && loading.waiting_pipelines == 0 { loading.idle_frames + 1 } else { 0 };
}
