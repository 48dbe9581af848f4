//! The Citadel in the scene. One floor is on the stage, like any room; the other four stand as models above and below.

mod bosses;
mod diorama;
mod director;
mod furniture;
mod marks;
mod monsters;
mod overlords;
mod party;
mod portal;
mod signs;
mod stonework;
mod tower;

use bevy::prelude::*;
pub use diorama::Peephole;
pub use director::Director;
use hollow_shared::{
    combat::{Actor, ActorKind},
    saga::{FLOORS, Figure, Plan, Theatre, Theme},
    world::{Biome, Cell, Room},
};
pub use marks::Marks;
pub use monsters::Monsters;
pub use portal::open_portal;
pub use tower::level;

use super::{Part, Stage};
use crate::palette::Palette;

/// The floor of the Citadel that is on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storey {
    pub floor: u8,
    pub theme: Theme,
    /// Whether the player is a spectator, with no hero on it.
    pub watched: bool,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((monsters::plugin, party::plugin, marks::plugin, signs::plugin));
    app.add_plugins((director::plugin, tower::plugin, diorama::plugin));
}

/// The biome whose sounds and small props a theme borrows.
fn biome(theme: Theme) -> Biome {
    match theme {
        Theme::Crypt => Biome::Drowned,
        Theme::Ossuary => Biome::Crypt,
        Theme::Webs => Biome::Hollows,
        Theme::Inferno => Biome::Magma,
        _ => Biome::Ember,
    }
}

/// A theme's section of the palette.
pub fn section(theme: Theme) -> &'static str {
    if theme == Theme::Flesh { theme.key() } else { biome(theme).key() }
}

fn room(plan: &Plan) -> Room {
    let mut room = plan.room();
    room.biome = biome(plan.theme);
    room
}

impl Stage {
    pub fn is_watched(&self) -> bool {
        self.storey.is_some_and(|storey| storey.watched)
    }

    /// Shows a spectator one floor. Their own place in the cast is taken by an unseen actor at the camera's focus.
    pub(super) fn watch(&mut self, theatre: &Theatre, director: &Director, palette: &Palette) {
        let (floor, plan) = (director.floor(), theatre.plan(director.floor()));
        let storey = Storey { floor, theme: plan.map_or(Theme::Unknown, |plan| plan.theme), watched: true };
        let room = plan.map_or_else(|| Room::bare(Cell::ORIGIN), room);
        if self.storey.replace(storey) != Some(storey) || self.room.torches != room.torches {
            (self.visit, self.via, self.age) = (self.visit + 1, None, 0.0);
        }
        (self.room, self.status, self.time) = (room, default(), theatre.shown());
        self.status.hp = 1.0;
        let mut eye = Actor::default();
        eye.position = director.focus();
        let part = |actor: &Actor| Part { actor: *actor, colour: palette.player(0), ..default() };
        self.cast = [&eye].into_iter().chain(theatre.actors(floor)).map(part).collect();
        self.introduce(theatre, palette);
    }

    /// Gives the room that a guest has entered the looks of its floor, which its torches tell from the other four.
    pub(super) fn join(&mut self, theatre: &Theatre, palette: &Palette) {
        let plan = (0..FLOORS as u8).filter_map(|floor| theatre.plan(floor)).find(|it| it.torches == self.room.torches);
        let (floor, theme) = plan.map_or((0, Theme::Unknown), |plan| (plan.floor, plan.theme));
        (self.storey, self.room.biome) = (Some(Storey { floor, theme, watched: false }), biome(theme));
        self.introduce(theatre, palette);
    }

    /// Gives the guests their names, and them and the party their colours.
    fn introduce(&mut self, theatre: &Theatre, palette: &Palette) {
        let guests = theatre.board().map_or(&[][..], |board| &board.guests);
        for part in &mut self.cast {
            if let Some((_, name)) =
                guests.iter().find(|guest| part.actor.kind == ActorKind::Hero && guest.0 == part.actor.id)
            {
                part.name = Some(name.clone());
            }
            if let Some(Figure::Member(class)) = Figure::of(part.actor.kind) {
                part.colour = palette.class(class);
            }
        }
        self.colour_players(palette);
    }
}
