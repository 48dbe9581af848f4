//! Signs on the things in a room: what lies beyond each exit, who needs reviving, and the prompt of what is in reach.

use bevy::prelude::*;
use hollow_shared::{
    combat::Pose,
    world::{Direction, Room, RoomKind},
};

use super::{keeper, pinned};
use crate::{
    config::Action,
    scene::{Site, above},
    ui::{
        exits::Beyond,
        hud::{controls, toasts},
        interaction::Interaction,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, cover, row},
        },
    },
};

/// A sign hides while a hero is this near to it, so that it never covers them.
const HIDE_WITHIN: f32 = 0.9;

pub fn all() -> Element {
    let is_at_ease = |ui: &UiContext| {
        let status = &ui.scene.status;
        let is_anyone_down = status.is_fallen() || ui.scene.friends().any(|friend| friend.actor.pose == Pose::Fallen);
        !status.fighting && !is_anyone_down && ui.scene.citadel.is_none()
    };
    cover().children([
        cover().when(move |ui| is_at_ease(ui) && !toasts::is_title_shown(ui)).children([exits(), landmarks()]),
        fallen_friends(),
        prompt(),
    ])
}

fn sign(ui: &UiContext) -> Element {
    let sign = column(0.0).centred().padding(6.0, 2.0).fill(ui.palette.panel.with_alpha(0.78));
    sign.style(|node| node.border_radius = BorderRadius::all(px(4)))
}

fn exits() -> Element {
    let read = |ui: &UiContext| {
        (
            (ui.scene.visit, Site::ALL.map(|site| ui.scene.site(site))),
            Direction::ALL.map(|way| (ui.beyond(way), ui.exit_mark(way))),
        )
    };
    cover().rebuild_on(read, |ui, (_, beyond)| {
        let known = Direction::ALL.into_iter().zip(beyond);
        cover().children(known.filter_map(|(way, (beyond, _))| exit(ui, way, beyond?)))
    })
}

/// A door's sign stands on the floor inside it, and a stair's in front of it or, near the screen's edge, beside it.
fn exit(ui: &UiContext, way: Direction, beyond: Beyond) -> Option<Element> {
    let room = &ui.scene.room;
    let spot = room.tiles.centre(room.aperture(way)?);
    let place = match way {
        Direction::Up | Direction::Down if spot.y > 0.0 => spot - Vec2::X * 2.0 * spot.x.signum(),
        Direction::Up | Direction::Down => spot + Vec2::Y * 0.85,
        Direction::North => spot + Vec2::Y * 1.15,
        Direction::South => spot + south_sign_offset(room),
        Direction::East | Direction::West => spot - way.heading() * 2.3,
    };
    let others = [Vec2::Y * 0.85, Vec2::NEG_X * 2.0 * spot.x.signum(), Vec2::NEG_Y * 1.4].map(|offset| spot + offset);
    let others = others.into_iter().filter(|other| way.is_vertical() && other.y.abs() < 4.5);
    let mirrored = (way == Direction::South).then(|| place.with_x(-place.x));
    let mut places = [place].into_iter().chain(others).chain(mirrored);
    let place = places.find(|&place| !covers_site(ui, place)).unwrap_or(place);
    let (mark, colour) = ui.exit_mark(way);
    let goal = ui.goal_line(&beyond);
    // Every exit of the Hearth leads to the same biome.
    let reward = (goal.is_none() || room.kind != RoomKind::Start).then(|| ui.boon_or_biome(&beyond));
    let kind =
        ui.iconed(beyond.icon, ui.strong(beyond.kind, 12.0)).child(ui.text(mark, FontFace::Strong, 13.0, colour));
    let who = beyond.who.map(|who| ui.iconed("party", ui.text(who, FontFace::Strong, 12.0, ui.palette.leaf)));
    let sign = sign(ui).child(kind).children(reward).children(goal);
    Some(pinned(sign.children(who), move |ui| {
        let is_clear = ui.scene.hero().position.distance(place) > HIDE_WITHIN && !is_prompted(ui, spot);
        is_clear.then(|| (ui.project(above(place, 0.0)), 1.0))
    }))
}

/// Whether a sign at a place would be drawn over a site, which rises up the screen, or over its label below.
fn covers_site(ui: &UiContext, place: Vec2) -> bool {
    let mut sites = Site::ALL.into_iter().filter_map(|site| ui.scene.site(site));
    sites.any(|site| (place - site + Vec2::Y * 0.2).abs().cmplt(Vec2::new(1.6, 1.7)).all())
}

