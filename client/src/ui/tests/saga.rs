//! What spectators and guests are shown at the end of a saga.

use bevy::prelude::*;

use super::layout::{everywhere, layout_faults, page_faults};
use crate::{
    scene::{CitadelCamera, SceneState},
    state::Step,
    test_app::TestApp,
    ui::toolkit::{
        Layer,
        page_stack::{Page, Pages},
    },
};

fn at_the_end_of_a_saga() -> TestApp {
    let mut app = TestApp::new(default());
    app.watch(64);
    app.until("the end of a saga", |app| {
        app.saga_replica().ending().is_some() && app.saga_replica().board().is_some_and(|board| board.winner.is_some())
    });
    // With no more packets arriving, the end screen stays.
    app.world_mut().remove_resource::<bevy_renet::RenetClient>();
    app
}

#[test]
fn a_fallen_hero_is_shown_how_the_saga_ended() {
    let mut app = at_the_end_of_a_saga();
    let fall = |mut scene: ResMut<SceneState>| scene.status.hp = 0.0;
    app.add_systems(Update, fall.after(Step::CopyState).before(Step::React));

    app.edit::<Pages>().open(Page::Fallen);
    app.settle();

    assert!(app.scene().status.is_fallen() && app.page().is_none() && app.shows("takes the throne"));
}

#[test]
fn a_spectators_panels_the_end_screen_and_the_past_sagas_fit() {
    let mut app = at_the_end_of_a_saga();
    app.until("the camera to settle", |app| app.world().resource::<CitadelCamera>().rise() == 0.0);
    assert!(app.shows("takes the throne"));

    everywhere(&mut app, |app, window| {
        app.edit::<Pages>().clear();
        app.settle();
        [layout_faults(app, Layer::Hud, window), page_faults(app, Page::Sagas, window)].concat()
    });
}
