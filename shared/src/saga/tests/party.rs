//! What each class is for, how the party travels, and what the halls do for it.

use glam::Vec2;

use super::fixture::{amounts, monster};
use crate::{
    Seed, Ticks,
    combat::{ActorKind, CueKind},
    saga::{Class, HallKind, Mark, Overlord, Saga, TUNING, party::Task},
};

fn party(classes: &[Class]) -> Saga {
    Saga::bare(Overlord::Vorthak, classes)
}

fn lay_glyph(saga: &mut Saga, at: Vec2, subtlety: f32) {
    saga.floor.place_mark(Mark::Glyph, at, Ticks::ZERO).subtlety = subtlety;
}

#[test]
fn the_party_walks_round_a_glyph_that_it_sees_and_onto_one_that_it_does_not() {
    let cross = |subtlety| {
        let mut saga = party(&[Class::Paladin, Class::Ranger]);
        lay_glyph(&mut saga, Vec2::new(4.0, 0.0), subtlety);
        let hurts = amounts(&saga.run(7.0), CueKind::Hurt).len();
        assert!(saga.party.members.iter().all(|member| member.at.x > 6.0));
        (hurts > 0, saga.count(Mark::Glyph))
    };

    assert_eq!([cross(0.0), cross(2.0)], [(false, 1), (true, 0)]);
}

#[test]
fn a_wizards_fireball_arcs_eight_tiles_and_destroys_a_glyph() {
    let mut saga = party(&[Class::Wizard]);
    lay_glyph(&mut saga, Vec2::new(0.0, 8.0), 0.0);
    lay_glyph(&mut saga, Vec2::new(0.0, -9.0), 0.0);
    saga.floor.marks.iter_mut().for_each(|glyph| glyph.flagged = true);

    saga.run(0.6);
    let scene = saga.scene();
    let fireball = scene.actors.iter().find(|actor| actor.kind == ActorKind::Missile).unwrap();
    assert!(fireball.shielded && (2.0..6.0).contains(&fireball.position.y), "an arc, in mid flight");
    assert_eq!(saga.count(Mark::Glyph), 2);
    saga.run(1.0);

    assert_eq!(saga.floor.marks_of(Mark::Glyph).map(|glyph| glyph.at.y).collect::<Vec<_>>(), [-9.0]);
}

#[test]
fn a_wizard_aims_at_the_crowd() {
    let mut saga = party(&[Class::Wizard]);
    saga.dummy(Vec2::new(4.0, 0.0));
    let crowd = [saga.dummy(Vec2::new(-7.0, 0.0)), saga.dummy(Vec2::new(-7.0, 1.3))];

    let cues = saga.run(1.5);

    assert_eq!(cues.iter().filter(|cue| cue.kind == CueKind::Hit).map(|cue| cue.actor).collect::<Vec<_>>(), crowd);
}

#[test]
fn a_rangers_arrow_takes_time_to_reach_the_weakest_enemy() {
    let mut saga = party(&[Class::Ranger]);
    saga.dummy(Vec2::new(4.0, 0.0));
    let weak = saga.floor.arena.spawn_scaled(monster("pulsing-heart"), Vec2::new(-6.0, 0.0), 1.0, 0.0);

    let cues = saga.run(0.9);

    let [shot, hit] = [CueKind::Shoot, CueKind::Hit].map(|kind| cues.iter().find(|cue| cue.kind == kind).unwrap());
    assert_eq!((hit.actor, hit.amount), (weak, Class::Ranger.rules().power));
    assert!(hit.tick.since(shot.tick) > Ticks(15));
}

#[test]
fn a_rogue_disarms_a_glyph_in_the_way() {
    let mut saga = party(&[Class::Rogue]);
    lay_glyph(&mut saga, Vec2::new(4.0, 0.0), 0.5);

    let cues = saga.run(4.0);

    assert_eq!((saga.count(Mark::Glyph), amounts(&cues, CueKind::Hurt).len()), (0, 0));
}

#[test]
fn a_rogue_stabs_the_back_of_a_monster_that_faces_another() {
    let mut saga = party(&[Class::Rogue, Class::Paladin]);
    saga.place(saga.member(0), Vec2::new(5.0, 0.0));
    saga.place(saga.member(1), Vec2::new(1.0, 0.0));
    saga.dummy(Vec2::new(2.0, 0.0));
    saga.idle(0.7);

    let rogue = saga.member(0);
    let cues = saga.run(0.9);

    let blows: Vec<f32> =
        cues.iter().filter(|cue| cue.kind == CueKind::Hit && cue.by == rogue).map(|cue| cue.amount).collect();
    assert_eq!(blows, [Class::Rogue.rules().power, 1.0]);
}

