//! The party's classes: each is the knight's rig and clips, with its own head, limbs and arms hung on the joints.

use bevy::prelude::*;
use hollow_shared::saga::Class;

use crate::{
    app::Step,
    palette::Palette,
    scene::{
        carving::{Carve, Carving, Hues, SIDES},
        paint::Paint,
        shape::{Shape, dim},
        weapons::dagger,
    },
};

const UNARMOURED: [Class; 4] = [Class::Ranger, Class::Wizard, Class::Rogue, Class::Bard];
/// What those classes all wear in place of the knight's plate, by the name of the joint.
const CLOTHES: [(&str, Carve); 6] = [
    ("right_arm", sleeve),
    ("left_arm", sleeve),
    ("right_leg", boot),
    ("left_leg", boot),
    ("plume", bare),
    ("eyes", bare),
];
const GEAR: [(Class, &str, Carve); 13] = [
    (Class::Ranger, "head", ranger),
    (Class::Ranger, "sword", bow),
    (Class::Ranger, "shield", bare),
    (Class::Wizard, "head", wizard),
    (Class::Wizard, "sword", staff),
    (Class::Wizard, "shield", bare),
    (Class::Wizard, "body", gown),
    (Class::Rogue, "head", rogue),
    (Class::Rogue, "sword", dagger),
    (Class::Rogue, "shield", dagger),
    (Class::Bard, "head", bard),
    (Class::Bard, "sword", lute),
    (Class::Bard, "shield", bare),
];

#[derive(Resource)]
struct Wardrobe(Vec<(Class, &'static str, Carving)>);

/// A figure whose model has yet to be dressed as this class.
#[derive(Component)]
pub struct Undressed(pub Class);

pub fn plugin(app: &mut App) {
    let wardrobe = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let clothes = UNARMOURED.into_iter().flat_map(|class| CLOTHES.map(|(joint, carve)| (class, joint, carve)));
        let sew = |(class, joint, carve): (Class, &'static str, Carve)| {
            let hues = Hues::new(palette.class(class), palette.ember, palette);
            (class, joint, Carving::new(&mut meshes, &hues, carve))
        };
        Wardrobe(clothes.chain(GEAR).map(sew).collect())
    });
    app.insert_resource(wardrobe).add_systems(Update, dress.in_set(Step::Show));
}

/// Waits for the model to be painted. A pack's knight that lacks a joint keeps its own looks there.
fn dress(
    figures: Query<(Entity, &Undressed)>,
    family: Query<&Children>,
    names: Query<&Name>,
    painted: Query<(), With<MeshMaterial3d<Paint>>>,
    wardrobe: Res<Wardrobe>,
    mut commands: Commands,
) {
    for (figure, &Undressed(class)) in &figures {
        let parts = || family.iter_descendants(figure).filter_map(|part| Some((part, names.get(part).ok()?)));
        if !parts().any(|(part, _)| painted.contains(part)) {
            continue;
        }
        commands.entity(figure).remove::<Undressed>();
        for (joint, name) in parts().filter(|(part, _)| !painted.contains(*part)) {
            let Some((.., carving)) = wardrobe.0.iter().find(|piece| (piece.0, piece.1) == (class, name.as_str()))
            else {
                continue;
            };
            for &plate in family.get(joint).into_iter().flatten().filter(|part| painted.contains(**part)) {
                commands.entity(plate).despawn();
            }
            commands.entity(joint).with_children(|joint| carving.spawn(joint));
        }
    }
}

fn bare(_: &mut Shape, _: &mut Shape, _: &Hues) {}

fn sleeve(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.02, 0.0, 0.08], [0.0, -0.19, 0.0, 0.07]], hues.skin);
    solid.gem([0.0, -0.25, 0.0], 0.065, hues.face);
}

fn boot(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.0, 0.07], [0.0, -0.27, 0.02, 0.06], [0.0, -0.28, -0.11, 0.04]], hues.wood);
}

fn gown(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.lathe(8, &[(0.29, 0.06), (0.28, 0.1)], hues.gold);
    solid.lathe(8, &[(0.28, 0.1), (0.17, 0.38)], hues.skin);
}

