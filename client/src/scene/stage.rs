//! The stage: all that the scene and the HUD show this frame, copied from the replica or set for the title.

use bevy::prelude::*;
use hollow_shared::{
    Name, Seed,
    combat::{Actor, ActorId, ActorKind, Body, EnemyKind, Motion},
    protocol::{Notice, Status},
    replica::View,
    world::{Cell, Direction, Generator, Room, Tile},
};

use super::citadel::{self, Director, Storey};
use crate::{
    app::{Screen, Step},
    citadel::Watching,
    link::{Heard, Link},
    palette::{PLAYER_COLOURS, Palette},
    replay::Replay,
};

/// How near the brazier a hero must stand to light it.
const BRAZIER_REACH: f32 = 1.1;

/// An actor, with what the replica knows about it besides.
#[derive(Clone, Default)]
pub struct Part {
    pub actor: Actor,
    pub name: Option<Name>,
    /// A hero's own colour.
    pub colour: Color,
    /// Whether it is a chest that this player has opened.
    pub opened: bool,
}

/// What is on show. It outlives a lost connection, so the room stays up while the client reconnects.
#[derive(Resource)]
pub struct Stage {
    pub room: Room,
    /// Counts arrivals in rooms.
    pub visit: u32,
    /// The way that the hero travelled to get here.
    pub via: Option<Direction>,
    /// Seconds since then, as the scene counts them.
    pub age: f32,
    /// The own hero first, then everyone else.
    pub cast: Vec<Part>,
    pub status: Status,
    pub body: Body,
    pub motion: Motion,
    /// The room's clock, in ticks.
    pub time: f64,
    /// The floor of the Citadel that the room is, if it is one.
    pub storey: Option<Storey>,
}

impl Stage {
    /// One of the room's colours, such as `torch`.
    pub fn colour(&self, palette: &Palette, part: &str) -> Color {
        match self.storey {
            Some(storey) => palette.part(citadel::section(storey.theme), part),
            None => palette.of(self.room.biome, part),
        }
    }

    pub fn hero(&self) -> &Actor {
        &self.cast[0].actor
    }

    pub fn part(&self, id: ActorId) -> Option<&Part> {
        self.cast.iter().find(|part| part.actor.id == id)
    }

