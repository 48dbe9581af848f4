//! Runs each schedule on one thread.
//!
//! The game's systems take microseconds each, so handing them to other threads costs more than it saves. It is worst on a
//! machine with no GPU, where those threads wait behind the software renderer.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, render::RenderApp};

/// Add it after every plugin that adds a schedule.
pub fn plugin(app: &mut App) {
    use_one_thread(app.world_mut());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        use_one_thread(renderer.world_mut());
    }
}

fn use_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
