//! The overlay after a clear: three cards, and the exit that the chosen one leads through.

use bevy::prelude::*;
use hollow_shared::{
    combat::ActorId,
    progress::{Card, Offer},
    world::Direction,
};

use crate::{
    input::Device,
    scene::SceneState,
    session::{Autoplay, Connection, WorldMap},
    state::{Screen, Step},
    ui::{
        exits::Beyond,
        labels::card_labels,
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
/// A friend who disappears within this distance of an exit is assumed to have taken it.
const AT_EXIT: f32 = 1.6;

#[derive(Resource, Default)]
struct ExitChoice {
    visit: u32,
    /// The player's own choice of exit, where they have made one. `Some(None)` is to stay.
    exit: Option<Option<Direction>>,
    /// The exit that a friend last took, or waits to take.
    followed: Option<Direction>,
    friends: Vec<(ActorId, Vec2)>,
    owed: u32,
    /// Seconds until the overlay opens by itself.
    due: Option<f32>,
    was_fighting: bool,
}

impl ExitChoice {
    /// The exit to take: the player's choice, or else the party's, or else one that leads outward.
    fn exit(&self, scene: &SceneState) -> Option<Direction> {
        let onward = scene.via.into_iter().chain([Direction::North]).chain(Direction::ALL);
        let mut onward = onward.filter(|&way| scene.room.aperture(way).is_some() && scene.room.cell.is_outward(way));
        self.exit.unwrap_or_else(|| self.followed.or_else(|| onward.next()))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<ExitChoice>()
        .add_systems(OnEnter(Screen::Playing), |mut exit_choice: ResMut<ExitChoice>| *exit_choice = default());
    app.add_systems(Update, (watch_friends, offer).chain().in_set(Step::React).run_if(in_state(Screen::Playing)));
}

fn watch_friends(
    mut exit_choice: ResMut<ExitChoice>,
    scene: Res<SceneState>,
    (world_map, connection): (Res<WorldMap>, Option<Res<Connection>>),
) {
    if exit_choice.visit != scene.visit {
        *exit_choice = ExitChoice { visit: scene.visit, owed: exit_choice.owed, ..default() };
    }
    let awaited = connection.as_ref().and_then(|connection| Some(connection.view()?.waiting().leaving.first()?.1));
    exit_choice.followed = awaited.or(world_map.party_exit(scene.room.cell)).or(exit_choice.followed);
    let friends = scene.friends().map(|shown| (shown.actor.id, shown.actor.position)).collect();
    for (_, at) in std::mem::replace(&mut exit_choice.friends, friends)
        .into_iter()
        .filter(|friend| scene.find_actor(friend.0).is_none())
    {
        let near = |way: &Direction| {
            scene.room.aperture(*way).is_some_and(|spot| scene.room.tiles.centre(spot).distance(at) < AT_EXIT)
        };
        exit_choice.followed = Direction::ALL.into_iter().find(near).or(exit_choice.followed);
    }
}

fn offer(
    mut exit_choice: ResMut<ExitChoice>,
    mut pages: ResMut<Pages>,
    scene: Res<SceneState>,
    autoplay: Option<Res<Autoplay>>,
    time: Res<Time<Real>>,
) {
    let status = &scene.status;
    if std::mem::replace(&mut exit_choice.owed, status.owed) < status.owed {
        exit_choice.due = Some(OPEN_DELAY_SECONDS);
    }
    exit_choice.exit = autoplay.as_ref().and_then(|ai| ai.choice()).or(exit_choice.exit);
    exit_choice.due = exit_choice.due.map(|seconds| seconds - time.delta_secs());
    // The overlay gives way to somebody else's fight, and comes back after it.
    let fight_began = !std::mem::replace(&mut exit_choice.was_fighting, status.fighting) && status.fighting;
    if status.fighting && (exit_choice.due.is_some() || fight_began && pages.contains(Page::Cards)) {
        exit_choice.due = Some(OPEN_DELAY_SECONDS);
    }
    if status.offer.is_none() || status.held || status.is_fallen() || fight_began {
        return pages.close(Page::Cards);
    }
    if pages.top().is_none()
        && autoplay
            .map_or_else(|| exit_choice.due.take_if(|seconds| *seconds <= 0.0).is_some(), |ai| ai.choice().is_some())
    {
        pages.open_guarded(Page::Cards);
    }
}

pub fn page() -> Element {
    let inputs = |ui: &UiContext| {
        let status = &ui.scene.status;
        let exits = (ui.get::<ExitChoice>().exit(ui.scene), Direction::ALL.map(|way| ui.beyond(way)));
        (status.offer, status.owed, status.fighting, exits)
    };
    cover().rebuild_on(inputs, |ui, (offer, owed, is_fighting, (exit, _))| match offer {
        Some(offer) if is_fighting => strip(ui, offer),
        Some(offer) => overlay(ui, offer, owed, exit),
        None => Element::default(),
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
    Choice::new(card_labels(card).1, pick).hotkey([KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3][index])
}

fn number_key(ui: &UiContext, index: usize) -> Option<Element> {
    (ui.device() == Device::Keyboard).then(|| ui.keycap(&(index + 1).to_string()))
}

/// The cards as one low row, which leaves a friend's fight in view.
fn strip(ui: &UiContext, offer: Offer) -> Element {
    let cards = offer.cards.into_iter().enumerate().map(|(index, card)| {
        let (icon, _, effect) = card_labels(card);
        let face = ui.focusable(picking(index, card, None)).children(number_key(ui, index));
        face.children([ui.icon(icon, 16.0), ui.strong(ui.tr(effect), 13.0)])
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
        ("clear-boss-eyebrow", ui.i18n.about_boss(room.biome, "fell", "clear-boss", &[]))
    } else {
        ("clear-boss-eyebrow", ui.tr("clear-title"))
    };
    let summary = ui.muted("", 14.0).bind_text(move |ui| {
        let summary = ui.tr_with("clear-summary", &[("shards", &ui.scene.status.shards), ("depth", &offer.depth)]);
        let more = if owed == 1 { ui.i18n.room(&ui.scene.room) } else { ui.tr_with("clear-owed", &[("count", &owed)]) };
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
    let leaving = exit.filter(|_| owed == 1);
    let cards = offer.cards.into_iter().enumerate().map(|(index, card)| {
        let (icon, name, effect) = card_labels(card);
        let face = ui.focusable(picking(index, card, leaving)).centred().padding(6.0, ui.by_size(14.0, 5.0));
        let veil = cover().fill(ui.palette.panel.with_alpha(0.75)).visible_when(|ui| ui.get::<Pages>().is_guarded());
        face.style(|node| (node.flex_direction, node.row_gap) = (FlexDirection::Column, px(ui.by_size(6.0, 1.0))))
            .children(number_key(ui, index).map(|key| key.pin(7.0, 7.0)))
            .children([
                ui.icon(icon, ui.by_size(64.0, 36.0)),
                ui.title(ui.tr(name), 20.0),
                ui.text(ui.tr(effect), FontFace::Strong, 14.0, ui.palette.gold),
                veil,
            ])
    });
    let health = ui.iconed("heart", ui.strong("", 14.0).bind_text(|ui| ui.health()));
    let body =
        [texts.centred().children([advice, row(12.0).children([summary, health])])].into_iter().chain(checkpoint);
    let cards = ui.side_by_side(cards);
    ui.dialog_titled(820.0, eyebrow, title, body.chain([cards, exits(ui, exit), stay_button(ui)]))
}

/// The exits, each with what lies beyond it, under a line that says what the party is doing.
fn exits(ui: &UiContext, chosen: Option<Direction>) -> Element {
    let ways = [Direction::North, Direction::East, Direction::South, Direction::West, Direction::Up, Direction::Down];
    let chips = ways.into_iter().filter(|&way| ui.scene.room.aperture(way).is_some()).map(|way| {
        let (mark, colour) = ui.exit_mark(way);
        let is_chosen = chosen == Some(way);
        let choice = Choice::new(way.word(), move |world| {
            world.resource_mut::<ExitChoice>().exit = Some((!is_chosen).then_some(way))
        });
        let name = ui.strong(ui.tr(&format!("way-{}", way.word())), 14.0);
        let name = name.coloured(if is_chosen { ui.palette.teal } else { ui.palette.cream });
        let beyond = ui.beyond(way).into_iter().flat_map(|Beyond { icon, kind, biome, who }| {
            let who = who.map(|who| ui.text(who, FontFace::Strong, 11.0, ui.palette.leaf));
            [ui.iconed(icon, ui.plain(kind, 12.0)), ui.muted(biome, 11.0)].into_iter().chain(who)
        });
        let chip = ui.focusable(choice).padding(2.0, 4.0).style(|node| {
            (node.flex_direction, node.overflow) = (FlexDirection::Column, Overflow::clip_x());
        });
        chip.child(row(6.0).children([ui.text(mark, FontFace::Strong, 15.0, colour), name]))
            .children(beyond)
            .children(is_chosen.then(|| ui.underline()))
    });
    let heading = ui.eyebrow(&ui.tr(if chosen.is_some() { "clear-exit" } else { "clear-no-exit" }), ui.palette.muted);
    let party = ui.text("", FontFace::Strong, 13.0, ui.palette.leaf).bind_text(|ui| party_note(ui).unwrap_or_default());
    let heading = row(12.0).centred().children([heading, party.when(|ui| party_note(ui).is_some())]);
    column(4.0).children([heading, ui.side_by_side(chips).style(|node| node.align_items = AlignItems::Stretch)])
}

/// Who waits for this player, or else who is still choosing.
fn party_note(ui: &UiContext) -> Option<String> {
    let wait = ui.view()?.waiting();
    if let Some(names) = ui.names_of_others(wait.leaving.iter().map(|leaving| leaving.0)) {
        let way = ui.tr(&format!("way-{}", wait.leaving[0].1.word()));
        return Some(ui.tr_with("party-ready", &[("names", &names), ("way", &way), ("seconds", &wait.seconds_left)]));
    }
    Some(ui.tr_with("party-choosing", &[("names", &ui.names_of_others(wait.choosing.iter().copied())?)]))
}

/// Closes the overlay. It says what there is to stay for.
fn stay_button(ui: &UiContext) -> Element {
    let note = |icon, text: Element| ui.iconed(icon, text.coloured(ui.palette.gold));
    let chests = |ui: &UiContext| ui.scene.unopened_chests().count();
    let count = ui.strong("", 14.0).bind_text(move |ui| ui.tr_with("clear-chests", &[("count", &chests(ui))]));
    ui.back("clear-stay").children([
        note("chest", count).when(move |ui| chests(ui) > 0),
        note("shard", ui.strong(ui.tr("clear-pile"), 14.0)).when(|ui| ui.pile_here().is_some()),
        note("coin", ui.strong(ui.tr("clear-merchant"), 14.0)).when(|ui| ui.scene.status.trading),
    ])
}
