//! The models of the party's classes. Each uses the knight's joints and clips, with its own head, limbs and weapons
//! attached.

use bevy::prelude::*;
use hollow_shared::saga::Class;

use crate::{
    assets::Palette,
    scene::{
        actors::weapons::dagger,
        render::{
            material::GameMaterial,
            procedural::{DrawModel, ModelColours, ProceduralModel, SIDES},
            shape_builder::{ShapeBuilder, dim},
        },
    },
    state::Step,
};

const UNARMOURED: [Class; 4] = [Class::Ranger, Class::Wizard, Class::Rogue, Class::Bard];
/// The parts that all unarmoured classes use instead of the knight's, by the name of the joint.
const CLOTHES: [(&str, DrawModel); 6] = [
    ("right_arm", sleeve),
    ("left_arm", sleeve),
    ("right_leg", boot),
    ("left_leg", boot),
    ("plume", bare),
    ("eyes", bare),
];
const GEAR: [(Class, &str, DrawModel); 13] = [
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
struct ClassModels(Vec<(Class, &'static str, ProceduralModel)>);

/// An actor whose knight model has not yet been given the parts of this class.
#[derive(Component)]
pub struct NeedsClassModel(pub Class);

pub fn plugin(app: &mut App) {
    let class_models = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let clothes = UNARMOURED.into_iter().flat_map(|class| CLOTHES.map(|(joint, draw)| (class, joint, draw)));
        let build = |(class, joint, draw): (Class, &'static str, DrawModel)| {
            let colours = ModelColours::new(palette.class(class), palette.ember, palette);
            (class, joint, ProceduralModel::new(&mut meshes, &colours, draw))
        };
        ClassModels(clothes.chain(GEAR).map(build).collect())
    });
    app.insert_resource(class_models).add_systems(Update, apply_class_models.in_set(Step::Show));
}

/// Waits until the model has its materials. If a pack's knight lacks a joint, nothing is attached there.
fn apply_class_models(
    views: Query<(Entity, &NeedsClassModel)>,
    hierarchy: Query<&Children>,
    names: Query<&Name>,
    painted: Query<(), With<MeshMaterial3d<GameMaterial>>>,
    class_models: Res<ClassModels>,
    mut commands: Commands,
) {
    for (view, &NeedsClassModel(class)) in &views {
        let parts = || hierarchy.iter_descendants(view).filter_map(|part| Some((part, names.get(part).ok()?)));
        if !parts().any(|(part, _)| painted.contains(part)) {
            continue;
        }
        commands.entity(view).remove::<NeedsClassModel>();
        for (joint, name) in parts().filter(|(part, _)| !painted.contains(*part)) {
            let Some((.., model)) = class_models.0.iter().find(|piece| (piece.0, piece.1) == (class, name.as_str()))
            else {
                continue;
            };
            for &plate in hierarchy.get(joint).into_iter().flatten().filter(|part| painted.contains(**part)) {
                commands.entity(plate).despawn();
            }
            commands.entity(joint).with_children(|joint| model.spawn(joint));
        }
    }
}

fn bare(_: &mut ShapeBuilder, _: &mut ShapeBuilder, _: &ModelColours) {}

fn sleeve(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.02, 0.0, 0.08], [0.0, -0.19, 0.0, 0.07]], colours.skin);
    solid.gem([0.0, -0.25, 0.0], 0.065, colours.face);
}

fn boot(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, 0.0, 0.0, 0.07], [0.0, -0.27, 0.02, 0.06], [0.0, -0.28, -0.11, 0.04]], colours.wood);
}

fn gown(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.lathe(8, &[(0.29, 0.06), (0.28, 0.1)], colours.gold);
    solid.lathe(8, &[(0.28, 0.1), (0.17, 0.38)], colours.skin);
}

fn face(solid: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 0.15, -0.03], [0.185, 0.18, 0.185], colours.face);
    for side in SIDES {
        solid.gem([side * 0.07, 0.18, -0.19], 0.028, colours.black);
    }
}

