//! The bodies of the Citadel's monsters, in radii. They move as every other enemy does, and those with wings beat them.

use std::{collections::HashMap, f32::consts::FRAC_PI_2};

use bevy::prelude::*;
use hollow_shared::combat::EnemyKind;

use super::bosses;
use crate::{
    app::Step,
    palette::Palette,
    scene::{
        carving::{Carve, Carving, Hues, SIDES},
        shape::{Shape, dim},
    },
};

/// By the bestiary's key: the body, and the size of its wings.
const BODIES: [(&str, Carve, f32); 17] = [
    ("goblin", goblin, 0.0),
    ("imp", imp, 0.6),
    ("orc", orc, 0.0),
    ("skeleton", skeleton, 0.0),
    ("ghoul", ghoul, 0.0),
    ("shade", shade, 0.0),
    ("cultist", cultist, 0.0),
    ("lair-spider", spider, 0.0),
    ("bat", bat, 0.9),
    ("revenant", revenant, 0.0),
    ("dragon", dragon, 1.0),
    ("pulsing-heart", heart, 0.0),
    ("gorrak", bosses::gorrak, 0.0),
    ("pale-sister", bosses::pale_sister, 0.0),
    ("marrow", bosses::marrow, 0.0),
    ("tick-tock", bosses::tick_tock, 0.0),
    ("demon-king", bosses::demon_king, 0.9),
];

/// Each kind's body, and its right wing with that wing's size.
#[derive(Resource)]
pub struct Monsters(HashMap<EnemyKind, (Carving, Option<(Carving, f32)>)>);

#[derive(Component)]
#[require(Transform, Visibility)]
enum Organ {
    Wing { side: f32, beats: f32 },
    Heart,
}

impl Monsters {
    pub fn knows(&self, kind: EnemyKind) -> bool {
        self.0.contains_key(&kind)
    }

    /// Spawns the body of one of the Citadel's kinds. False for any other.
    pub fn embody(&self, kind: EnemyKind, body: &mut ChildSpawnerCommands) -> bool {
        let Some((carving, wing)) = self.0.get(&kind) else { return false };
        match kind.key() {
            "pulsing-heart" => _ = body.spawn(Organ::Heart).with_children(|heart| carving.spawn(heart)),
            _ => carving.spawn(body),
        }
        for ((wing, size), side) in wing.iter().flat_map(|wing| SIDES.map(|side| (wing, side))) {
            let place = Transform::from_xyz(side * 0.35, 2.0, 0.45).with_scale(Vec3::new(side, 1.0, 1.0) * *size);
            let beats = if kind.is_boss() { 2.2 } else { 9.0 };
            body.spawn((Organ::Wing { side, beats }, place)).with_children(|joint| wing.spawn(joint));
        }
        true
    }
}

pub fn plugin(app: &mut App) {
    let monsters = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let carve = |kind: EnemyKind| {
            let &(_, body, span) = BODIES.iter().find(|body| body.0 == kind.key())?;
            let (skin, aura) = palette.enemy(kind);
            let hues = Hues::new(dim(skin, 1.7), aura, palette);
            let wing = (span > 0.0).then(|| (Carving::new(&mut meshes, &hues, wing), span));
            Some((kind, (Carving::new(&mut meshes, &hues, body), wing)))
        };
        Monsters(EnemyKind::all().filter_map(carve).collect())
    });
    app.insert_resource(monsters).add_systems(Update, beat.in_set(Step::Animate));
}

fn beat(mut organs: Query<(&Organ, &mut Transform)>, time: Res<Time>) {
    let seconds = time.elapsed_secs_wrapped();
    for (organ, mut transform) in &mut organs {
        match *organ {
            Organ::Wing { side, beats } => {
                let flap = (seconds * beats).sin();
                transform.rotation = Quat::from_euler(EulerRot::YZX, -side * flap * 0.15, side * flap * 0.28, 0.0);
            }
            Organ::Heart => {
                let thump = |delay: f32| (1.0 - (seconds - delay).rem_euclid(1.0) * 5.0).max(0.0);
                transform.scale = Vec3::splat(1.0 + thump(0.0) * 0.2 + thump(0.25) * 0.12);
            }
        }
    }
}

