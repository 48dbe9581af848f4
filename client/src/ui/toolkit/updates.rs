//! Decides when the UI's bindings are read: all of them after something has happened, and otherwise only those that
//! animate.

use bevy::{ecs::system::SystemParam, prelude::*};
use hollow_shared::{protocol::Status, world::Cell};

use super::{
    element::{Animated, Root, refresh},
    page_stack::Pages,
};
use crate::{
    config::Settings,
    input::Device,
    scene::SceneState,
    session::NoticeReceived,
    state::{Canvas, Screen, Step},
};

/// All bindings are read at least this often, for what changes slowly by itself, such as the ping.
const SLOW_SECONDS: f64 = 0.25;

/// Set it after changing something that the UI shows, and that [`Changes`] does not watch.
#[derive(Resource, Default)]
pub struct Stale(pub bool);

/// The part of the scene that the still parts of the UI show.
type SceneSummary = (Status, Cell, u32, usize);

#[derive(SystemParam)]
struct Changes<'w, 's> {
    notices: MessageReader<'w, 's, NoticeReceived>,
    scene: Res<'w, SceneState>,
    pages: Res<'w, Pages>,
    settings: Res<'w, Settings>,
    screen: Res<'w, State<Screen>>,
    canvas: Res<'w, Canvas>,
    device: Res<'w, Device>,
    time: Res<'w, Time<Real>>,
    last_scene: Local<'s, SceneSummary>,
    last_layout: Local<'s, Option<(u32, Canvas, Device)>>,
    last_time: Local<'s, f64>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Stale>()
        .add_systems(Update, (detect_changes, update).chain().in_set(Updates).in_set(Step::Show));
}

fn detect_changes(mut changes: Changes, mut stale: ResMut<Stale>) {
    let scene = &changes.scene;
    let (status, cell, visit, actors) = &*changes.last_scene;
    if (status, *cell, *visit, *actors) != (&scene.status, scene.room.cell, scene.visit, scene.actors.len()) {
        *changes.last_scene = (scene.status.clone(), scene.room.cell, scene.visit, scene.actors.len());
        stale.0 = true;
    }
    let layout = Some((changes.pages.revision(), *changes.canvas, *changes.device));
    stale.0 |= std::mem::replace(&mut *changes.last_layout, layout) != layout;
    stale.0 |= changes.notices.read().count() > 0 || changes.settings.is_changed() || changes.screen.is_changed();
    // Menus and the loading screen follow the pointer and the clock, and no fight competes with them for time.
    stale.0 |= changes.pages.top().is_some() || *changes.screen != Screen::Playing;
    let now = changes.time.elapsed_secs_f64();
    if stale.0 || now - *changes.last_time > SLOW_SECONDS {
        *changes.last_time = now;
        stale.0 = true;
    }
}

fn update(
    world: &mut World,
    roots: &mut QueryState<Entity, With<Root>>,
    animated: &mut QueryState<Entity, With<Animated>>,
) {
    let is_stale = std::mem::take(&mut world.resource_mut::<Stale>().0);
    let tops: Vec<Entity> = if is_stale { roots.iter(world).collect() } else { animated.iter(world).collect() };
    for top in tops {
        refresh(world, top);
    }
}

/// The systems that bring the UI's nodes up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Updates;
