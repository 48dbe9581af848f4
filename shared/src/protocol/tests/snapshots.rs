//! Snapshots: quantised, a delta against the last one acknowledged, and never more than one packet.

use glam::Vec2;
use rand::RngExt;

use crate::{
    Seed, Tick, Ticks,
    combat::{Actor, ActorId, ActorKind, Arena, Body, Cue, CueKind, Encounter, EnemyKind, Hero, Input, Pose, Scene},
    progress::{Item, Sheet},
    protocol::{Frame, MAX_MESSAGE_BYTES, Own, Snapshot, Visit, encode},
    world::Generator,
};

fn own() -> Own {
    let mut body = Body::default();
    body.position = Vec2::new(1.234_567, -2.0);
    body.recoil = Some(Vec2::ONE);
    Own { visit: Visit::default(), last_input: u64::MAX, unopened_chests: u16::MAX, body, extras: body.extras }
}

fn write(frame: &Frame, baseline: Option<&Frame>) -> Vec<u8> {
    own().snapshot(frame, baseline, [].iter())
}

fn read(bytes: &[u8], held: Option<&Frame>) -> Option<Snapshot> {
    Snapshot::read(bytes, Visit::default(), |tick| held.filter(|frame| frame.tick() == tick))
}

/// Every third tick of a party's fight in a full boss room, while they circle and the boss goes through its phases.
fn boss_fight(party: usize) -> Vec<Scene> {
    let room = Generator::new(Seed(1)).room("0,0,-9".parse().unwrap(), &Default::default());
    let mut arena = Arena::new(room.tiles.clone(), Seed(1));
    let mut join = |number| {
        let mut sheet = Sheet::new(format!("Hero {number}").parse().unwrap());
        sheet.progress.vitality = 100;
        sheet.hp = 205.0;
        let id = arena.enter(Hero::new(sheet), Vec2::ZERO, Vec2::X);
        arena.engage(id, Encounter::of(&room).unwrap());
        id
    };
    let heroes: Vec<_> = (0..party).map(&mut join).collect();
    let scene_after = |tick: u16| {
        for (turn, &id) in (0u16..).zip(&heroes) {
            arena.act(id, Input::moving(Vec2::from_angle(f32::from(tick + turn * 40) / 20.0)).attack(turn < 2));
        }
        arena.step();
        arena.scene()
    };
    (0..900).map(scene_after).filter(|scene| scene.tick.0 % 3 == 0).collect()
}

/// Actors whose every field is large, and different for each seed.
fn wild_scene(tick: u64, seed: u64) -> Scene {
    let mut rng = Seed(seed).rng();
    let actor = |number: u32| Actor {
        id: ActorId(u32::MAX - number * 1_000_000),
        kind: ActorKind::Enemy(EnemyKind(rng.random())),
        position: Vec2::new(rng.random_range(-127.0..127.0), rng.random_range(-127.0..127.0)),
        facing: Vec2::from_angle(rng.random_range(-3.0..3.0)),
        radius: rng.random_range(0.0..100.0),
        hp: rng.random_range(0.0..1e12),
        max_hp: rng.random_range(0.0..1e12),
        pose: Pose::Recover,
        since: Tick(rng.random()),
        span: Ticks(rng.random()),
        variant: rng.random(),
        shielded: true,
        weapon: Item::named("crossbow"),
        armour: Item::named("plate"),
        statuses: crate::content::Statuses(rng.random()),
        power: Some(rng.random_range(0..255)),
    };
    Scene { tick: Tick(tick), actors: (0..1000).map(actor).collect() }
}

#[test]
fn scene_arrives_as_it_was_to_within_its_quantum() {
    for scene in boss_fight(2) {
        let snapshot = read(&write(&Frame::of(&scene), None), None).unwrap();
        let seen = snapshot.frame.scene();
        assert_eq!((snapshot.own, seen.tick, seen.actors.len()), (own(), scene.tick, scene.actors.len()));
        for sent in scene.actors {
            let got = *seen.actors.iter().find(|actor| actor.id == sent.id).unwrap();
            assert!(got.position.abs_diff_eq(sent.position, 0.004) && (got.radius - sent.radius).abs() < 0.004);
            assert!((got.hp - sent.hp).abs() < 0.006 && (got.max_hp - sent.max_hp).abs() < 0.006);
            assert!(sent.facing == Vec2::ZERO || got.facing.angle_to(sent.facing).abs() < 0.03);
            let Actor { position, facing, radius, hp, max_hp, .. } = sent;
            assert_eq!(Actor { position, facing, radius, hp, max_hp, ..got }, sent);
        }
    }
}

