//! Keeps the five floors stacked: the one on the stage in full, and the rest as models with pawns on them.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::ActorKind,
    saga::{self, FLOORS, Plan, PropKind},
    world::Tile,
};

use super::{Director, section, stonework};
use crate::{
    app::Step,
    link::Link,
    palette::Palette,
    scene::{
        Dice, Stage, above,
        camera::Rig,
        effects::Effects,
        figure::Figure,
        fixtures,
        light::Lamp,
        paint::{self, Finish},
        props::Props,
    },
};

/// From one floor down to the next.
const STOREY: f32 = 8.5;
/// How far the camera has risen when the floor on the stage gives way to its model.
const MODELLED: f32 = 0.62;
/// How bright the floor below looks through the gaps in this one, from afar. From near by it is not worth its cost.
const BELOW: f32 = 0.36;
/// Figures this far from the focus, in a room's fog, are not drawn.
const SEEN_WITHIN: f32 = 10.0;

/// The floor on the stage, and the plan that it was built from.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Built(Plan);

#[derive(Component)]
struct Model(Plan);

/// Stands for an actor on a model.
#[derive(Component)]
struct Pawn;

/// Gives off motes of this colour.
#[derive(Component)]
struct Spring(Color);

/// The height of a floor, while another is on the stage.
pub fn level(floor: u8, shown: u8) -> f32 {
    (f32::from(shown) - f32::from(floor)) * STOREY
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        ((build, model).in_set(Step::Cast), (stack, set_pawns, veil, spring).in_set(Step::Animate)),
    );
}

/// Every floor that is known, while the Citadel is on the stage.
pub fn plans<'a>(stage: &Stage, link: Option<&'a Link>) -> impl Iterator<Item = &'a Plan> + Clone + use<'a> {
    let theatre = stage.storey.and(link).map(|link| link.session.theatre());
    (0..FLOORS as u8).filter_map(move |floor| theatre?.plan(floor))
}