fn wing(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    let (wrist, tips) = ([1.2, 1.1, -0.1], [[3.0, 1.0, 0.1], [2.5, 0.9, 1.3], [1.3, 0.7, 1.7]]);
    let skin = [wrist, tips[0], [2.2, 0.9, 0.55], tips[1], [1.6, 0.75, 1.0], tips[2], [0.6, 0.3, 0.9], [0.0; 3]];
    solid.sheet(&skin, dim(hues.skin.mix(&hues.aura, 0.12), 0.75));
    solid.rod(&[[0.0, 0.0, 0.0, 0.17], [1.2, 1.1, -0.1, 0.12], [1.25, 1.6, -0.35, 0.0]], hues.dark);
    for [x, y, z] in tips {
        solid.rod(&[[1.2, 1.1, -0.1, 0.08], [x, y, z, 0.0]], hues.dark);
    }
}

pub fn eyes(shining: &mut Shape, [apart, y, z]: [f32; 3], size: f32, hues: &Hues) {
    for side in SIDES {
        shining.gem([side * apart, y, z], size, hues.aura.mix(&Color::WHITE, 0.3));
    }
}

/// Legs, a trunk of that girth, and arms whose fists are at (±(`girth` + 0.35), 1.15, −0.7).
pub fn biped(solid: &mut Shape, girth: f32, trunk: Color, hues: &Hues) {
    solid.ball([0.0, 1.45, 0.0], [girth, 0.8, girth * 0.8], trunk);
    for side in SIDES {
        let (hip, fist, thick) = (side * girth * 0.5, side * (girth + 0.35), girth * 0.3);
        solid.rod(&[[hip, 1.0, 0.0, thick * 1.3], [hip * 1.2, 0.1, -0.1, thick]], hues.dark);
        solid.rod(
            &[[side * girth * 0.8, 1.9, 0.0, thick * 1.2], [fist, 1.35, 0.0, thick], [fist, 1.15, -0.7, thick * 1.1]],
            hues.skin,
        );
    }
}

pub fn horns(solid: &mut Shape, [apart, y, z]: [f32; 3], size: f32, colour: Color) {
    for side in SIDES {
        let joint = |out: f32, up: f32, ahead: f32, thick: f32| {
            [side * (apart + out * size), y + up * size, z - ahead * size, thick * size]
        };
        solid.rod(&[joint(0.0, 0.0, 0.0, 0.24), joint(0.55, 0.35, 0.0, 0.18), joint(0.5, 1.15, 0.2, 0.0)], colour);
    }
}

/// A gown, with sleeves and a hood whose opening is dark.
pub fn robed(solid: &mut Shape, shining: &mut Shape, hem: f32, hues: &Hues) {
    solid.lathe(8, &[(0.0, 0.05), (hem, 0.15), (0.72, 1.3), (0.8, 1.9), (0.35, 2.25)], hues.skin);
    solid.ball([0.0, 2.55, -0.05], [0.62, 0.62, 0.65], hues.skin);
    solid.rod(&[[0.0, 2.85, 0.1, 0.42], [0.0, 3.5, 0.55, 0.0]], hues.skin);
    solid.ball([0.0, 2.6, -0.42], [0.44, 0.42, 0.36], hues.black);
    for side in SIDES {
        solid.rod(&[[side * 0.65, 1.95, 0.0, 0.24], [side * 1.05, 1.45, -0.65, 0.33]], hues.dark);
    }
    eyes(shining, [0.18, 2.72, -0.74], 0.12, hues);
}

fn goblin(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.62, hues.wood, hues);
    solid.ball([0.0, 2.45, -0.2], [0.8, 0.66, 0.72], hues.skin);
    solid.rod(&[[0.0, 2.4, -0.8, 0.18], [0.0, 2.25, -1.35, 0.0]], hues.skin);
    for side in SIDES {
        solid.rod(&[[side * 0.65, 2.55, -0.1, 0.3], [side * 1.75, 2.95, 0.15, 0.0]], hues.skin);
    }
    solid.rod(&[[0.97, 1.15, -0.7, 0.16], [0.97, 1.9, -1.8, 0.0]], hues.iron);
    eyes(shining, [0.32, 2.7, -0.78], 0.17, &Hues { aura: hues.gold, ..*hues });
}

