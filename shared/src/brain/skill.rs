//! When the hero AI uses its skill. It reads the skill's effects, so a pack's skills work too.

use glam::Vec2;

use super::perception::Perception;
use crate::{
    Ticks,
    combat::Pose,
    content::{Anchor, Effect},
};

/// The range of a skill whose first effect finds its own target.
const RANGE: f32 = 4.5;
/// A shield is raised when an enemy is this near.
const SHIELD_RANGE: f32 = 1.8;

/// The enemy's position to use the skill at now, if it is ready and would do any good.
pub(super) fn target(perception: &Perception) -> Option<Vec2> {
    let skill = perception.content.power(perception.status.loadout.skill?)?;
    if perception.body.skill_wait() > Ticks(1) {
        return None;
    }
    let open =
        perception.enemies().filter(|(enemy, row)| enemy.pose != Pose::Spawning && !(row.is_boss() && enemy.shielded));
    let at = perception.nearest(open.map(|(enemy, _)| enemy))?.position;
    let here = perception.here();
    let distance = at.distance(here);
    let is_useful = match *skill.effects.first()? {
        Effect::Leap { distance: length } => {
            let landing = here + (at - here).normalize_or_zero() * length;
            distance > length / 2.0
                && distance < length + 1.2
                && perception.can_reach(landing)
                && perception.ticks_left_at(landing).is_none()
        }
        Effect::Circle { at: Anchor::Owner, radius, .. } => distance < radius * 0.8,
        Effect::Shield { .. } => distance < SHIELD_RANGE,
        _ => distance < RANGE && perception.can_see(at),
    };
    is_useful.then_some(at)
}
