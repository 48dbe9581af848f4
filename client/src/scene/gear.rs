//! Hangs each hero's weapon and armour on the joints of their knight.

use bevy::prelude::*;
use hollow_shared::progress::Item;

use super::{
    armour,
    carving::{Carve, Carving, Hues},
    figure::Figure,
    paint::Paint,
    weapons::{self, HAND},
};
use crate::{app::Step, palette::Palette};

/// An item's key, the joint of the knight's model that a piece of it hangs on, and that piece.
pub type Piece = (&'static str, &'static str, Carve);

#[derive(Resource)]
struct Pieces(Vec<(&'static str, &'static str, Carving)>);

/// The weapon and the armour that a figure has been given.
#[derive(Component)]
struct Outfit([Option<Item>; 2]);

/// A piece of gear on its joint, named with its item's key.
#[derive(Component)]
#[require(Transform, Visibility)]
pub struct Worn;

pub fn plugin(app: &mut App) {
    let pieces = app.world_mut().resource_scope(|world, mut meshes: Mut<Assets<Mesh>>| {
        let palette = world.resource::<Palette>();
        let hues = Hues::new(palette.trim, palette.ember, palette);
        let carve = |(key, joint, carve): Piece| (key, joint, Carving::new(&mut meshes, &hues, carve));
        Pieces(weapons::pieces().chain(armour::PIECES).map(carve).collect())
    });
    app.insert_resource(pieces).add_systems(Update, equip.in_set(Step::Show));
}

/// Waits for the model to be painted. A pack's knight that lacks a joint keeps its own looks there.
fn equip(
    figures: Query<(Entity, &Figure, Option<&Outfit>)>,
    (family, names, worn): (Query<&Children>, Query<&Name>, Query<&Worn>),
    mut painted: Query<&mut Visibility, (With<MeshMaterial3d<Paint>>, With<Name>)>,
    pieces: Res<Pieces>,
    mut commands: Commands,
) {
    for (entity, figure, outfit) in &figures {
        let wanted = [figure.part.actor.weapon, figure.part.actor.armour];
        let parts = || family.iter_descendants(entity);
        if outfit.map_or([None; 2], |outfit| outfit.0) == wanted || !parts().any(|part| painted.contains(part)) {
            continue;
        }
        commands.entity(entity).insert(Outfit(wanted));
        parts().filter(|&part| worn.contains(part)).for_each(|part| commands.entity(part).despawn());
        let joint = |wanted: &str| parts().find(|&part| names.get(part).is_ok_and(|name| name.as_str() == wanted));
        let mut has_sword = true;
        for item in wanted.into_iter().flatten() {
            for (_, name, carving) in pieces.0.iter().filter(|piece| piece.0 == item.key()) {
                let Some(joint) = joint(name) else { continue };
                has_sword &= *name != HAND;
                commands
                    .spawn((Worn, Name::new(item.key()), ChildOf(joint)))
                    .with_children(|piece| carving.spawn(piece));
            }
        }
        let mut sword = painted.iter_many_mut(joint(HAND).and_then(|hand| family.get(hand).ok()).into_iter().flatten());
        while let Some(mut visibility) = sword.fetch_next() {
            *visibility = if has_sword { Visibility::Inherited } else { Visibility::Hidden };
        }
    }
}