/// The south door's sign takes the side where no stair's sign stands, or else a place farther in.
fn south_sign_offset(room: &Room) -> Vec2 {
    let stairs = [Direction::Up, Direction::Down].map(|way| room.aperture(way).map(|spot| room.tiles.centre(spot)));
    let is_free = |side: &f32| !stairs.iter().flatten().any(|stair| stair.y > 3.0 && stair.x.signum() == *side);
    [1.0, -1.0].into_iter().find(is_free).map_or(Vec2::new(1.75, -2.75), |side| Vec2::new(1.75 * side, -1.25))
}

fn is_prompted(ui: &UiContext, place: Vec2) -> bool {
    ui.interaction().is_some_and(|(_, at)| at == place)
}

/// The names of the merchant, the portal, the checkpoint, the hero's lost shards and the sites.
fn landmarks() -> Element {
    let read = |ui: &UiContext| {
        let scene = ui.scene;
        let checkpoint = scene.room.brazier().filter(|_| scene.status.checkpoint == scene.room.cell);
        let merchant = scene.merchant.filter(|_| scene.status.trading);
        let fixed = [
            (merchant, "trade-merchant"),
            (scene.portal, "saga-name"),
            (checkpoint, "hud-your-checkpoint"),
            (ui.pile_here(), "map-pile"),
        ];
        let fixed = fixed.into_iter().filter_map(|(place, key)| Some((place?, ui.tr(key))));
        let is_silent = |&site: &Site| site != Site::Keeper || keeper::line(ui).is_none();
        let sites =
            Site::ALL.into_iter().filter(is_silent).filter_map(|site| Some((scene.site(site)?, ui.site_label(site)?)));
        fixed.chain(sites).collect::<Vec<_>>()
    };
    cover().rebuild_on(read, |ui, landmarks| {
        cover().children(landmarks.into_iter().map(|(place, name)| {
            let label = sign(ui).child(ui.text(name, FontFace::Strong, 11.0, ui.palette.gold));
            let foot = place + Vec2::Y * 0.7;
            pinned(label, move |ui| {
                let is_clear = ui.scene.hero().position.distance(foot) > HIDE_WITHIN && !is_prompted(ui, place);
                is_clear.then(|| (ui.project(above(foot, 0.0)), 1.0))
            })
        }))
    })
}

fn fallen_friends() -> Element {
    let read = |ui: &UiContext| {
        let fallen = ui.scene.friends().filter(|friend| friend.actor.pose == Pose::Fallen && friend.name.is_some());
        fallen.filter(|_| !ui.scene.status.is_fallen()).map(|friend| friend.actor.id).take(3).collect::<Vec<_>>()
    };
    cover().rebuild_on(read, |ui, fallen| {
        cover().children(fallen.into_iter().map(|id| {
            let text = ui.text(ui.tr("hud-revive"), FontFace::Strong, 12.0, ui.palette.leaf);
            pinned(sign(ui).child(ui.iconed("heart", text)), move |ui| {
                let place = ui.scene.find_actor(id)?.actor.position;
                // It stands on the side that is towards the middle, so that it stays on screen.
                let side = if place.y > 0.0 { -2.1 } else { 1.0 };
                Some((ui.project(above(place + Vec2::Y * side, 0.0)), 1.0))
            })
        }))
    })
}

/// The prompt of the thing in reach. It stands over that thing, above the hero's own plate.
fn prompt() -> Element {
    let read = |ui: &UiContext| ui.interaction().filter(|_| ui.pending_exit().is_none());
    cover().animated().rebuild_on(read, |ui, interaction| {
        let Some((interaction, place)) = interaction else { return Element::default() };
        let (icon, key) = interaction.labels();
        let beyond = if let Interaction::Stair(way) = interaction { ui.beyond(way) } else { None };
        let beyond = beyond.map(|beyond| {
            let parts = [beyond.kind, beyond.boon.map_or(beyond.biome, |boon| boon.1)].into_iter().chain(beyond.who);
            sign(ui).child(ui.plain(parts.collect::<Vec<_>>().join(" · "), 12.0))
        });
        let button = controls::prompt(ui, Action::Interact, icon, move |ui| {
            ui.tr_with(key, &[("percent", &ui.gamble_percent())])
        });
        let content = column(2.0).centred().children(beyond).child(row(0.0).child(button));
        pinned(content, move |ui| {
            let over = |place: Vec2| ui.project(above(place, 1.9));
            Some((over(place).with_y((over(place).y.min(over(ui.scene.hero().position).y) - 34.0).max(70.0)), 1.0))
        })
    })
}
