//! The marks that players put on places in the room.

use bevy::prelude::*;
use hollow_shared::{Name, protocol::Notice};

use super::{backed, pinned};
use crate::{
    scene::{SceneState, above},
    session::NoticeReceived,
    state::{PlaySound, Step},
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, cover},
    },
};

const LIFE_SECONDS: f32 = 4.0;
const MAX_PINGS: usize = 6;

/// Each player's latest ping: who, where, and the scene's age when it came.
#[derive(Resource, Default)]
struct Pings(Vec<(Name, Vec2, f32)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Pings>().add_systems(Update, listen.in_set(Step::React));
}

fn listen(
    mut pings: ResMut<Pings>,
    mut notices: MessageReader<NoticeReceived>,
    scene: Res<SceneState>,
    mut sounds: MessageWriter<PlaySound>,
) {
    pings.0.retain(|ping| (0.0..LIFE_SECONDS).contains(&(scene.age - ping.2)));
    for NoticeReceived(notice) in notices.read() {
        let Notice::Pinged { from, cell, position } = notice else { continue };
        sounds.write(PlaySound("glyph"));
        pings.0.retain(|ping| ping.0 != *from);
        if *cell == scene.room.cell && pings.0.len() < MAX_PINGS {
            pings.0.push((from.clone(), *position, scene.age));
        }
    }
}

pub fn all() -> Element {
    cover().rebuild_on(
        |ui| ui.get::<Pings>().0.clone(),
        |ui, pings| {
            cover().children(pings.into_iter().map(|(name, place, since)| {
                let colour = ui.palette.leaf.mix(&Color::WHITE, 0.2);
                let mark = column(0.0).centred().children([
                    backed(ui.text(ui.tr_with("party-ping", &[("name", &name)]), FontFace::Strong, 13.0, colour)),
                    ui.text("▼", FontFace::Strong, 20.0, colour).shadowed(),
                ]);
                pinned(mark, move |ui: &UiContext| {
                    let age = ui.scene.age - since;
                    let hop = (age * 7.0).sin().abs() * 9.0;
                    Some((ui.project(above(place, 0.0)) - Vec2::Y * (26.0 + hop), 1.3 + (0.8 - age * 3.0).max(0.0)))
                })
            }))
        },
    )
}
