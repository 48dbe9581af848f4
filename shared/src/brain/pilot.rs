//! The hero AI at a player's controls: it fights, loots, picks cards, keeps house, takes exits and restarts.

use glam::Vec2;

use super::{
    Blocked,
    fight::fight,
    journey::Journey,
    sight::Sight,
    steward,
    threat::{Reflexes, Threat},
};
use crate::{
    Seed, Ticks,
    combat::{Actor, ActorKind, Body, Input},
    progress::{Card, Deal, Item, Kit, Offer, Sheet},
    protocol::{Request, Status, Visit},
    replica::View,
    world::{Biome, Cell, Direction, Room, Tile},
};

/// How long to wait for the server to answer before asking again.
const PATIENCE: Ticks = Ticks(180);
/// How long to look at a cleared room or a fall, as a person would, before going on.
const PAUSE: Ticks = Ticks(30);
/// Loot that takes longer than this to reach is left.
const LOOTING: Ticks = Ticks::from_seconds(30.0);
/// It dives for a chest only up to this pressure, in percent, and turns back at this much breath.
const DIVING_PRESSURE: u8 = 130;
const DIVING_BREATH: u8 = 50;

/// What a player has on screen at one moment.
pub(super) struct Glance<'a> {
    pub visit: Visit,
    pub room: &'a Room,
    pub status: &'a Status,
    pub body: &'a Body,
    pub others: &'a [Actor],
    /// The moment that `others` show, in ticks.
    pub time: f64,
}

/// Plays a hero, one tick at a time.
#[derive(Clone, Debug)]
pub struct Pilot {
    journey: Journey,
    visit: Option<Visit>,
    exit: Result<Option<Direction>, Blocked>,
    request: Option<Request>,
    /// The run and the cards owed when the last request went out, and how much longer to wait for them to change.
    awaiting: Option<((u32, u32), Ticks)>,
    /// Ticks left in which to loot, and then to pause.
    looting: Ticks,
    pause: Ticks,
    finished: bool,
    /// The kit and the rations when the last deal went out, and how much longer to wait for them to change.
    dealing: Option<(Kit, u32, Ticks)>,
    /// Whether a deal has gone unanswered in this room, after which it tries no more here.
    rebuffed: bool,
    reflexes: Reflexes,
    /// The one upgrade that it always takes, if it has no mind of its own.
    favourite: Option<Card>,
}

impl Pilot {
    /// Follows a route from where the hero stands. After a death it finds its way back, and goes on.
    pub fn along(route: impl IntoIterator<Item = Direction>) -> Pilot {
        Pilot::new(Journey::route(None, route))
    }

    /// Finds its own way to a cell.
    pub fn towards(cell: Cell) -> Pilot {
        Pilot::new(Journey::route(Some(cell), []))
    }

    /// Goes ever deeper, by ways drawn from `seed`. It uses every checkpoint, where a pilot with a route uses only
    /// those beyond the ember halls.
    pub fn exploring(seed: Seed) -> Pilot {
        Pilot::new(Journey::explore(seed))
    }

    fn new(journey: Journey) -> Pilot {
        Pilot {
            journey,
            visit: None,
            exit: Ok(None),
            request: None,
            awaiting: None,
            looting: LOOTING,
            pause: PAUSE,
            finished: false,
            dealing: None,
            rebuffed: false,
            reflexes: Reflexes::SHARP,
            favourite: None,
        }
    }

    pub(super) fn with_habits(self, reflexes: Reflexes, favourite: Option<Card>) -> Pilot {
        Pilot { reflexes, favourite, ..self }
    }

    /// Whether the journey is over and its last room won, looted and paid for.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Why the route cannot be followed, if it cannot.
    pub fn blocked(&self) -> Option<Blocked> {
        self.exit.err()
    }

    /// Takes what it wants to ask of the server.
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Forgets what it was waiting for, when the connection has been made anew.
    pub fn rejoin(&mut self) {
        (self.visit, self.request) = (None, None);
    }

    /// The input for this tick.
    pub fn input(&mut self, view: &View) -> Input {
        if !view.is_live() {
            self.begin_visit(view.visit(), view.room());
            self.finished = false;
            return Input::default();
        }
        let glance = Glance {
            visit: view.visit(),
            room: view.room(),
            status: view.status(),
            body: view.body(),
            others: view.others(),
            time: view.time(),
        };
        self.steer(&glance, |chest| view.can_open(chest))
    }