    /// The other players in the room.
    pub fn friends(&self) -> impl Iterator<Item = &Part> {
        self.cast[1..].iter().filter(|part| part.actor.kind == ActorKind::Hero)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Actor> {
        self.cast.iter().map(|part| &part.actor).filter(|actor| matches!(actor.kind, ActorKind::Enemy(_)))
    }

    /// The chests that this player has yet to open.
    pub fn shut_chests(&self) -> impl Iterator<Item = &Actor> {
        self.cast.iter().filter(|part| part.actor.kind == ActorKind::Chest && !part.opened).map(|part| &part.actor)
    }

    pub fn boss(&self) -> Option<&Actor> {
        self.enemies().find(|enemy| matches!(enemy.kind, ActorKind::Enemy(kind) if kind.is_boss()))
    }

    /// How far a timed pose or a circle has come, from 0 to 1.
    pub fn progress(&self, actor: &Actor) -> f32 {
        ((self.time - actor.since.0 as f64) / f64::from(actor.span.0.max(1))).clamp(0.0, 1.0) as f32
    }

    /// What interacting would do where the hero stands: its icon and its message.
    pub fn interaction(&self) -> Option<(&'static str, &'static str)> {
        match self.room.tiles.under(self.hero().position) {
            Tile::StairUp if self.storey.is_some() && !self.status.is_fallen() => Some(("portal", "saga-leave")),
            _ if self.status.held || self.status.is_fallen() || self.storey.is_some() => None,
            _ if self.room.is_at_portal(self.hero().position) => Some(("portal", "saga-enter")),
            Tile::StairUp => Some(("stair-up", "hud-climb")),
            Tile::StairDown => Some(("stair-down", "hud-descend")),
            _ if self.is_at_counter() => Some(("bank", "hud-trade")),
            _ => self.is_at_brazier().then_some(("flame", "hud-light")),
        }
    }

    /// Whether the hero stands at a brazier that they can trade at.
    pub fn is_at_counter(&self) -> bool {
        self.is_at_brazier() && self.status.trading
    }

    fn is_at_brazier(&self) -> bool {
        self.room.brazier().is_some_and(|brazier| brazier.distance(self.hero().position) < BRAZIER_REACH)
    }

    /// Whether this hero has lit the room's brazier.
    pub fn is_lit(&self) -> bool {
        self.status.kit.checkpoints().any(|cell| cell == self.room.cell)
    }

    fn copy(&mut self, view: &View, palette: &Palette) {
        if self.room != *view.room() {
            self.room = view.room().clone();
        }
        (self.status, self.body, self.motion, self.time) =
            (view.status().clone(), *view.body(), *view.motion(), view.time());
        let part = |actor: &Actor| Part {
            actor: *actor,
            name: view.name(actor.id).cloned(),
            colour: palette.player(0),
            opened: actor.kind == ActorKind::Chest && !view.can_open(actor),
        };
        self.cast = [view.hero()].into_iter().chain(view.others()).map(part).collect();
        self.colour_players(palette);
    }

    /// A name picks its colour. Where two in a room pick the same, every client moves the same one on.
    pub(super) fn colour_players(&mut self, palette: &Palette) {
        let mut heroes: Vec<&mut Part> = self.cast.iter_mut().filter(|part| part.name.is_some()).collect();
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

    /// A knight at rest by the fire, with something watching from the dark.
    fn tableau(visit: u32, palette: &Palette) -> Stage {
        let part = |kind, radius, position: [f32; 2], facing: [f32; 2]| {
            let mut actor = Actor::default();
            (actor.kind, actor.radius) = (kind, radius);
            (actor.position, actor.facing) = (position.into(), Vec2::from(facing).normalize());
            Part { actor, colour: palette.player(1), ..default() }
        };
        let cast = vec![
            part(ActorKind::Hero, 0.3, [1.05, 0.35], [-0.55, 1.0]),
            part(ActorKind::Chest, 0.0, [1.75, 1.5], [0.0, 1.0]),
            part(ActorKind::Enemy(EnemyKind::GRUNT), 0.3, [1.6, -3.5], [-0.1, 1.0]),
        ];
        let room = Generator::new(Seed(7)).room(Cell::ORIGIN, &default());
        Stage {
            room,
            visit,
            via: None,
            age: 0.0,
            cast,
            status: default(),
            body: default(),
            motion: default(),
            time: 0.0,
            storey: None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Stage::tableau(0, app.world().resource()));
    app.add_systems(OnExit(Screen::Playing), |mut stage: ResMut<Stage>, palette: Res<Palette>| {
        *stage = Stage::tableau(stage.visit + 1, &palette);
    });
    app.add_systems(Update, follow_replica.in_set(Step::Stage));
}

fn follow_replica(
    mut stage: ResMut<Stage>,
    (link, replay): (Option<Res<Link>>, Option<Res<Replay>>),
    mut heard: MessageReader<Heard>,
    (watching, director): (Res<Watching>, Res<Director>),
    palette: Res<Palette>,
    time: Res<Time>,
) {
    stage.age += time.delta_secs();
    for notice in heard.read() {
        // A guest enters the same floor again whenever part of it collapses.
        if let Notice::Entered(entered) = &notice.0
            && !(entered.citadel && stage.storey.is_some() && entered.room.torches == stage.room.torches)
        {
            (stage.visit, stage.via, stage.age) = (stage.visit + 1, entered.via, 0.0);
        }
    }
    if let Some(view) = replay.as_ref().and_then(|replay| replay.replica().view()) {
        return stage.copy(view, &palette);
    }
    let Some((session, view)) = link.as_ref().and_then(|link| Some((&link.session, link.view()?))) else { return };
    if watching.0 {
        return stage.watch(session.theatre(), &director, &palette);
    }
    if stage.storey.take().is_some_and(|storey| storey.watched) {
        (stage.visit, stage.via, stage.age) = (stage.visit + 1, None, 0.0);
    }
    stage.copy(view, &palette);
    if session.is_guest() {
        stage.join(session.theatre(), &palette);
    }
}
