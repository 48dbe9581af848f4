//! The HUD's standing panels: the run, the hero's numbers, the party, the objective and the boss.

use bevy::prelude::*;
use hollow_shared::{
    combat::{ActorKind, Goal},
    progress::Appetite,
    world::RoomKind,
};

use crate::{
    chart::Chart,
    ui::{
        element::{El, column, row, spacer},
        kit::{Face, Kit},
    },
};

const MOST_FRIENDS: usize = 3;

pub fn run(kit: &Kit) -> El {
    let number = kit
        .eyebrow("", kit.palette.gold)
        .saying(|kit| kit.tell("hud-run", &[("run", &format!("{:02}", kit.stage.status.run))]));
    let room = kit.strong("", 13.0).saying(|kit| kit.tell("room-number", &[("depth", &kit.stage.room.cell.depth())]));
    kit.panel().style(|node| (node.min_width, node.row_gap) = (px(kit.fit(204.0, 184.0)), px(2))).children([
        kit.eyebrow(&kit.say("hud-eyebrow"), kit.palette.ember),
        kit.title(kit.say("title-vault"), kit.fit(21.0, 18.0)),
        row(10.0).children([room, spacer(), row(0.0).padding(5.0, 1.0).border(1.0, kit.palette.trim).child(number)]),
        kit.muted("", 13.0).saying(|kit| kit.words.room(&kit.stage.room)),
    ])
}

pub fn stats(kit: &Kit) -> El {
    let line = |icon, key, value: fn(&Kit) -> String| {
        let label = kit.eyebrow(&kit.say(key), kit.palette.muted);
        row(7.0).children([kit.icon(icon, 16.0), label, spacer(), kit.strong("", kit.fit(16.0, 15.0)).saying(value)])
    };
    let health = |kit: &Kit| {
        format!("{} / {}", kit.words.amount(kit.stage.status.hp), kit.words.amount(kit.stage.status.stats.max_hp))
    };
    kit.panel()
        .style(|node| (node.min_width, node.row_gap) = (px(kit.fit(204.0, 184.0)), px(kit.fit(5.0, 3.0))))
        .children([
            line("heart", "hud-health", health),
            kit.meter(7.0, [kit.palette.blood, kit.palette.ember], |kit| {
                kit.stage.status.hp / kit.stage.status.stats.max_hp
            }),
            line("shard", "hud-shards", |kit| kit.stage.status.shards.to_string()),
            line("threat", "hud-threats", |kit| kit.stage.enemies().count().to_string()),
            provisions(kit),
        ])
}

/// How well fed the hero is, and their keys.
fn provisions(kit: &Kit) -> El {
    let hungry = |kit: &Kit| kit.stage.status.kit.appetite() != Appetite::Fed;
    let word = kit
        .eyebrow("", kit.palette.muted)
        .saying(|kit| kit.say(&format!("appetite-{}", kit.stage.status.kit.appetite().key())).to_uppercase());
    let keys = [kit.icon("key", 16.0), kit.strong("", 13.0).saying(|kit| kit.stage.status.kit.keys.to_string())];
    row(7.0).children([
        kit.icon("hunger", 16.0),
        word.bind(move |kit| TextColor(if hungry(kit) { kit.palette.ember } else { kit.palette.muted })),
        kit.meter(5.0, [kit.palette.trim, kit.palette.gold], |kit| {
            1.0 - f32::from(kit.stage.status.kit.hunger) / 100.0
        })
        .grow(),
        row(2.0).when(|kit| kit.stage.status.kit.keys > 0).children(keys),
    ])
}

pub fn breath(kit: &Kit) -> El {
    let label = kit.strong("", 13.0).saying(|kit| match kit.stage.status.pressure {
        ..=100 => kit.say("hud-breath"),
        pressure => kit.tell("hud-pressure", &[("pressure", &pressure)]),
    });
    let meter = kit
        .meter(7.0, [kit.palette.frost, kit.palette.cream], |kit| f32::from(kit.stage.status.breath) / 100.0)
        .width(110.0);
    kit.panel().padding(12.0, 4.0).when(|kit| kit.stage.status.breath < 100).child(row(8.0).children([
        kit.icon("breath", 16.0),
        label,
        meter,
    ]))
}

