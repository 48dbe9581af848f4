//! One bot: a real client with the hero AI at its controls, which remembers what it is told.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use anyhow::{Result, bail};
use glam::Vec2;
use hollow_server::{
    console::Output,
    net::{Failure, Session, SessionState, connection_config},
};
use hollow_shared::{
    Name, Tick,
    brain::Pilot,
    combat::Input,
    progress::{Card, Refusal},
    protocol::{Denial, Notice, Request, Status, moderation::ModerationNews, roads::RoadNews},
    replica::{Replica, View},
    world::{Cell, Direction, Room},
};
use renet::RenetClient;
use serde_json::{Value, json};

use crate::harness::{event_log::EventLog, login::BotLogin};

/// What a bot has been told.
#[derive(Debug, Default)]
pub struct BotLog {
    /// Each room as it was first seen.
    pub rooms: BTreeMap<Cell, Room>,
    /// The rooms that looked different on a later visit.
    pub changed: Vec<Cell>,
    pub cleared: Vec<Cell>,
    /// The latest lines of chat.
    pub heard: VecDeque<String>,
    /// Why the connection was last refused or cut.
    pub failure: Option<Failure>,
    pub picks: u32,
    /// The hero's status just after the last card.
    pub upgraded: Option<Status>,
    pub deaths: u32,
    pub deals: usize,
    pub refused_deals: usize,
    /// Why the latest deal was refused.
    pub refusal: Option<Refusal>,
    /// Why a request was last denied.
    pub denial: Option<Denial>,
    /// How many times the hero has come into a room.
    pub arrivals: usize,
    /// The news of the shared game, but for the views that the atlas keeps.
    pub road_news: Vec<RoadNews>,
    pub moderation_news: Vec<ModerationNews>,
    /// The hits that it had landed before it came onto the present floor of the Citadel.
    pub hits_on_entering: u64,
    /// How many times it has joined the world.
    pub joins: u32,
    /// The way that the hero came into the present room.
    pub via: Option<Direction>,
    /// Where the hero stood on coming into the present room, and that room's clock.
    pub arrival: (Vec2, Tick),
}

pub struct Bot {
    pub name: Name,
    /// With none, the hero stands still.
    pub pilot: Option<Pilot>,
    /// Moves a hero who has no pilot.
    pub steering: Option<fn(&View) -> Input>,
    pub log: BotLog,
    /// Where its events are printed.
    pub output: Option<Output>,
    /// How long it waits to get back in after losing its connection.
    pub reconnect_timeout: Duration,
    /// Whether it decides once a frame, as a person at a keyboard does, in place of once a tick.
    pub holds_keys: bool,
    /// The room whose card its pilot leaves for the scenario to pick.
    pub leaves_card_in: Option<Cell>,
    /// Whether its pilot stands still outside fights and makes no deals, so that only the scenario moves its shards.
    pub only_fights: bool,
    /// The room in which it drops its pilot, before that strikes a blow.
    pub stops_in: Option<Cell>,
    /// How many lines of chat its log keeps.
    pub lines_kept: usize,
    events: EventLog,
    /// The login, until the bot's turn to use it.
    dial: Option<BotLogin>,
    session: Option<Session>,
    /// Sessions that were cut. Dropping one would tell the server.
    cut_sessions: Vec<Session>,
    end: RenetClient,
    /// The hero's status at the notice being read. The replica has already applied the later ones.
    status: Status,
    arriving: bool,
    restarting: bool,
    cut_off_for: Option<Duration>,
}

impl Bot {
    pub fn new(dial: BotLogin, pilot: Option<Pilot>) -> Bot {
        Bot {
            name: dial.name.clone(),
            pilot,
            steering: None,
            log: BotLog::default(),
            output: None,
            reconnect_timeout: Duration::ZERO,
            holds_keys: false,
            leaves_card_in: None,
            only_fights: false,
            stops_in: None,
            lines_kept: 32,
            events: dial.events.clone(),
            dial: Some(dial),
            cut_sessions: Vec::new(),
            session: None,
            end: RenetClient::new(connection_config()),
            status: Status::default(),
            arriving: false,
            restarting: false,
            cut_off_for: None,
        }
    }

    /// Starts to log in, unless it has before. Returns true while its first login is under way.
    pub fn connect(&mut self) -> bool {
        if let Some(dial) = self.dial.take() {
            self.session = Some(dial.open());
        }
        self.session.as_ref().is_some_and(|session| *session.state() == SessionState::Connecting)
    }

