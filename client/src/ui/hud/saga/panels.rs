//! The Citadel's permanent panels: the wave, the party, the boss and the overlord.

use bevy::prelude::*;
use hollow_shared::saga::{Board, Class, Portrait};

use crate::{
    scene::DioramaViewport,
    ui::toolkit::{
        context::{FontFace, UiContext},
        element::{Element, column, row, spacer},
        widgets::clock,
    },
};

/// Text that is read from the board on every frame. It is empty until the board arrives.
fn bound_text(
    read: impl Fn(&UiContext, &Board) -> String + Send + Sync + 'static,
) -> impl Fn(&UiContext) -> String + Send + Sync {
    move |ui| ui.board().map(|board| read(ui, board)).unwrap_or_default()
}

pub fn wave(ui: &UiContext) -> Element {
    let saga = bound_text(|ui, board| ui.tr_with("saga-number", &[("number", &board.number)]).to_uppercase());
    let wave = bound_text(|ui, board| ui.tr_with("saga-wave", &[("wave", &board.wave), ("waves", &board.waves)]));
    let pips = column(0.0).rebuild_on(
        |ui| ui.board().map_or((0, 0), |board| (board.wave, board.waves)),
        |ui, (wave, waves)| {
            let pip = |pip: u8| {
                let colour = [ui.palette.arcane, ui.palette.gold, ui.palette.trim.with_alpha(0.3)];
                Element::default()
                    .grow()
                    .style(|node| node.height = px(6))
                    .fill(colour[(pip.cmp(&wave) as i8 + 1) as usize])
            };
            row(2.0).children((1..=waves).map(pip))
        },
    );
    let floor = bound_text(|ui, board| {
        ui.tr_with("saga-floor", &[("floor", &board.floor), ("name", &ui.floor_name(board.floor))])
    });
    ui.panel().fill(ui.palette.panel).children([
        ui.eyebrow("", ui.palette.ember).bind_text(saga),
        row(8.0).children([
            ui.title("", ui.by_size(18.0, 15.0)).bind_text(wave),
            spacer(),
            ui.text("", FontFace::Code, 14.0, ui.palette.gold)
                .bind_text(bound_text(|_, board| clock(board.seconds_left))),
        ]),
        pips,
        ui.muted("", ui.by_size(13.0, 11.0)).bind_text(floor),
    ])
}

pub fn party(ui: &UiContext) -> Element {
    let roll = |ui: &UiContext| {
        let members = |board: &Board| board.party.iter().map(|it| (it.class, it.name.clone())).collect::<Vec<_>>();
        ui.board().map(|board| (members(board), board.guests.len())).unwrap_or_default()
    };
    let members = column(0.0).rebuild_on(roll, |ui, (members, guests)| {
        let wiped = members.is_empty().then(|| ui.muted(ui.tr("saga-wiped"), 13.0).wrapped(Justify::Left));
        let guests = (guests > 0).then(|| ui.muted(ui.tr_with("saga-guests", &[("count", &guests)]), 12.0));
        let members = members.into_iter().enumerate().map(|(index, (class, name))| member(ui, index, class, &name));
        column(ui.by_size(4.0, 3.0)).children(members).children(wiped).children(guests)
    });
    ui.panel().fill(ui.palette.panel).children([
        row(5.0).children([
            ui.eyebrow(&ui.tr("saga-party"), ui.palette.gold),
            spacer(),
            ui.icon("coin", 16.0),
            ui.strong("", 13.0).bind_text(bound_text(|_, board| board.gold.to_string())),
        ]),
        members,
    ])
}

fn member(ui: &UiContext, index: usize, class: Class, name: &str) -> Element {
    fn portrait<'w>(ui: &UiContext<'w>, index: usize) -> Option<&'w Portrait> {
        ui.board()?.party.get(index)
    }
    let colour = ui.palette.class(class);
    let role = ui.i18n.saga_name("class", class.key());
    let name = ui.i18n.saga_language().name("hero", name).unwrap_or(role.clone());
    let health = move |ui: &UiContext| portrait(ui, index).map_or(0.0, |it| it.hp / it.max_hp.max(0.1));
    let state = move |ui: &UiContext| match portrait(ui, index) {
        Some(it) if it.hp <= 0.0 => (ui.tr("saga-down"), ui.palette.blood),
        Some(it) if it.cursed => (ui.tr("saga-cursed"), ui.palette.arcane),
        _ => (role.to_lowercase(), ui.palette.muted),
    };
    let state = ui
        .muted("", 11.0)
        .bind_with(state, |entity, (text, colour)| _ = entity.insert((Text(text), TextColor(colour))));
    let name = ui.text(name, FontFace::Strong, 12.0, colour.mix(&Color::WHITE, 0.5));
    let name = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(name);
    let bar = ui.meter(ui.by_size(5.0, 4.0), [colour, colour.mix(&Color::WHITE, 0.3)], health);
    row(7.0).children([
        ui.icon(if class == Class::Traitor { "threat" } else { class.key() }, ui.by_size(28.0, 16.0)),
        column(2.0).grow().children([row(4.0).children([name, state]), bar]),
    ])
}

pub fn boss(ui: &UiContext) -> Element {
    let bar = |ui: &UiContext| ui.board().filter(|board| board.winner.is_none()).and_then(|board| board.boss);
    let name =
        move |ui: &UiContext| bar(ui).map(|boss| ui.i18n.saga_name("monster", boss.kind().key())).unwrap_or_default();
    let health = move |ui: &UiContext| {
        bar(ui).map(|boss| format!("{} / {}", boss.hp.ceil(), boss.max_hp.ceil())).unwrap_or_default()
    };
    ui.panel().width(ui.by_size(400.0, 320.0)).padding(12.0, 6.0).when(move |ui| bar(ui).is_some()).children([
        row(7.0).children([
            ui.icon("crown", 16.0),
            ui.title("", 16.0).bind_text(name),
            spacer(),
            ui.muted("", 12.0).bind_text(health),
        ]),
        ui.meter(ui.by_size(9.0, 7.0), [ui.palette.blood, ui.palette.ember], move |ui| {
            bar(ui).map_or(0.0, |boss| boss.hp / boss.max_hp.max(1.0))
        }),
    ])
}

/// The overlord's panel: a viewport of that height for the throne's diorama, above their name and their way of
/// fighting.
pub fn overlord(ui: &UiContext, height: f32) -> Element {
    let name = ui.title("", if height > 150.0 { 19.0 } else { 14.0 });
    let name = name.bind_text(bound_text(|ui, board| ui.i18n.saga_name("overlord", board.overlord.key())));
    let name = name.bind(|ui| {
        TextColor(ui.board().map_or(Color::WHITE, |board| ui.palette.overlord(board.overlord).mix(&Color::WHITE, 0.45)))
    });
    let way =
        bound_text(|ui, board| ui.i18n.try_tr(&format!("saga-way-{}", board.overlord.key()), &[]).unwrap_or_default());
    let plate = column(0.0)
        .centred()
        .padding(4.0, 5.0)
        .fill(ui.palette.panel)
        .children([name, ui.muted("", 12.0).bind_text(way)]);
    let hole = Element::default().style(|node| node.height = px(height)).with(DioramaViewport::Throne);
    ui.panel()
        .padding(0.0, 0.0)
        .fill(Color::NONE)
        .style(|node| (node.row_gap, node.flex_shrink) = (px(0), 0.0))
        .children([hole, plate])
}