/// The other heroes in the room, then the rest of the party: each one's name, colour and health in percent.
fn company(kit: &Kit) -> Vec<(String, Color, u8)> {
    let here = kit.stage.friends().map(|part| {
        let health = (part.actor.hp / part.actor.max_hp.max(1.0) * 100.0).ceil() as u8;
        (part.name.clone().map(String::from).unwrap_or_default(), part.colour, health)
    });
    let away = kit.get::<Chart>().party().iter().filter(|friend| friend.cell != kit.stage.room.cell);
    here.chain(away.map(|friend| (friend.name.to_string(), kit.palette.muted, friend.health))).collect()
}

pub fn party() -> El {
    column(0.0).when(|kit| !company(kit).is_empty()).showing(company, |kit, friends| {
        let more = friends.len().checked_sub(MOST_FRIENDS).filter(|more| *more > 0);
        let lines = friends.into_iter().take(MOST_FRIENDS).map(|(name, colour, health)| {
            let name = kit.text(name, Face::Strong, 12.0, colour.mix(&Color::WHITE, 0.35));
            let name = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(name);
            let meter = kit.meter(6.0, [colour; 2], move |_| f32::from(health) / 100.0).width(56.0);
            row(6.0).child(name).children((health == 0).then(|| kit.icon("skull", 16.0))).child(meter)
        });
        let more = more.map(|more| kit.muted(kit.tell("hud-more", &[("count", &more)]), 12.0));
        kit.panel().width(kit.fit(204.0, 184.0)).padding(12.0, 6.0).children(lines).children(more)
    })
}

/// A message about the boss in the room, such as its `name`.
fn about_boss(kit: &Kit, part: &str) -> Option<String> {
    let ActorKind::Enemy(kind) = kit.stage.boss()?.kind else { return None };
    kit.words.find(&format!("boss-{part}-{}", kind.key()), &[])
}

fn goal(kit: &Kit) -> String {
    let status = &kit.stage.status;
    if status.held {
        let objective = status.objective.filter(|objective| objective.goal != Goal::Slay).and_then(|objective| {
            let left = objective.total.saturating_sub(objective.done);
            kit.words.find(
                &format!("goal-{}", objective.goal.key()),
                &[("done", &objective.done), ("total", &objective.total), ("left", &left)],
            )
        });
        return about_boss(kit, "goal").or(objective).unwrap_or_else(|| kit.say("goal-clear"));
    }
    kit.say(match kit.stage.room.kind {
        _ if kit.stage.shut_chests().any(|chest| chest.shielded) && status.kit.keys > 0 && !status.fighting => {
            "goal-unlock"
        }
        _ if status.offer.is_some() => "goal-pick",
        _ if status.fighting => "goal-help",
        RoomKind::Start => "goal-begin",
        RoomKind::Boss if !kit.stage.is_lit() => "hud-light",
        _ if kit.stage.shut_chests().any(|chest| chest.shielded) => "goal-locked",
        _ => "goal-onward",
    })
}

pub fn objective(kit: &Kit) -> El {
    let panel = kit.panel().padding(16.0, kit.fit(7.0, 4.0));
    panel.child(
        row(10.0).children([kit.eyebrow(&kit.say("goal-label"), kit.palette.gold), kit.strong("", 14.0).saying(goal)]),
    )
}

pub fn boss(kit: &Kit) -> El {
    let name = kit.title("", 14.0).saying(|kit| about_boss(kit, "name").unwrap_or_else(|| kit.say("boss-unknown")));
    let phase = kit.eyebrow("", kit.palette.arcane.mix(&Color::WHITE, 0.3));
    let phase =
        phase.saying(|kit| kit.tell("boss-phase", &[("phase", &kit.stage.boss().map_or(1, |boss| boss.variant))]));
    let health = |kit: &Kit| kit.stage.boss().map_or(0.0, |boss| boss.hp / boss.max_hp);
    let panel = kit
        .panel()
        .width(kit.fit(380.0, 330.0))
        .padding(12.0, kit.fit(6.0, 3.0))
        .style(|node| node.row_gap = px(kit.fit(3.0, 2.0)));
    panel.when(|kit| kit.stage.boss().is_some()).children([
        row(7.0).children([kit.icon("crown", 16.0), name, spacer(), phase]),
        kit.meter(kit.fit(9.0, 7.0), [kit.palette.arcane, kit.palette.blood], health),
        row(0.0).centred().child(kit.muted(kit.say("boss-hint"), 12.0)),
    ])
}