fn build(
    (stage, link): (Res<Stage>, Option<Res<Link>>),
    built: Query<(Entity, &Built)>,
    (palette, props): (Res<Palette>, Res<Props>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let plan = plans(&stage, link.as_deref()).find(|plan| stage.storey.is_some_and(|it| it.floor == plan.floor));
    match built.single() {
        Ok((_, built)) if Some(&built.0) == plan => return,
        Ok((entity, _)) => commands.entity(entity).despawn(),
        Err(_) => {}
    }
    let Some(plan) = plan else { return };
    commands.spawn(Built(plan.clone())).with_children(|floor| {
        for piece in stonework::pieces(plan, &palette) {
            floor.spawn(paint::lit(&meshes.add(piece), Color::WHITE));
        }
        fixtures::fit(floor, &stage, &props, &palette);
        for &(kind, spot) in &plan.props {
            let (colour, power, height) = match kind {
                PropKind::Fountain => (palette.teal, 5.0, 1.1),
                PropKind::Hoard => (palette.gold, 1.5, 0.5),
                PropKind::Throne => (palette.ember, 7.0, 1.8),
                _ => continue,
            };
            let place = Transform::from_translation(above(plan.tiles.centre(spot), height));
            floor.spawn((Spring(colour), Lamp::new(colour, power, 4.5).lifted(0.7), place));
        }
        for stair in [Tile::StairUp, Tile::StairDown].into_iter().filter_map(|stair| plan.tiles.find(stair)) {
            let place = Transform::from_translation(above(plan.tiles.centre(stair), 0.0));
            floor.spawn((
                paint::light(&props.shaft, palette.teal, 0.3),
                Lamp::new(palette.teal, 1.5, 3.0).lifted(1.0),
                place,
            ));
        }
    });
}

fn model(
    (stage, link): (Res<Stage>, Option<Res<Link>>),
    models: Query<(Entity, &Model)>,
    (palette, props): (Res<Palette>, Res<Props>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let plans = plans(&stage, link.as_deref());
    for (entity, _) in models.iter().filter(|model| !plans.clone().any(|plan| *plan == model.1.0)) {
        commands.entity(entity).despawn();
    }
    for plan in plans.filter(|plan| !models.iter().any(|model| model.1.0 == **plan)) {
        let stone = paint::unlit(Finish::Matte, &meshes.add(stonework::model(plan, &palette)), Color::WHITE, 0.0);
        let mut model = commands.spawn((Model(plan.clone()), stone, Visibility::Hidden));
        if let Some(stair) = plan.tiles.find(Tile::StairUp).filter(|_| plan.floor > 0) {
            let place = Transform::from_translation(above(plan.tiles.centre(stair), 0.0));
            let well = paint::light(&props.shaft, palette.part(section(plan.theme), "torch"), 1.0);
            model.with_child((well, place.with_scale(Vec3::new(1.2, STOREY * 1.3, 1.2))));
        }
    }
}

fn stack(
    mut models: Query<(&Model, &mut Transform, &mut MeshTag, &mut Visibility, Option<&Children>)>,
    mut rest: Query<&mut Visibility, Without<Model>>,
    built: Query<Entity, With<Built>>,
    director: Res<Director>,
) {
    let (shown, rise) = (director.floor(), director.rise());
    let visibility = |visible| if visible { Visibility::Inherited } else { Visibility::Hidden };
    for (Model(plan), mut transform, mut tag, mut visible, wells) in &mut models {
        let brightness = match i16::from(plan.floor) - i16::from(shown) {
            0 => f32::from(rise > MODELLED),
            1 => (BELOW * director.remoteness().sqrt()).lerp(0.85, rise),
            2.. => rise * 0.85,
            _ => (rise - MODELLED) / (1.0 - MODELLED) * 0.85,
        };
        transform.translation.y = level(plan.floor, shown);
        tag.set_if_neq(paint::tag(Color::WHITE, brightness));
        visible.set_if_neq(visibility(brightness > 0.1));
        for &well in wells.into_iter().flatten() {
            rest.get_mut(well).map(|mut well| well.set_if_neq(visibility(rise > MODELLED))).ok();
        }
    }
    for floor in &built {
        rest.get_mut(floor).map(|mut floor| floor.set_if_neq(visibility(rise <= MODELLED))).ok();
    }
}

fn set_pawns(
    mut pawns: Query<(Entity, &mut Transform, &mut MeshTag), With<Pawn>>,
    (stage, link, director): (Res<Stage>, Option<Res<Link>>, Res<Director>),
    (palette, props): (Res<Palette>, Res<Props>),
    mut commands: Commands,
) {
    let theatre =
        link.as_ref().filter(|_| stage.is_watched() && director.rise() > MODELLED).map(|it| it.session.theatre());
    let mut spare = pawns.iter_mut();
    for floor in 0..FLOORS as u8 {
        for actor in theatre.map_or(&[][..], |theatre| theatre.actors(floor)) {
            let (colour, size) = match (actor.kind, saga::Figure::of(actor.kind)) {
                (ActorKind::Enemy(_), _) => (palette.blood, actor.radius * 1.4),
                (ActorKind::Hero, _) | (_, Some(saga::Figure::Member(_))) => (palette.gold, 0.85),
                _ => continue,
            };
            let place = Transform::from_translation(above(actor.position, level(floor, director.floor()) + size));
            let place = place.with_scale(Vec3::splat(size));
            match spare.next() {
                Some((_, mut transform, mut tag)) => (*transform, *tag) = (place, paint::tag(colour, 1.0)),
                None => _ = commands.spawn((Pawn, paint::glow(&props.spark, colour), place)),
            }
        }
    }
    spare.for_each(|(pawn, ..)| commands.entity(pawn).despawn());
}

/// Leaves out the figures that are lost in the fog, those that pawns stand for, and a spectator's own.
fn veil(mut figures: Query<(&Figure, &mut Visibility)>, stage: Res<Stage>, director: Res<Director>, rig: Res<Rig>) {
    for (Figure { part, .. }, mut visibility) in &mut figures {
        let unseen = part.actor.kind == ActorKind::Unknown
            || director.rise() > MODELLED
            || part.actor.position.distance(director.focus()) > SEEN_WITHIN * rig.reach;
        visibility.set_if_neq(if unseen && stage.storey.is_some() {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}

fn spring(
    springs: Query<(&Spring, &Transform, &InheritedVisibility)>,
    mut effects: Effects,
    time: Res<Time>,
    mut dice: Local<Dice>,
) {
    for (Spring(colour), place, _) in springs.iter().filter(|spring| spring.2.get()) {
        if dice.chance(time.delta_secs() * 4.0) {
            effects.ember(place.translation + Vec3::new(dice.spread(0.3), 0.0, dice.spread(0.3)), *colour);
        }
    }
}
