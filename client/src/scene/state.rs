//! The state that the scene and the HUD show this frame. It comes from the replica, or is a fixed scene for the title.

pub mod citadel_floor;
pub mod last_fight;
mod sites;

use bevy::prelude::*;
use hollow_shared::{
    Name, Seed,
    combat::{Actor, ActorId, ActorKind, Body, EnemyKind, Motion},
    content::{Content, EnemyRow, Move, Power},
    protocol::{Status, roads::Sites},
    world::{Cell, Direction, Generator, Room},
};

use self::citadel_floor::{CitadelFloor, section};
pub use self::sites::Site;
use crate::{
    assets::{PLAYER_COLOURS, Palette},
    state::Screen,
};

/// An actor, with the extra details that are needed to show it.
#[derive(Clone, Default)]
pub struct SceneActor {
    pub actor: Actor,
    pub name: Option<Name>,
    /// A hero's own colour.
    pub colour: Color,
    /// Whether it is a chest that this player has opened.
    pub opened: bool,
}

/// What is shown. It is kept when the connection is lost, so the room stays on screen while the client reconnects.
#[derive(Resource)]
pub struct SceneState {
    pub content: Content,
    pub room: Room,
    /// Counts arrivals in rooms.
    pub visit: u32,
    /// The direction that the hero travelled in to get here.
    pub via: Option<Direction>,
    /// Seconds since the arrival, on the scene's clock.
    pub age: f32,
    /// The player's own hero first, then all other actors.
    pub actors: Vec<SceneActor>,
    pub status: Status,
    pub body: Body,
    pub motion: Motion,
    /// The room's clock, in ticks.
    pub time: f64,
    /// Set while the room is a floor of the Citadel.
    pub citadel: Option<CitadelFloor>,
    /// Where the room's merchant stands while `status.trading`.
    pub merchant: Option<Vec2>,
    /// Where the arch of the Citadel's portal stands, in the Hearth.
    pub portal: Option<Vec2>,
    /// What the room has of the shared game, once the server has said.
    pub sites: Option<Sites>,
    site_places: [Vec2; 3],
    /// Whether the exits are drawn shut. They stay so while the hero lies fallen.
    pub exits_barred: bool,
}

impl SceneState {
    /// One of the room's colours, such as `torch`.
    pub fn colour(&self, palette: &Palette, key: &str) -> Color {
        match self.citadel {
            Some(citadel) => palette.colour(section(citadel.theme), key),
            None => palette.of(self.room.biome, key),
        }
    }

    pub fn is_watched(&self) -> bool {
        self.citadel.is_some_and(|citadel| citadel.watched)
    }

    /// Counts an arrival in a room, which makes the scene build it again.
    pub(super) fn begin_visit(&mut self, via: Option<Direction>) {
        self.visit += 1;
        self.via = via;
        self.age = 0.0;
        self.exits_barred = true;
    }

    /// Shows that room. Its landmarks are searched for only if it has changed.
    pub(super) fn set_room(&mut self, room: &Room) {
        if self.room != *room {
            self.room = room.clone();
            self.merchant = room.merchant();
            self.portal = room.portal_arch();
            self.site_places = room.site_places();
        }
    }

    pub fn hero(&self) -> &Actor {
        &self.actors[0].actor
    }

    pub fn find_actor(&self, id: ActorId) -> Option<&SceneActor> {
        self.actors.iter().find(|shown| shown.actor.id == id)
    }

    /// The other players in the room.
    pub fn friends(&self) -> impl Iterator<Item = &SceneActor> {
        self.actors[1..].iter().filter(|shown| shown.actor.kind == ActorKind::Hero)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter().map(|shown| &shown.actor).filter(|actor| matches!(actor.kind, ActorKind::Enemy(_)))
    }

    /// The chests that this player has yet to open.
    pub fn unopened_chests(&self) -> impl Iterator<Item = &Actor> {
        self.actors
            .iter()
            .filter(|shown| shown.actor.kind == ActorKind::Chest && !shown.opened)
            .map(|shown| &shown.actor)
    }

    pub fn boss(&self) -> Option<&Actor> {
        self.enemies().find(|enemy| self.enemy_row(enemy).is_some_and(EnemyRow::is_boss))
    }