#[test]
fn a_paladin_heals_the_worst_hurt_and_lifts_their_curse() {
    let mut saga = party(&[Class::Paladin, Class::Ranger, Class::Wizard]);
    let ranger = saga.member(1);
    let wizard = saga.member(2);
    saga.set_hp(ranger, 2.0);
    saga.set_hp(wizard, 1.0);
    saga.floor.place_mark(Mark::Curse, Vec2::ZERO, TUNING.schemes.curse.0).victim = wizard;

    saga.run(0.5);

    assert_eq!((saga.hp(ranger), saga.hp(wizard)), (2.0, 1.0 + Class::Paladin.rules().power));
    assert_eq!(saga.count(Mark::Curse), 0);
}

#[test]
fn a_fallen_member_is_revived_by_a_friend_or_else_dies() {
    let outcome = |helped: bool| {
        let mut saga = party(&[Class::Rogue, Class::Ranger]);
        saga.place(saga.member(1), Vec2::new(0.0, 5.0));
        saga.floor.arena.add_circle(Vec2::new(0.0, 5.0), 1.0, 0.0, 99.0);
        saga.run(if helped { 5.0 } else { 0.0 });
        saga.idle(TUNING.party.bleed_out.0.seconds() + 1.0);
        (saga.party.standing().count(), saga.record.heroes_lost)
    };

    assert_eq!([outcome(true), outcome(false)], [(2, 0), (1, 1)]);
}

#[test]
fn the_scout_waits_outside_a_hall_for_a_straggler() {
    let mut saga = party(&[Class::Rogue, Class::Ranger]);
    saga.place(saga.member(1), Vec2::new(-10.0, 0.0));
    let hall = saga.plan().goal();
    let mut waited = false;

    while !hall.contains(saga.plan().tiles.spot_at(saga.party.members[0].at)) {
        saga.run(0.1);
        waited |= matches!(saga.party.task, Task::Regroup(..));
        assert!(saga.age().seconds() < 30.0);
    }

    assert!(waited);
    assert!(saga.party.members[0].at.distance(saga.party.members[1].at) < 2.5);
}

#[test]
fn parties_differ_from_saga_to_saga() {
    let parties = (1..=12).map(|number| Saga::new(Seed(1), number).board().party);
    let mut names = Vec::new();
    let mut classes = Vec::new();
    for party in parties {
        names.push(party.iter().map(|member| member.name.clone()).collect::<Vec<_>>());
        classes.push(party.iter().map(|member| member.class).collect::<Vec<_>>());
    }

    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(classes.iter().any(|party| *party != classes[0]));
}

#[test]
fn the_fountain_heals_and_the_treasury_pays() {
    let (mut saga, fountain) = Saga::at_hall(HallKind::Fountain);
    let treasury = saga.plan().halls.iter().position(|hall| hall.kind == HallKind::Treasury).unwrap();
    let first = saga.member(0);
    let gold = saga.party.gold;
    saga.set_hp(first, 0.5);

    saga.search(fountain);
    saga.search(treasury);

    assert_eq!(saga.arena().missing_health(first), 0.0);
    assert!(saga.party.gold >= gold + TUNING.party.hoard_gold);
}

#[test]
fn sarcophagi_and_cocoons_let_out_what_is_in_them() {
    for (kind, key) in [(HallKind::Sarcophagi, "skeleton"), (HallKind::Lair, "lair-spider")] {
        let (mut saga, hall) = Saga::at_hall(kind);

        saga.search(hall);

        assert!(saga.awake().iter().filter(|enemy| enemy.kind.key() == key).count() >= 2);
    }
}

#[test]
fn monsters_heal_until_the_heart_is_stilled() {
    let healed = |stilled: bool| {
        let mut saga = party(&[Class::Paladin]);
        let heart = saga.floor.spawn_asleep(monster("pulsing-heart"), Vec2::new(-13.0, 9.0));
        saga.floor.heart = Some(heart);
        saga.floor.spawn_asleep(monster("ghoul"), Vec2::new(-13.0, -9.0));
        saga.floor.arena.change_enemy_health(&mut saga.floor.sleepers, |enemy| 1.0 - enemy.hp);
        if stilled {
            saga.slay(heart);
        }
        saga.run(2.0);
        saga.floor.sleepers.last().unwrap().enemy().hp - 1.0
    };

    assert_eq!([healed(false), healed(true)], [2.0 * TUNING.monsters.heart_heal, 0.0]);
}