fn imp(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.58, hues.skin, hues);
    solid.ball([0.0, 2.45, -0.2], [0.68, 0.62, 0.65], hues.skin);
    horns(solid, [0.35, 2.85, -0.2], 0.7, hues.bone);
    solid.rod(&[[0.0, 1.0, 0.4, 0.18], [0.3, 0.6, 1.3, 0.12], [0.0, 1.5, 1.9, 0.0]], hues.dark);
    shining.gem([0.93, 1.55, -0.9], 0.3, hues.aura);
    eyes(shining, [0.27, 2.65, -0.72], 0.16, hues);
}

pub fn orc(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.92, hues.skin, hues);
    solid.lathe(8, &[(0.95, 0.65), (0.85, 1.15)], hues.wood);
    solid.ball([0.0, 2.4, -0.35], [0.52, 0.5, 0.52], hues.skin);
    for side in SIDES {
        solid.ball([side * 0.9, 2.1, 0.0], [0.48, 0.32, 0.48], hues.iron);
        solid.rod(&[[side * 1.0, 2.3, 0.0, 0.16], [side * 1.3, 2.85, 0.0, 0.0]], hues.bone);
        solid.rod(&[[side * 0.25, 2.15, -0.8, 0.1], [side * 0.38, 2.55, -1.0, 0.0]], hues.bone);
    }
    solid.rod(&[[1.27, 0.7, -0.5, 0.09], [1.27, 2.7, -1.4, 0.09]], hues.wood);
    solid.sheet(&[[1.27, 2.4, -1.25], [1.9, 3.0, -1.6], [2.15, 2.35, -1.35], [1.9, 1.75, -1.0]], dim(hues.iron, 2.0));
    eyes(shining, [0.2, 2.58, -0.78], 0.11, hues);
}

pub fn skeleton(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    let hues = &Hues { skin: dim(hues.bone, 0.9), dark: dim(hues.bone, 0.7), ..*hues };
    biped(solid, 0.42, hues.black, hues);
    for (height, width) in [(1.0, 0.42), (1.35, 0.5), (1.62, 0.6), (1.9, 0.68)] {
        solid.lathe(6, &[(width, height), (width, height + 0.12), (0.0, height + 0.16)], hues.skin);
    }
    solid.skull([0.0, 2.6, -0.1], 0.58, hues.bone);
    solid.rod(&[[0.77, 1.15, -0.7, 0.15], [0.77, 2.3, -1.9, 0.0]], hues.iron);
    eyes(shining, [0.25, 2.7, -0.72], 0.11, hues);
}

fn ghoul(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.75, hues.skin, hues);
    solid.ball([0.0, 2.0, 0.1], [0.8, 0.6, 0.85], hues.dark);
    solid.ball([0.0, 2.1, -0.85], [0.5, 0.48, 0.55], hues.skin);
    for step in [-1.0, 0.0, 1.0] {
        solid.rod(&[[0.0, 2.4, 0.2 + step * 0.4, 0.16], [0.0, 3.0, 0.45 + step * 0.55, 0.0]], hues.bone);
        for side in SIDES {
            solid.rod(&[[side * 1.1, 1.15, -0.8, 0.1], [side * 1.1 + step * 0.28, 0.8, -1.55, 0.0]], hues.bone);
        }
    }
    eyes(shining, [0.21, 2.3, -1.27], 0.13, hues);
}

fn shade(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    robed(solid, shining, 0.15, &Hues { skin: dim(hues.skin, 2.0), ..*hues });
    for side in SIDES {
        shining.rod(&[[side * 1.05, 1.45, -0.7, 0.18], [side * 0.9, 1.2, -1.7, 0.0]], hues.aura);
    }
}

fn cultist(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    robed(solid, shining, 1.05, hues);
    solid.lathe(8, &[(0.8, 1.15), (0.76, 1.35)], hues.gold);
    solid.rod(&[[1.15, 0.1, -0.8, 0.08], [1.15, 3.0, -0.8, 0.08]], hues.wood);
    shining.gem([1.15, 3.25, -0.8], 0.3, hues.aura);
}

