//! What a simulated player is currently trying to do, and the inputs and requests that follow from it.

use glam::Vec2;
use hollow_shared::{
    Atlas, Name, Seed,
    brain::{Pilot, Wayfarer, walk_to},
    combat::Input,
    progress::{Card, Deal, Item, Shards, Slot},
    protocol::{
        PartyRequest, REVISION, Request, Scope,
        roads::{Foe, RoadRequest},
    },
    replica::View,
    world::{Cell, Direction},
};

use super::{MINUTE, SECOND, rng::Rng};

/// The number of routes that explorers share. Those who pick the same route meet in its rooms.
const SHARED_ROUTES: u64 = 5;

#[derive(Debug)]
pub(super) enum Goal {
    /// The hero AI explores, or goes to a cell.
    Travel(Box<Pilot>),
    /// Goes to the Hearth, enters the portal, and fights in the Citadel.
    VisitCitadel(Box<Pilot>),
    /// The hero AI heads for a seal, pays into gates and wakes graves.
    FollowRoad(Box<Wayfarer>),
    /// Sends random inputs and requests. Holds the current input.
    ActAtRandom(Input),
    Watch,
    Idle,
}

/// What every simulated player knows about the world and the other players.
#[derive(Debug)]
pub(super) struct WorldInfo {
    pub world: Seed,
    pub names: Vec<Name>,
    /// The last known cell of each player.
    pub cells: Vec<Cell>,
    /// The chance that a new goal is to visit the Citadel.
    pub citadel_chance: f64,
}

impl Goal {
    /// Picks the next goal, and the most ticks that it may last.
    pub fn draw(rng: &mut Rng, world_info: &WorldInfo) -> (Goal, u64) {
        if rng.chance(world_info.citadel_chance) {
            return (Goal::VisitCitadel(Box::new(Pilot::towards(Cell::ORIGIN))), rng.within(MINUTE..=20 * MINUTE));
        }
        let travel = |pilot| Goal::Travel(Box::new(pilot));
        let (goal, longest) = match rng.within(0..=25) {
            0..=6 => (travel(Pilot::exploring(world_info.world.mix(rng.within(1..=SHARED_ROUTES)))), 6 * MINUTE),
            7..=8 => (travel(Pilot::exploring(rng.seed())), 6 * MINUTE),
            9..=12 => (travel(Pilot::towards(rng.one_of(&world_info.cells))), 4 * MINUTE),
            13..=17 => (Goal::ActAtRandom(Input::default()), 20 * SECOND),
            20.. => (Goal::FollowRoad(Box::new(Wayfarer::new(rng.seed()))), 8 * MINUTE),
            18 if world_info.citadel_chance > 0.0 => (Goal::Watch, MINUTE),
            _ => (Goal::Idle, 30 * SECOND),
        };
        (goal, rng.within(longest / 8..=longest))
    }

    pub fn pilot(&mut self) -> Option<&mut Pilot> {
        match self {
            Goal::Travel(pilot) | Goal::VisitCitadel(pilot) => Some(pilot),
            _ => None,
        }
    }

    /// Call this after reconnecting.
    pub fn rejoin(&mut self) {
        match self {
            Goal::FollowRoad(wayfarer) => wayfarer.rejoin(),
            _ => self.pilot().into_iter().for_each(Pilot::rejoin),
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self, Goal::Travel(pilot) if pilot.is_finished())
    }

    /// The input for one tick.
    pub fn input(&mut self, view: &View, atlas: &Atlas, is_guest: bool, rng: &mut Rng) -> Input {
        match self {
            Goal::VisitCitadel(_) if !is_guest && view.room().portal().is_some() => walk_to_portal(view),
            Goal::Travel(pilot) | Goal::VisitCitadel(pilot) => pilot.input(view),
            Goal::FollowRoad(wayfarer) => wayfarer.input(view, atlas),
            Goal::ActAtRandom(held) => {
                if rng.chance(0.06) {
                    let stick = Vec2::from_angle(rng.seed().fraction() as f32 * std::f32::consts::TAU);
                    let [attack, dash, interact] = [0.5, 0.2, 0.3].map(|odds| rng.chance(odds));
                    *held = Input::moving(stick).attack(attack).dash(dash).interact(interact);
                }
                *held
            }
            Goal::Watch | Goal::Idle => Input::default(),
        }
    }

