//! A simulated player: a replica on a bad connection, which joins and leaves, and checks that it is never stuck.

use std::time::Duration;

use glam::Vec2;
use hollow_net::wire::channels::{RELIABLE, SPECTATOR, UNRELIABLE};
use hollow_realm::ConnectionId;
use hollow_shared::{
    Atlas, Name, TICKS_PER_SECOND,
    brain::walk_to,
    combat::{ActorKind, Pose},
    protocol::{Notice, PartyRequest, REVISION, Request, decode, encode},
    replica::{Replica, View},
    saga::SagaReplica,
    world::Cell,
};

use super::{
    CheckResult, Counters, MINUTE, SECOND,
    connection::{Connection, Side},
    ensure,
    goal::{Goal, WorldInfo},
    rng::Rng,
};

/// How long a connected player may go without a snapshot.
const MAX_SILENCE: u64 = MINUTE;
/// How long the hero AI may take to leave a room whose doors are open, and to finish a fight.
const MAX_TIME_IN_ROOM: u64 = 3 * MINUTE;
const MAX_FIGHT_TIME: u64 = 6 * MINUTE;
/// How long a fallen player waits to be revived.
const MAX_REVIVE_WAIT: u64 = 15 * SECOND;

/// The client's state, which lasts for one connection.
#[derive(Debug, Default)]
struct Client {
    replica: Replica,
    saga_replica: SagaReplica,
    atlas: Atlas,
    is_guest: bool,
    /// Whether it waits for help when it falls, and goes to help whoever else has fallen.
    is_sociable: bool,
    /// The ticks of its last frame and of its next.
    last_frame: u64,
    next_frame: u64,
    /// The usual gap between frames.
    ticks_per_frame: u64,
    last_snapshot: u64,
    quits_at: u64,
}

/// How long the hero AI has stayed in one room, run and fight. A new connection or goal does not reset it.
#[derive(Debug, Default)]
struct StuckTimer {
    place: (Cell, u32, bool),
    ticks: u64,
}

#[derive(Debug)]
pub(super) struct Player {
    pub name: Name,
    /// The last one is the client's, while it is connected. The server may still hold earlier ones.
    pub connections: Vec<Connection>,
    client: Option<Client>,
    returns_at: u64,
    rng: Rng,
    goal: Goal,
    goal_ends_at: u64,
    stuck_timer: StuckTimer,
}

impl Player {
    pub fn new(name: Name, mut rng: Rng) -> Player {
        let returns_at = rng.within(0..=SECOND);

        Player {
            name,
            connections: Vec::new(),
            client: None,
            returns_at,
            rng,
            goal: Goal::Idle,
            goal_ends_at: 0,
            stuck_timer: StuckTimer::default(),
        }
    }

    pub fn view(&self) -> Option<&View> {
        self.client.as_ref()?.replica.view()
    }

    /// The number of the saga whose ending the client is showing, if any.
    pub fn saga_ended(&self) -> Option<u64> {
        Some(self.client.as_ref()?.saga_replica.ending()?.number)
    }

    pub fn wants_to_connect(&self, now: u64) -> bool {
        self.client.is_none() && now >= self.returns_at
    }

    pub fn connect(&mut self, id: ConnectionId, now: u64) {
        self.connections.push(Connection::open(id, Rng::new(self.rng.seed()), now));
        let ticks_per_frame = self.rng.one_of(&[1, 2, 3, 3, 3]);
        let longest_session = self.rng.one_of(&[SECOND, MINUTE, 30 * MINUTE]);
        let quits_at = now + self.rng.within(1..=longest_session);
        let is_sociable = self.rng.chance(0.6);
        self.client = Some(Client {
            last_frame: now,
            last_snapshot: now,
            ticks_per_frame,
            quits_at,
            is_sociable,
            ..Client::default()
        });
        self.goal.rejoin();
    }