fn spider(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 1.1, 0.75], [0.95, 0.8, 1.1], dim(hues.skin, 2.0));
    solid.ball([0.0, 0.85, -0.55], [0.6, 0.5, 0.65], dim(hues.skin, 3.0));
    for (side, z) in SIDES.into_iter().flat_map(|side| [-1.5, -0.55, 0.45, 1.4].map(|z| (side, z))) {
        let leg = [[side * 0.4, 0.85, -0.35, 0.13], [side * 1.3, 1.55, z * 0.7 - 0.2, 0.11], [side * 2.0, 0.0, z, 0.0]];
        solid.rod(&leg, dim(hues.skin, 4.0));
    }
    for z in [0.35, 0.85, 1.3] {
        shining.gem([0.0, 1.85 - (z - 0.75_f32).powi(2) * 0.5, z], 0.2, hues.aura);
    }
    eyes(shining, [0.22, 1.15, -1.0], 0.15, hues);
}

fn bat(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 2.1, 0.2], [0.6, 0.6, 0.85], hues.skin);
    horns(solid, [0.2, 2.5, -0.2], 0.6, hues.skin);
    eyes(shining, [0.24, 2.35, -0.52], 0.17, hues);
}

fn revenant(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    biped(solid, 0.72, hues.iron, hues);
    solid.skull([0.0, 2.6, -0.1], 0.52, hues.bone);
    solid.coronet(2.9, -0.1, 0.45, hues.iron);
    solid.sheet(&[[0.0, 2.3, 0.4], [-1.1, 0.2, 0.9], [-0.4, 0.6, 1.1], [0.2, 0.1, 1.2], [1.1, 0.4, 0.9]], hues.dark);
    shining.rod(&[[1.07, 1.15, -0.7, 0.17], [1.07, 2.7, -2.2, 0.0]], hues.aura);
    eyes(shining, [0.22, 2.68, -0.66], 0.11, hues);
}

fn dragon(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 1.25, 0.3], [0.8, 0.85, 1.15], hues.skin);
    solid.ball([0.0, 1.2, -0.25], [0.58, 0.7, 0.7], hues.gold);
    solid.rod(
        &[[0.0, 1.6, -0.3, 0.5], [0.0, 2.6, -0.65, 0.36], [0.0, 2.7, -1.05, 0.45], [0.0, 2.5, -1.8, 0.22]],
        hues.skin,
    );
    solid.rod(&[[0.0, 1.0, 1.1, 0.5], [0.4, 0.45, 2.0, 0.28], [1.4, 0.5, 2.6, 0.0]], hues.skin);
    horns(solid, [0.2, 2.95, -0.8], 0.6, hues.bone);
    for (side, z) in SIDES.into_iter().flat_map(|side| [(side, -0.35), (side, 0.9)]) {
        solid.rod(&[[side * 0.6, 1.0, z, 0.34], [side * 0.85, 0.1, z - 0.2, 0.22]], hues.dark);
    }
    for (y, z) in [(2.0, 0.2), (1.85, 0.8), (1.35, 1.3)] {
        solid.rod(&[[0.0, y, z, 0.2], [0.0, y + 0.55, z + 0.3, 0.0]], hues.gold);
    }
    shining.gem([0.0, 2.42, -1.95], 0.16, hues.aura);
    eyes(shining, [0.28, 2.95, -1.25], 0.11, hues);
}

fn heart(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.25, 0.2), (0.95, 1.1), (1.05, 1.7), (0.0, 2.0)], hues.skin);
    for side in SIDES {
        solid.ball([side * 0.52, 1.85, 0.0], [0.72, 0.7, 0.8], hues.skin);
        solid.rod(
            &[[side * 0.25, 2.2, 0.1, 0.28], [side * 0.3, 2.9, 0.2, 0.22], [side * 0.8, 3.1, 0.3, 0.18]],
            hues.dark,
        );
    }
    for turn in 0..6 {
        let place = Transform::from_rotation(Quat::from_rotation_y(turn as f32 * FRAC_PI_2 / 1.5));
        solid.at(place, |shape| {
            shape.rod(&[[0.0, 0.6, 0.2, 0.25], [0.2, 0.1, 1.1, 0.17], [-0.2, 0.0, 2.0, 0.0]], hues.dark)
        });
        shining.at(place, |shape| {
            shape.rod(
                &[[0.0, 0.6, 0.58, 0.03], [0.15, 1.15, 0.98, 0.06], [-0.1, 1.75, 1.1, 0.05], [0.1, 2.4, 0.65, 0.0]],
                hues.aura,
            );
        });
    }
}
