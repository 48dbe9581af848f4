//! The portal in the start chamber. It is all light, as it stands in the way to a door and stops nobody.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::marks::{Marks, Stir};
use crate::{
    palette::Palette,
    scene::{above, figure::on_floor, light::Lamp, paint, props::Props},
};

pub fn open_portal(room: &mut ChildSpawnerCommands, at: Vec2, marks: &Marks, props: &Props, palette: &Palette) {
    let lamp = Lamp::new(palette.arcane, 3.0, 3.0).lifted(0.9);
    room.spawn((lamp, Transform::from_translation(above(at, 0.0)))).with_children(|portal| {
        portal.spawn((Stir::Spin(0.3), paint::light(&marks.rune, palette.arcane, 0.6), on_floor(0.75)));
        let oval = Transform::from_xyz(0.0, 0.85, -0.2).with_rotation(Quat::from_rotation_x(FRAC_PI_2 - 0.3));
        portal.spawn((oval.with_scale(Vec3::new(0.58, 1.0, 0.85)), Visibility::default())).with_children(|gate| {
            gate.spawn(paint::unlit(paint::Finish::Shade, &props.blob, palette.night, 0.9));
            gate.spawn(paint::light(&props.fill, palette.arcane, 0.9));
            for (radius, speed, colour) in
                [(1.1, 1.1, palette.arcane), (0.7, -2.0, palette.frost), (0.38, 3.2, palette.cream)]
            {
                gate.spawn((Stir::Spin(speed), paint::light(&props.aura, colour, 0.9), on_floor(radius)));
            }
        });
    });
}
