//! The hero AI at a player's controls: it fights, loots, picks cards, takes exits and restarts.

use super::{Blocked, fight::fight, journey::Journey, sight::Sight};
use crate::{
    Seed, Ticks,
    combat::Input,
    progress::{Card, Offer},
    protocol::{Request, Status, Visit},
    replica::View,
    world::{Cell, Direction},
};

/// How long to wait for the server to answer before asking again.
const PATIENCE: Ticks = Ticks(180);
/// How long to look at a cleared room or a fall, as a person would, before going on.
const PAUSE: Ticks = Ticks(30);
/// Loot that takes longer than this to reach is left.
const LOOTING: Ticks = Ticks::from_seconds(30.0);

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

    /// Goes ever deeper, by ways drawn from `seed`.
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
        }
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
        let status = view.status();
        if self.visit != Some(view.visit()) {
            (self.visit, self.exit) = (Some(view.visit()), self.journey.exit(view.room()));
            (self.awaiting, self.looting, self.pause) = (None, LOOTING, PAUSE);
        }
        self.awaiting.take_if(|(asked_at, wait)| {
            wait.count_down();
            *asked_at != (status.run, status.owed) || *wait == Ticks::ZERO
        });
        self.finished = false;
        if !view.is_live() || self.awaiting.is_some() {
            return Input::default();
        }
        if status.is_fallen() {
            return if status.revivable { Input::default() } else { self.ask(Request::Restart, status) };
        }

        let sight = Sight {
            tiles: &view.room().tiles,
            body: view.body(),
            stats: status.stats,
            others: view.others(),
            time: view.time(),
        };
        if status.held {
            return fight(&sight).unwrap_or_default();
        }
        let pile = status.pile.filter(|pile| pile.cell == view.room().cell).map(|pile| pile.position);
        let chest =
            sight.nearest(view.others().iter().filter(|actor| view.can_open(actor))).map(|chest| chest.position);
        if let Some(loot) = pile.or(chest).filter(|_| self.looting > Ticks::ZERO) {
            self.looting.count_down();
            return sight.walk(loot);
        }
        let exit = self.exit.unwrap_or_default();
        if let Some(offer) = status.offer {
            return self.ask(view.pick(choose(offer, status), exit.filter(|_| status.owed == 1)), status);
        }
        if status.rations > 0 && status.hp < status.stats.max_hp / 2.0 {
            return self.ask(Request::Eat, status);
        }
        self.finished = self.exit == Ok(None);
        exit.map_or_else(Input::default, |exit| leave(view, &sight, exit))
    }

    fn ask(&mut self, request: Request, status: &Status) -> Input {
        self.pause.count_down();
        if self.pause == Ticks::ZERO {
            (self.request, self.awaiting) = (Some(request), Some(((status.run, status.owed), PATIENCE)));
        }
        Input::default()
    }
}

fn leave(view: &View, sight: &Sight, exit: Direction) -> Input {
    let Some(spot) = view.room().aperture(exit) else { return Input::default() };
    match sight.tiles.spot_at(sight.here()) == spot {
        true => Input::moving(exit.heading()).interact(exit.is_vertical()),
        false => sight.walk(sight.tiles.centre(spot)),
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