    /// Runs a frame of the client, if one is due.
    pub fn tick(&mut self, now: u64, world_info: &WorldInfo, counters: &mut Counters) -> CheckResult {
        let Some(client) = self.client.as_mut().filter(|client| client.next_frame <= now) else { return Ok(()) };
        let ticks = now - std::mem::replace(&mut client.last_frame, now);
        client.next_frame =
            now + if self.rng.chance(0.0005) { self.rng.within(1..=SECOND) } else { client.ticks_per_frame };
        let is_quitting = now >= client.quits_at;
        let is_closed = self.receive(now)?;
        if is_closed
            || is_quitting
            || self.connections.last().is_none_or(|connection| connection.has_failed(Side::Client, now))
        {
            self.disconnect(now);
            counters.add("disconnects", 1);
            return Ok(());
        }
        self.play(now, ticks, world_info);
        self.check_progress(now, ticks)
    }

    /// Drops the connection. Half of the time the server is not told.
    fn disconnect(&mut self, now: u64) {
        if let Some(connection) = self.connections.last_mut() {
            connection.drop_end(Side::Client);
            connection.closes_at = connection.closes_at.or(self.rng.chance(0.5).then_some(now));
        }
        let longest = self.rng.one_of(&[2, SECOND, 8 * SECOND, 25 * SECOND]);
        self.client = None;
        self.returns_at = now + self.rng.within(1..=longest);
    }

    /// Handles the messages that have arrived. Returns true if the server has closed the connection.
    fn receive(&mut self, now: u64) -> Result<bool, String> {
        let end = self.connections.last_mut().and_then(|connection| connection.receive(Side::Client, now));
        let (Some(client), Some(end)) = (&mut self.client, end) else { return Ok(false) };
        while let Some(bytes) = end.receive_message(RELIABLE) {
            let notice = decode(&bytes).ok_or_else(|| format!("{} was sent a notice that is unreadable", self.name))?;
            client.replica.receive(&notice);
            client.atlas.receive(&notice);
            match notice {
                Notice::Goodbye(_) => return Ok(true),
                // The rest play as clients of 0.1.0, which never say what they know.
                Notice::Welcome(_) if self.rng.chance(0.8) => client.replica.request(Request::Revision(REVISION)),
                Notice::Waiting(wait) if !wait.leaving.is_empty() && self.rng.chance(0.2) => {
                    client.replica.request(Request::StopWaiting { leave: self.rng.chance(0.5) });
                }
                Notice::Entered(entered) if entered.citadel != client.is_guest => {
                    client.is_guest = entered.citadel;
                    self.goal.rejoin();
                }
                Notice::Saga(news) => client.saga_replica.receive(&news),
                Notice::Invited(host) => client.replica.request(Request::Party(PartyRequest::Accept(host))),
                _ => {}
            }
        }
        while let Some(bytes) = end.receive_message(UNRELIABLE) {
            client.replica.receive_snapshot(&bytes);
            if client.replica.view().is_some_and(View::is_live) {
                client.last_snapshot = now;
            }
        }
        while let Some(bytes) = end.receive_message(SPECTATOR) {
            client.saga_replica.receive_snapshot(&bytes);
        }
        Ok(false)
    }

