//! The shared game's pages fit, and open when they should.

use bevy::prelude::*;
use hollow_shared::{
    Name,
    content::{Count, PowerId},
    progress::Shards,
    protocol::roads::{CareerView, Event, GateView, GraveView, Heroes, RoadNews, SealView, Sites},
    world::{Cell, Depth, Direction},
};

use super::layout::{LONG_NAME, everywhere, layout_faults, page_faults};
use crate::{
    config::Action,
    input::{InputEvent, InputQueue},
    scene::{SceneState, Site},
    session::{Connection, NoticeReceived},
    test_app::TestApp,
    ui::toolkit::{
        Layer,
        page_stack::{Page, Pages, RoadsTab},
    },
};

/// A solo game in the Hearth, whose state then stays as the test sets it.
fn in_the_hearth() -> TestApp {
    let mut app = TestApp::new(default());
    app.play(1);
    app.until("the keeper", |app| app.scene().site(Site::Keeper).is_some());
    app.world_mut().remove_resource::<Connection>();
    app
}

fn tell(app: &mut TestApp, news: impl IntoIterator<Item = RoadNews>) {
    app.world_mut().write_message_batch(news.into_iter().map(|news| NoticeReceived(news.into())));
    app.settle();
}

fn long_name() -> Name {
    LONG_NAME.parse().unwrap()
}

fn crowd() -> Heroes {
    Heroes { names: vec![long_name(); Heroes::MAX_NAMES], total: 1234 }
}

fn far_cell() -> Cell {
    Cell::on_road(Direction::North, Depth(120)).unwrap()
}

#[test]
fn a_new_hero_hears_the_goal_is_pointed_to_a_seal_and_can_talk_to_the_keeper() {
    let mut app = in_the_hearth();
    app.edit::<SceneState>().age = 8.0;
    app.until("the slow update", |app| app.scene().age > 8.5);
    assert!(app.shows("The overlords have put a seal on each, 12 rooms out") && app.shows("Seal in 12 rooms"));

    let keeper = app.scene().site(Site::Keeper).unwrap();
    app.edit::<SceneState>().actors[0].actor.position = keeper + Vec2::X;
    app.edit::<InputQueue>().push_back(InputEvent { action: Some(Action::Interact), ..default() });
    app.settle();

    assert_eq!(app.page(), Some(Page::Roads(RoadsTab::Keeper)));
    assert!(app.shows("All six seals still hold"));
}

#[test]
fn every_tab_and_the_hud_fit_for_a_veteran() {
    let mut app = in_the_hearth();
    let mut overview = app.world().resource::<crate::session::WorldMap>().roads().overview.clone().unwrap();
    overview.roads.iter_mut().for_each(|road| road.next = Depth(120));
    let gates = (2..12).map(|boss| (Direction::North, Depth(3 * boss))).collect();
    tell(&mut app, [RoadNews::Overview(overview), RoadNews::Gates(gates)]);

    for last_fight in [None, Some(Depth(12))] {
        let (counts, feats) = (vec![9999; Count::KEYS.len()], (0..26).collect());
        let career = CareerView { counts, feats, look: None, reach: Depth(18), last_fight, grave: Some(far_cell()) };
        tell(&mut app, [RoadNews::Career(career)]);
        everywhere(&mut app, |app, window| {
            let tabs = [RoadsTab::Keeper, RoadsTab::Seals, RoadsTab::Gates, RoadsTab::Feats].map(Page::Roads);
            let pages = tabs.into_iter().chain([Page::Pause, Page::Map]);
            let mut found: Vec<_> = pages.flat_map(|page| page_faults(app, page, window)).collect();
            app.edit::<Pages>().clear();
            app.settle();
            found.extend(layout_faults(app, Layer::Hud, window));
            found
        });
    }
}

#[test]
fn the_sites_pages_fit_with_the_longest_names() {
    let mut app = in_the_hearth();
    app.edit::<SceneState>().status.shards = Shards(1_234_567);

    for left in [999, 0] {
        app.edit::<SceneState>().sites = Some(Sites {
            cell: far_cell(),
            seal: Some(SealView { health: left, overlord: 2, players: 200, wounded_by: crowd(), is_rewarded: false }),
            gate: Some(GateView { paid: Shards(1_234_567), left: Shards(u64::from(left) * 1000), paid_by: crowd() }),
            grave: Some(GraveView {
                owner: long_name(),
                depth: Depth(120),
                boons: (0..6).map(PowerId).collect(),
                is_beaten: left == 0,
            }),
            ..default()
        });
        everywhere(&mut app, |app, window| {
            [Page::Seal, Page::Gate, Page::Grave].into_iter().flat_map(|page| page_faults(app, page, window)).collect()
        });
    }
}

#[test]
fn what_was_missed_waits_for_a_fight_to_end_and_fits_as_the_ending_does() {
    let mut app = in_the_hearth();
    app.edit::<SceneState>().status.held = true;
    let events = [
        Event::RingEnded(Depth(12), long_name()),
        Event::Record(Depth(120), long_name()),
        Event::GraveBeaten(far_cell(), crowd(), Shards(4800)),
    ];
    let deeds =
        [vec![Event::SealBroken(far_cell(), crowd()); 3], vec![Event::GateBuilt(far_cell(), crowd()); 2]].concat();
    tell(&mut app, events.into_iter().chain(deeds).map(RoadNews::Missed));
    let age = app.scene().age;
    app.until("a second of the fight", |app| app.scene().age > age + 1.0);
    assert_eq!(app.page(), None);

    app.edit::<SceneState>().status.held = false;
    app.until("the chronicle", |app| app.page() == Some(Page::Away));
    app.edit::<Pages>().clear();
    tell(&mut app, [RoadNews::Ending { ring: Depth(12), heroes: 20 }, RoadNews::Credits(vec![long_name(); 20])]);
    app.until("the ending", |app| app.page() == Some(Page::Ending));

    assert!(app.shows(LONG_NAME));
    everywhere(&mut app, |app, window| {
        [Page::Away, Page::Ending].into_iter().flat_map(|page| page_faults(app, page, window)).collect()
    });
}
