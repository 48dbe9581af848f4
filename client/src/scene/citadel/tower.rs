//! Keeps the five floors stacked: the shown one in detail, and the others as simple models with a pawn for each actor.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::ActorKind,
    saga::{self, FLOORS, Plan, PropKind},
    world::Tile,
};

use super::{camera::CitadelCamera, floor_mesh};
use crate::{
    assets::Palette,
    scene::{
        VisualRng, above,
        actors::ActorView,
        effects::Effects,
        render::{
            camera::CameraRig,
            light::Lamp,
            material::{self, MaterialKind},
            shared_meshes::SharedMeshes,
        },
        room::fixtures,
        state::{SceneState, citadel_floor::section},
    },
    session::Connection,
    state::Step,
};

/// The vertical distance between two floors.
const FLOOR_SPACING: f32 = 8.5;
/// The camera's `rise` above which the shown floor is also drawn as a simple model.
const MODEL_THRESHOLD: f32 = 0.62;
/// The brightness of the floor below, seen through gaps when zoomed out. When zoomed in it is not drawn, to save time.
const BELOW_BRIGHTNESS: f32 = 0.36;
/// Actors further than this from the focus are hidden by the fog, and are not drawn. It scales with the fog's radius.
const VIEW_DISTANCE: f32 = 10.0;

/// The floor that is shown in detail, and the plan that it was built from.
#[derive(Component)]
#[require(Transform, Visibility)]
struct DetailedFloor(Plan);

#[derive(Component)]
struct Model(Plan);

/// A dot that represents an actor on a floor's simple model.
#[derive(Component)]
struct Pawn;

/// Emits particles of this colour.
#[derive(Component)]
struct ParticleSource(Color);

/// The height of a floor, relative to the floor that is shown.
pub fn floor_elevation(floor: u8, shown: u8) -> f32 {
    (f32::from(shown) - f32::from(floor)) * FLOOR_SPACING
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (build, model).in_set(Step::Spawn),
            (stack, place_pawns, hide_distant_actors, emit_particles).in_set(Step::Animate),
        ),
    );
}

/// The plan of every known floor. Empty unless the Citadel is shown.
pub fn plans<'a>(
    scene: &SceneState,
    connection: Option<&'a Connection>,
) -> impl Iterator<Item = &'a Plan> + Clone + use<'a> {
    let saga_replica = scene.citadel.and(connection).map(|connection| connection.session.saga_replica());
    (0..FLOORS as u8).filter_map(move |floor| saga_replica?.plan(floor))
}

