//! The two pages that open by themselves: what the player has missed, and a ring's ending with its credits.

use bevy::prelude::*;
use hollow_shared::{
    Name,
    protocol::{
        Notice,
        roads::{Event, RoadNews},
    },
};

use crate::{
    config::Flags,
    scene::SceneState,
    session::NoticeReceived,
    state::{Screen, Step},
    ui::{
        roads::event_line,
        toolkit::{
            context::UiContext,
            element::{Element, column, row},
            page_stack::{Page, Pages},
        },
    },
};

/// A server tells of no more events than this, or names in the credits. What is past that is ignored.
const MAX_EVENTS: usize = 8;
const MAX_NAMES: usize = 200;
/// The credits show this many names at once, for this long.
const NAMES_AT_ONCE: usize = 9;
const NAME_SECONDS: f32 = 4.0;
/// The delay before the ending opens, to see the last boss die.
const ENDING_DELAY_SECONDS: f32 = 3.0;

#[derive(Resource, Default)]
struct News {
    missed: Vec<Event>,
    credits: Vec<Name>,
    /// How many heroes broke the ring, named or not.
    heroes: u32,
    /// The page that is to open, and the real time at which it may.
    due: Option<(Page, f32)>,
    opened_at: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<News>().add_systems(Update, listen.in_set(Step::React));
    app.add_systems(OnExit(Screen::Playing), |mut news: ResMut<News>| *news = default());
}

fn listen(
    mut notices: MessageReader<NoticeReceived>,
    (mut news, mut pages): (ResMut<News>, ResMut<Pages>),
    (scene, screen, flags, time): (Res<SceneState>, Res<State<Screen>>, Res<Flags>, Res<Time<Real>>),
) {
    let now = time.elapsed_secs_wrapped();
    for NoticeReceived(notice) in notices.read() {
        match notice {
            Notice::Welcome(_) => news.missed.clear(),
            Notice::Roads(told) => match &**told {
                RoadNews::Missed(event) if news.missed.len() < MAX_EVENTS => {
                    news.missed.push(event.clone());
                    news.due = Some((Page::Away, now + 0.5));
                }
                &RoadNews::Ending { heroes, .. } => {
                    (news.heroes, news.due) = (heroes, Some((Page::Ending, now + ENDING_DELAY_SECONDS)));
                    news.credits.clear();
                }
                RoadNews::Credits(names) if news.credits.len() < MAX_NAMES => news.credits.extend_from_slice(names),
                _ => {}
            },
            _ => {}
        }
    }
    let is_free = *screen == Screen::Playing && pages.top().is_none() && !scene.status.held && !flags.is_unattended();
    if let Some((page, _)) = news.due.take_if(|due| is_free && now >= due.1) {
        news.opened_at = now;
        pages.open_guarded(page);
    }
}

pub fn away(ui: &UiContext) -> Element {
    let width = ui.by_size(760.0, 880.0);
    let lines = ui.get::<News>().missed.iter().map(|event| {
        let (icon, text) = event_line(ui.i18n, event);
        ui.iconed(icon, ui.plain(text, ui.by_size(15.0, 12.0)).wrapped_at(width - 92.0))
    });
    let lines = column(ui.by_size(9.0, 2.0)).children(lines);
    ui.dialog(width, "roads-title", "roads-away", [lines, ui.back("menu-continue")])
}

pub fn ending(ui: &UiContext) -> Element {
    let story =
        ui.scene.content.story.ending.iter().map(|line| ui.plain(ui.i18n.of(line), 15.0).wrapped(Justify::Center));
    let first_name = |ui: &UiContext| {
        let news = ui.get::<News>();
        let turn = ((ui.now() - news.opened_at) / NAME_SECONDS) as usize;
        turn % news.credits.len().div_ceil(NAMES_AT_ONCE).max(1) * NAMES_AT_ONCE
    };
    let credits = column(0.0).rebuild_on(first_name, |ui, first| {
        let names = ui.get::<News>().credits.iter().skip(first).take(NAMES_AT_ONCE);
        let names = names.map(|name| ui.strong(name.as_str(), 16.0).coloured(ui.palette.gold));
        row(28.0).centred().style(|node| (node.flex_wrap, node.min_height) = (FlexWrap::Wrap, px(70))).children(names)
    });
    let heading = ui.tr_with("roads-credits", &[("count", &ui.get::<News>().heroes)]);
    let crown = (!ui.canvas.is_compact()).then(|| row(0.0).centred().child(ui.icon("crown", 64.0)));
    let body = crown.into_iter().chain(story).chain([
        row(0.0).centred().child(ui.eyebrow(&heading, ui.palette.muted)),
        credits,
        ui.back("roads-go-on"),
    ]);
    ui.dialog(820.0, "title-name", "roads-ending", body)
}
