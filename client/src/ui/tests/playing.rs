//! The HUD fits, and pages open and close as the game goes on.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, EnemyKind},
    progress::{Shards, Sheet},
    world::{Cell, Depth, Room, RoomKind},
};

use super::layout::{LONG_NAME, everywhere, layout_faults, page_faults};
use crate::{
    scene::{SceneActor, SceneState},
    session::GameSetup,
    state::Screen,
    test_app::TestApp,
    ui::{
        labels::potion,
        toolkit::{
            Layer,
            page_stack::{Page, Pages},
        },
    },
};

#[test]
fn the_fullest_hud_and_the_cards_fit() {
    let mut app = TestApp::new(default());
    app.insert_resource(GameSetup::Join(default()));
    app.edit::<NextState<Screen>>().set(Screen::Playing);
    let mut sheet = Sheet::new(LONG_NAME.parse().unwrap());
    sheet.progress.owed.push(Depth(3));
    let mut scene = app.edit::<SceneState>();
    let mut friend = SceneActor { name: LONG_NAME.parse().ok(), ..default() };
    friend.actor.kind = ActorKind::Hero;
    scene.actors.extend(vec![friend; 5]);
    scene.status.hp = 12.5;
    scene.status.shards = Shards(1_234_567);
    scene.status.rations = 9;
    scene.status.kit.pack = vec![potion()];
    scene.age = 10.0;
    scene.status.offer = sheet.offer();
    scene.status.owed = 1;
    let start = scene.room.clone();

    everywhere(&mut app, |app, window| {
        let mut found = Vec::new();
        for boss in [true, false] {
            let mut scene = app.edit::<SceneState>();
            scene.room = if boss { Room::bare(Cell::try_from([0, 0, -120]).unwrap()) } else { start.clone() };
            scene.status.held = scene.room.kind == RoomKind::Boss;
            scene.actors[2].actor.kind = if boss { ActorKind::Enemy(EnemyKind::ASH_KEEPER) } else { ActorKind::Chest };
            app.settle();
            app.edit::<Pages>().clear();
            app.update();
            found.extend(layout_faults(app, Layer::Hud, window));
        }
        found.extend(page_faults(app, Page::Cards, window));
        found
    });
}

#[test]
fn a_hero_who_is_moved_finds_the_map_closed_and_the_chat_still_open() {
    let mut app = TestApp::new(default());
    app.edit::<Pages>().only(Page::Chat);
    app.edit::<Pages>().open(Page::Map);
    app.edit::<Pages>().open(Page::Deepest);
    app.settle();
    assert_eq!(app.page(), Some(Page::Deepest));

    app.edit::<SceneState>().room = Room::bare(Cell::try_from([0, 0, 4]).unwrap());
    app.settle();

    assert_eq!(app.page(), Some(Page::Chat));
}

#[test]
fn a_friends_fight_closes_the_cards_and_they_come_back_after_it() {
    let mut app = TestApp::new(default());
    app.edit::<NextState<Screen>>().set(Screen::Playing);
    app.edit::<Pages>().clear();
    app.settle();
    let mut sheet = Sheet::new(LONG_NAME.parse().unwrap());
    sheet.progress.owed.push(Depth(1));
    app.edit::<SceneState>().status.offer = sheet.offer();
    app.edit::<SceneState>().status.owed = 1;
    app.edit::<SceneState>().status.hp = 5.0;
    app.until("the cards", |app| app.page() == Some(Page::Cards));

    app.edit::<SceneState>().status.fighting = true;
    app.settle();
    assert_eq!(app.page(), None);

    app.edit::<SceneState>().status.fighting = false;
    app.until("the cards again", |app| app.page() == Some(Page::Cards));
}