fn build(
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    built: Query<(Entity, &DetailedFloor)>,
    (palette, shared): (Res<Palette>, Res<SharedMeshes>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let plan = plans(&scene, connection.as_deref()).find(|plan| scene.citadel.is_some_and(|it| it.floor == plan.floor));
    match built.single() {
        Ok((_, built)) if Some(&built.0) == plan => return,
        Ok((entity, _)) => commands.entity(entity).despawn(),
        Err(_) => {}
    }
    let Some(plan) = plan else { return };
    commands.spawn(DetailedFloor(plan.clone())).with_children(|floor| {
        for piece in floor_mesh::pieces(plan, &palette) {
            floor.spawn(material::lit(&meshes.add(piece), Color::WHITE));
        }
        fixtures::spawn(floor, &scene, &shared, &palette);
        for &(kind, spot) in &plan.props {
            let (colour, power, height) = match kind {
                PropKind::Fountain => (palette.teal, 2.0, 1.1),
                PropKind::Hoard => (palette.gold, 1.5, 0.5),
                PropKind::Throne => (palette.ember, 3.0, 1.8),
                _ => continue,
            };
            let place = Transform::from_translation(above(plan.tiles.centre(spot), height));
            floor.spawn((ParticleSource(colour), Lamp::new(colour, power, 4.5).lifted(0.7), place));
        }
        for stair in [Tile::StairUp, Tile::StairDown].into_iter().filter_map(|stair| plan.tiles.find(stair)) {
            let place = Transform::from_translation(above(plan.tiles.centre(stair), 0.0));
            floor.spawn((
                material::light(&shared.shaft, palette.teal, 0.3),
                Lamp::new(palette.teal, 1.5, 3.0).lifted(1.0),
                place,
            ));
        }
    });
}

fn model(
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    models: Query<(Entity, &Model)>,
    (palette, shared): (Res<Palette>, Res<SharedMeshes>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let plans = plans(&scene, connection.as_deref());
    for (entity, _) in models.iter().filter(|model| !plans.clone().any(|plan| *plan == model.1.0)) {
        commands.entity(entity).despawn();
    }
    for plan in plans.filter(|plan| !models.iter().any(|model| model.1.0 == **plan)) {
        let stone =
            material::unlit(MaterialKind::Matte, &meshes.add(floor_mesh::model(plan, &palette)), Color::WHITE, 0.0);
        let mut model = commands.spawn((Model(plan.clone()), stone, Visibility::Hidden));
        if let Some(stair) = plan.tiles.find(Tile::StairUp).filter(|_| plan.floor > 0) {
            let place = Transform::from_translation(above(plan.tiles.centre(stair), 0.0));
            let well = material::light(&shared.shaft, palette.colour(section(plan.theme), "torch"), 1.0);
            model.with_child((well, place.with_scale(Vec3::new(1.2, FLOOR_SPACING * 1.3, 1.2))));
        }
    }
}

fn stack(
    mut models: Query<(&Model, &mut Transform, &mut MeshTag, &mut Visibility, Option<&Children>)>,
    mut rest: Query<&mut Visibility, Without<Model>>,
    built: Query<Entity, With<DetailedFloor>>,
    citadel_camera: Res<CitadelCamera>,
) {
    let shown = citadel_camera.floor();
    let rise = citadel_camera.rise();
    let visibility = |visible| if visible { Visibility::Inherited } else { Visibility::Hidden };
    for (Model(plan), mut transform, mut tag, mut visible, wells) in &mut models {
        let brightness = match i16::from(plan.floor) - i16::from(shown) {
            0 => f32::from(rise > MODEL_THRESHOLD),
            1 => (BELOW_BRIGHTNESS * citadel_camera.remoteness().sqrt()).lerp(0.85, rise),
            2.. => rise * 0.85,
            _ => (rise - MODEL_THRESHOLD) / (1.0 - MODEL_THRESHOLD) * 0.85,
        };
        transform.set_if_neq(Transform::from_xyz(0.0, floor_elevation(plan.floor, shown), 0.0));
        tag.set_if_neq(material::tag(Color::WHITE, brightness));
        visible.set_if_neq(visibility(brightness > 0.1));
        for &well in wells.into_iter().flatten() {
            rest.get_mut(well).map(|mut well| well.set_if_neq(visibility(rise > MODEL_THRESHOLD))).ok();
        }
    }
    for floor in &built {
        rest.get_mut(floor).map(|mut floor| floor.set_if_neq(visibility(rise <= MODEL_THRESHOLD))).ok();
    }
}

fn place_pawns(
    mut pawns: Query<(Entity, &mut Transform, &mut MeshTag), With<Pawn>>,
    (scene, connection, citadel_camera): (Res<SceneState>, Option<Res<Connection>>, Res<CitadelCamera>),
    (palette, shared): (Res<Palette>, Res<SharedMeshes>),
    mut commands: Commands,
) {
    let saga_replica = connection
        .as_ref()
        .filter(|_| scene.is_watched() && citadel_camera.rise() > MODEL_THRESHOLD)
        .map(|it| it.session.saga_replica());
    let mut spare = pawns.iter_mut();
    for floor in 0..FLOORS as u8 {
        for actor in saga_replica.map_or(&[][..], |saga_replica| saga_replica.actors(floor)) {
            let (colour, size) = match (actor.kind, saga::Figure::of(actor.kind)) {
                (ActorKind::Enemy(_), _) => (palette.ember, actor.radius * 1.4),
                (ActorKind::Hero, _) | (_, Some(saga::Figure::Member(_))) => (palette.gold, 0.85),
                _ => continue,
            };
            let place = Transform::from_translation(above(
                actor.position,
                floor_elevation(floor, citadel_camera.floor()) + size,
            ));
            let place = place.with_scale(Vec3::splat(size));
            match spare.next() {
                Some((_, mut transform, mut tag)) => (*transform, *tag) = (place, material::tag(colour, 1.0)),
                None => _ = commands.spawn((Pawn, material::glow(&shared.spark, colour), place)),
            }
        }
    }
    spare.for_each(|(pawn, ..)| commands.entity(pawn).despawn());
}

/// Hides the actors that are in the fog, those that are drawn as pawns, and a spectator's placeholder.
fn hide_distant_actors(
    mut views: Query<(&ActorView, &mut Visibility)>,
    scene: Res<SceneState>,
    citadel_camera: Res<CitadelCamera>,
    rig: Res<CameraRig>,
) {
    for (ActorView { shown, .. }, mut visibility) in &mut views {
        let unseen = shown.actor.kind == ActorKind::Unknown
            || citadel_camera.rise() > MODEL_THRESHOLD
            || shown.actor.position.distance(citadel_camera.focus()) > VIEW_DISTANCE * rig.reach;
        visibility.set_if_neq(if unseen && scene.citadel.is_some() {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}

fn emit_particles(
    sources: Query<(&ParticleSource, &Transform, &InheritedVisibility)>,
    mut effects: Effects,
    time: Res<Time>,
    mut rng: Local<VisualRng>,
) {
    for (ParticleSource(colour), place, _) in sources.iter().filter(|source| source.2.get()) {
        if rng.chance(time.delta_secs() * 4.0) {
            effects.ember(place.translation + Vec3::new(rng.spread(0.3), 0.0, rng.spread(0.3)), *colour);
        }
    }
}
