//! Making, listing, opening, recovering and deleting solo worlds from the menus.

use bevy::prelude::*;

use super::layout::{everywhere, page_faults};
use crate::{
    session::{self, GameSetup},
    state::Screen,
    test_app::TestApp,
    ui::toolkit::{
        fields::{Field, Fields},
        page_stack::{Page, Pages},
    },
};

#[test]
fn a_damaged_solo_world_is_offered_recovery_on_a_page_that_fits() {
    let mut app = TestApp::new(default());
    app.play(1);
    session::leave(app.world_mut());
    std::fs::remove_dir_all(app.profile.path().join("world/database")).unwrap();
    let setup = app.world().resource::<GameSetup>().clone();

    session::begin(app.world_mut(), setup);
    app.until("the offer", |app| app.page() == Some(Page::Error));
    everywhere(&mut app, |app, window| page_faults(app, Page::Error, window));
    app.tap_choice("trouble-recover-world");

    app.until("the world", |app| app.page() == Some(Page::Recovered) && app.screen() == Screen::Playing);
    assert!(app.world().resource::<session::Recovery>().is_complete);
}

#[test]
fn the_list_of_worlds_leaves_out_the_folders_of_keys() {
    let mut app = TestApp::new(default());
    let world_id = "55a461552d19fa5b86f7d26dff001507";
    for name in ["Embers", world_id] {
        std::fs::create_dir_all(app.profile.path().join("worlds").join(name)).unwrap();
    }

    app.edit::<Pages>().only(Page::Worlds { hosting: false });
    app.settle();

    assert!(app.shows("Embers") && !app.shows(world_id));
}

/// Makes a world from the menus as that hero, and goes back to the title.
fn play_new_world(app: &mut TestApp, world: &str, hero: &str) {
    app.edit::<Pages>().open(Page::NewWorld { hosting: false });
    app.edit::<Fields>().set(Field::World, world);
    app.edit::<Fields>().set(Field::Name, hero);
    app.settle();
    app.tap_choice("world-create");
    assert_eq!(hero_then_leave(app), hero);
}

fn hero_then_leave(app: &mut TestApp) -> String {
    app.until("the Hearth", |app| app.screen() == Screen::Playing);
    let name = session::replica(app.world()).unwrap().welcome().unwrap().name.to_string();
    session::leave(app.world_mut());
    app.settle();
    name
}

#[test]
fn each_world_opens_as_its_own_hero_and_continue_opens_the_last() {
    let mut app = TestApp::new(default());
    assert!(!app.shows("Continue"));
    play_new_world(&mut app, "First", "Ada");
    play_new_world(&mut app, "Second", "Bram");

    app.tap_choice("title-solo");
    assert!(app.shows("Ada · depth 0 · just now"));
    app.tap_choice("world 1");
    assert_eq!(hero_then_leave(&mut app), "Ada");

    assert!(app.shows("First · Ada"));
    app.tap_choice("menu-continue");
    assert_eq!(hero_then_leave(&mut app), "Ada");
}

#[test]
fn a_deleted_world_leaves_the_list_and_its_files_are_kept() {
    let mut app = TestApp::new(default());
    play_new_world(&mut app, "Doomed", "Ada");

    for id in ["title-solo", "world-delete 0", "world-delete"] {
        app.tap_choice(id);
    }

    assert!(!app.shows("Doomed") && !app.profile.path().join("worlds/Doomed").exists());
    assert!(app.profile.path().join("deleted/Doomed/world.toml").is_file());
}

#[test]
fn a_world_that_was_saved_as_a_file_opens_beside_the_first_on_pages_that_fit() {
    let mut app = TestApp::new(default());
    play_new_world(&mut app, "Embers", "Ada");
    app.tap_choice("title-solo");
    app.tap_choice("save 0");
    app.drive_until("the file", |app| app.shows("Embers.jsonl"));
    everywhere(&mut app, |app, window| {
        [Page::SaveFile, Page::OpenFile].into_iter().flat_map(|page| page_faults(app, page, window)).collect()
    });

    app.tap_choice("file 0");
    app.until("the list", |app| app.page() == Some(Page::Worlds { hosting: false }));

    assert!(app.shows("Embers 2") && app.profile.path().join("worlds/Embers/world.toml").is_file());
    app.tap_choice("world 0");
    assert_eq!(hero_then_leave(&mut app), "Ada");
}
