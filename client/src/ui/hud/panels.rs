//! The HUD's standing panels: the run, the hero's numbers, the party, the objective and the boss.

use bevy::prelude::*;
use hollow_shared::{
    combat::ActorKind,
    world::{Room, RoomKind},
};

use crate::ui::{
    element::{El, column, row, spacer},
    kit::{Face, Kit},
};

const MOST_FRIENDS: usize = 3;

/// The message that names a room. The three halls repeat with depth, and every third is the boss's.
pub fn room_name(room: &Room) -> &'static str {
    match room.kind {
        RoomKind::Start => "room-start",
        _ => ["room-throne", "room-bones", "room-sparks"][room.cell.depth().0 as usize % 3],
    }
}

pub fn run(kit: &Kit) -> El {
    let number = kit
        .eyebrow("", kit.palette.gold)
        .saying(|kit| kit.tell("hud-run", &[("run", &format!("{:02}", kit.stage.status.run))]));
    let room = kit.strong("", 13.0).saying(|kit| kit.tell("room-number", &[("depth", &kit.stage.room.cell.depth())]));
    kit.panel().style(|node| (node.min_width, node.row_gap) = (px(kit.fit(204.0, 184.0)), px(2))).children([
        kit.eyebrow(&kit.say("hud-eyebrow"), kit.palette.ember),
        kit.title(kit.say("title-vault"), kit.fit(21.0, 18.0)),
        row(10.0).children([room, spacer(), row(0.0).padding(5.0, 1.0).border(1.0, kit.palette.trim).child(number)]),
        kit.muted("", 13.0).saying(|kit| kit.say(room_name(&kit.stage.room))),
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
        ])
}

/// The health of the other heroes in the room.
pub fn party() -> El {
    let friends =
        |kit: &Kit| kit.stage.friends().map(|part| (part.actor.id, part.name.clone(), part.colour)).collect::<Vec<_>>();
    column(0.0).when(|kit| kit.stage.friends().next().is_some()).showing(friends, |kit, friends| {
        let more = friends.len().checked_sub(MOST_FRIENDS).filter(|more| *more > 0);
        let lines = friends.into_iter().take(MOST_FRIENDS).map(|(id, name, colour)| {
            let health =
                move |kit: &Kit| kit.stage.part(id).map_or(0.0, |part| part.actor.hp / part.actor.max_hp.max(1.0));
            let name = kit.text(
                name.map(String::from).unwrap_or_default(),
                Face::Strong,
                12.0,
                colour.mix(&Color::WHITE, 0.35),
            );
            let name = row(0.0).grow().style(|node| node.overflow = Overflow::clip_x()).child(name);
            let fallen = kit.icon("skull", 16.0).when(move |kit| health(kit) <= 0.0);
            row(6.0).children([name, fallen, kit.meter(6.0, [colour; 2], health).width(56.0)])
        });
        let more = more.map(|more| kit.muted(kit.tell("hud-more", &[("count", &more)]), 12.0));
        kit.panel().width(kit.fit(204.0, 184.0)).padding(12.0, 6.0).children(lines).children(more)
    })
}

pub fn objective(kit: &Kit) -> El {
    let goal = kit.strong("", 14.0).saying(|kit| {
        let status = &kit.stage.status;
        kit.say(match kit.stage.room.kind {
            RoomKind::Boss if status.held && kit.stage.boss().is_some() => "goal-boss",
            _ if status.held => "goal-clear",
            _ if status.offer.is_some() => "goal-pick",
            _ if status.fighting => "goal-help",
            RoomKind::Start => "goal-begin",
            _ => "goal-onward",
        })
    });
    let panel = kit.panel().padding(16.0, kit.fit(7.0, 4.0));
    panel.child(row(10.0).children([kit.eyebrow(&kit.say("goal-label"), kit.palette.gold), goal]))
}

pub fn boss(kit: &Kit) -> El {
    let name = kit.text("", Face::Title, 14.0, kit.palette.cream).saying(|kit| {
        let named = |kind| {
            if let ActorKind::Enemy(kind) = kind {
                kit.words.find(&format!("boss-name-{}", kind.key()), &[])
            } else {
                None
            }
        };
        kit.stage.boss().and_then(|boss| named(boss.kind)).unwrap_or_else(|| kit.say("boss-unknown"))
    });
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
