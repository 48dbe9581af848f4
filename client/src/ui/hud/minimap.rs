//! The minimap: the known rooms around the hero, on the hero's level.

use bevy::prelude::*;
use hollow_shared::world::Cell;

use crate::{
    config::Action,
    input::ActionButton,
    session::WorldMap,
    ui::toolkit::{context::UiContext, element::Element},
};

/// Rooms shown to each side of the hero's.
const REACH: i32 = 2;

pub fn panel(ui: &UiContext) -> Element {
    let pitch = ui.by_size(15.0, 11.0);
    let side = pitch * (2 * REACH + 1) as f32;
    let inputs = |ui: &UiContext| {
        let world_map = ui.get::<WorldMap>();
        let status = &ui.scene.status;
        (
            world_map.revision,
            world_map.party().iter().map(|friend| friend.cell).collect::<Vec<_>>(),
            status.pile.map(|pile| pile.cell),
        )
    };
    let map = Element::default().size(side, side).rebuild_on(inputs, move |ui, (_, friends, pile)| {
        let [x, y, z] = <[i32; 3]>::from(ui.scene.room.cell);
        let world_map = ui.get::<WorldMap>();
        let palette = ui.palette;
        let mut parts = Vec::new();
        let mut draw = |at: Vec2, size: Vec2, colour| {
            parts.push(
                Element::default()
                    .pin((at.x - size.x / 2.0).abs(), (at.y - size.y / 2.0).abs())
                    .size(size.x, size.y)
                    .fill(colour),
            )
        };
        for near in (-REACH..=REACH).flat_map(|east| (-REACH..=REACH).map(move |south| IVec2::new(east, south))) {
            let Some(room) = Cell::try_from([x + near.x, y, z + near.y]).ok().and_then(|cell| world_map.room(cell))
            else {
                continue;
            };
            let at = near.as_vec2() * pitch + side / 2.0;
            for way in room.sockets.iter().filter(|way| !way.is_vertical()) {
                let colour =
                    if world_map.unexplored(room).any(|new| new == way) { palette.gold } else { palette.muted };
                draw(
                    at + way.heading() * pitch / 4.0,
                    (way.heading().abs() * pitch / 2.0).max(Vec2::splat(2.0)),
                    colour,
                );
            }
            draw(at, Vec2::splat(pitch - 5.0), palette.of(room.biome, "map"));
            let dots = [
                (near == IVec2::ZERO, palette.cream),
                (friends.contains(&room.cell), palette.leaf),
                (pile == Some(room.cell), palette.frost),
            ];
            if let Some((_, colour)) = dots.into_iter().find(|dot| dot.0) {
                draw(at, Vec2::splat(pitch * 0.34), colour);
            }
        }
        Element::default().size(side, side).children(parts)
    });
    ui.panel().padding(ui.by_size(7.0, 3.0), ui.by_size(7.0, 1.0)).centred().with(ActionButton(Action::Map)).child(map)
}