    pub(super) fn steer(&mut self, glance: &Glance, can_open: impl Fn(&Actor) -> bool) -> Input {
        let Glance { visit, room, status, body, others, time } = *glance;
        self.begin_visit(visit, room);
        self.await_answers(status);
        self.finished = false;
        if self.awaiting.is_some() {
            return Input::default();
        }
        if status.is_fallen() {
            return if status.revivable { Input::default() } else { self.ask(Request::Restart, status) };
        }

        let chests = others.iter().filter(|actor| actor.kind == ActorKind::Chest && can_open(actor)).collect();
        let threats = others.iter().filter(|_| status.held).filter_map(|actor| Threat::of(actor, time, &self.reflexes));
        let sight = Sight { room, status, body, others, chests, threats: threats.collect() };
        if status.held {
            self.deal(|| steward::meal(status).map(Deal::Eat), status);
            return fight(&sight);
        }
        // A charm is never taken off over the hazard that it wards against.
        let is_ashore = room.tiles.under(sight.here()).is_safe();
        if is_ashore && self.deal(|| steward::outfit(&sight), status) {
            return Input::default();
        }
        if let Some(input) = self.loot(&sight) {
            return input;
        }
        if sight.is_perilous(sight.here()) {
            return sight.walk(sight.here());
        }

        let roams = self.journey.is_exploring();
        // Where fights are off no room is ever cleared, so no brazier there will light.
        let keeps_house = room.is_cleared() && (roams || room.biome != Biome::Ember);
        let brazier = room.brazier().filter(|_| keeps_house && !status.trading && !status.fighting);
        let exit = self.exit.unwrap_or_default();
        if let Some(offer) = status.offer {
            let card = self.favourite.filter(|card| offer.cards.contains(card)).unwrap_or(choose(offer, status));
            let has_chores = steward::meal(status).is_some() || (keeps_house && room.brazier().is_some());
            let exit = exit.filter(|_| status.owed == 1 && !has_chores);
            return self.ask(Request::Pick { card, exit, visit }, status);
        }
        if let Some(brazier) = brazier.filter(|_| self.looting > Ticks::ZERO) {
            self.looting.count_down();
            return light(&sight, brazier);
        }
        let trade = || (keeps_house && status.trading).then(|| steward::trade(&sight, roams)).flatten();
        if self.deal(|| steward::meal(status).map(Deal::Eat).or_else(trade), status) {
            return Input::default();
        }
        self.finished = self.exit == Ok(None);
        exit.map_or_else(Input::default, |exit| leave(&sight, exit))
    }

    fn begin_visit(&mut self, visit: Visit, room: &Room) {
        if self.visit != Some(visit) {
            (self.visit, self.exit) = (Some(visit), self.journey.exit(room));
            (self.awaiting, self.looting, self.pause) = (None, LOOTING, PAUSE);
            (self.dealing, self.rebuffed) = (None, false);
            self.reflexes.seed = self.reflexes.seed.at(room.cell);
        }
    }

    fn await_answers(&mut self, status: &Status) {
        self.awaiting.take_if(|(asked_at, wait)| {
            wait.count_down();
            *asked_at != (status.run, status.owed) || *wait == Ticks::ZERO
        });
        self.dealing.take_if(|(kit, rations, wait)| {
            wait.count_down();
            self.rebuffed = *wait == Ticks::ZERO;
            self.rebuffed || *kit != status.kit || *rations != status.rations
        });
    }

    /// A step towards its pile, or the nearest chest that it can get at.
    fn loot(&mut self, sight: &Sight) -> Option<Input> {
        let status = sight.status;
        let dives_for = |at: Vec2| {
            sight.room.tiles.under(at) == Tile::DeepWater
                && status.pressure <= DIVING_PRESSURE
                && status.breath > if sight.is_perilous(sight.here()) { DIVING_BREATH } else { 99 }
        };
        let can_get = |chest: &&Actor| {
            (!chest.shielded || status.kit.keys > 0)
                && (!sight.is_perilous(chest.position) || dives_for(chest.position))
        };
        let pile = status.pile.filter(|pile| pile.cell == sight.room.cell).map(|pile| pile.position);
        let chest = sight.nearest(sight.chests.iter().copied().filter(can_get)).map(|chest| chest.position);
        // Some of the time is kept for the brazier.
        let loot = pile.or(chest).filter(|_| self.looting > PATIENCE)?;
        self.looting.count_down();
        Some(if sight.is_perilous(loot) && dives_for(loot) { sight.dive(loot) } else { sight.walk(loot) })
    }

    /// Asks for the deal that `wish` gives, unless one is already under way. True while one is.
    fn deal(&mut self, wish: impl FnOnce() -> Option<Deal>, status: &Status) -> bool {
        if self.dealing.is_none()
            && !self.rebuffed
            && let Some(deal) = wish()
        {
            self.request = Some(if deal == Deal::Eat(Item::RATION) { Request::Eat } else { Request::Deal(deal) });
            self.dealing = Some((status.kit.clone(), status.rations, PATIENCE));
        }
        self.dealing.is_some()
    }

    fn ask(&mut self, request: Request, status: &Status) -> Input {
        self.pause.count_down();
        if self.pause == Ticks::ZERO {
            (self.request, self.awaiting) = (Some(request), Some(((status.run, status.owed), PATIENCE)));
        }
        Input::default()
    }
}

fn light(sight: &Sight, brazier: Vec2) -> Input {
    let is_near = Sheet::reaches_brazier(sight.room, sight.here());
    if is_near { Input::default().interact(true) } else { sight.walk(brazier) }
}

fn leave(sight: &Sight, exit: Direction) -> Input {
    let Some(spot) = sight.room.aperture(exit) else { return Input::default() };
    match sight.room.tiles.spot_at(sight.here()) == spot {
        true => Input::moving(exit.heading()).interact(exit.is_vertical()),
        false => sight.walk(sight.room.tiles.centre(spot)),
    }
}

/// Damage first, health when it runs low, and speed once both are ahead of the depth.
fn choose(offer: Offer, status: &Status) -> Card {
    let (stats, depth) = (status.stats, offer.depth.0 as f32);
    let hurt = status.hp < stats.max_hp / 2.0;
    let wishes = [
        (hurt, Card::Mend),
        (hurt || stats.max_hp < 3.0 + depth * 0.7, Card::Vitality),
        (stats.damage < 2.0 + depth * 0.55, Card::Blade),
        (true, Card::Stride),
        (status.rations < 2, Card::Ration),
        (true, Card::Purse),
    ];
    wishes
        .into_iter()
        .find(|(wanted, card)| *wanted && offer.cards.contains(card))
        .map_or(offer.cards[0], |wish| wish.1)
}