fn face(solid: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 0.15, -0.03], [0.185, 0.18, 0.185], hues.face);
    for side in SIDES {
        solid.gem([side * 0.07, 0.18, -0.19], 0.028, hues.black);
    }
}

fn hood(solid: &mut Shape, hues: &Hues) {
    face(solid, hues);
    solid.ball([0.0, 0.19, 0.06], [0.23, 0.22, 0.21], hues.skin);
    solid.rod(&[[0.0, 0.28, 0.1, 0.15], [0.0, 0.3, 0.42, 0.0]], hues.skin);
    solid.lathe(8, &[(0.27, -0.06), (0.14, 0.06)], hues.dark);
}

fn ranger(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    hood(solid, hues);
    solid.rod(&[[-0.08, -0.25, 0.27, 0.055], [0.16, 0.08, 0.27, 0.065]], hues.wood);
    for x in [0.19, 0.25] {
        solid.rod(&[[0.15, 0.08, 0.27, 0.01], [x, 0.44 - x, 0.27, 0.035]], hues.bone);
    }
}

fn rogue(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    hood(solid, &Hues { skin: dim(hues.iron, 0.3), dark: hues.skin, ..*hues });
    solid.ball([0.0, 0.07, -0.06], [0.19, 0.085, 0.18], hues.skin);
}

fn wizard(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    face(solid, hues);
    solid.rod(&[[0.0, 0.08, -0.13, 0.12], [0.0, -0.22, -0.24, 0.0]], hues.bone);
    solid.at(Transform::from_xyz(0.0, 0.27, 0.02).with_rotation(Quat::from_rotation_x(0.25)), |hat| {
        hat.lathe(8, &[(0.0, 0.0), (0.31, -0.02), (0.18, 0.05), (0.09, 0.27)], hues.skin);
        hat.lathe(8, &[(0.19, 0.04), (0.165, 0.11)], hues.gold);
        hat.rod(&[[0.0, 0.25, 0.0, 0.1], [0.05, 0.46, 0.1, 0.0]], hues.skin);
    });
    shining.gem([0.0, 0.39, -0.14], 0.035, hues.gold);
}

fn bard(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    face(solid, hues);
    solid.ball([0.0, 0.14, 0.06], [0.2, 0.16, 0.16], hues.wood);
    solid.ball([0.03, 0.31, 0.02], [0.26, 0.09, 0.24], hues.skin);
    solid.rod(&[[-0.14, 0.33, -0.05, 0.02], [-0.24, 0.52, 0.1, 0.06], [-0.26, 0.56, 0.34, 0.0]], hues.bone);
}

fn bow(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    for side in SIDES {
        let limb =
            [[0.0, 0.0, -0.1, 0.032], [side * 0.1, side * 0.2, -0.05, 0.028], [side * 0.18, side * 0.36, 0.1, 0.014]];
        solid.rod(&limb, dim(hues.wood, 2.5));
    }
    shining.rod(&[[-0.18, -0.36, 0.1, 0.007], [0.18, 0.36, 0.1, 0.007]], dim(hues.bone, 0.6));
    solid.rod(&[[0.0, 0.0, 0.1, 0.012], [0.0, 0.0, -0.36, 0.012]], hues.bone);
}

fn staff(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, -0.15, 0.2, 0.02], [0.0, 0.36, -0.48, 0.03]], dim(hues.wood, 2.0));
    shining.ball([0.0, 0.42, -0.56], [0.08; 3], hues.aura.mix(&hues.gold, 0.5));
}

fn lute(solid: &mut Shape, _: &mut Shape, hues: &Hues) {
    solid.ball([0.0, 0.03, -0.1], [0.15, 0.07, 0.18], dim(hues.gold, 0.6));
    solid.gem([0.0, 0.085, -0.12], 0.04, hues.black);
    solid.rod(&[[0.0, 0.06, -0.22, 0.03], [0.0, 0.08, -0.52, 0.025], [0.0, 0.02, -0.6, 0.035]], hues.wood);
}
