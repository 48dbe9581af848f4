//! The Citadel's standing panels: the wave, the party, the boss and the overlord.

use bevy::prelude::*;
use hollow_shared::saga::{Board, Class, Portrait};

use crate::{
    scene::Peephole,
    ui::{
        element::{El, column, row, spacer},
        kit::{Face, Kit},
        widgets::clock,
    },
};

/// Text that follows the board, and is empty until that is known.
fn reading(read: impl Fn(&Kit, &Board) -> String + Send + Sync + 'static) -> impl Fn(&Kit) -> String + Send + Sync {
    move |kit| kit.board().map(|board| read(kit, board)).unwrap_or_default()
}

pub fn wave(kit: &Kit) -> El {
    let saga = reading(|kit, board| kit.tell("saga-number", &[("number", &board.number)]).to_uppercase());
    let wave = reading(|kit, board| kit.tell("saga-wave", &[("wave", &board.wave), ("waves", &board.waves)]));
    let pips = column(0.0).showing(
        |kit| kit.board().map_or((0, 0), |board| (board.wave, board.waves)),
        |kit, (wave, waves)| {
            let pip = |pip: u8| {
                let colour = [kit.palette.arcane, kit.palette.gold, kit.palette.trim.with_alpha(0.3)];
                El::default().grow().style(|node| node.height = px(6)).fill(colour[(pip.cmp(&wave) as i8 + 1) as usize])
            };
            row(2.0).children((1..=waves).map(pip))
        },
    );
    let floor = reading(|kit, board| {
        kit.tell("saga-floor", &[("floor", &board.floor), ("name", &kit.floor_name(board.floor))])
    });
    kit.panel().fill(kit.palette.panel).children([
        kit.eyebrow("", kit.palette.ember).saying(saga),
        row(8.0).children([
            kit.title("", kit.fit(18.0, 15.0)).saying(wave),
            spacer(),
            kit.text("", Face::Code, 14.0, kit.palette.gold).saying(reading(|_, board| clock(board.seconds_left))),
        ]),
        pips,
        kit.muted("", kit.fit(13.0, 11.0)).saying(floor),
    ])
}

pub fn party(kit: &Kit) -> El {
    let roll = |kit: &Kit| {
        let members = |board: &Board| board.party.iter().map(|it| (it.class, it.name.clone())).collect::<Vec<_>>();
        kit.board().map(|board| (members(board), board.guests.len())).unwrap_or_default()
    };
    let members = column(0.0).showing(roll, |kit, (members, guests)| {
        let wiped = members.is_empty().then(|| kit.muted(kit.say("saga-wiped"), 13.0).wrapped(Justify::Left));
        let guests = (guests > 0).then(|| kit.muted(kit.tell("saga-guests", &[("count", &guests)]), 12.0));
        let members = members.into_iter().enumerate().map(|(index, (class, name))| member(kit, index, class, &name));
        column(kit.fit(4.0, 3.0)).children(members).children(wiped).children(guests)
    });
    kit.panel().fill(kit.palette.panel).children([
        row(5.0).children([
            kit.eyebrow(&kit.say("saga-party"), kit.palette.gold),
            spacer(),
            kit.icon("coin", 16.0),
            kit.strong("", 13.0).saying(reading(|_, board| board.gold.to_string())),
        ]),
        members,
    ])
}

fn member(kit: &Kit, index: usize, class: Class, name: &str) -> El {
    fn portrait<'w>(kit: &Kit<'w>, index: usize) -> Option<&'w Portrait> {
        kit.board()?.party.get(index)
    }
    let (colour, role) = (kit.palette.class(class), kit.words.legend("class", class.key()));
    let name = kit.words.tongue().name("hero", name).unwrap_or(role.clone());
    let health = move |kit: &Kit| portrait(kit, index).map_or(0.0, |it| it.hp / it.max_hp.max(0.1));
    let state = move |kit: &Kit| match portrait(kit, index) {
        Some(it) if it.hp <= 0.0 => (kit.say("saga-down"), kit.palette.blood),
        Some(it) if it.cursed => (kit.say("saga-cursed"), kit.palette.arcane),
        _ => (role.to_lowercase(), kit.palette.muted),
    };
    let state =
        kit.muted("", 11.0).live(state, |entity, (text, colour)| _ = entity.insert((Text(text), TextColor(colour))));
    let name = kit.text(name, Face::Strong, 12.0, colour.mix(&Color::WHITE, 0.5));
    let name = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(name);
    let bar = kit.meter(kit.fit(5.0, 4.0), [colour, colour.mix(&Color::WHITE, 0.3)], health);
    row(7.0).children([
        kit.icon(if class == Class::Traitor { "threat" } else { class.key() }, kit.fit(28.0, 16.0)),
        column(2.0).grow().children([row(4.0).children([name, state]), bar]),
    ])
}

pub fn boss(kit: &Kit) -> El {
    let bar = |kit: &Kit| kit.board().filter(|board| board.winner.is_none()).and_then(|board| board.boss);
    let name = move |kit: &Kit| bar(kit).map(|boss| kit.words.legend("monster", boss.kind().key())).unwrap_or_default();
    let health = move |kit: &Kit| {
        bar(kit).map(|boss| format!("{} / {}", boss.hp.ceil(), boss.max_hp.ceil())).unwrap_or_default()
    };
    kit.panel().width(kit.fit(400.0, 320.0)).padding(12.0, 6.0).when(move |kit| bar(kit).is_some()).children([
        row(7.0).children([
            kit.icon("crown", 16.0),
            kit.title("", 16.0).saying(name),
            spacer(),
            kit.muted("", 12.0).saying(health),
        ]),
        kit.meter(kit.fit(9.0, 7.0), [kit.palette.blood, kit.palette.ember], move |kit| {
            bar(kit).map_or(0.0, |boss| boss.hp / boss.max_hp.max(1.0))
        }),
    ])
}

/// The overlord on the throne, seen through a hole that high, over their name and their way of fighting.
pub fn overlord(kit: &Kit, height: f32) -> El {
    let name = kit.title("", if height > 150.0 { 19.0 } else { 14.0 });
    let name = name.saying(reading(|kit, board| kit.words.legend("overlord", board.overlord.key())));
    let name = name.bind(|kit| {
        TextColor(
            kit.board().map_or(Color::WHITE, |board| kit.palette.overlord(board.overlord).mix(&Color::WHITE, 0.45)),
        )
    });
    let way =
        reading(|kit, board| kit.words.find(&format!("saga-way-{}", board.overlord.key()), &[]).unwrap_or_default());
    let plate = column(0.0)
        .centred()
        .padding(4.0, 5.0)
        .fill(kit.palette.panel)
        .children([name, kit.muted("", 12.0).saying(way)]);
    let hole = El::default().style(|node| node.height = px(height)).with(Peephole::Throne);
    kit.panel()
        .padding(0.0, 0.0)
        .fill(Color::NONE)
        .style(|node| (node.row_gap, node.flex_shrink) = (px(0), 0.0))
        .children([hole, plate])
}