    pub fn enemy_row(&self, actor: &Actor) -> Option<&'static EnemyRow> {
        if let ActorKind::Enemy(kind) = actor.kind { Some(self.content.tables().enemy(kind)) } else { None }
    }

    /// The move that a boss is making.
    pub fn move_of(&self, boss: &Actor) -> Option<&'static Move> {
        self.enemy_row(boss).filter(|row| row.is_boss())?;
        self.content.tables().moves.get(usize::from(boss.power?))
    }

    /// An elite's trait.
    pub fn trait_of(&self, enemy: &Actor) -> Option<&'static Power> {
        self.enemy_row(enemy).filter(|row| !row.is_boss())?;
        self.content.tables().traits.get(usize::from(enemy.power?))
    }

    /// The room's shrine, until the hero has used it.
    pub fn unused_shrine(&self) -> Option<&Actor> {
        let shrine = self.actors.iter().map(|shown| &shown.actor).find(|actor| actor.kind == ActorKind::Shrine);
        shrine.filter(|_| !self.status.loadout.is_shrine_used)
    }

    /// How many cards and drafts the hero has yet to choose.
    pub fn choices_owed(&self) -> u32 {
        self.status.owed.saturating_add(self.status.loadout.drafts.into())
    }

    pub fn has_offer(&self) -> bool {
        self.status.offer.is_some() || self.status.loadout.offer.is_some()
    }

    /// How far a timed pose or a circle has come, from 0 to 1.
    pub fn progress(&self, actor: &Actor) -> f32 {
        ((self.time - actor.since.0 as f64) / f64::from(actor.span.0.max(1))).clamp(0.0, 1.0) as f32
    }

    /// Whether this hero has lit the room's brazier.
    pub fn is_lit(&self) -> bool {
        self.status.kit.checkpoints().any(|cell| cell == self.room.cell)
    }

    /// Gives each player a colour from a hash of their name. If two in a room collide, the later name takes the next
    /// free colour, the same on every client.
    pub(super) fn colour_players(&mut self, palette: &Palette) {
        let mut heroes: Vec<&mut SceneActor> = self.actors.iter_mut().filter(|shown| shown.name.is_some()).collect();
        heroes.sort_by(|a, b| a.name.cmp(&b.name));
        let mut taken = Vec::new();
        for hero in heroes {
            let letters = hero.name.iter().flat_map(|name| name.as_str().bytes());
            let wish =
                (letters.fold(Seed(0), |seed, letter| seed.mix(letter.into())).0 % PLAYER_COLOURS as u64) as usize;
            let mut choices = (wish..wish + PLAYER_COLOURS).map(|index| index % PLAYER_COLOURS);
            let index = choices.find(|index| !taken.contains(index)).unwrap_or(wish);
            taken.push(index);
            hero.colour = palette.player(index);
        }
    }

    /// The title screen's scene: a knight by the fire, a chest, and an enemy in the dark.
    fn title_scene(visit: u32, palette: &Palette) -> SceneState {
        let shown = |kind, radius, position: [f32; 2], facing: [f32; 2]| {
            let mut actor = Actor::default();
            actor.kind = kind;
            actor.radius = radius;
            actor.position = position.into();
            actor.facing = Vec2::from(facing).normalize();
            SceneActor { actor, colour: palette.player(0), ..default() }
        };
        let actors = vec![
            shown(ActorKind::Hero, 0.3, [1.05, 0.35], [-0.55, 1.0]),
            shown(ActorKind::Chest, 0.0, [1.75, 1.5], [0.0, 1.0]),
            shown(ActorKind::Enemy(EnemyKind::GRUNT), 0.3, [1.6, -3.5], [-0.1, 1.0]),
        ];
        let room = Generator::new(Seed(7)).room(Cell::ORIGIN, &default());
        SceneState {
            content: default(),
            merchant: room.merchant(),
            portal: room.portal_arch(),
            sites: None,
            site_places: room.site_places(),
            exits_barred: false,
            room,
            visit,
            via: None,
            age: 0.0,
            actors,
            status: default(),
            body: default(),
            motion: default(),
            time: 0.0,
            citadel: None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(SceneState::title_scene(0, app.world().resource()));
    app.add_systems(OnExit(Screen::Playing), |mut scene: ResMut<SceneState>, palette: Res<Palette>| {
        *scene = SceneState::title_scene(scene.visit + 1, &palette);
    });
}
