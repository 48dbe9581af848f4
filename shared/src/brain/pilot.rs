//! The hero AI's main loop: it fights, loots, picks cards and boons, trades, takes exits and restarts.

use glam::Vec2;

use super::{
    Blocked, drafting,
    fight::fight,
    inventory,
    navigation::Navigator,
    perception::Perception,
    rest_room::use_shrine,
    threat::{Reflexes, Threat},
};
use crate::{
    Seed, Ticks,
    combat::{Actor, ActorKind, Body, Input},
    content::Content,
    progress::{Card, Choice, Deal, Item, Kit, Offer, Sheet},
    protocol::{Request, Status, Visit},
    replica::View,
    world::{Biome, Cell, Direction, Room, Tile},
};

/// How long to wait for the server to answer before asking again.
const REPLY_TIMEOUT: Ticks = Ticks(180);
/// How long to look at a cleared room or a fall, as a person would, before going on.
const PAUSE: Ticks = Ticks(30);
/// The time allowed for looting one room.
const LOOT_TIMEOUT: Ticks = Ticks::from_seconds(30.0);
/// The AI dives for a chest only up to this pressure, and turns back at this much breath. Both are percentages.
const DIVING_PRESSURE: u8 = 130;
const DIVING_BREATH: u8 = 50;

/// What a player has on screen at one moment.
pub(super) struct Observation<'a> {
    pub content: Content,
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
    navigator: Navigator,
    visit: Option<Visit>,
    exit: Result<Option<Direction>, Blocked>,
    request: Option<Request>,
    /// The [`stage`] when the last request went out, and how much longer to wait for it to change.
    pending_request: Option<(Stage, Ticks)>,
    /// Ticks left in which to loot, and then to pause.
    looting: Ticks,
    pause: Ticks,
    finished: bool,
    /// The kit and the rations when the last deal went out, and how much longer to wait for them to change.
    pending_deal: Option<(Kit, u32, Ticks)>,
    /// Whether a deal got no answer in this room. If so, no more deals are tried here.
    deal_timed_out: bool,
    reflexes: Reflexes,
    /// An upgrade that it always takes when offered. With `None`, it chooses by need.
    favourite: Option<Card>,
    /// Whether it ends at the room's brazier, and leaves the trading to its caller.
    stops_at_brazier: bool,
}

impl Pilot {
    /// Follows a route from where the hero stands. After a death it finds its way back, and goes on.
    pub fn along(route: impl IntoIterator<Item = Direction>) -> Pilot {
        Pilot::new(Navigator::route(None, route))
    }

    /// Finds its own way to a cell.
    pub fn towards(cell: Cell) -> Pilot {
        Pilot::new(Navigator::route(Some(cell), []))
    }

    /// Always goes deeper, by exits drawn from `seed`. It uses every checkpoint. A pilot with a route uses only those
    /// beyond the ember halls.
    pub fn exploring(seed: Seed) -> Pilot {
        Pilot::new(Navigator::explore(seed))
    }

    /// Finishes the present room, and then stands at its brazier, if it has one.
    #[doc(hidden)]
    pub fn to_brazier() -> Pilot {
        Pilot { stops_at_brazier: true, ..Pilot::along([]) }
    }

    fn new(navigator: Navigator) -> Pilot {
        Pilot {
            navigator,
            visit: None,
            exit: Ok(None),
            request: None,
            pending_request: None,
            looting: LOOT_TIMEOUT,
            pause: PAUSE,
            finished: false,
            pending_deal: None,
            deal_timed_out: false,
            reflexes: Reflexes::SHARP,
            favourite: None,
            stops_at_brazier: false,
        }
    }

    pub(super) fn with_play_style(self, reflexes: Reflexes, favourite: Option<Card>) -> Pilot {
        Pilot { reflexes, favourite, ..self }
    }

    /// Whether it has reached its destination, won and looted that room, and picked its card.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Why the route cannot be followed, if it cannot.
    pub fn blocked(&self) -> Option<Blocked> {
        self.exit.err()
    }

    /// Takes the request to send to the server, if there is one.
    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Drops its pending request. Call this after reconnecting.
    pub fn rejoin(&mut self) {
        self.visit = None;
        self.request = None;
    }

