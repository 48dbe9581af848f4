//! Tests of what the scene shows at a win, at a death, round a shielded boss and where the hero can trade.

use bevy::prelude::*;
use hollow_shared::{
    brain::Pilot,
    combat::{ActorKind, EnemyKind, Pose},
    content::StatusEffect,
    world::Direction,
};

use crate::{
    config::{Flags, Moment},
    scene::{
        SceneState,
        actors::{
            ActorView,
            chests::{Chest, ChestStage},
            merchant::Stall,
            shield::BossShield,
            status_marks::StatusMark,
        },
        room::exits::ExitPart,
    },
    session::Autoplay,
    test_app::TestApp,
};

/// A game in which the hero AI has just entered the first fight, and plays towards `goal`.
fn first_fight(goal: Moment, speed: u32) -> TestApp {
    let mut app = TestApp::new(Flags { autoplay: true, ..default() });
    app.insert_resource(Autoplay::new(Pilot::along([Direction::North; 2]), Some(goal)));
    app.play(speed);
    app.until("the first fight", |app| app.scene().enemies().count() > 0);
    app
}

fn is_shown<C: Component>(app: &mut TestApp) -> bool {
    let mut marked = app.world_mut().query_filtered::<&Visibility, With<C>>();
    marked.iter(app.world()).any(|visibility| visibility != Visibility::Hidden)
}

#[test]
fn the_scene_stays_as_it_was_after_a_death() {
    let mut app = first_fight(Moment::Death, 8);
    let chests = app.scene().unopened_chests().count();

    app.until("the fall", |app| app.scene().status.is_fallen() && !app.scene().status.fighting);
    let fell_at = app.scene().age;
    app.until("the server to clear the room", |app| app.scene().age > fell_at + 1.0);

    assert_eq!(app.scene().enemies().map(|enemy| enemy.pose).collect::<Vec<_>>(), [Pose::Idle; 3]);
    assert!(chests > 0 && app.scene().unopened_chests().count() == chests);
    let mut views = app.world_mut().query::<&ActorView>();
    assert_eq!(views.iter(app.world()).count(), 1 + 3 + chests);
    let mut exits = app.world_mut().query::<(&ExitPart, &Visibility)>();
    let shown: Vec<_> = exits.iter(app.world()).filter(|exit| exit.1 != Visibility::Hidden).collect();
    assert!(!shown.is_empty() && shown.iter().all(|exit| matches!(exit.0, ExitPart::Bars(..))));
}

#[test]
fn the_chests_that_are_left_at_a_win_fly_to_the_hero_and_leave_nothing_behind() {
    let mut app = first_fight(Moment::Clear, 3);
    let mut chests = app.world_mut().query::<&Chest>();

    app.drive_until("a chest in flight", |app| {
        assert!(app.page().is_none() || app.scene().age < 60.0, "no chest flew");
        chests.iter(app.world()).any(|chest| matches!(chest.stage, ChestStage::Flying { .. }))
    });
    app.hold_scene_state();
    app.run_scene_for(1.0);

    assert!(chests.iter(app.world()).all(|chest| chest.stage == ChestStage::Gone));
    assert!(!is_shown::<Chest>(&mut app));
}

#[test]
fn a_boss_shows_its_shield_only_while_it_cannot_be_hurt() {
    let mut app = TestApp::new(default());
    app.edit::<SceneState>().actors[2].actor.kind = ActorKind::Enemy(EnemyKind::ASH_KEEPER);
    let mut has_shield = |shielded| {
        app.edit::<SceneState>().actors[2].actor.shielded = shielded;
        app.run_scene_for(0.5);
        is_shown::<BossShield>(&mut app)
    };

    assert_eq!([has_shield(false), has_shield(true), has_shield(false)], [false, true, false]);
}

#[test]
fn the_merchant_stands_in_the_hearth_only_while_the_hero_can_trade() {
    let mut app = TestApp::new(default());
    app.play(1);
    let place = app.scene().room.merchant().unwrap();
    let mut stalls = app.world_mut().query_filtered::<&Transform, With<Stall>>();

    assert!(is_shown::<Stall>(&mut app));
    assert_eq!(stalls.single(app.world()).unwrap().translation.xz(), place);
    assert_eq!(app.scene().portal, app.scene().room.portal_arch());

    app.hold_scene_state();
    app.edit::<SceneState>().status.trading = false;
    app.settle();
    assert!(!is_shown::<Stall>(&mut app));
}

#[test]
fn an_enemy_has_a_mark_for_each_status_until_it_wears_off() {
    let mut app = TestApp::new(default());
    let mut marks = |statuses: &[StatusEffect]| {
        app.edit::<SceneState>().actors[2].actor.statuses = statuses.iter().copied().collect();
        app.settle();
        app.world_mut().query::<&StatusMark>().iter(app.world()).count()
    };

    assert_eq!([marks(&StatusEffect::ALL), marks(&[StatusEffect::Web]), marks(&[])], [4, 1, 0]);
}
