//! The overlay after a clear: three cards, and then any drafts.

mod draft;
mod exit_choice;

use bevy::prelude::*;
use hollow_shared::{
    progress::{Card, Offer},
    world::Direction,
};

use self::exit_choice::{ExitChoice, exits};
use crate::{
    input::Device,
    scene::SceneState,
    session::{Autoplay, Connection},
    state::{Screen, Step},
    ui::{
        labels::{card_effect, card_labels},
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row},
            menu::Choice,
            page_stack::{Page, Pages},
        },
    },
};

/// The delay before the overlay opens, to see the last enemy fall and the chests fly.
const OPEN_DELAY_SECONDS: f32 = 1.25;
/// After a boss, there is its death to see, and outside a fight there is little.
const BOSS_DELAY_SECONDS: f32 = 2.2;
const SHORT_DELAY_SECONDS: f32 = 0.5;

const NUMBER_KEYS: [KeyCode; 8] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
    KeyCode::Digit7,
    KeyCode::Digit8,
];

#[derive(Resource, Default)]
struct Opening {
    visit: u32,
    /// The run, and the choices that were owed in it.
    owed: (u32, u32),
    /// Seconds until the overlay opens by itself.
    due: Option<f32>,
    was_fighting: bool,
    /// Whether a card has been on offer during this visit. A draft that follows none leads through no exit.
    has_offered_card: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<ExitChoice>().init_resource::<Opening>().init_resource::<draft::Replacing>();
    app.add_systems(OnEnter(Screen::Playing), |mut exit_choice: ResMut<ExitChoice>, mut opening: ResMut<Opening>| {
        *exit_choice = default();
        *opening = default();
    });
    app.add_systems(Update, (exit_choice::follow_others, offer).in_set(Step::React).run_if(in_state(Screen::Playing)));
}

fn offer(
    mut opening: ResMut<Opening>,
    mut pages: ResMut<Pages>,
    scene: Res<SceneState>,
    autoplay: Option<Res<Autoplay>>,
    time: Res<Time<Real>>,
) {
    let status = &scene.status;
    if opening.visit != scene.visit {
        *opening = Opening { visit: scene.visit, owed: opening.owed, ..default() };
    }
    opening.has_offered_card |= status.offer.is_some();
    let (run, owed) = std::mem::replace(&mut opening.owed, (status.run, scene.choices_owed()));
    if scene.choices_owed() > if run == status.run { owed } else { 0 } {
        opening.due = Some(match status.offer {
            Some(offer) if offer.is_from_boss() => BOSS_DELAY_SECONDS,
            None if run == status.run => SHORT_DELAY_SECONDS,
            _ => OPEN_DELAY_SECONDS,
        });
    }
    opening.due = opening.due.map(|seconds| seconds - time.delta_secs());
    // The overlay gives way to somebody else's fight, and comes back after it.
    let fight_began = !std::mem::replace(&mut opening.was_fighting, status.fighting) && status.fighting;
    if status.fighting && (opening.due.is_some() || fight_began && pages.contains(Page::Cards)) {
        opening.due = Some(OPEN_DELAY_SECONDS);
    }
    if !scene.has_offer() || status.held || status.is_fallen() || fight_began {
        return pages.close(Page::Cards);
    }
    if pages.top().is_none()
        && autoplay.map_or_else(|| opening.due.take_if(|seconds| *seconds <= 0.0).is_some(), |ai| ai.choice().is_some())
    {
        pages.open_guarded(Page::Cards);
    }
}

pub fn page() -> Element {
    let inputs = |ui: &UiContext| {
        let status = &ui.scene.status;
        let exits = (ui.get::<ExitChoice>().exit(ui.scene), Direction::ALL.map(|way| ui.beyond(way)));
        (status.offer, status.owed, status.fighting, exits, (status.loadout.clone(), *ui.get::<draft::Replacing>()))
    };
    cover().rebuild_on(inputs, |ui, (offer, owed, is_fighting, (exit, _), _)| match offer {
        Some(offer) if is_fighting => strip(ui, offer),
        Some(offer) => overlay(ui, offer, owed, exit),
        None => draft::page(ui, (ui.get::<Opening>().has_offered_card && ui.scene.choices_owed() == 1).then_some(exit)),
    })
}

/// The choice that picks a card, by click or by its number, and then takes `exit`.
fn picking(index: usize, card: Card, exit: Option<Direction>) -> Choice {
    let pick = move |world: &mut World| {
        if let Some(mut connection) = world.get_resource_mut::<Connection>()
            && let Some(request) = connection.view().map(|view| view.pick(card, exit))
        {
            connection.request(request);
        }
    };
    Choice::new(card_labels(card).1, pick).hotkey(NUMBER_KEYS[index])
}

fn number_key(ui: &UiContext, index: usize) -> Option<Element> {
    (ui.device() == Device::Keyboard).then(|| ui.keycap(&(index + 1).to_string()))
}

/// Dims a card while the page ignores clicks.
fn veil(ui: &UiContext) -> Element {
    cover().fill(ui.palette.panel.with_alpha(0.75)).visible_when(|ui| ui.get::<Pages>().is_guarded())
}

