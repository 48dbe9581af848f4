//! Draws what an enemy is about to do, while it winds up.

use bevy::{mesh::MeshTag, prelude::*};
use hollow_shared::{
    combat::Pose,
    content::{Behaviour, EnemyRow, Shape},
    world::Tiles,
};

use super::{ActorView, on_floor};
use crate::{
    scene::{
        heading,
        render::{camera::PITCH, danger::LANE_LENGTH, material, shared_meshes::upright},
        set_visible,
        state::SceneState,
    },
    state::Step,
};

/// The steps in which a lane looks for what will stop it, in tiles.
const LANE_STEP: f32 = 0.2;

/// The mark that an enemy shows while it winds up.
#[derive(Component, Clone, Copy)]
pub enum Telegraph {
    /// Teeth on the floor that it will strike.
    Claws,
    /// The way that it will shoot or charge, this long and this wide.
    Lane(f32, f32),
    /// A glow in its own colour, for an action that hurts nobody near it.
    Glow,
}

impl Telegraph {
    pub fn of(row: &EnemyRow) -> Telegraph {
        match row.behaviour {
            Behaviour::Chase | Behaviour::Boss => Telegraph::Claws,
            Behaviour::Charge => Telegraph::Lane(row.reach.max(1.0), row.radius * 2.0),
            Behaviour::Shoot if row.missile.is_some_and(|missile| missile.burst.is_none()) => {
                Telegraph::Lane(row.reach.max(1.0), 0.35)
            }
            Behaviour::Shoot | Behaviour::Heal | Behaviour::Hatch | Behaviour::Stand => Telegraph::Glow,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(Step::Animate));
}

/// How much of a lane lies before the first wall or pillar.
fn clear_length(tiles: &Tiles, from: Vec2, way: Vec2, length: f32) -> f32 {
    let steps = (1..).map(|step| step as f32 * LANE_STEP).take_while(|&along| along < length);
    let mut blocked = steps.filter(|&along| tiles.under(from + way * along).is_solid());
    blocked.next().unwrap_or(length)
}

/// The transform of a shared lane that starts at `from`, and ends after `length` or at a wall.
pub fn lane_along(tiles: &Tiles, from: Vec2, way: Vec2, length: f32) -> Transform {
    let stretch = clear_length(tiles, from, way, length) / LANE_LENGTH;
    on_floor(1.0).with_rotation(heading(way)).with_scale(Vec3::new(1.0, 1.0, stretch))
}

fn animate(
    mut telegraphs: Query<(&Telegraph, &ChildOf, &mut Transform, &mut MeshTag, &mut Visibility)>,
    views: Query<&ActorView>,
    scene: Res<SceneState>,
) {
    for (telegraph, parent, mut transform, mut tag, mut visibility) in &mut telegraphs {
        let Ok(view) = views.get(parent.parent()) else { continue };
        let enemy = &view.shown.actor;
        // A move has warnings of its own, but a boss whose tether holds goes on striking as usual.
        let is_casting =
            scene.move_of(enemy).is_some_and(|row| !(enemy.shielded && matches!(row.shape, Shape::Tether { .. })));
        let is_winding_up = enemy.pose == Pose::WindUp && view.slain.is_none() && !is_casting;
        set_visible(&mut visibility, is_winding_up);
        if !is_winding_up {
            continue;
        }
        let progress = scene.progress(enemy);
        let size = match *telegraph {
            Telegraph::Claws => Vec3::splat((enemy.radius + 0.75) * (0.8 + progress * 0.2)),
            Telegraph::Lane(length, _) => {
                Vec3::new(1.0, 1.0, clear_length(&scene.room.tiles, enemy.position, enemy.facing, length) / length)
            }
            Telegraph::Glow => {
                let place = Transform::from_xyz(0.0, enemy.radius * 2.5, 0.0).with_rotation(upright(PITCH));
                transform.set_if_neq(place.with_scale(Vec3::splat(enemy.radius * (2.0 + progress * 1.6))));
                continue;
            }
        };
        transform.set_if_neq(on_floor(1.0).with_scale(size).with_rotation(view.turn));
        tag.set_if_neq(material::tag(Color::WHITE, 0.75 + progress * 0.5));
    }
}
