//! A hero's attack: the area that a swing covers, and its damage.

use glam::Vec2;

use crate::{
    content::{EnemyRow, ItemRow, Rules},
    progress::Stats,
};

/// The last step of the combo: the kick, which deals extra damage.
pub(crate) const FINISHER: u8 = 2;

/// Whether a swing from `from` along `facing` hits an enemy at `target`. A swing always hits an enemy that overlaps the
/// hero. A weapon that shoots has no swing.
pub(crate) fn in_sweep(
    rules: &Rules,
    weapon: &ItemRow,
    from: Vec2,
    facing: Vec2,
    target: Vec2,
    row: &EnemyRow,
) -> bool {
    let distance = from.distance(target);
    let cosine = weapon.cone_cosine.unwrap_or(rules.hero.cone_cosine);
    weapon.bolt_speed.is_none()
        && distance <= row.struck_within + weapon.reach
        && (distance < row.radius || cosine <= -1.0 || (target - from).dot(facing) >= cosine * distance)
}

/// The damage of that step of the combo.
pub(crate) fn combo_damage(rules: &Rules, stats: &Stats, step: u8) -> f32 {
    stats.damage + if step == FINISHER { rules.hero.finisher_bonus } else { 0.0 }
}
