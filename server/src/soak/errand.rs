//! What a simulated player is up to.

use glam::Vec2;
use hollow_shared::{
    Name, Seed,
    brain::Pilot,
    combat::Input,
    progress::{Card, Deal, Item, Shards, Slot},
    protocol::{PartyRequest, Request, Scope},
    replica::View,
    world::{Cell, Direction},
};

use super::{MINUTE, SECOND, dice::Dice};

/// Explorers who draw the same one of these ways meet in its rooms.
const WAYS: u64 = 5;

#[derive(Debug)]
pub(super) enum Errand {
    /// The hero AI explores, or goes to a cell.
    Journey(Box<Pilot>),
    /// To the start chamber, through the portal, and on beside the Citadel's party.
    Pilgrimage(Box<Pilot>),
    /// Presses and asks for things at random.
    Mischief(Input),
    Watching,
    Idling,
}

/// What a player knows of the others.
#[derive(Debug)]
pub(super) struct Gossip {
    pub world: Seed,
    pub names: Vec<Name>,
    /// Where each was last.
    pub cells: Vec<Cell>,
    /// The chance that an errand leads to the Citadel.
    pub piety: f64,
}

impl Errand {
    /// The next errand, and how long it may last.
    pub fn draw(dice: &mut Dice, gossip: &Gossip) -> (Errand, u64) {
        if dice.chance(gossip.piety) {
            return (Errand::Pilgrimage(Box::new(Pilot::towards(Cell::ORIGIN))), dice.within(MINUTE..=20 * MINUTE));
        }
        let journey = |pilot| Errand::Journey(Box::new(pilot));
        let (errand, longest) = match dice.within(0..=19) {
            0..=6 => (journey(Pilot::exploring(gossip.world.mix(dice.within(1..=WAYS)))), 6 * MINUTE),
            7..=8 => (journey(Pilot::exploring(dice.seed())), 6 * MINUTE),
            9..=12 => (journey(Pilot::towards(dice.one_of(&gossip.cells))), 4 * MINUTE),
            13..=17 => (Errand::Mischief(Input::default()), 20 * SECOND),
            18 if gossip.piety > 0.0 => (Errand::Watching, MINUTE),
            _ => (Errand::Idling, 30 * SECOND),
        };
        (errand, dice.within(longest / 8..=longest))
    }

    pub fn pilot(&mut self) -> Option<&mut Pilot> {
        match self {
            Errand::Journey(pilot) | Errand::Pilgrimage(pilot) => Some(pilot),
            _ => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self, Errand::Journey(pilot) if pilot.is_finished())
    }

    /// The input for one tick.
    pub fn input(&mut self, view: &View, is_guest: bool, dice: &mut Dice) -> Input {
        match self {
            Errand::Pilgrimage(_) if !is_guest && view.room().portal().is_some() => to_the_portal(view),
            Errand::Journey(pilot) | Errand::Pilgrimage(pilot) => pilot.input(view),
            Errand::Mischief(held) => {
                if dice.chance(0.06) {
                    let stick = Vec2::from_angle(dice.seed().fraction() as f32 * std::f32::consts::TAU);
                    let [attack, dash, interact] = [0.5, 0.2, 0.3].map(|odds| dice.chance(odds));
                    *held = Input::moving(stick).attack(attack).dash(dash).interact(interact);
                }
                *held
            }
            Errand::Watching | Errand::Idling => Input::default(),
        }
    }

    /// What it asks of the server now, if anything.
    pub fn request(&mut self, view: &View, dice: &mut Dice, gossip: &Gossip) -> Option<Request> {
        match self {
            Errand::Mischief(_) => dice.chance(0.05).then(|| whim(view, dice, gossip)),
            _ => self.pilot()?.take_request(),
        }
    }
}

/// By way of the middle, since the cross between the doors is always clear.
fn to_the_portal(view: &View) -> Input {
    let here = view.body().position();
    let goal = view.room().portal().filter(|_| here.x.abs() < 0.4).unwrap_or_default();
    Input::moving((goal - here) * 4.0).interact(view.room().is_at_portal(here))
}

/// Any request at all, whether or not the rules allow it.
fn whim(view: &View, dice: &mut Dice, gossip: &Gossip) -> Request {
    let (status, friend) = (view.status(), dice.one_of(&gossip.names));
    let wares: Vec<Item> = Item::all().collect();
    let owned = [&status.kit.pack[..], &[Item::RATION, Item::KEY]].concat();
    let sum = Shards(dice.within(0..=status.shards.0.max(status.kit.bank.0)));
    let cards = [Card::Blade, Card::Vitality, Card::Stride, Card::Mend, Card::Purse, Card::Ration];
    match dice.within(0..=59) {
        0..=11 => view.pick(dice.one_of(&cards), Some(dice.one_of(&Direction::ALL)).filter(|_| dice.chance(0.5))),
        12..=15 => Request::Restart,
        16..=19 => Request::Deal(Deal::Buy(dice.one_of(&wares))),
        20..=22 => Request::Deal(Deal::Sell(dice.one_of(&owned))),
        23..=25 => Request::Deal(Deal::Deposit(sum)),
        26..=29 => Request::Deal(Deal::Withdraw(sum)),
        30..=33 => Request::Deal(Deal::Equip(dice.one_of(&owned))),
        34 => Request::Deal(Deal::Unequip(dice.one_of(&Slot::ALL))),
        35 => Request::Deal(Deal::Drop(dice.one_of(&owned))),
        36..=38 => Request::Deal(Deal::Eat(dice.one_of(&owned))),
        39..=42 => Request::Deal(Deal::Travel(dice.one_of(&status.kit.checkpoints().collect::<Vec<_>>()))),
        43..=46 => Request::Party(PartyRequest::Invite(friend)),
        47..=52 => Request::Party(PartyRequest::TravelTo(friend)),
        53 => Request::Party(PartyRequest::Leave),
        54 => Request::Unstuck,
        55 if dice.chance(0.2) => Request::BeginAfresh,
        56 => Request::Who,
        57 => Request::Say { scope: dice.one_of(&[Scope::Room, Scope::World]), text: "Сюда!".into() },
        _ => Request::Eat,
    }
}
