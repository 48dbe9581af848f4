//! Challenges: the wounds that they report, and a shade's use of a hero's boons.

use glam::Vec2;

use super::fixture::{Fixture, assert_near};
use crate::{
    combat::{Challenge, CueKind, EnemyKind, Input, Outcome},
    content::{Content, PowerId},
    world::Depth,
};

fn challenge(leader: EnemyKind, boons: Vec<PowerId>, heroes: usize) -> Fixture {
    let mut fight = Fixture::quiet(12);
    let mut challenge = Challenge::new(leader, Depth(12));
    challenge.boons = boons;
    fight.sheet_mut().progress.vitality = 1000;
    fight.sheet_mut().hp = 2000.0;
    fight.arena.challenge(fight.hero, &challenge);
    for number in 1..heroes {
        let friend = fight.visitor(&format!("Friend{number}"), Vec2::splat(4.0));
        fight.arena.challenge(friend, &challenge);
    }
    fight.unpinned()
}

/// The sum of the wounds that one hero reports in killing a leader, while the others stand by.
fn wounds_of_a_kill(leader: EnemyKind, heroes: usize) -> f32 {
    let mut fight = challenge(leader, Vec::new(), heroes);
    fight.sheet_mut().progress.blades = 60;
    for _ in 0..60 * 300 {
        let enemies = fight.enemies();
        let ways = enemies.iter().filter(|enemy| !enemy.shielded).map(|enemy| enemy.position - fight.position());
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        fight.sheet_mut().hp = 2000.0;
        fight.tick(Input::moving(way).attack(true));
        if !fight.arena.is_fighting() {
            break;
        }
    }
    assert!(
        fight.outcomes.iter().any(|outcome| matches!(outcome, Outcome::Cleared(_))),
        "{leader:?}: {:?}",
        fight.enemies()
    );
    fight.outcomes.iter().map(|outcome| if let Outcome::Wounded(_, share) = outcome { *share } else { 0.0 }).sum()
}

#[test]
fn a_kill_is_one_lieutenant_of_wounds_and_more_for_a_party() {
    let story = &Content::default().tables().story;
    for leader in story.overlords.iter().map(|overlord| overlord.lieutenant).chain([story.last_boss]) {
        assert_near(wounds_of_a_kill(leader, 1), 1.0);
    }
    assert!(wounds_of_a_kill(story.overlords[0].lieutenant, 2) > 1.3);
}

#[test]
fn a_shade_casts_every_boon_and_none_hurts_unannounced() {
    let content = Content::default().tables();
    for (number, boon) in (0..).map(PowerId).zip(&content.powers).filter(|power| !power.1.is_skill) {
        let mut fight = challenge(content.story.shade, vec![number], 1);
        // It stays out of its own reach, so only its boon can hurt.
        fight.pinned = true;
        fight.next(CueKind::Power(number));
        fight.wait(20);

        assert_eq!(fight.cued(CueKind::Hurt), [], "{}", boon.key);
    }
}

#[test]
fn a_shades_boon_hurts_a_hero_who_stands_still() {
    let content = Content::default().tables();
    let mut fight = challenge(content.story.shade, vec![content.power_named("meteor".parse().unwrap()).unwrap().0], 1);
    fight.pinned = true;

    assert_eq!(fight.next(CueKind::Hurt).actor, fight.hero);
}
