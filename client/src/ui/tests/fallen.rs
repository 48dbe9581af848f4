//! What the panel of a fallen hero tells them.

use bevy::prelude::*;
use hollow_shared::{
    progress::{Pile, Shards, Sheet},
    protocol::{Companion, Notice},
};

use super::layout::{LONG_NAME, everywhere, page_faults};
use crate::{
    scene::SceneState,
    session::WorldMap,
    test_app::TestApp,
    ui::toolkit::page_stack::{Page, Pages},
};

fn fall(carried: u64, earlier: Option<u64>) -> TestApp {
    let mut app = TestApp::new(default());
    let mut scene = app.edit::<SceneState>();
    scene.status.shards = Shards(carried);
    scene.status.pile = earlier.map(|shards| {
        let mut pile = Pile::default();
        pile.shards = Shards(shards);
        pile
    });
    app.edit::<Pages>().open(Page::Fallen);
    app.settle();
    app
}

#[test]
fn the_panel_says_what_becomes_of_both_falls_shards() {
    let phrases = ["come back for them", "(636) still wait", "(636) will be lost"];
    for (carried, earlier, expected) in [
        (0, None, [false, false, false]),
        (5, None, [true, false, false]),
        (0, Some(636), [false, true, false]),
        (5, Some(636), [true, false, true]),
    ] {
        let mut app = fall(carried, earlier);

        assert!(app.shows("Start again"));
        assert_eq!(phrases.map(|phrase| app.shows(phrase)), expected, "{carried} in hand, {earlier:?} before");
    }
}

#[test]
fn a_friend_in_another_room_is_named_as_a_way_out_on_a_panel_that_fits() {
    let mut app = fall(1_234_567, Some(1_234_567));
    assert!(!app.shows("Or wait"));

    let friend = Companion::of(&Sheet::new(LONG_NAME.parse().unwrap()), None);
    app.edit::<WorldMap>().receive(&Notice::Party(vec![friend]));
    app.drive_until("the advice", |app| app.shows("Or wait"));

    everywhere(&mut app, |app, window| page_faults(app, Page::Fallen, window));
}