    /// The input for this tick.
    pub fn input(&mut self, view: &View) -> Input {
        if !view.is_live() {
            self.begin_visit(view.visit(), view.room());
            self.finished = false;
            return Input::default();
        }
        let observation = Observation {
            content: view.content(),
            visit: view.visit(),
            room: view.room(),
            status: view.status(),
            body: view.body(),
            others: view.others(),
            time: view.time(),
        };
        self.steer(&observation, |chest| view.can_open(chest))
    }

    pub(super) fn steer(&mut self, observation: &Observation, can_open: impl Fn(&Actor) -> bool) -> Input {
        let Observation { content, visit, room, status, body, others, time } = *observation;
        self.begin_visit(visit, room);
        self.expire_pending(status);
        self.finished = false;
        if self.pending_request.is_some() {
            return Input::default();
        }
        if status.is_fallen() {
            return if status.revivable { Input::default() } else { self.ask(Request::Restart, status) };
        }

        let chests = others.iter().filter(|actor| actor.kind == ActorKind::Chest && can_open(actor)).collect();
        let threats =
            others.iter().filter(|_| status.held).filter_map(|actor| Threat::of(actor, time, &self.reflexes, content));
        let perception = Perception { content, room, status, body, others, chests, threats: threats.collect() };
        if status.held {
            self.deal(|| inventory::next_meal(status, content).map(Deal::Eat), status);
            return fight(&perception);
        }
        // Gear is changed only on safe ground, so that a charm is never removed over its hazard.
        let is_on_safe_ground = room.tiles.under(perception.here()).is_safe();
        if is_on_safe_ground && self.deal(|| inventory::next_equip(&perception), status) {
            return Input::default();
        }
        if let Some(input) = self.loot(&perception).or_else(|| self.visit_shrine(&perception)) {
            return input;
        }
        if perception.is_hazardous(perception.here()) {
            return perception.walk(perception.here());
        }

        let is_exploring = self.navigator.is_exploring();
        // On a peaceful server no room is ever cleared, so its brazier cannot be lit.
        let uses_checkpoint =
            !self.stops_at_brazier && room.is_cleared() && (is_exploring || room.biome != Biome::Ember);
        let wants_brazier = uses_checkpoint || self.stops_at_brazier;
        let brazier = room.brazier().filter(|_| wants_brazier && !status.trading && !status.fighting);
        let exit = self.exit.unwrap_or_default();
        let exit_after_choice = || {
            let has_more_to_do =
                inventory::next_meal(status, content).is_some() || (uses_checkpoint && room.brazier().is_some());
            exit.filter(|_| status.owed.saturating_add(status.loadout.drafts.into()) == 1 && !has_more_to_do)
        };
        if let Some(offer) = status.offer {
            let card = self.favourite.filter(|card| offer.cards.contains(card)).unwrap_or(choose(offer, status));
            return self.ask(Request::Pick { card, exit: exit_after_choice(), visit }, status);
        }
        if let Some(offer) = &status.loadout.offer {
            let choice = drafting::choose(offer, &status.loadout, content);
            let exit = exit_after_choice().filter(|_| choice != Choice::Reroll && room.kind.is_fight());
            return self.ask(Request::Draft { choice, serial: offer.serial, exit, visit }, status);
        }
        if let Some(brazier) = brazier.filter(|_| self.looting > Ticks::ZERO) {
            self.looting.count_down();
            return light(&perception, brazier);
        }
        let trade =
            || (uses_checkpoint && status.trading).then(|| inventory::trade(&perception, is_exploring)).flatten();
        if self.deal(|| inventory::next_meal(status, content).map(Deal::Eat).or_else(trade), status) {
            return Input::default();
        }
        self.finished = self.exit == Ok(None);
        exit.map_or_else(Input::default, |exit| leave(&perception, exit))
    }

    fn begin_visit(&mut self, visit: Visit, room: &Room) {
        if self.visit != Some(visit) {
            self.visit = Some(visit);
            self.exit = self.navigator.exit(room);
            self.pending_request = None;
            self.looting = LOOT_TIMEOUT;
            self.pause = PAUSE;
            self.pending_deal = None;
            self.deal_timed_out = false;
            self.reflexes.seed = self.reflexes.seed.at(room.cell);
        }
    }

