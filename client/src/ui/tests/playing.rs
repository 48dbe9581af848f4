//! The HUD fits, and pages open and close as the game goes on.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, EnemyKind},
    content::PowerId,
    progress::{DraftKind, Shards, Sheet},
    protocol::{decode, encode},
    world::{Biome, Cell, Depth, Room, RoomKind},
};

use super::layout::{LONG_NAME, everywhere, layout_faults, page_faults};
use crate::{
    input::{InputEvent, InputQueue},
    scene::{SceneActor, SceneState},
    session::{Connection, GameSetup},
    state::Screen,
    test_app::TestApp,
    ui::{
        labels::potion,
        toolkit::{
            Layer,
            page_stack::{Page, Pages, Tab},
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

/// A game in which the hero holds the boons and the skill with the longest texts, and is offered more.
fn drafting() -> TestApp {
    let mut app = TestApp::new(default());
    app.play(1);
    app.world_mut().remove_resource::<Connection>();
    let scene = app.edit::<SceneState>().into_inner();
    let mut powers: Vec<_> = (0..).map(PowerId).zip(&scene.content.tables().powers).collect();
    powers.sort_by_key(|(_, power)| std::cmp::Reverse(power.text.ru.chars().count()));
    let boons: Vec<PowerId> = powers.iter().filter(|power| !power.1.is_skill).map(|power| power.0).take(6).collect();
    let options: Vec<u8> = boons[..3].iter().map(|boon| boon.0).collect();
    let loadout = &mut scene.status.loadout;
    loadout.offer = decode(&encode(&(DraftKind::Boon, Some(Biome::Crypt), 1u32, options)));
    loadout.skill = powers.iter().find(|power| power.1.is_skill).map(|power| power.0);
    loadout.boons = boons;
    (loadout.drafts, loadout.rerolls) = (1, 2);
    scene.age = 10.0;
    app
}

#[test]
fn a_draft_opens_by_itself_and_fits_with_a_full_build() {
    let mut app = drafting();
    app.until("the draft", |app| app.page() == Some(Page::Cards));
    assert!(app.shows("Choose a boon"));

    everywhere(&mut app, |app, window| {
        let mut found = page_faults(app, Page::Cards, window);
        found.extend(page_faults(app, Page::Trade(Tab::Boons), window));
        app.edit::<Pages>().clear();
        app.settle();
        found.extend(layout_faults(app, Layer::Hud, window));
        found
    });
}

#[test]
fn a_hero_with_no_free_slot_is_asked_which_boon_to_give_up() {
    let mut app = drafting();
    app.until("the draft", |app| app.page() == Some(Page::Cards));

    app.edit::<InputQueue>().push_back(InputEvent { key: Some(KeyCode::Digit2), ..default() });
    app.settle();

    assert!(app.shows("Give up which boon?"));
    everywhere(&mut app, |app, window| page_faults(app, Page::Cards, window));
}