#[test]
fn delta_against_any_earlier_frame_gives_the_same_frame() {
    let frames: Vec<_> = boss_fight(4).iter().map(Frame::of).collect();
    for age in [1, 2, 10, 200] {
        for (baseline, frame) in frames.iter().zip(&frames[age..]) {
            assert_eq!(read(&write(frame, Some(baseline)), Some(baseline)).unwrap().frame, *frame);
        }
    }
}

#[test]
fn deltas_are_under_half_the_size_of_whole_frames() {
    let frames: Vec<_> = boss_fight(4).iter().map(Frame::of).collect();
    let whole: usize = frames[1..].iter().map(|frame| write(frame, None).len()).sum();
    let deltas: usize = frames.windows(2).map(|pair| write(&pair[1], Some(&pair[0])).len()).sum();
    assert!(deltas * 2 < whole, "{deltas} bytes against {whole}");
}

#[test]
fn delta_against_a_frame_that_is_not_held_is_skipped() {
    let frames: Vec<_> = boss_fight(1).iter().map(Frame::of).collect();
    assert!(read(&write(&frames[2], Some(&frames[1])), Some(&frames[0])).is_none());
}

#[test]
fn full_boss_room_with_sixteen_heroes_is_sent_whole() {
    assert!(boss_fight(16).iter().all(|scene| Frame::of(scene).scene().actors.len() == scene.actors.len()));
}

#[test]
fn crowd_is_cut_short_before_anything_that_can_hurt() {
    let harmful = |scene: &Scene| scene.actors.iter().filter(|actor| actor.kind != ActorKind::Hero).count();
    for scene in boss_fight(100) {
        let seen = Frame::of(&scene).scene();
        assert!(seen.actors.len() < scene.actors.len() && harmful(&seen) == harmful(&scene));
    }
}

#[test]
fn worst_snapshot_fits_one_packet_and_keeps_the_newest_cues() {
    const { assert!(MAX_MESSAGE_BYTES + 60 <= 1200) };
    let cue = |age| Cue::new(Tick(u64::MAX - age), CueKind::Slam, ActorId(u32::MAX), Vec2::splat(127.0), 1e9);
    let cues: Vec<_> = (0..1000).map(|age| cue(age).by(ActorId(u32::MAX))).collect();
    for seed in 0..50 {
        let baseline = Frame::of(&wild_scene(1, seed + 50));
        let frame = Frame::of(&wild_scene(u64::MAX, seed));
        for baseline in [None, Some(&baseline)] {
            let bytes = own().snapshot(&frame, baseline, cues.iter());
            assert!(bytes.len() <= MAX_MESSAGE_BYTES, "{} bytes", bytes.len());
            let snapshot = read(&bytes, baseline).unwrap();
            assert_eq!(snapshot.frame, frame);
            assert!(snapshot.cues.len() >= 5 && snapshot.cues.last().unwrap().tick == Tick(u64::MAX));
        }
    }
}

#[test]
fn cues_arrive_oldest_first_and_a_later_versions_are_skipped() {
    let frame = Frame::of(&Scene { tick: Tick(9), actors: Vec::new() });
    let cue = |tick, kind| Cue::new(Tick(tick), kind, ActorId(3), Vec2::new(1.5, -2.25), 0.5).by(ActorId(4));
    let cues = [cue(7, CueKind::Hit), cue(9, CueKind::Kill)];
    let mut bytes = own().snapshot(&frame, None, cues.iter().rev());
    bytes.extend(encode(&vec![120u8, 0, 0, 0, 0, 0, 0]));
    assert_eq!(read(&bytes, None).unwrap().cues, cues);
}

#[test]
fn actor_with_a_later_versions_kind_pose_and_fields_is_still_read() {
    // Fields 0 (x), 3 (pose), 9 (kind) and 20, which no version has yet.
    let later = encode(&(1u64 | 1 << 3 | 1 << 9 | 1 << 20, 128i64, 99i64, 99i64, 12_345i64));
    let known = encode(&(1u64 << 9, 3i64));
    let start = encode(&(Tick(9), encode(&own()), 0u64, 2usize));
    let bytes = [start, encode(&(2 * later.len())), later, encode(&(2 * known.len() + 1, 1u32)), known].concat();

    let actors = read(&bytes, None).unwrap().frame.scene().actors;

    assert_eq!((actors[0].kind, actors[0].pose, actors[0].position), (ActorKind::Unknown, Pose::Idle, Vec2::X));
    assert_eq!((actors[1].id, actors[1].kind), (ActorId(2), ActorKind::Chest));
    assert_eq!(EnemyKind(200).key(), "grunt");
}

#[test]
fn truncated_snapshot_is_never_read() {
    let frames: Vec<_> = boss_fight(2).iter().map(Frame::of).collect();
    for baseline in [None, Some(&frames[50])] {
        let bytes = write(&frames[60], baseline);
        assert!((0..bytes.len()).all(|length| read(&bytes[..length], baseline).is_none()));
    }
}
