//! The messages of the shared game on the six roads. Variants are sent by index, so they are only appended.

use serde::{Deserialize, Serialize};

use super::growable;
use crate::{
    Name,
    citadel::{Overlord, Side},
    content::PowerId,
    progress::Shards,
    world::{Cell, Depth, Direction},
};

/// Whom a hero can choose to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foe {
    /// A seal's lieutenant or, once the seal is broken, its echo.
    Lieutenant,
    Shade,
    /// The boss of a ring whose six seals are broken, in the Hearth.
    LastBoss,
}

/// What a hero who is in no fight can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoadRequest {
    /// Fight this foe of the room, with any members of the party who are fighting it.
    Challenge(Foe),
    /// Pay up to this much into the room's waygate, from hand and then from the bank.
    PayGate(Shards),
    /// Go to a waygate, from another or from a checkpoint.
    Travel(Cell),
    /// Take the weapon of the feat with this number, in the Hearth.
    TakeWeapon(u8),
    /// Wear the crest of the feat with this number, or none.
    Wear(Option<u8>),
}

/// What a server tells of the shared game. All of it is on disk by then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoadNews {
    /// This and the next three come whenever they change.
    Overview(Overview),
    /// The built waygates, deepest first.
    Gates(Vec<(Direction, Depth)>),
    Sites(Sites),
    Career(CareerView),
    Happened(Event),
    /// It happened while the player was away.
    Missed(Event),
    /// These shards have reached the hero's bank: a seal's pay, an ending's, or gifts.
    Rewarded(Shards),
    /// The hero has paid this into a waygate.
    PaidGate(Shards),
    /// The overlord with the first number says their taunt with the second.
    Taunt(u8, u8),
    Won(Foe),
    /// The hero has won the last fight of the ring at this depth. [`RoadNews::Credits`] follow.
    Ending {
        ring: Depth,
        heroes: u32,
    },
    /// Some of the heroes who broke that ring, those who did most first.
    Credits(Vec<Name>),
    /// This much of a pile that the hero has lost for good went into waygates.
    GavePile(Shards),
}

impl RoadNews {
    /// Whether it says how things stand, and so replaces the last of its kind.
    pub fn is_view(&self) -> bool {
        matches!(self, RoadNews::Overview(_) | RoadNews::Gates(_) | RoadNews::Sites(_) | RoadNews::Career(_))
    }
}

/// The heroes who took part in something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heroes {
    /// The few who did most.
    pub names: Vec<Name>,
    pub total: u32,
}

impl Heroes {
    /// With this many names, a room's sites still fit in one message.
    pub const MAX_NAMES: usize = 4;
}

/// How far one road is broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoadView {
    /// The depth of its first unbroken seal.
    pub next: Depth,
    /// That seal's health, in percent.
    pub health: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// In the order of [`Direction::ALL`].
    pub roads: [RoadView; 6],
    /// How the last saga of the Citadel ended.
    pub citadel: Option<(Overlord, Side)>,
}

/// What stands in the hero's room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sites {
    pub cell: Cell,
    /// Whom the hero is fighting or has just fought, apart from the room's other heroes.
    pub challenge: Option<Foe>,
    /// Whom other members of the party are fighting here.
    pub party_challenge: Option<Foe>,
    #[serde(with = "growable")]
    pub seal: Option<SealView>,
    #[serde(with = "growable")]
    pub gate: Option<GateView>,
    #[serde(with = "growable")]
    pub grave: Option<GraveView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealView {
    /// In thousandths. It is zero only when the seal is broken.
    pub health: u16,
    /// The number of the overlord who holds it.
    pub overlord: u8,
    /// How many recent heroes its health follows.
    pub players: u32,
    pub wounded_by: Heroes,
    /// Whether this hero has had its pay.
    pub is_rewarded: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GateView {
    pub paid: Shards,
    /// What is left to pay. It is zero only when the gate is built.
    pub left: Shards,
    pub paid_by: Heroes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraveView {
    pub owner: Name,
    /// Where the owner fell.
    pub depth: Depth,
    pub boons: Vec<PowerId>,
    /// Whether this hero has beaten its shade.
    pub is_beaten: bool,
}

/// What a hero has done.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CareerView {
    /// Each [`Count`](crate::content::Count), in order.
    pub counts: Vec<u64>,
    /// The numbers of their feats.
    pub feats: Vec<u8>,
    /// The feat whose crest they wear.
    pub look: Option<u8>,
    /// The deepest waygate that this run can travel to.
    pub reach: Depth,
    /// The ring whose last fight waits for them.
    pub last_fight: Option<Depth>,
    /// Their grave, until it is at rest.
    pub grave: Option<Cell>,
}

/// A line of the world's chronicle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    SealBroken(Cell, Heroes),
    GateBuilt(Cell, Heroes),
    /// This hero was the first to win the last fight of the ring at this depth.
    RingEnded(Depth, Name),
    /// This hero has gone deeper than any other.
    Record(Depth, Name),
    /// These heroes beat the shade of the player's own grave, and each sent this gift.
    GraveBeaten(Cell, Heroes, Shards),
    /// A newer grave has taken the place of the player's own.
    GraveFaded(Cell),
}