    /// The request to send now, if any.
    pub fn request(&mut self, view: &View, rng: &mut Rng, world_info: &WorldInfo) -> Option<Request> {
        match self {
            Goal::ActAtRandom(_) => rng.chance(0.05).then(|| random_request(view, rng, world_info)),
            Goal::FollowRoad(wayfarer) => wayfarer.take_request(),
            _ => self.pilot()?.take_request(),
        }
    }
}

fn walk_to_portal(view: &View) -> Input {
    let arch = view.room().portal_arch().unwrap_or_default();
    walk_to(view, arch).interact(view.room().is_at_portal_arch(view.body().position()))
}

/// A place in a room, or sometimes none that a room has.
fn random_position(rng: &mut Rng) -> Vec2 {
    let scale = rng.one_of(&[1.0, 1.0, 1e30, f32::NAN]);
    Vec2::new(rng.within(0..=12) as f32 - 6.0, rng.within(0..=10) as f32 - 5.0) * scale
}

/// A random request, which the rules may not allow.
fn random_request(view: &View, rng: &mut Rng, world_info: &WorldInfo) -> Request {
    let status = view.status();
    let friend = rng.one_of(&world_info.names);
    let items: Vec<Item> = Item::all().collect();
    let owned = [&status.kit.pack[..], &[Item::RATION, Item::KEY]].concat();
    let sum = Shards(rng.within(0..=status.shards.0.max(status.kit.bank.0)));
    let cards = [Card::Blade, Card::Vitality, Card::Stride, Card::Mend, Card::Purse, Card::Ration];
    match rng.within(0..=76) {
        0..=11 => view.pick(rng.one_of(&cards), Some(rng.one_of(&Direction::ALL)).filter(|_| rng.chance(0.5))),
        12..=15 => Request::Restart,
        16..=19 => Request::Deal(Deal::Buy(rng.one_of(&items))),
        20..=22 => Request::Deal(Deal::Sell(rng.one_of(&owned))),
        23..=25 => Request::Deal(Deal::Deposit(sum)),
        26..=29 => Request::Deal(Deal::Withdraw(sum)),
        30..=33 => Request::Deal(Deal::Equip(rng.one_of(&owned))),
        34 => Request::Deal(Deal::Unequip(rng.one_of(&Slot::ALL))),
        35 => Request::Deal(Deal::Drop(rng.one_of(&owned))),
        36..=38 => Request::Deal(Deal::Eat(rng.one_of(&owned))),
        39..=42 => Request::Deal(Deal::Travel(rng.one_of(&status.kit.checkpoints().collect::<Vec<_>>()))),
        43..=46 => Request::Party(PartyRequest::Invite(friend)),
        47..=52 => Request::Party(PartyRequest::TravelTo(friend)),
        53 => Request::Party(PartyRequest::Leave),
        54 => Request::Unstuck,
        55 if rng.chance(0.2) => Request::BeginAfresh,
        56 => Request::Who,
        57 => Request::Say { scope: rng.one_of(&[Scope::Room, Scope::World, Scope::Party]), text: "Сюда!".into() },
        58..=60 => Request::StopWaiting { leave: rng.chance(0.5) },
        61..=62 => Request::Ping(random_position(rng)),
        63 => Request::SagaSpeed(rng.one_of(&[0, 1, 4, u8::MAX])),
        64 => Request::Revision(rng.one_of(&[0, 1, REVISION, u32::MAX])),
        65..=68 => Request::Roads(RoadRequest::Challenge(rng.one_of(&[Foe::Lieutenant, Foe::Shade, Foe::LastBoss]))),
        69..=70 => Request::Roads(RoadRequest::PayGate(rng.one_of(&[sum, Shards(1), Shards(u64::MAX)]))),
        71 => Request::Roads(RoadRequest::Travel(rng.one_of(&world_info.cells))),
        72..=73 => Request::Roads(RoadRequest::TakeWeapon(rng.within(0..=30) as u8)),
        74 => Request::Roads(RoadRequest::Wear(Some(rng.within(0..=30) as u8))),
        _ => Request::Eat,
    }
}
