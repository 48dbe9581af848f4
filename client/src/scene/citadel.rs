//! The Citadel in the scene. One floor is shown in full, like a room. The other four are simple models above and below
//! it.

mod camera;
mod diorama;
pub mod floor_mesh;
mod furniture;
mod marks;
mod overlords;
mod party;
mod portal;
mod signs;
mod tower;

use bevy::prelude::*;
pub use camera::CitadelCamera;
pub use diorama::DioramaViewport;
use hollow_shared::{
    combat::{Actor, ActorKind},
    saga::{FLOORS, Figure, Plan, SagaReplica, Theme},
    world::{Cell, Room},
};
pub use tower::floor_elevation;

use super::state::{
    SceneActor, SceneState,
    citadel_floor::{CitadelFloor, biome},
};
use crate::assets::Palette;

pub fn plugin(app: &mut App) {
    app.add_plugins((portal::plugin, party::plugin, marks::plugin, signs::plugin));
    app.add_plugins((camera::plugin, tower::plugin, diorama::plugin));
}

fn room(plan: &Plan) -> Room {
    let mut room = plan.room();
    room.biome = biome(plan.theme);
    room
}

impl SceneState {
    /// Shows one floor to a spectator. An invisible actor at the camera's focus takes the place of their hero.
    pub(super) fn show_watched_floor(
        &mut self,
        saga_replica: &SagaReplica,
        citadel_camera: &CitadelCamera,
        palette: &Palette,
    ) {
        let floor = citadel_camera.floor();
        let plan = saga_replica.plan(citadel_camera.floor());
        let citadel = CitadelFloor { floor, theme: plan.map_or(Theme::Unknown, |plan| plan.theme), watched: true };
        let room = plan.map_or_else(|| Room::bare(Cell::ORIGIN), room);
        if self.citadel.replace(citadel) != Some(citadel) || self.room.torches != room.torches {
            self.begin_visit(None);
        }
        self.set_room(&room);
        self.exits_barred = false;
        self.status = default();
        self.time = saga_replica.shown();
        self.status.hp = 1.0;
        let mut eye = Actor::default();
        eye.position = citadel_camera.focus();
        let shown = |actor: &Actor| SceneActor { actor: *actor, colour: palette.player(0), ..default() };
        self.actors = [&eye].into_iter().chain(saga_replica.actors(floor)).map(shown).collect();
        self.name_and_colour(saga_replica, palette);
    }

    /// Finds which floor a guest's room is, by comparing torches, and applies that floor's theme.
    pub(super) fn show_guest_floor(&mut self, saga_replica: &SagaReplica, palette: &Palette) {
        let plan =
            (0..FLOORS as u8).filter_map(|floor| saga_replica.plan(floor)).find(|it| it.torches == self.room.torches);
        let (floor, theme) = plan.map_or((0, Theme::Unknown), |plan| (plan.floor, plan.theme));
        self.citadel = Some(CitadelFloor { floor, theme, watched: false });
        self.room.biome = biome(theme);
        self.name_and_colour(saga_replica, palette);
    }

    /// Sets the guests' names, and the colours of the guests and the party.
    fn name_and_colour(&mut self, saga_replica: &SagaReplica, palette: &Palette) {
        let guests = saga_replica.board().map_or(&[][..], |board| &board.guests);
        for shown in &mut self.actors {
            if let Some((_, name)) =
                guests.iter().find(|guest| shown.actor.kind == ActorKind::Hero && guest.0 == shown.actor.id)
            {
                shown.name = Some(name.clone());
            }
            if let Some(Figure::Member(class)) = Figure::of(shown.actor.kind) {
                shown.colour = palette.class(class);
            }
        }
        self.colour_players(palette);
    }
}
