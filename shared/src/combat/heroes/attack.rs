//! A hero's attack: the area that a swing covers, its damage, and the range of a crossbow.

use glam::Vec2;

use crate::{
    combat::EnemyKind,
    content::{ItemRow, RULES},
    progress::Stats,
};

/// The last step of the combo, which deals extra damage.
const FINISHER: u8 = 2;
pub(crate) const BOLT_RANGE: f32 = 7.0;

/// Whether a swing from `from` along `facing` hits an enemy at `target`. A swing always hits an enemy that overlaps the
/// hero. A weapon that shoots has no swing.
pub(crate) fn in_sweep(weapon: &ItemRow, from: Vec2, facing: Vec2, target: Vec2, kind: EnemyKind) -> bool {
    let row = kind.row();
    let distance = from.distance(target);
    let cosine = weapon.cone_cosine.unwrap_or(RULES.hero.cone_cosine);
    weapon.bolt_speed.is_none()
        && distance <= row.struck_within + weapon.reach
        && (distance < row.radius || cosine <= -1.0 || (target - from).dot(facing) >= cosine * distance)
}

/// The damage of that step of the combo.
pub(crate) fn combo_damage(stats: &Stats, step: u8) -> f32 {
    stats.damage + if step == FINISHER { RULES.hero.finisher_bonus } else { 0.0 }
}
