//! The weapon in the own hero's hand, and the mark that its blow leaves on the floor.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hollow_shared::progress::{Item, Slot};

use super::{
    Stage,
    carving::{Carve, Carving, Hues, SIDES},
    figure::Figure,
    paint::Paint,
    shape::{Shape, dim},
};
use crate::{app::Step, palette::Palette};

/// The joint of the knight's model that holds a weapon. It points along −z.
const HAND: &str = "sword";

/// The floor that a blow covers: how far, and how many radians to each side.
type Sweep = (f32, f32);

const SWORD: Sweep = (1.58, 1.3);
const WEAPONS: [(&str, Carve, Sweep); 4] = [
    ("spear", spear, (2.48, 0.55)),
    ("hammer", hammer, (1.58, TAU / 2.0)),
    ("daggers", dagger, (1.33, 1.3)),
    ("crossbow", crossbow, (0.9, 0.2)),
];

#[derive(Resource)]
pub struct Armoury {
    sword: Mark,
    others: Vec<(&'static str, Carving, Mark)>,
}

/// A sweep as a mesh of radius 1, with its reach, and whether a blade is seen to cut above it.
pub struct Mark {
    pub wedge: Handle<Mesh>,
    pub reach: f32,
    pub cuts: bool,
}

impl Armoury {
    /// A weapon that only a later version knows strikes as a sword does.
    pub fn mark(&self, weapon: Option<Item>) -> &Mark {
        self.find(weapon).map_or(&self.sword, |found| &found.2)
    }

    fn find(&self, weapon: Option<Item>) -> Option<&(&'static str, Carving, Mark)> {
        self.others.iter().find(|other| Some(other.0) == weapon.map(Item::key))
    }
}

impl Stage {
    pub fn weapon(&self) -> Option<Item> {
        self.status.kit.worn[Slot::Weapon as usize]
    }
}

/// What hangs from a hand in place of the model's own sword.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Wielded(pub Item);

pub fn plugin(app: &mut App) {
    let armoury = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let hues = Hues::new(palette.trim, palette.ember, palette);
        let mark = |meshes: &mut Assets<Mesh>, (reach, angle): Sweep| {
            let rings = [(0.15, 0.25), (0.9, 0.7), (0.95, 1.0), (0.98, 1.0), (1.0, 0.0)];
            Mark { wedge: meshes.add(Shape::mesh(|shape| shape.arc(-angle..angle, &rings))), reach, cuts: angle > 1.0 }
        };
        let forge = |(key, carve, sweep)| (key, Carving::new(&mut meshes, &hues, carve), mark(&mut meshes, sweep));
        Armoury { others: WEAPONS.map(forge).into(), sword: mark(&mut meshes, SWORD) }
    });
    app.insert_resource(armoury).add_systems(Update, arm.in_set(Step::Show));
}

/// A pack's knight that lacks the joint keeps its own looks.
fn arm(
    (stage, armoury): (Res<Stage>, Res<Armoury>),
    figures: Query<(Entity, &Figure)>,
    (family, names): (Query<&Children>, Query<&Name>),
    mut painted: Query<&mut Visibility, With<MeshMaterial3d<Paint>>>,
    wielded: Query<(Entity, &Wielded)>,
    mut commands: Commands,
) {
    let wanted = stage.weapon().zip(armoury.find(stage.weapon()));
    if wielded.iter().next().map(|held| held.1.0) == wanted.map(|wanted| wanted.0) {
        return;
    }
    let own = figures.iter().filter(|figure| figure.1.is_own).flat_map(|figure| family.iter_descendants(figure.0));
    let mut hands = own.filter(|&part| names.get(part).is_ok_and(|name| name.as_str() == HAND));
    let has_sword = |hand: &Entity| family.get(*hand).into_iter().flatten().any(|part| painted.contains(*part));
    let Some(hand) = hands.find(has_sword) else { return };
    let mut sword = painted.iter_many_mut(family.get(hand).into_iter().flatten());
    while let Some(mut visibility) = sword.fetch_next() {
        *visibility = if wanted.is_some() { Visibility::Hidden } else { Visibility::Inherited };
    }
    wielded.iter().for_each(|(held, _)| commands.entity(held).despawn());
    if let Some((item, (_, carving, _))) = wanted {
        commands.spawn((Wielded(item), ChildOf(hand))).with_children(|weapon| carving.spawn(weapon));
    }
}

fn spear(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.35, 0.024], [0.0, 0.0, -0.78, 0.024]], dim(hues.wood, 2.5));
    solid.gem([0.0, 0.0, -0.76], 0.05, hues.gold);
    shining.rod(&[[0.0, 0.0, -0.78, 0.02], [0.0, 0.0, -0.87, 0.065], [0.0, 0.0, -1.12, 0.0]], dim(hues.bone, 0.8));
}

fn hammer(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.12, 0.028], [0.0, 0.0, -0.5, 0.028]], dim(hues.wood, 2.5));
    solid.block(Vec3::new(0.0, -0.1, -0.55), Vec3::new(0.38, 0.2, 0.2), 0.03, hues.iron);
    shining.block(Vec3::new(0.0, -0.11, -0.55), Vec3::new(0.06, 0.22, 0.22), 0.02, hues.aura);
}

pub fn dagger(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[-0.06, 0.0, -0.07, 0.02], [0.06, 0.0, -0.07, 0.02]], hues.gold);
    shining.rod(&[[0.0, 0.0, -0.08, 0.04], [0.0, 0.0, -0.4, 0.0]], dim(hues.bone, 0.8));
}

fn crossbow(solid: &mut Shape, shining: &mut Shape, hues: &Hues) {
    solid.rod(&[[0.0, 0.0, 0.1, 0.04], [0.0, 0.02, -0.48, 0.032]], dim(hues.wood, 2.5));
    for side in SIDES {
        let tip = [side * 0.3, 0.03, -0.3, 0.014];
        solid.rod(&[[0.0, 0.03, -0.44, 0.03], [side * 0.17, 0.03, -0.41, 0.026], tip], hues.iron);
        shining.rod(&[[0.0, 0.05, -0.12, 0.008], tip], dim(hues.bone, 0.6));
    }
    shining.rod(&[[0.0, 0.06, -0.12, 0.016], [0.0, 0.06, -0.58, 0.0]], hues.aura);
}
