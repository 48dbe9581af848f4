//! Keeps a lost fight on screen. The server removes its enemies and chests at once, which would look like a win.

use hollow_shared::combat::{ActorKind, Pose};

use super::{SceneActor, SceneState};

/// The news of a fall can come later than the snapshot with no enemies, so they are remembered for this long.
const MEMORY_SECONDS: f32 = 0.5;

/// The enemies and objects of the fight, as they were last seen.
#[derive(Default)]
pub struct LastFight {
    visit: u32,
    /// The scene's age when an enemy was last seen.
    seen_at: f32,
    enemies: Vec<SceneActor>,
    objects: Vec<SceneActor>,
}

fn is_enemy(shown: &SceneActor) -> bool {
    matches!(shown.actor.kind, ActorKind::Enemy(_))
}

fn is_object(shown: &SceneActor) -> bool {
    matches!(shown.actor.kind, ActorKind::Chest | ActorKind::Beacon | ActorKind::Trap)
}

impl LastFight {
    /// Call this after each copy of the actors. While the hero lies fallen with no fight going on, it puts the
    /// remembered ones in place of everything but the heroes.
    pub fn remember_or_restore(&mut self, scene: &mut SceneState) {
        let is_lost = scene.status.is_fallen() && !scene.status.fighting;
        let has_enemies = scene.actors.iter().any(is_enemy);
        let is_stale = !is_lost && !has_enemies && scene.age - self.seen_at > MEMORY_SECONDS;
        if self.visit != scene.visit || is_stale {
            *self = LastFight { visit: scene.visit, ..LastFight::default() };
        }
        if has_enemies {
            self.seen_at = scene.age;
            self.enemies.clear();
            self.enemies.extend(scene.actors.iter().filter(|shown| is_enemy(shown)).cloned());
        }
        if !is_lost && (has_enemies || is_stale) {
            self.objects.clear();
            self.objects.extend(scene.actors.iter().filter(|shown| is_object(shown)).cloned());
        }
        if is_lost {
            for enemy in &mut self.enemies {
                enemy.actor.pose = Pose::Idle;
                enemy.actor.shielded = false;
                enemy.actor.statuses = Default::default();
            }
            let own = scene.hero().id;
            scene.actors.retain(|shown| shown.actor.id == own || shown.actor.kind == ActorKind::Hero);
            scene.actors.extend(self.enemies.iter().chain(&self.objects).cloned());
        }
    }
}