    fn expire_pending(&mut self, status: &Status) {
        self.pending_request.take_if(|(asked_at, wait)| {
            wait.count_down();
            *asked_at != stage(status) || *wait == Ticks::ZERO
        });
        self.pending_deal.take_if(|(kit, rations, wait)| {
            wait.count_down();
            self.deal_timed_out = *wait == Ticks::ZERO;
            self.deal_timed_out || *kit != status.kit || *rations != status.rations
        });
    }

    /// A step towards its pile, or the nearest chest that it can get at.
    fn loot(&mut self, perception: &Perception) -> Option<Input> {
        let status = perception.status;
        let dives_for = |at: Vec2| {
            perception.room.tiles.under(at) == Tile::DeepWater
                && status.pressure <= DIVING_PRESSURE
                && status.breath > if perception.is_hazardous(perception.here()) { DIVING_BREATH } else { 99 }
        };
        let can_get = |chest: &&Actor| {
            (!chest.shielded || status.kit.keys > 0)
                && (!perception.is_hazardous(chest.position) || dives_for(chest.position))
        };
        let pile = status.pile.filter(|pile| pile.cell == perception.room.cell).map(|pile| pile.position);
        let chest = perception.nearest(perception.chests.iter().copied().filter(can_get)).map(|chest| chest.position);
        // Looting stops early, to leave time for lighting the brazier.
        let loot = pile.or(chest).filter(|_| self.looting > REPLY_TIMEOUT)?;
        self.looting.count_down();
        Some(if perception.is_hazardous(loot) && dives_for(loot) {
            perception.dive(loot)
        } else {
            perception.walk(loot)
        })
    }

    fn visit_shrine(&mut self, perception: &Perception) -> Option<Input> {
        let input = use_shrine(perception).filter(|_| self.looting > Ticks::ZERO)?;
        self.looting.count_down();
        Some(input)
    }

    /// Requests the deal that `preferred` returns, unless one is pending. Returns true while one is pending.
    fn deal(&mut self, preferred: impl FnOnce() -> Option<Deal>, status: &Status) -> bool {
        if self.pending_deal.is_none()
            && !self.deal_timed_out
            && let Some(deal) = preferred()
        {
            self.request = Some(if deal == Deal::Eat(Item::RATION) { Request::Eat } else { Request::Deal(deal) });
            self.pending_deal = Some((status.kit.clone(), status.rations, REPLY_TIMEOUT));
        }
        self.pending_deal.is_some()
    }

    fn ask(&mut self, request: Request, status: &Status) -> Input {
        self.pause.count_down();
        if self.pause == Ticks::ZERO {
            self.request = Some(request);
            self.pending_request = Some((stage(status), REPLY_TIMEOUT));
        }
        Input::default()
    }
}

/// What a request changes: the run, the cards owed, and the draft on offer.
type Stage = (u32, u32, Option<u32>);

fn stage(status: &Status) -> Stage {
    (status.run, status.owed, status.loadout.offer.as_ref().map(|offer| offer.serial))
}

fn light(perception: &Perception, brazier: Vec2) -> Input {
    let is_near = Sheet::reaches_brazier(perception.room, perception.here());
    if is_near { Input::default().interact(true) } else { perception.walk(brazier) }
}

fn leave(perception: &Perception, exit: Direction) -> Input {
    let Some(spot) = perception.room.aperture(exit) else { return Input::default() };
    if perception.room.tiles.spot_at(perception.here()) == spot {
        Input::moving(exit.heading()).interact(exit.is_vertical())
    } else {
        perception.walk(perception.room.tiles.centre(spot))
    }
}

/// Picks a card: healing when hurt, then health or damage if either lags behind the depth, then speed.
fn choose(offer: Offer, status: &Status) -> Card {
    let stats = status.stats;
    let depth = offer.depth.0 as f32;
    let hurt = status.hp < stats.max_hp / 2.0;
    let preferences = [
        (hurt, Card::Mend),
        (hurt || stats.max_hp < 3.0 + depth * 0.7, Card::Vitality),
        (stats.damage < 2.0 + depth * 0.55, Card::Blade),
        (true, Card::Stride),
        (status.rations < 2, Card::Ration),
        (true, Card::Purse),
    ];
    preferences
        .into_iter()
        .find(|(wanted, card)| *wanted && offer.cards.contains(card))
        .map_or(offer.cards[0], |preferred| preferred.1)
}
