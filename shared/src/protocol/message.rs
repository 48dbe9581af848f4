//! The reliable, ordered messages: a client's requests and a server's notices.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Charted, Companion, DeepRun, ExitPreview, PartyRequest, PartyWait, Reason, RunSummary, Scope, Status, growable,
    moderation::ModerationNews,
    roads::{RoadNews, RoadRequest},
    trailing,
};
use crate::{
    Name, Seed, Tick,
    citadel::{Entry, News},
    combat::{ActorId, Arena, Body, Hero, Motion},
    content::Content,
    progress::{Card, Choice, Deal, Find, Item, Refusal, Shards},
    world::{Cell, Direction, Placement, Room},
};

/// Counts a connection's room entries, so that a late packet about the previous room can be recognised and dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit(u8);

impl Visit {
    /// The visit after this one.
    pub fn next(self) -> Visit {
        Visit(self.0.wrapping_add(1))
    }
}

/// Something that a player asks for. One that the rules do not allow has no effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Take a card that is on offer, then go through an exit if one is given and open. From revision 2, the exit waits
    /// a few seconds for party members who are still choosing.
    Pick {
        /// The card.
        card: Card,
        /// The way to go on.
        exit: Option<Direction>,
        /// The visit that the exit belongs to.
        visit: Visit,
    },
    /// Start the next run at the checkpoint, having fallen.
    Restart,
    /// Start the next run with base stats, in the Hearth.
    BeginAfresh,
    /// Eat a ration.
    Eat,
    /// Stop or resume the world. Only a solo world obeys.
    Pause(bool),
    /// Say a line of chat.
    Say {
        /// To whom.
        scope: Scope,
        /// The words.
        text: String,
    },
    /// List the players.
    Who,
    /// Return to the checkpoint, with nothing lost. It is refused while a fight holds the hero.
    Unstuck,
    /// Trade, bank, equip, eat or pay for travel.
    Deal(Deal),
    /// Something about the party.
    Party(PartyRequest),
    /// Start or stop watching the Citadel. The hero stays where they are. It is refused while a fight holds the hero.
    Watch(bool),
    /// Say which [`REVISION`](super::REVISION) the client knows. One that never says knows the first.
    Revision(u32),
    /// Stop waiting for the party.
    StopWaiting {
        /// Whether to take the card's exit now, or to stay.
        leave: bool,
    },
    /// Mark a place in the room, for those in it and for the party.
    Ping(Vec2),
    /// Run the saga this many times faster. Only a solo world obeys, and only while its player watches.
    SagaSpeed(u8),
    /// Answer the draft that is on offer, then take an exit as [`Request::Pick`] does. It is refused in a fight.
    #[doc(hidden)]
    Draft { choice: Choice, serial: u32, exit: Option<Direction>, visit: Visit },
    /// Something of the shared game on the roads.
    #[doc(hidden)]
    Roads(RoadRequest),
    /// A chat command that the server carries out, such as `mute Ada 15m spam`.
    #[doc(hidden)]
    Command(String),
}

/// Why a request was refused. It is sent only when the reason is not obvious to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Denial {
    /// It came too soon after others like it.
    TooSoon,
    /// The hero is held by a fight, or has fallen.
    InFight,
    /// Nobody of that name is playing, has sent an invitation, or is in the party, as the request needs.
    NoSuchPlayer,
    /// The party has as many members as it may.
    PartyFull,
    /// The hero is not at a checkpoint that they have lit.
    NoCheckpoint,
    /// The Citadel has as many guests as it takes, or its saga has just ended.
    CitadelShut,
}