    fn play(&mut self, now: u64, ticks: u64, world_info: &WorldInfo) {
        let (Some(client), Some(connection)) = (&mut self.client, self.connections.last_mut()) else { return };
        let Client { replica, saga_replica, atlas, is_guest, is_sociable, .. } = client;
        if replica.view().is_some() && (now >= self.goal_ends_at || self.goal.is_finished()) {
            let (goal, length) = Goal::draw(&mut self.rng, world_info);
            replica.request(Request::Watch(matches!(goal, Goal::Watch)));
            if *is_guest && matches!(goal, Goal::Travel(_) | Goal::FollowRoad(_)) {
                replica.request(Request::Unstuck);
            }
            if *is_sociable && self.rng.chance(0.3) {
                replica.request(Request::Party(PartyRequest::Invite(self.rng.one_of(&world_info.names))));
            }
            self.goal = goal;
            self.goal_ends_at = now + length;
        }
        let elapsed = Duration::from_secs(ticks) / TICKS_PER_SECOND;
        // Like a person at a keyboard, it chooses one input for each frame.
        let mut held = None;
        replica.advance(elapsed, |view| {
            *held.get_or_insert_with(|| match friend_to_revive(view).filter(|_| *is_sociable && !*is_guest) {
                Some(friend) => walk_to(view, friend),
                None => self.goal.input(view, atlas, *is_guest, &mut self.rng),
            })
        });
        if matches!(self.goal, Goal::Watch) {
            saga_replica.advance(elapsed, 1.0);
        }
        let is_down = |view: &View| view.status().is_fallen() && !*is_guest;
        let gives_up = replica.view().is_some_and(is_down) && now % MAX_REVIVE_WAIT < ticks;
        let request = replica.view().and_then(|view| self.goal.request(view, &mut self.rng, world_info));
        let awaits_help = *is_sociable && replica.view().is_some_and(|view| is_down(view) && has_company(view));
        let request = request.filter(|request| !awaits_help || *request != Request::Restart);
        for request in replica.take_requests().into_iter().chain(request).chain(gives_up.then_some(Request::Restart)) {
            // Sometimes sends a request twice, as a double click does.
            for _ in 0..=u8::from(self.rng.chance(0.1)) {
                connection.send(Side::Client, RELIABLE, encode(&request));
            }
        }
        if let Some(inputs) = replica.take_inputs() {
            connection.send(Side::Client, UNRELIABLE, encode(&inputs));
        }
        connection.flush(Side::Client, now);
    }

    fn check_progress(&mut self, now: u64, ticks: u64) -> CheckResult {
        let Some(client) = &self.client else { return Ok(()) };
        let name = &self.name;
        let silence = now - client.last_snapshot;
        ensure!(silence <= MAX_SILENCE, "{name} is stuck: connected, and shown nothing for a minute");
        let Some(view) = client.replica.view() else { return Ok(()) };
        let cell = view.room().cell;
        let status = view.status();
        // A guest cannot leave the Citadel by walking, and a visitor may have to wait at the portal. Neither is stuck.
        let is_travel = matches!(self.goal, Goal::Travel(_));
        let is_underway = !client.is_guest && self.goal.pilot().is_some() && (is_travel || cell != Cell::ORIGIN);
        if self.stuck_timer.place != (cell, status.run, status.held) || client.is_guest || self.goal.is_finished() {
            self.stuck_timer = StuckTimer { place: (cell, status.run, status.held), ticks: 0 };
        } else if is_underway && silence < SECOND && !(client.is_sociable && friend_to_revive(view).is_some()) {
            self.stuck_timer.ticks += ticks;
        }
        let seconds = self.stuck_timer.ticks / SECOND;
        let at = view.body().position();
        if status.held {
            ensure!(
                self.stuck_timer.ticks <= MAX_FIGHT_TIME,
                "room {cell} is locked: {name} has fought there for {seconds} s, at {at}, towards {:?}",
                status.objective
            );
        } else {
            ensure!(
                self.stuck_timer.ticks <= MAX_TIME_IN_ROOM,
                "{name} is stuck: for {seconds} s they have tried to leave {cell}, and stand at {at}"
            );
        }
        Ok(())
    }
}

/// Whether another hero is standing in the room.
fn has_company(view: &View) -> bool {
    view.others().iter().any(|actor| actor.kind == ActorKind::Hero && actor.pose != Pose::Fallen)
}

/// Where a fallen hero lies, if the own hero is free to go there.
fn friend_to_revive(view: &View) -> Option<Vec2> {
    let fallen = view.others().iter().find(|actor| actor.kind == ActorKind::Hero && actor.pose == Pose::Fallen)?;
    (!view.status().held && !view.status().is_fallen()).then_some(fallen.position)
}
