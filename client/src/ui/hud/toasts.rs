//! Short-lived overlays: toasts, a room's title card, and the fade from black after a stair.

use bevy::prelude::*;
use hollow_shared::{
    combat::CueKind,
    content::Key,
    progress::{Card, Find, Item},
    protocol::{Denial, Notice},
};

use crate::{
    assets::{I18n, Pack},
    scene::SceneState,
    session::{Connection, CueReceived, NoticeReceived, WorldMap},
    state::{Screen, Step},
    ui::{
        labels::{card_effect, card_labels, icon_of, refusal_text},
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row},
            page_stack::{Page, Pages},
            updates::Stale,
        },
    },
};

const TOAST_SECONDS: f32 = 2.4;
/// For news that a player may not be expecting, and must have time to read.
const LONG_TOAST_SECONDS: f32 = 9.0;
const MAX_TOASTS: usize = 2;
const MAX_LINE_CHARS: usize = 56;
const TITLE_SECONDS: f32 = 1.7;
const FADE_SECONDS: f32 = 0.5;

/// Each toast's icon, text and seconds left.
#[derive(Resource, Default)]
pub(super) struct Toasts(Vec<(&'static str, String, f32)>);

impl Toasts {
    fn show(&mut self, icon: &'static str, text: String) {
        self.show_for(TOAST_SECONDS, icon, text);
    }

    fn show_found(&mut self, item: Item, scene: &SceneState, i18n: &I18n) {
        let item = scene.content.tables().item(item);
        self.show(icon_of(&item.look), i18n.tr_with("toast-found", &[("item", &i18n.item(item))]));
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn show_for(&mut self, seconds: f32, icon: &'static str, text: String) {
        self.0.retain(|toast| toast.1 != text);
        self.0.push((icon, text, seconds));
        self.0.drain(..self.0.len().saturating_sub(MAX_TOASTS));
    }
}

/// The systems that show the usual toasts.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Toasting;

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>().add_systems(
        Update,
        (toast_cues, toast_notices, introduce_traits).chain().in_set(Toasting).in_set(Step::React),
    );
    app.add_systems(OnExit(Screen::Playing), |mut toasts: ResMut<Toasts>| toasts.0.clear());
    app.add_systems(OnEnter(Screen::Playing), |mut toasts: ResMut<Toasts>, pack: Res<Pack>, i18n: Res<I18n>| {
        for file in pack.broken() {
            toasts.show("gear", i18n.tr_with("toast-broken-file", &[("file", file)]));
        }
    });
}

fn toast_cues(
    (mut toasts, mut stale): (ResMut<Toasts>, ResMut<Stale>),
    mut cues: MessageReader<CueReceived>,
    scene: Res<SceneState>,
    i18n: Res<I18n>,
    time: Res<Time>,
) {
    let before = toasts.0.last().map(|toast| toast.1.clone());
    toasts.0.retain_mut(|toast| {
        toast.2 -= time.delta_secs();
        toast.2 > 0.0
    });
    let own = scene.hero().id;
    let mut opening = false;
    for CueReceived(cue) in cues.read() {
        let amount = i18n.amount(cue.amount);
        let friend = scene.find_actor(cue.actor).and_then(|shown| shown.name.as_ref()).filter(|_| cue.actor != own);
        // The cue that follows a chest's cue is its reward.
        // After a win all the chests open at once, and the number by the hero adds them up.
        let is_in_reach = cue.position.distance(scene.hero().position) < 1.5;
        // A shrine has a chest's cue too, and a toast of its own.
        let is_chest = cue.kind == CueKind::Chest && scene.room.kind.is_fight();
        let from_chest = std::mem::replace(&mut opening, is_chest && cue.by == own && is_in_reach);
        match (cue.kind, friend) {
            (CueKind::Shards, _) if from_chest => {
                toasts.show("chest", i18n.tr_with("toast-chest-shards", &[("amount", &amount)]))
            }
            (CueKind::Heal, _) if from_chest => {
                toasts.show("heart", i18n.tr_with("toast-chest-heal", &[("amount", &amount)]))
            }
            (CueKind::Phase, _) if let Some(name) = scene.challenger() => {
                toasts.show("crown", i18n.tr_with("boss-rages-named", &[("name", &i18n.of(name)), ("phase", &amount)]))
            }
            (CueKind::Phase, _) if scene.citadel.is_none() => toasts.show(
                "crown",
                i18n.about_boss(scene.content, scene.room.biome, "rages", "toast-phase", &[("phase", &amount)]),
            ),
            (CueKind::Loot, _) if cue.actor == own || cue.by == own => {
                if let Some(item) = scene.content.items().nth(cue.amount as usize) {
                    toasts.show_found(item, &scene, &i18n);
                }
            }
            (CueKind::Snare, _) if cue.actor == own => toasts.show("threat", i18n.tr("toast-snared")),
            (CueKind::Wave, _) if scene.citadel.is_none() => toasts.show("threat", i18n.tr("toast-wave")),
            (CueKind::Fall, Some(name)) => toasts.show("skull", i18n.tr_with("toast-friend-fell", &[("name", name)])),
            (CueKind::Revive, _) if cue.actor == own => toasts.show("heart", i18n.tr("toast-revived")),
            _ => {}
        }
    }
    stale.0 |= before.as_ref() != toasts.0.last().map(|toast| &toast.1);
}

fn toast_notices(
    mut toasts: ResMut<Toasts>,
    mut notices: MessageReader<NoticeReceived>,
    (world_map, pages): (Res<WorldMap>, Res<Pages>),
    (scene, connection): (Res<SceneState>, Option<Res<Connection>>),
    i18n: Res<I18n>,
) {
    for NoticeReceived(notice) in notices.read() {
        match notice {
            Notice::Picked(card) => {
                let (icon, name, _) = card_labels(*card);
                // What spoils are worth depends on a depth that the notice does not give.
                let effect = (!matches!(card, Card::Purse | Card::Ration))
                    .then(|| card_effect(&i18n, scene.content, *card, default()));
                toasts.show(icon, [i18n.tr(name)].into_iter().chain(effect).collect::<Vec<_>>().join(": "));
            }
            Notice::Cleared(..) => toasts.show("door", i18n.tr("toast-doors")),
            Notice::Mended(_) => toasts.show("door", i18n.tr("toast-mended")),
            Notice::Looted(item) => toasts.show_found(*item, &scene, &i18n),
            Notice::Found(Find::Rest) => toasts.show("spring", i18n.tr("toast-rested")),
            Notice::Found(Find::Shards(shards)) => {
                toasts.show("shard", i18n.tr_with("toast-prize", &[("amount", shards)]))
            }
            Notice::Found(Find::Nothing) => toasts.show("dice", i18n.tr("toast-no-prize")),
            Notice::Content { is_last: true, .. }
                if connection.as_ref().is_some_and(|it| it.session.replica().has_unreadable_content()) =>
            {
                toasts.show_for(LONG_TOAST_SECONDS, "gear", i18n.tr("toast-unreadable-content"));
            }
            Notice::InvitationSent(name) => toasts.show("party", i18n.tr_with("party-sent-to", &[("name", name)])),
            Notice::SharedWin(_) => toasts.show("party", i18n.tr("toast-shared-win")),
            Notice::Retreated(cell) => {
                let text = i18n.tr_with("toast-retreated", &[("place", &i18n.place(*cell, world_map.biome(*cell)))]);
                toasts.show_for(LONG_TOAST_SECONDS, "door", text);
            }
            // The pack shows its own refusals.
            Notice::DealRefused(refusal) if !matches!(pages.top(), Some(Page::Trade(_) | Page::Roads(_))) => {
                toasts.show("pack", refusal_text(&i18n, *refusal));
            }
            Notice::Entered(entered) => {
                // No title card covers a fight, so a toast names the room.
                if entered.status.fighting && !entered.citadel {
                    toasts.show(
                        "door",
                        format!("{} · {}", i18n.biome(entered.room.biome), i18n.room(&scene.room, scene.content)),
                    );
                }
                if let Some(warning) =
                    entered.room.hazard().and_then(|hazard| i18n.try_tr(&format!("hazard-{}", hazard.key()), &[]))
                {
                    toasts.show("skull", warning);
                }
            }
            Notice::Prize(shards) => toasts.show("shard", i18n.tr_with("saga-prize", &[("amount", shards)])),
            Notice::Denied(Denial::CitadelShut) => toasts.show("portal", i18n.tr("saga-shut")),
            Notice::Lit(_) => toasts.show("flame", i18n.tr("toast-checkpoint")),
            Notice::Recovered(shards) => toasts.show("shard", i18n.tr_with("toast-recovered", &[("amount", shards)])),
            _ => {}
        }
    }
}

/// Says what an elite's trait does, the first time that the player meets it.
fn introduce_traits(mut toasts: ResMut<Toasts>, scene: Res<SceneState>, i18n: Res<I18n>, mut known: Local<Vec<Key>>) {
    let mut traits = scene.enemies().filter_map(|enemy| scene.trait_of(enemy));
    // In a small window a toast would hide a boss's hint.
    if toasts.0.is_empty()
        && scene.boss().is_none()
        && let Some(new) = traits.find(|row| !known.contains(&row.key))
    {
        known.push(new.key);
        toasts.show_for(TOAST_SECONDS * 2.0, "threat", format!("{}: {}", i18n.of(&new.name), i18n.of(&new.text)));
    }
}

pub fn is_showing(ui: &UiContext) -> bool {
    !ui.get::<Toasts>().0.is_empty()
}

/// In a fight only the latest is shown, so that it stays below the room's floor.
pub fn toasts() -> Element {
    let showing = |ui: &UiContext| {
        let toasts = &ui.get::<Toasts>().0;
        let skipped = if ui.scene.status.fighting { toasts.len().saturating_sub(1) } else { 0 };
        toasts.iter().skip(skipped).map(|toast| (toast.0, toast.1.clone())).collect::<Vec<_>>()
    };
    column(0.0).rebuild_on(showing, |ui, toasts| {
        let toast = |(icon, text): (&str, String)| {
            let is_long = text.chars().count() > MAX_LINE_CHARS;
            let text = ui.strong(text, ui.by_size(14.0, 13.0));
            let text = if is_long { text.wrapped_at(ui.by_size(480.0, 440.0)) } else { text };
            ui.panel().padding(14.0, ui.by_size(5.0, 2.0)).child(row(8.0).children([ui.icon(icon, 16.0), text]))
        };
        column(7.0).centred().children(toasts.into_iter().map(toast))
    })
}

pub fn is_any_shown(ui: &UiContext) -> bool {
    !ui.get::<Toasts>().0.is_empty()
}

pub fn is_title_shown(ui: &UiContext) -> bool {
    ui.scene.age < TITLE_SECONDS && !ui.scene.status.fighting && !ui.scene.status.is_fallen()
}

pub fn title_card() -> Element {
    cover().animated().rebuild_on(
        |ui| (ui.scene.visit, is_title_shown(ui)),
        |ui, (_, shown)| {
            if !shown {
                return Element::default();
            }
            let room = &ui.scene.room;
            let palette = ui.palette;
            let opacity = |ui: &UiContext| (ui.scene.age * 4.0).min((TITLE_SECONDS - ui.scene.age) * 2.5);
            let number = format!(
                "{} · {}",
                ui.i18n.biome(room.biome),
                ui.tr_with("room-number", &[("depth", &room.cell.depth())])
            )
            .to_uppercase();
            let names: Vec<&str> = room.cleared_by.iter().take(3).map(|name| name.as_str()).collect();
            let credit = (!names.is_empty()).then(|| ui.tr_with("room-cleared-by", &[("names", &names.join(", "))]));
            let card = column(0.0).centred().children([
                ui.text(format!("✦  {number}  ✦"), FontFace::Strong, 13.0, palette.gold).fading(palette.gold, opacity),
                ui.title(ui.room_name(), ui.by_size(40.0, 30.0)).fading(palette.cream, opacity),
            ]);
            card.children(credit.map(|credit| ui.plain(credit, 13.0).fading(palette.cream, opacity)))
                .style(|node| node.top = percent(56))
        },
    )
}

/// Fades in from black on every arrival that is not through a door.
pub fn fade_from_black() -> Element {
    let darkness = |ui: &UiContext| match ui.scene.via {
        Some(via) if !via.is_vertical() => 0.0,
        _ => (1.0 - (ui.scene.age / FADE_SECONDS).powi(2)).max(0.0),
    };
    cover()
        .animated()
        .when(move |ui| darkness(ui) > 0.0)
        .bind(move |ui| BackgroundColor(ui.palette.night.with_alpha(darkness(ui))))
}