    /// Disconnects.
    pub fn leave(&mut self) {
        self.session = None;
    }

    /// Falls silent, as when a cable is pulled.
    pub fn cut(&mut self) {
        self.cut_sessions.extend(self.session.take());
    }

    /// Falls silent, and logs in anew at its next turn.
    pub(super) fn log_in_again(&mut self, login: BotLogin) {
        self.cut();
        self.dial = Some(login);
    }

    /// Runs one frame. Fails if the bot is blocked, or disconnected for too long.
    pub fn update(&mut self, elapsed: Duration) -> Result<()> {
        if self.stops_in.is_some() && self.stops_in == self.cell() {
            self.pilot = None;
        }
        let Some(session) = &mut self.session else { return Ok(()) };
        self.end.update(elapsed);
        let pilot = &mut self.pilot.as_mut().filter(|_| self.log.joins > 0 && !self.restarting);
        let mut held = None;
        let controls = |view: &View| {
            held = held.filter(|_| self.holds_keys).or_else(|| pilot.as_mut().map(|pilot| pilot.input(view)));
            held.filter(|_| !self.only_fights || view.status().held)
                .or(self.steering.map(|steer| steer(view)))
                .unwrap_or_default()
        };
        let notices = session.update(&mut self.end, elapsed, controls);
        let leaves_card = session.replica().view().is_some_and(|view| Some(view.room().cell) == self.leaves_card_in);
        if let Some(request) = self.pilot.as_mut().and_then(Pilot::take_request)
            && !(leaves_card && matches!(request, Request::Pick { .. }))
            && !(self.only_fights && matches!(request, Request::Deal(_)))
        {
            session.replica_mut().request(request);
        }
        let state = session.state().clone();
        notices.into_iter().for_each(|notice| self.note(notice));
        match state {
            SessionState::Connecting | SessionState::Playing => self.cut_off_for = None,
            SessionState::Reconnecting(failure) => self.wait_to_reconnect(&failure, elapsed, self.reconnect_timeout)?,
            SessionState::Ended(failure) => self.wait_to_reconnect(&failure, elapsed, Duration::ZERO)?,
        }
        match self.pilot.as_ref().and_then(Pilot::blocked) {
            Some(blocked) => bail!("{} cannot go on: {blocked}", self.name),
            None => Ok(()),
        }
    }

    /// Sends a request.
    pub fn request(&mut self, request: Request) {
        if let Some(session) = &mut self.session {
            session.replica_mut().request(request);
        }
    }

    /// Picks a card, and an exit of the present room.
    pub fn pick(&mut self, card: Card, exit: Option<Direction>) {
        if let Some(request) = self.view().map(|view| view.pick(card, exit)) {
            self.request(request);
        }
    }

    /// Starts to watch the Citadel.
    pub fn watch(&mut self) {
        self.session.iter_mut().for_each(|session| session.watch(true));
    }

    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn replica(&self) -> Option<&Replica> {
        self.session.as_ref().map(Session::replica)
    }

    /// What it sees, while it is playing.
    pub fn view(&self) -> Option<&View> {
        self.session.as_ref().filter(|session| *session.state() == SessionState::Playing)?.replica().view()
    }

    /// The room that it is playing in.
    pub fn cell(&self) -> Option<Cell> {
        Some(self.view()?.room().cell)
    }

    /// Where it stands, in words that follow its name.
    pub fn whereabouts(&self) -> String {
        let Some(view) = self.view() else { return "is not connected".into() };
        let status = view.status();
        let state = if status.is_fallen() {
            ", fallen"
        } else if status.held {
            ", in a fight"
        } else {
            ""
        };
        format!("is in {}{state}", view.room().cell)
    }

    /// Whether it is playing, with nothing left to do.
    pub fn is_done(&self) -> bool {
        self.view().is_some() && self.pilot.as_ref().is_none_or(Pilot::is_finished)
    }

