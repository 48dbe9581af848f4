//! The name of each elite's trait, at its feet.

use bevy::prelude::*;

use super::{backed, pinned};
use crate::{
    scene::above,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, cover},
    },
};

/// More labels than this would hide the fight.
const MAX_LABELS: usize = 4;

pub fn all() -> Element {
    let read = |ui: &UiContext| {
        let named =
            ui.scene.enemies().filter_map(|enemy| Some((enemy.id, ui.i18n.of(&ui.scene.trait_of(enemy)?.name))));
        named.take(MAX_LABELS).collect::<Vec<_>>()
    };
    cover().rebuild_on(read, |ui, elites| {
        cover().children(elites.into_iter().map(|(id, name)| {
            pinned(backed(ui.text(name, FontFace::Strong, 10.0, ui.palette.gold)), move |ui| {
                let enemy = ui.scene.find_actor(id)?.actor;
                Some((ui.project(above(enemy.position + Vec2::Y * (enemy.radius + 0.25), 0.0)), 1.0))
            })
        }))
    })
}