fn hood(solid: &mut ShapeBuilder, colours: &ModelColours) {
    face(solid, colours);
    solid.ball([0.0, 0.19, 0.06], [0.23, 0.22, 0.21], colours.skin);
    solid.rod(&[[0.0, 0.28, 0.1, 0.15], [0.0, 0.3, 0.42, 0.0]], colours.skin);
    solid.lathe(8, &[(0.27, -0.06), (0.14, 0.06)], colours.dark);
}

fn ranger(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    hood(solid, colours);
    solid.rod(&[[-0.08, -0.25, 0.27, 0.055], [0.16, 0.08, 0.27, 0.065]], colours.wood);
    for x in [0.19, 0.25] {
        solid.rod(&[[0.15, 0.08, 0.27, 0.01], [x, 0.44 - x, 0.27, 0.035]], colours.bone);
    }
}

fn rogue(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    hood(solid, &ModelColours { skin: dim(colours.iron, 0.3), dark: colours.skin, ..*colours });
    solid.ball([0.0, 0.07, -0.06], [0.19, 0.085, 0.18], colours.skin);
}

fn wizard(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    face(solid, colours);
    solid.rod(&[[0.0, 0.08, -0.13, 0.12], [0.0, -0.22, -0.24, 0.0]], colours.bone);
    solid.at(Transform::from_xyz(0.0, 0.27, 0.02).with_rotation(Quat::from_rotation_x(0.25)), |hat| {
        hat.lathe(8, &[(0.0, 0.0), (0.31, -0.02), (0.18, 0.05), (0.09, 0.27)], colours.skin);
        hat.lathe(8, &[(0.19, 0.04), (0.165, 0.11)], colours.gold);
        hat.rod(&[[0.0, 0.25, 0.0, 0.1], [0.05, 0.46, 0.1, 0.0]], colours.skin);
    });
    glowing.gem([0.0, 0.39, -0.14], 0.035, colours.gold);
}

fn bard(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    face(solid, colours);
    solid.ball([0.0, 0.14, 0.06], [0.2, 0.16, 0.16], colours.wood);
    solid.ball([0.03, 0.31, 0.02], [0.26, 0.09, 0.24], colours.skin);
    solid.rod(&[[-0.14, 0.33, -0.05, 0.02], [-0.24, 0.52, 0.1, 0.06], [-0.26, 0.56, 0.34, 0.0]], colours.bone);
}

fn bow(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    for side in SIDES {
        let limb =
            [[0.0, 0.0, -0.1, 0.032], [side * 0.1, side * 0.2, -0.05, 0.028], [side * 0.18, side * 0.36, 0.1, 0.014]];
        solid.rod(&limb, dim(colours.wood, 2.5));
    }
    glowing.rod(&[[-0.18, -0.36, 0.1, 0.007], [0.18, 0.36, 0.1, 0.007]], dim(colours.bone, 0.6));
    solid.rod(&[[0.0, 0.0, 0.1, 0.012], [0.0, 0.0, -0.36, 0.012]], colours.bone);
}

fn staff(solid: &mut ShapeBuilder, glowing: &mut ShapeBuilder, colours: &ModelColours) {
    solid.rod(&[[0.0, -0.15, 0.2, 0.02], [0.0, 0.36, -0.48, 0.03]], dim(colours.wood, 2.0));
    glowing.ball([0.0, 0.42, -0.56], [0.08; 3], colours.aura.mix(&colours.gold, 0.5));
}

fn lute(solid: &mut ShapeBuilder, _: &mut ShapeBuilder, colours: &ModelColours) {
    solid.ball([0.0, 0.03, -0.1], [0.15, 0.07, 0.18], dim(colours.gold, 0.6));
    solid.gem([0.0, 0.085, -0.12], 0.04, colours.black);
    solid.rod(&[[0.0, 0.06, -0.22, 0.03], [0.0, 0.08, -0.52, 0.025], [0.0, 0.02, -0.6, 0.035]], colours.wood);
}
