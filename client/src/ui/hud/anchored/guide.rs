//! The arrow that shows a guest of the Citadel where the party is.

use bevy::prelude::*;

use super::pinned;
use crate::{
    scene::above,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column},
    },
};

/// No arrow is shown while a member is this near, in tiles.
const NEAR: f32 = 4.0;
/// The arrow's distance from the hero, in UI units.
const ORBIT: f32 = 78.0;

/// The way on screen from the hero to the nearest member who stands.
fn way_to_party(ui: &UiContext) -> Option<Dir2> {
    let board = ui.saga_replica()?.board().filter(|_| ui.scene.citadel.is_some() && !ui.scene.status.is_fallen())?;
    let here = ui.scene.hero().position;
    let standing = board.party.iter().filter(|member| member.hp > 0.0);
    let places = standing.filter_map(|member| Some(ui.scene.find_actor(member.actor)?.actor.position - here));
    let nearest = places.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|way| way.length() > NEAR)?;
    // One step is projected, since the party itself may be behind the camera.
    Dir2::new(ui.project(above(here + nearest.normalize(), 0.5)) - ui.project(above(here, 0.5))).ok()
}

pub fn arrow(ui: &UiContext) -> Element {
    let arrow = ui
        .text("➤", FontFace::Strong, 24.0, ui.palette.leaf)
        .shadowed()
        .bind(|ui| UiTransform::from_rotation(Rot2::radians(way_to_party(ui).map_or(0.0, |way| way.to_angle()))));
    let label = ui.text(ui.tr("saga-party"), FontFace::Strong, 11.0, ui.palette.leaf).shadowed();
    pinned(column(0.0).centred().children([arrow, label]), |ui| {
        Some((ui.project(above(ui.scene.hero().position, 0.5)) + way_to_party(ui)? * ORBIT, 1.0))
    })
}
