//! The exit that the last choice after a fight leads through.

use bevy::prelude::*;
use hollow_shared::{combat::ActorId, world::Direction};

use crate::{
    scene::SceneState,
    session::{Autoplay, Connection, WorldMap},
    ui::{
        exits::Beyond,
        toolkit::{
            context::{FontFace, UiContext},
            element::{Element, column, row},
            menu::Choice,
        },
    },
};

/// A friend who disappears within this distance of an exit is assumed to have taken it.
const AT_EXIT: f32 = 1.6;

#[derive(Resource, Default)]
pub struct ExitChoice {
    visit: u32,
    /// The player's own choice of exit, where they have made one. `Some(None)` is to stay.
    exit: Option<Option<Direction>>,
    /// The exit that a friend last took, or waits to take.
    followed: Option<Direction>,
    friends: Vec<(ActorId, Vec2)>,
}

impl ExitChoice {
    /// The exit to take: the player's choice, or else the party's, or else one that leads outward.
    pub fn exit(&self, scene: &SceneState) -> Option<Direction> {
        let onward = scene.via.into_iter().chain([Direction::North]).chain(Direction::ALL);
        let mut onward = onward.filter(|&way| scene.room.aperture(way).is_some() && scene.room.cell.is_outward(way));
        // A card must not carry the hero past the seal that they came for.
        self.exit.unwrap_or_else(|| self.followed.or_else(|| onward.next().filter(|_| !scene.has_open_seal())))
    }
}

pub fn follow_others(
    mut exit_choice: ResMut<ExitChoice>,
    scene: Res<SceneState>,
    (world_map, connection): (Res<WorldMap>, Option<Res<Connection>>),
    autoplay: Option<Res<Autoplay>>,
) {
    if exit_choice.visit != scene.visit {
        *exit_choice = ExitChoice { visit: scene.visit, ..default() };
    }
    exit_choice.exit = autoplay.and_then(|ai| ai.choice()).or(exit_choice.exit);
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

/// The exits, each with what lies beyond it, under a line that says what the party is doing.
pub fn exits(ui: &UiContext, chosen: Option<Direction>) -> Element {
    let ways = [Direction::North, Direction::East, Direction::South, Direction::West, Direction::Up, Direction::Down];
    let chips = ways.into_iter().filter(|&way| ui.scene.room.aperture(way).is_some()).map(|way| {
        let (mark, colour) = ui.exit_mark(way);
        let is_chosen = chosen == Some(way);
        let choice = Choice::new(way.word(), move |world| {
            world.resource_mut::<ExitChoice>().exit = Some((!is_chosen).then_some(way))
        });
        let name = ui.strong(ui.tr(&format!("way-{}", way.word())), 14.0);
        let name = name.coloured(if is_chosen { ui.palette.teal } else { ui.palette.cream });
        let beyond = ui.beyond(way).into_iter().flat_map(|beyond| {
            let reward = ui.boon_or_biome(&beyond);
            let Beyond { icon, kind, who, .. } = beyond;
            let who = who.map(|who| ui.text(who, FontFace::Strong, 11.0, ui.palette.leaf));
            [ui.iconed(icon, ui.plain(kind, 12.0)), reward].into_iter().chain(who)
        });
        let chip = ui.focusable(choice).padding(2.0, 4.0).style(|node| {
            (node.flex_direction, node.overflow) = (FlexDirection::Column, Overflow::clip_x());
        });
        let goal = ui.goal().filter(|goal| goal.exit == Some(way)).map(|goal| ui.icon(goal.icon(), 16.0));
        chip.child(row(6.0).children([ui.text(mark, FontFace::Strong, 15.0, colour), name]).children(goal))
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
