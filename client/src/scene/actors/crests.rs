//! Puts the crest that a hero has won by a feat over their helmet.

use bevy::prelude::*;
use hollow_shared::{
    combat::ActorKind,
    content::{Content, Crest},
};

use super::ActorView;
use crate::{
    assets::Palette,
    scene::{
        render::{
            figure::figure,
            procedural::{ModelColours, SIDES, figure_mesh},
            shape_builder::ShapeBuilder,
        },
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// The mesh of each feat's crest, for the scene's content.
#[derive(Resource, Default)]
struct CrestMeshes(Option<Content>, Vec<Option<Handle<Mesh>>>);

/// The entity on a hero's head that shows their crest.
#[derive(Component)]
struct CrestSlot(Entity);

#[derive(Component)]
pub struct CrestPiece;

pub fn plugin(app: &mut App) {
    app.init_resource::<CrestMeshes>().add_systems(Update, (follow_content, attach, wear).chain().in_set(Step::Show));
}

fn follow_content(
    (scene, palette): (Res<SceneState>, Res<Palette>),
    (mut crests, mut meshes): (ResMut<CrestMeshes>, ResMut<Assets<Mesh>>),
) {
    if crests.0 != Some(scene.content) {
        let build = |(crest, [red, green, blue]): (Crest, [u8; 3])| {
            let colour = Color::srgb_u8(red, green, blue);
            figure_mesh(&ModelColours::new(colour, colour, &palette), |_, glowing, _| draw(glowing, crest, colour))
        };
        let feats = scene.content.story.feats.iter();
        *crests =
            CrestMeshes(Some(scene.content), feats.map(|feat| feat.crest.map(|it| meshes.add(build(it)))).collect());
    }
}

fn draw(shape: &mut ShapeBuilder, crest: Crest, colour: Color) {
    match crest {
        Crest::Halo => shape.lathe(10, &[(0.2, 0.6), (0.29, 0.63), (0.2, 0.66), (0.2, 0.6)], colour),
        Crest::Crown => shape.coronet(0.33, 0.0, 0.22, colour),
        Crest::Horns => SIDES.into_iter().for_each(|side| {
            let joints = [[0.15, 0.28, 0.0, 0.07], [0.36, 0.38, 0.0, 0.055], [0.36, 0.66, -0.08, 0.0]];
            shape.rod(&joints.map(|[x, y, z, radius]| [side * x, y, z, radius]), colour);
        }),
        Crest::Flame => shape.radial(3, |tongue| {
            tongue.rod(&[[0.0, 0.42, 0.06, 0.08], [0.03, 0.58, 0.11, 0.07], [0.0, 0.86, 0.04, 0.0]], colour)
        }),
    }
}

/// Waits until a hero's model has its joints. If a pack's knight has no head, nothing is attached.
fn attach(
    views: Query<(Entity, &ActorView), Without<CrestSlot>>,
    (hierarchy, names): (Query<&Children>, Query<&Name>),
    mut commands: Commands,
) {
    for (entity, _) in views.iter().filter(|view| view.1.shown.actor.kind == ActorKind::Hero) {
        let is_head = |&part: &Entity| names.get(part).is_ok_and(|name| name.as_str() == "head");
        if let Some(head) = hierarchy.iter_descendants(entity).find(is_head) {
            let piece = commands.spawn((CrestPiece, figure(&default()), Visibility::Hidden, ChildOf(head))).id();
            commands.entity(entity).insert(CrestSlot(piece));
        }
    }
}

fn wear(
    views: Query<(&ActorView, &CrestSlot)>,
    mut pieces: Query<(&mut Mesh3d, &mut Visibility), With<CrestPiece>>,
    crests: Res<CrestMeshes>,
) {
    for (view, slot) in &views {
        let Ok((mut mesh, mut visibility)) = pieces.get_mut(slot.0) else { continue };
        let wanted = view.shown.actor.power.and_then(|feat| crests.1.get(usize::from(feat))?.clone());
        set_visible(&mut visibility, wanted.is_some());
        mesh.set_if_neq(Mesh3d(wanted.unwrap_or_default()));
    }
}
