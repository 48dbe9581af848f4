//! What each of the overlord's actions does to the game.

use glam::Vec2;

use super::fixture::{amounts, monster};
use crate::{
    Seed, Ticks,
    combat::CueKind,
    saga::{Class, Event, Mark, Overlord, Saga, Sign, Speaker, TUNING, schemes::Scheme},
};

#[test]
fn summoned_minions_come_and_wound_the_party() {
    let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Paladin]);

    assert!(saga.scheme(Scheme::Summon));

    let minions = saga.awake();
    assert!(minions.len() >= 2);
    assert!(minions.iter().all(|enemy| enemy.at.length() >= 3.0));
    assert!(!amounts(&saga.idle(7.0), CueKind::Hurt).is_empty());
}

#[test]
fn summoning_stops_at_the_limit_on_waking_monsters() {
    let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Paladin]);

    let summons = (0..50).filter(|_| saga.scheme(Scheme::Summon)).count();

    assert!(summons < 50);
    assert_eq!(saga.awake().len(), TUNING.monsters.most_awake);
}

#[test]
fn raising_turns_the_bones_of_the_slain_into_monsters() {
    let mut saga = Saga::bare(Overlord::Skarn, &[Class::Paladin, Class::Ranger]);
    assert!(!saga.scheme(Scheme::Raise), "nothing has died yet");
    let goblin = saga.floor.spawn(monster("goblin"), Vec2::new(4.0, 0.0));
    saga.slay(goblin);
    saga.set_hp(saga.member(1), 0.0);
    saga.dismiss(1);

    assert!(saga.scheme(Scheme::Raise));

    let risen: Vec<_> = saga.awake().iter().map(|enemy| (enemy.kind.key(), enemy.at)).collect();
    assert_eq!(risen, [("revenant", Vec2::new(0.0, 1.0)), ("skeleton", Vec2::new(4.0, 0.0))]);
    assert_eq!(saga.count(Mark::Bones), 0);
}

#[test]
fn a_glyph_waits_until_it_is_stepped_on_and_then_bursts_once() {
    let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Paladin]);
    let paladin = saga.member(0);
    let full = saga.party.members[0].hp;
    assert!(saga.scheme(Scheme::Glyph));
    saga.idle(3.0);
    assert_eq!((saga.hp(paladin), saga.count(Mark::Glyph)), (full, 1));

    let glyph = saga.floor.marks_of(Mark::Glyph).next().unwrap().at;
    saga.place(paladin, glyph);
    saga.idle(3.0);

    assert_eq!((saga.hp(paladin), saga.count(Mark::Glyph)), (full - TUNING.schemes.glyph_damage, 0));
}

#[test]
fn a_curse_drains_and_stops_healing_until_it_wears_off() {
    let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Paladin]);
    let paladin = saga.member(0);
    let full = saga.party.members[0].hp;

    assert!(saga.scheme(Scheme::Curse));
    saga.idle(2.5);
    saga.heal(paladin, 99.0);
    assert_eq!(saga.hp(paladin), full - 2.0 * TUNING.schemes.curse_drain);

    saga.idle(TUNING.schemes.curse.0.seconds());
    saga.heal(paladin, 99.0);
    assert_eq!(saga.hp(paladin), full);
}

#[test]
fn a_curse_slows_but_never_kills() {
    let walk = |cursed: bool| {
        let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Ranger]);
        saga.set_hp(saga.member(0), 0.6);
        assert!(!cursed || saga.scheme(Scheme::Curse));
        saga.run(3.0);
        (saga.party.members[0].at.x, saga.party.members[0].hp)
    };

    let free = walk(false);
    let cursed = walk(true);

    assert!(cursed.0 < 0.8 * free.0, "{cursed:?} against {free:?}");
    assert_eq!(cursed.1, 0.5);
}

#[test]
fn a_taunt_makes_monsters_hit_harder_until_the_rage_passes() {
    let mut saga = Saga::bare(Overlord::Vorthak, &[Class::Paladin]);
    saga.idle(60.0);
    saga.floor.spawn(monster("goblin"), Vec2::X);
    let calm = amounts(&saga.idle(2.0), CueKind::Hurt)[0];

    assert!(saga.scheme(Scheme::Taunt));
    let enraged = amounts(&saga.idle(2.0), CueKind::Hurt)[0];
    saga.idle(TUNING.schemes.rage.0.seconds() - 2.0);
    saga.step_schemes();
    let after = amounts(&saga.idle(2.0), CueKind::Hurt)[0];

    assert_eq!(enraged, calm * TUNING.schemes.rage_damage);
    assert!((after - calm).abs() < 1e-4);
}

#[test]
fn the_overlord_answers_a_bard_and_a_fall_at_the_next_turn() {
    for topic in ["bard", "fall"] {
        let mut saga = Saga::bare(Overlord::Skarn, &[Class::Paladin, Class::Ranger]);
        match topic {
            "bard" => assert!(saga.try_event(Event::Bard)),
            _ => saga.floor.arena.add_circle(Vec2::Y, 0.1, 0.0, 99.0),
        }

        let answer = std::iter::repeat_with(|| {
            saga.step();
            saga.said().iter().find(|entry| entry.speaker == Speaker::Overlord(Overlord::Skarn)).cloned()
        });

        let answer = answer.take(300).flatten().next().unwrap();
        assert!(answer.line().starts_with(&format!("skarn-{topic}-")), "{answer:?}");
    }
}

#[test]
fn each_overlord_acts_every_five_seconds_and_most_in_their_own_way() {
    let styles = [Sign::Summon, Sign::Curse, Sign::Raise, Sign::Glyph];
    for (number, own) in (1..).zip(styles) {
        let mut saga = Saga::new(Seed(3), number);
        let mut turns = [0; 4];
        let mut spoken = Vec::new();
        for _ in 0..Ticks::from_seconds(401.0).0 {
            saga.step();
            let Some(entry) = saga.said().iter().find(|entry| matches!(entry.speaker, Speaker::Overlord(_))) else {
                continue;
            };
            spoken.push(entry.second);
            for (count, style) in turns.iter_mut().zip(styles) {
                *count += usize::from(saga.cues().iter().any(|cue| cue.kind == style.kind()));
            }
        }

        assert_eq!(spoken, (5..=400).step_by(5).collect::<Vec<_>>());
        assert_eq!(turns.iter().zip(styles).max_by_key(|(count, _)| **count).unwrap().1, own, "{turns:?}");
    }
}
