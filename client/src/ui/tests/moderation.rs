//! The pages and the words of moderation.

use bevy::prelude::*;
use hollow_net::client::Failure;
use hollow_shared::{
    protocol::{
        Reason,
        moderation::{Explanation, ModerationNews, Role, Verb},
    },
    world::Cell,
};

use super::layout::{LONG_NAME, everywhere, page_faults};
use crate::{
    assets::I18n,
    session::{Dismissal, SessionError},
    state::Screen,
    test_app::TestApp,
    ui::{
        hud::ChatLog,
        moderation::{Moderation, span_text},
        pages::game::player_actions,
        toolkit::page_stack::{Page, Pages},
    },
};

#[test]
fn the_pages_fit_and_only_a_moderator_is_offered_a_ban() {
    let mut app = TestApp::new(default());
    app.edit::<ChatLog>().players = (300, vec![(LONG_NAME.parse().unwrap(), Cell::ORIGIN); 40]);
    player_actions::open(app.world_mut(), LONG_NAME.parse().unwrap());
    for role in [Role::Moderator, Role::Player] {
        app.edit::<Moderation>().role = Some(role);
        app.settle();
        assert_eq!([app.shows("Ban"), app.shows("Report")], [role == Role::Moderator, true]);
    }
    for role in [Role::Moderator, Role::Player] {
        app.edit::<Moderation>().role = Some(role);
        everywhere(&mut app, |app, window| {
            [Page::Players, Page::PlayerActions].into_iter().flat_map(|page| page_faults(app, page, window)).collect()
        });
    }
}

#[test]
fn a_banned_player_is_shown_the_reason_and_the_end() {
    let mut app = TestApp::new(default());
    let reason = "word ".repeat(40).trim().to_owned();
    let ban = Explanation { reason: reason.clone(), seconds_left: Some(7260) };
    app.insert_resource(SessionError::Connection(Failure::Refused(Reason::Banned)));
    app.insert_resource(Dismissal(Some(ModerationNews::Dismissed(ban))));

    page_faults(&mut app, Page::Error, Vec2::ZERO);

    assert!(app.shows(&format!("The ban ends in 2 h 1 min. Reason: {reason}")));
    everywhere(&mut app, |app, window| page_faults(app, Page::Error, window));
}

#[test]
fn every_command_has_its_words_and_a_span_is_never_rounded_down() {
    let app = TestApp::new(default());
    let i18n = app.world().resource::<I18n>();

    for verb in Verb::all() {
        for part in ["done", "usage"] {
            assert!(
                i18n.try_tr(&format!("moderation-{part}-{}", verb.word()), &[("name", &"Ada"), ("span", &"1 h")])
                    .is_some(),
                "{verb:?}"
            );
        }
    }
    let spans = [59, 60, 61, 3600, 86_399, 86_401, 604_800].map(|seconds| span_text(i18n, seconds));
    assert_eq!(spans, ["59 s", "1 min", "2 min", "1 h", "24 h", "1 d 1 h", "7 d"]);
}

#[test]
fn a_long_line_of_chat_gets_the_height_that_its_rows_need() {
    let mut app = TestApp::new(default());
    app.edit::<NextState<Screen>>().set(Screen::Playing);
    app.settle();
    app.edit::<Pages>().only(Page::Chat);
    let lines = ["short".to_owned(), "many words ".repeat(10)];
    lines.iter().for_each(|line| app.edit::<ChatLog>().note(line.clone(), 0.0));
    app.settle();

    let mut texts = app.world_mut().query::<(&Text, &ComputedNode)>();
    let [short, long] = lines.map(|line| texts.iter(app.world()).find(|text| text.0.0 == line).unwrap().1.size.y);

    assert!(long > 1.9 * short, "{short}, {long}");
}