/// The cards as one low row, which leaves a friend's fight in view.
fn strip(ui: &UiContext, offer: Offer) -> Element {
    let cards = offer.cards.into_iter().enumerate().map(|(index, card)| {
        let (icon, ..) = card_labels(card);
        let face = ui.focusable(picking(index, card, None)).children(number_key(ui, index));
        face.children([ui.icon(icon, 16.0), ui.strong(card_effect(ui.i18n, ui.scene.content, card, offer.depth), 13.0)])
    });
    let cards = row(6.0).children(cards).child(ui.back("menu-back"));
    cover()
        .centred()
        .style(|node| (node.justify_content, node.padding.bottom) = (JustifyContent::End, px(4)))
        .child(cards)
}

fn overlay(ui: &UiContext, offer: Offer, owed: u32, exit: Option<Direction>) -> Element {
    let room = &ui.scene.room;
    let is_of_this_room = offer.depth == room.cell.depth();
    let (eyebrow, title) = if !offer.is_from_boss() {
        ("clear-eyebrow", ui.tr("clear-title"))
    } else if is_of_this_room {
        ("clear-boss-eyebrow", ui.i18n.about_boss(ui.scene.content, room.biome, "fell", "clear-boss", &[]))
    } else {
        ("clear-boss-eyebrow", ui.tr("clear-title"))
    };
    let summary = ui.muted("", 14.0).bind_text(move |ui| {
        let summary = ui.tr_with("clear-summary", &[("shards", &ui.scene.status.shards), ("depth", &offer.depth)]);
        let more = if owed == 1 { ui.room_name() } else { ui.tr_with("clear-owed", &[("count", &owed)]) };
        format!("{summary} · {more}")
    });
    let advice = ui
        .plain("", 16.0)
        .bind_text(|ui| ui.tr(if ui.get::<Pages>().is_guarded() { "clear-guarded" } else { "clear-text" }));
    let texts = if ui.canvas.is_compact() { row(14.0) } else { column(2.0) };
    let is_checkpoint = offer.is_from_boss() && ui.scene.status.checkpoint == room.cell;
    let checkpoint = is_checkpoint.then(|| {
        ui.iconed("flame", ui.text(ui.tr("clear-checkpoint"), FontFace::Strong, 14.0, ui.palette.gold)).centred()
    });
    // While more picks are owed, the hero stays in the room.
    let leaving = exit.filter(|_| ui.scene.choices_owed() == 1);
    let cards = offer.cards.into_iter().enumerate().map(|(index, card)| {
        let (icon, name, _) = card_labels(card);
        let effect = card_effect(ui.i18n, ui.scene.content, card, offer.depth);
        let face = ui.focusable(picking(index, card, leaving)).centred().padding(6.0, ui.by_size(14.0, 5.0));

        face.style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(ui.by_size(6.0, 1.0))))
            .children(number_key(ui, index).map(|key| key.pin(7.0, 7.0)))
            .children([
                ui.icon(icon, ui.by_size(64.0, 36.0)),
                ui.title(ui.tr(name), 20.0),
                ui.text(effect, FontFace::Strong, 14.0, ui.palette.gold),
                veil(ui),
            ])
    });
    let health = ui.iconed("heart", ui.strong("", 14.0).bind_text(|ui| ui.health()));
    let body =
        [texts.centred().children([advice, row(12.0).children([summary, health])])].into_iter().chain(checkpoint);
    let cards = ui.side_by_side(cards);
    let onward = match &ui.scene.status.loadout.offer {
        Some(next) => ui
            .iconed("boon", ui.strong(ui.tr_with("clear-next", &[("choice", &ui.tr(draft::title(next.kind)))]), 14.0))
            .centred(),
        None => exits(ui, exit),
    };
    ui.dialog_titled(820.0, eyebrow, title, body.chain([cards, onward, stay_button(ui)]))
}

/// The icon and the message of the site that is most worth staying for.
fn site_to_see(ui: &UiContext) -> Option<(&'static str, &'static str)> {
    let sites = ui.scene.sites.as_ref()?;
    let notes = [
        (ui.scene.has_open_seal() && ui.seal_percent() == Some(0), ("seal", "roads-echo-is-here")),
        (ui.scene.has_open_seal(), ("seal", "roads-seal-is-here")),
        (sites.grave.as_ref().is_some_and(|grave| !grave.is_beaten), ("grave", "roads-grave-is-here")),
        (sites.gate.is_some(), ("gate", "roads-gate-is-here")),
    ];
    notes.into_iter().find(|note| note.0).map(|note| note.1)
}

/// Closes the overlay. It says what there is to stay for.
fn stay_button(ui: &UiContext) -> Element {
    let note = |icon, text: Element| ui.iconed(icon, text.coloured(ui.palette.gold));
    let chests = |ui: &UiContext| ui.scene.unopened_chests().count();
    let count = ui.strong("", 14.0).bind_text(move |ui| ui.tr_with("clear-chests", &[("count", &chests(ui))]));
    ui.back("clear-stay").children([
        note("chest", count).when(move |ui| chests(ui) > 0 && !ui.scene.has_open_seal()),
        note("shard", ui.strong(ui.tr("clear-pile"), 14.0))
            .when(|ui| ui.pile_here().is_some() && site_to_see(ui).is_none()),
        note("coin", ui.strong(ui.tr("clear-merchant"), 14.0))
            .when(|ui| ui.scene.status.trading && site_to_see(ui).is_none()),
        row(0.0).when(|ui| site_to_see(ui).is_some()).rebuild_on(site_to_see, |ui, site| {
            site.map_or_else(Element::default, |(icon, key)| {
                ui.iconed(icon, ui.strong(ui.tr(key), 14.0).coloured(ui.palette.gold))
            })
        }),
    ])
}
