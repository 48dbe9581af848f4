//! Tells of the shared game as it happens: taunts, wins, rewards and feats as toasts, and the world's events in the chat.

use std::collections::VecDeque;

use bevy::prelude::*;
use hollow_shared::{
    content::Count,
    protocol::{
        Notice,
        roads::{CareerView, Event, Foe, RoadNews},
    },
    world::Cell,
};

use super::{
    ChatLog,
    toasts::{Toasting, Toasts},
};
use crate::{
    assets::I18n,
    scene::SceneState,
    session::NoticeReceived,
    state::{Screen, Step},
    ui::{
        roads::{event_line, feat_reward},
        toolkit::{
            context::UiContext,
            element::{Element, column, cover},
            page_stack::Pages,
            updates::Stale,
        },
    },
};

const SECONDS: f32 = 4.5;
const BANNER_SECONDS: f32 = 2.5;
const MAX_WAITING: usize = 8;
/// The icon of the toast that says to challenge a seal again.
const WOUNDED: &str = "sword";

#[derive(Resource, Default)]
struct Announcements {
    /// Each icon and text waits until no page and no other toast would hide it.
    waiting: VecDeque<(&'static str, String)>,
    /// The career as it was last told on this connection.
    career: Option<CareerView>,
    /// The real time at which the seal of the hero's room broke.
    seal_broke_at: Option<f32>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Announcements>()
        .add_systems(Update, (listen, show_next).chain().after(Toasting).in_set(Step::React));
    app.add_systems(OnExit(Screen::Playing), |mut announcements: ResMut<Announcements>| *announcements = default());
}

fn listen(
    mut notices: MessageReader<NoticeReceived>,
    (mut announcements, mut toasts, mut chat_log): (ResMut<Announcements>, ResMut<Toasts>, ResMut<ChatLog>),
    (scene, i18n, time): (Res<SceneState>, Res<I18n>, Res<Time<Real>>),
) {
    let Announcements { waiting, career, seal_broke_at } = &mut *announcements;
    let overlord = |number: u8| scene.content.story.overlords.get(usize::from(number));
    let speech = |speaker, text| i18n.tr_with("roads-speech", &[("name", &i18n.of(speaker)), ("text", &i18n.of(text))]);
    for NoticeReceived(notice) in notices.read() {
        let Notice::Roads(news) = notice else { continue };
        match &**news {
            &RoadNews::Taunt(number, taunt) => {
                if let Some((overlord, taunt)) =
                    overlord(number).and_then(|row| Some((row, row.taunts.get(usize::from(taunt))?)))
                {
                    toasts.clear();
                    toasts.show_for(SECONDS, "seal", speech(&overlord.name, taunt));
                }
            }
            RoadNews::Won(Foe::Lieutenant) => waiting.push_back((WOUNDED, i18n.tr("roads-won-lieutenant"))),
            RoadNews::Happened(event) => {
                let (icon, text) = event_line(&i18n, event);
                match event {
                    Event::SealBroken(cell, _) if *cell == scene.room.cell => {
                        *seal_broke_at = Some(time.elapsed_secs_wrapped());
                        chat_log.announce(text, time.elapsed_secs_f64());
                        let holder = scene.sites.as_ref().and_then(|sites| overlord(sites.seal.as_ref()?.overlord));
                        waiting.extend(holder.map(|holder| (icon, speech(&holder.name, &holder.defeat))));
                    }
                    _ => chat_log.announce(text, time.elapsed_secs_f64()),
                }
            }
            RoadNews::Rewarded(shards) => {
                waiting.push_front(("bank", i18n.tr_with("roads-rewarded", &[("amount", shards)])))
            }
            RoadNews::GavePile(shards) => {
                waiting.push_back(("gate", i18n.tr_with("roads-gave-pile", &[("amount", shards)])))
            }
            RoadNews::Career(now) => {
                if let Some(before) = career.replace(now.clone()) {
                    waiting.extend(achievements(&before, now, &scene, &i18n));
                }
            }
            _ => {}
        }
        waiting.truncate(MAX_WAITING);
    }
}

fn is_seal_whole(scene: &SceneState) -> bool {
    scene.sites.iter().filter_map(|sites| sites.seal.as_ref()).any(|seal| seal.health > 0)
}

/// The boons, the feats and the last fight that are new in a career.
fn achievements(before: &CareerView, now: &CareerView, scene: &SceneState, i18n: &I18n) -> Vec<(&'static str, String)> {
    let seals = |career: &CareerView| career.counts.get(Count::WorldSeals as usize).copied().unwrap_or_default();
    let is_unlocked =
        |needed: u32| seals(before) < needed.into() && u64::from(needed) <= seals(now) && !before.counts.is_empty();
    let boons = scene.content.powers.iter().filter(|boon| is_unlocked(boon.seals));
    let boons = boons.map(|boon| {
        ("boon", i18n.tr_with("roads-unlocked", &[("name", &i18n.of(&boon.name)), ("text", &i18n.of(&boon.text))]))
    });
    let new_feats = now.feats.iter().filter(|feat| !before.feats.contains(feat));
    let feats = new_feats.filter_map(|&number| scene.content.story.feats.get(usize::from(number))).map(|feat| {
        let name = i18n.of(&feat.name);
        let text = match feat_reward(i18n, scene, feat) {
            Some(reward) if feat.weapon.is_some() => {
                i18n.tr_with("roads-feat-weapon", &[("name", &name), ("reward", &reward)])
            }
            Some(reward) => i18n.tr_with("roads-feat-crest", &[("name", &name), ("reward", &reward)]),
            None => i18n.tr_with("roads-feat-earned", &[("name", &name)]),
        };
        ("trophy", text)
    });
    let is_called = before.last_fight.is_none() && now.last_fight.is_some() && scene.room.cell != Cell::ORIGIN;
    boons.chain(feats).chain(is_called.then(|| ("crown", i18n.tr("roads-king-waits")))).collect()
}

fn show_next(
    (mut announcements, mut toasts, mut stale): (ResMut<Announcements>, ResMut<Toasts>, ResMut<Stale>),
    (scene, pages): (Res<SceneState>, Res<Pages>),
) {
    // A reward's page is about to open, and in a small window a toast would hide a boss's hint.
    let is_busy = scene.has_offer() && !scene.status.held || scene.boss().is_some();
    if pages.top().is_some() || !toasts.is_empty() || is_busy || announcements.waiting.is_empty() {
        return;
    }
    // News of the win can come before news that it broke the seal.
    announcements.waiting.retain(|toast| toast.0 != WOUNDED || is_seal_whole(&scene));
    // A fight shows only one toast at a time.
    let count = announcements.waiting.len().min(if scene.status.fighting { 1 } else { 2 });
    announcements.waiting.drain(..count).for_each(|(icon, text)| toasts.show_for(SECONDS, icon, text));
    stale.0 = true;
}

/// Large letters across the room, when its seal breaks.
pub fn banner() -> Element {
    let left = |ui: &UiContext| {
        ui.get::<Announcements>().seal_broke_at.map_or(0.0, |at| BANNER_SECONDS - (ui.now() - at).abs())
    };
    cover().animated().rebuild_on(
        move |ui| left(ui) > 0.0,
        move |ui, is_shown| {
            if !is_shown {
                return Element::default();
            }
            let title = ui
                .title(ui.tr("roads-seal-broke"), ui.by_size(40.0, 30.0))
                .fading(ui.palette.gold, move |ui| left(ui) * 2.0);
            let title = column(0.0).padding(28.0, 6.0).fill(ui.palette.night.with_alpha(0.72)).child(title);
            column(0.0).centred().children([ui.icon("seal", 64.0), title]).style(|node| node.top = percent(24))
        },
    )
}