/// A reliable message from the server to a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Notice {
    /// The first message of a connection.
    Welcome(Welcome),
    /// The hero is now in this room.
    Entered(Box<Entered>),
    /// The hero's numbers changed.
    Status(Status),
    /// A hero in this room, the player's own included, has this name.
    Met(ActorId, Name),
    /// That hero has left the room.
    Parted(ActorId),
    /// The hero won the fight in this room. Lists who cleared it first, ever.
    Cleared(Cell, Vec<Name>),
    /// The hero took this card.
    Picked(Card),
    /// The hero fell in this room.
    Fell(Cell),
    /// The hero made this room their checkpoint.
    Lit(Cell),
    /// The hero picked up their pile.
    Recovered(Shards),
    /// The world was paused or resumed.
    Paused(bool),
    /// The server is about to close the connection.
    Goodbye(Reason),
    /// A line of chat.
    Said {
        /// The speaker, or none for the server and its admin.
        from: Option<Name>,
        /// Who heard it.
        scope: Scope,
        /// The words.
        text: String,
    },
    /// A player came into the world.
    Joined(Name),
    /// A player left the world.
    Left(Name),
    /// The answer to [`Request::Who`].
    Players {
        /// How many are playing.
        total: u32,
        /// As many as fit one message, the nearest first.
        players: Vec<(Name, Cell)>,
    },
    /// The last request was turned down.
    Denied(Denial),
    /// The room that the hero is in was repaired, and is now like this.
    Mended(#[serde(with = "growable")] Box<Room>),
    /// This deal was made.
    Dealt(Deal),
    /// The last deal was refused.
    DealRefused(Refusal),
    /// A treasury's chest gave the hero this.
    Looted(Item),
    /// The other members of the party who are online, whenever anything about them changes.
    Party(Vec<Companion>),
    /// This player invites the hero into their party.
    Invited(Name),
    /// Some of the rooms that the hero had been in before this connection.
    Charted(Vec<Charted>),
    /// The world's deepest runs, on joining and whenever they change.
    Deepest(Vec<DeepRun>),
    /// The Citadel's saga, for its spectators and guests.
    Saga(News),
    /// The reigning overlord has meddled in this room's fight.
    Meddled(Entry),
    /// The hero's share of a win in the Citadel.
    Prize(Shards),
    /// What lies beyond this room's exits, whenever that changes outside a fight. From revision 2.
    Exits(Vec<ExitPreview>),
    /// How the run stands, whenever that changes outside a fight. From revision 2.
    Run(RunSummary),
    /// The other members of the party who are offline, whenever that changes. From revision 2.
    Absent(Vec<Name>),
    /// Who in the party is still choosing a card here, and who waits for them. From revision 2.
    Waiting(PartyWait),
    /// A player marked a place.
    Pinged {
        /// Who did.
        from: Name,
        /// Their room.
        cell: Cell,
        /// The place in it.
        position: Vec2,
    },
    /// The player's last session ended in this room's fight. The hero is as they were before it, without its pay.
    Retreated(Cell),
    /// The party had just won this room's fight, and the hero shares the win. It comes before [`Notice::Cleared`].
    SharedWin(Cell),
    /// The saga now runs this many times faster.
    SagaSpeed(u8),
    /// The hero's invitation has reached this player.
    InvitationSent(Name),
    /// A part of the world's compressed pack, if it has one. The parts follow the welcome.
    #[doc(hidden)]
    Content { part: Vec<u8>, is_last: bool },
    /// The hero's answer to a draft has been applied.
    #[doc(hidden)]
    Drafted(Choice),
    /// The hero used a shrine, which gave this.
    #[doc(hidden)]
    Found(Find),
    /// News of the shared game on the roads. From revision 2.
    #[doc(hidden)]
    Roads(Box<RoadNews>),
    /// What a moderator or the admin has done, or the answer to a command.
    #[doc(hidden)]
    Moderation(Box<ModerationNews>),
}

#[doc(hidden)]
impl From<ModerationNews> for Notice {
    fn from(news: ModerationNews) -> Notice {
        Notice::Moderation(Box::new(news))
    }
}

#[doc(hidden)]
impl From<RoadNews> for Notice {
    fn from(news: RoadNews) -> Notice {
        Notice::Roads(Box::new(news))
    }
}

impl Notice {
    /// The notices that give a client a world's content.
    #[doc(hidden)]
    pub fn of_content(content: Content) -> impl Iterator<Item = Notice> {
        /// The rest of a message is for its header.
        const PART_BYTES: usize = super::MAX_MESSAGE_BYTES - 16;
        let parts = content.tables().compressed_pack.chunks(PART_BYTES);
        let count = parts.len();
        (1..).zip(parts).map(move |(number, part)| Notice::Content { part: part.into(), is_last: number == count })
    }
}

/// What a client must know of a server before it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Welcome {
    /// The player's name, as the server keeps it.
    pub name: Name,
    /// The world's seed.
    pub seed: Seed,
    /// How many times faster than real time the clock runs.
    pub speed: f32,
    /// The numbers to predict with.
    #[serde(with = "growable")]
    pub motion: Motion,
    /// What the admin calls the server.
    pub server: String,
}

impl Welcome {
    /// A welcome with this build's tuning.
    pub fn new(name: Name, seed: Seed, speed: f32) -> Welcome {
        Welcome { name, seed, speed, motion: Motion::default(), server: String::new() }
    }
}

/// A hero's arrival in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entered {
    /// Which arrival this is.
    pub visit: Visit,
    /// The room's clock.
    pub tick: Tick,
    /// The hero's number here.
    pub hero: ActorId,
    /// The way they travelled, unless they appeared here by joining, restarting or being moved.
    pub via: Option<Direction>,
    /// The number of the last input that `body` includes.
    pub last_input: u64,
    /// Where they stand.
    #[serde(with = "growable")]
    pub body: Body,
    /// Their numbers on arriving.
    #[serde(with = "growable")]
    pub status: Status,
    /// The room.
    #[serde(with = "growable")]
    pub room: Room,
    /// Whether the room is a floor of the Citadel, which has no cell.
    pub citadel: bool,
    /// The template of `room`.
    #[serde(with = "trailing", skip_serializing_if = "trailing::is_default")]
    pub(crate) template: Option<Placement>,
}

impl Entered {
    /// The arrival of `hero`, who already stands in `arena`. The caller fills in the rest.
    pub fn new(visit: Visit, hero: &Hero, arena: &Arena, mut room: Room) -> Entered {
        let body = *hero.body();
        let status = Status::of(hero, arena);
        Entered {
            visit,
            tick: arena.now(),
            hero: hero.id(),
            via: None,
            last_input: 0,
            body,
            status,
            template: room.template.take(),
            room,
            citadel: false,
        }
    }
}