    fn wait_to_reconnect(&mut self, failure: &Failure, elapsed: Duration, reconnect_timeout: Duration) -> Result<()> {
        if self.cut_off_for.is_none() || self.log.failure.as_ref() != Some(failure) {
            self.log.failure = Some(failure.clone());
            let event = if self.log.joins == 0 { "refused" } else { "disconnected" };
            self.print(event, json!({"reason": failure.to_string()}), format!("was {event}: {failure}"));
        }
        let waited = self.cut_off_for.get_or_insert_default();
        *waited += elapsed;
        if *waited >= reconnect_timeout {
            self.leave();
            bail!("{}: {failure}", self.name);
        }
        Ok(())
    }

    fn note(&mut self, notice: Notice) {
        match notice {
            Notice::Welcome(_) => {
                self.arriving = true;
                self.pilot.iter_mut().for_each(Pilot::rejoin);
            }
            Notice::Status(status) => self.status = status,
            Notice::Entered(entered) if entered.citadel => {
                self.log.hits_on_entering = self.replica().map_or(0, |replica| replica.accuracy().hits_landed);
            }
            Notice::Dealt(_) => self.log.deals += 1,
            Notice::DealRefused(refusal) => {
                self.log.refused_deals += 1;
                self.log.refusal = Some(refusal);
            }
            Notice::Denied(denial) => self.log.denial = Some(denial),
            Notice::Roads(news) if !news.is_view() => self.log.road_news.push(*news),
            Notice::Moderation(news) => self.log.moderation_news.push(*news),
            Notice::Entered(entered) => {
                // A hero who was left fallen does not stand anywhere yet: their route starts at the checkpoint.
                self.restarting = self.log.joins == 0 && self.pilot.is_some() && entered.status.is_fallen();
                if self.restarting {
                    self.request(Request::Restart);
                }
                self.log.arrival = (entered.body.position(), entered.tick);
                (self.status, self.log.via) = (entered.status, entered.via);
                self.log.arrivals += 1;
                self.enter(entered.room);
            }
            Notice::Cleared(cell, _) => {
                self.log.cleared.push(cell);
                self.print("cleared", json!({"cell": cell}), format!("cleared {cell}"));
            }
            Notice::Picked(card) => {
                self.log.picks += 1;
                self.log.upgraded = Some(self.status.clone());
                let (max_hp, damage) = (self.status.stats.max_hp, self.status.base_damage);
                let fields =
                    json!({"card": card, "max_hp": number(max_hp), "damage": number(damage), "run": self.status.run});
                self.print("upgraded", fields, format!("picked {card:?}: {max_hp} HP, {damage} damage"));
            }
            Notice::Fell(cell) => {
                self.log.deaths += 1;
                self.print("died", json!({"cell": cell}), format!("died in {cell}"));
            }
            Notice::Said { from, scope, text } => {
                let speaker = from.as_ref().map_or("the server", Name::as_str);
                self.print(
                    "heard",
                    json!({"from": from, "scope": scope, "text": text}),
                    format!("heard {speaker}: {text}"),
                );
                self.log.heard.push_back(text);
                self.log.heard.drain(..self.log.heard.len().saturating_sub(self.lines_kept));
            }
            _ => {}
        }
    }

    fn enter(&mut self, room: Room) {
        let (cell, tiles, status) = (room.cell, room.tiles.rows(), &self.status);
        if std::mem::take(&mut self.arriving) {
            self.log.joins += 1;
            let fields = json!({
                "cell": cell, "run": status.run, "hp": number(status.hp), "max_hp": number(status.stats.max_hp),
                "damage": number(status.base_damage), "shards": status.shards, "tiles": tiles,
            });
            self.print("joined", fields, format!("joined in {cell}, run {}, {} shards", status.run, status.shards));
        } else {
            self.print("entered", json!({"cell": cell, "tiles": tiles}), format!("entered {cell}"));
        }
        let first = self.log.rooms.entry(cell).or_insert_with(|| room.clone());
        if (&first.tiles, first.sockets) != (&room.tiles, room.sockets) {
            self.log.changed.push(cell);
        }
    }

    fn print(&self, event: &'static str, fields: Value, text: String) {
        #[derive(serde::Serialize)]
        struct Event<'a> {
            event: &'a str,
            player: &'a Name,
            #[serde(flatten)]
            fields: &'a Value,
        }
        if let Some(output) = self.output {
            output.emit(&Event { event, player: &self.name, fields: &fields }, format_args!("{} {text}", self.name));
        }
        self.events.add(event, Some(self.name.as_str()), text, fields);
    }
}

/// An `f32` as the shortest JSON number that reads back as it, which widening it would not give.
pub fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or_default()
}
