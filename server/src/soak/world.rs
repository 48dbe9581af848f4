//! One simulated world: the server's loop, with a disk that is slow or fails and a process that crashes.

use hollow_shared::{
    Name, Seed,
    protocol::{MAX_MESSAGE_BYTES, Notice, Reason, Request, decode, encode},
    world::{Cell, Direction},
};

use super::{
    MINUTE, SECOND, Soak, Verdict, audit::Audit, dice::Dice, errand::Gossip, link::Side, player::Player, promise,
};
use crate::{
    Error,
    net::channels::{RELIABLE, SPECTACLE, UNRELIABLE},
    realm::{Batch, ConnectionId, Effect, Realm, Terms},
    store::{self, Database},
};

/// How long a closing connection is kept, for its reason to arrive.
const LINGER: u64 = 3 * SECOND / 2;

/// How the server goes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outage {
    /// It is killed, with the commit in flight lost or not.
    Crash {
        lands: bool,
    },
    /// The commit in flight reports a failure, whether or not it reached the disk.
    FailedCommit {
        lands: bool,
    },
    Stop,
}

pub(super) struct World {
    pub player_ticks: u64,
    now: u64,
    dice: Dice,
    gossip: Gossip,
    pub(super) database: Database,
    pub(super) audit: Audit,
    players: Vec<Player>,
    /// None while the server is down.
    pub(super) realm: Option<Realm>,
    /// The batch that is being stored, and when it lands.
    in_flight: Option<(Batch, u64)>,
    /// The longest time between outages, and when the server next goes down or comes up.
    longest_uptime: u64,
    next_outage: u64,
    next_teleport: u64,
    connections: u64,
    checksum: crc32fast::Hasher,
}

impl World {
    pub fn new(seed: Seed, players: u8) -> Result<World, Error> {
        let mut dice = Dice::new(seed.mix(u64::from(players)));
        let names = (1..=players).map(|number| format!("Hero {number}").parse().map_err(Error::usage));
        let names: Vec<Name> = names.collect::<Result<_, _>>()?;
        // A saga takes a quarter of an hour and starts again with the server, so its prize needs a calm world.
        let (longest_uptime, piety) = dice.one_of(&[(3, 0.0), (10, 0.0), (10, 0.03), (30, 0.0), (90, 0.08)]);
        Ok(World {
            player_ticks: 0,
            now: 0,
            database: Database::volatile(seed)?,
            audit: Audit::new(&names),
            players: names.iter().map(|name| Player::new(name.clone(), Dice::new(dice.seed()))).collect(),
            gossip: Gossip { world: seed, cells: vec![Cell::ORIGIN; names.len()], names, piety },
            dice,
            realm: None,
            in_flight: None,
            longest_uptime: longest_uptime * MINUTE,
            next_outage: 0,
            next_teleport: MINUTE,
            connections: 0,
            checksum: crc32fast::Hasher::new(),
        })
    }

    pub fn tick(&mut self) -> Verdict {
        self.now += 1;
        self.play()?;
        match self.realm.take() {
            Some(realm) => self.serve(realm)?,
            None if self.now >= self.next_outage => self.start()?,
            None => {}
        }
        for player in &mut self.players {
            for link in &mut player.links {
                link.flush(Side::Server, self.now);
                if link.has_failed(Side::Server, self.now) || link.closes_at.is_some_and(|at| at <= self.now) {
                    link.drop_end(Side::Server);
                    self.realm.iter_mut().for_each(|realm| realm.leave(link.id));
                }
            }
            let over = player.links.extract_if(.., |link| !link.has(Side::Server) && !link.has(Side::Client));
            over.for_each(|link| link.count(&mut self.audit.tally));
        }
        Ok(())
    }

    /// Sends everyone away, after which the realm must empty itself and the disk hold all there is.
    pub fn end(&mut self) -> Verdict {
        let Some(mut realm) = self.realm.take() else { return Ok(()) };
        self.players.iter().flat_map(|player| &player.links).for_each(|link| realm.leave(link.id));
        for _ in 0..20 * SECOND {
            self.now += 1;
            self.step(&mut realm)?;
        }
        let (rooms, fights) = (realm.rooms_loaded(), realm.fights());
        promise!(rooms + fights == 0, "{rooms} rooms and {fights} fights outlast the last player");
        self.go_down(realm, Outage::Stop)
    }

    pub fn sum_up(mut self, failure: Option<String>) -> Soak {
        let Audit { archive, tally, .. } = &mut self.audit;
        self.players.iter().flat_map(|player| &player.links).for_each(|link| link.count(tally));
        tally.add("rooms", archive.rooms.len() as u64);
        tally.add("sagas", archive.sagas.len() as u64);
        let (counts, checksum) = (self.audit.tally.0, self.checksum.finalize());
        Soak { ticks: self.now, player_ticks: self.player_ticks, counts, checksum, failure }
    }

    /// One tick of every client.
    fn play(&mut self) -> Verdict {
        let count = self.players.len() as u64;
        for (index, player) in self.players.iter_mut().enumerate() {
            if player.wants_in(self.now) && self.realm.is_some() {
                self.connections += 1;
                player.connect(ConnectionId(self.connections * count + index as u64), self.now);
            }
            player.tick(self.now, &self.gossip, &mut self.audit.tally)?;
            if let Some(view) = player.view().filter(|_| player.links.last().is_some_and(|link| link.has(Side::Server)))
            {
                self.player_ticks += 1;
                self.gossip.cells[index] = view.room().cell;
            }
            let is_stored = player.saga_ended().is_none_or(|number| self.audit.archive.sagas.contains_key(&number));
            promise!(is_stored, "{} was told how a saga ended before that was on disk", player.name);
        }
        Ok(())
    }

    fn start(&mut self) -> Verdict {
        let (seed, name, motd) = (self.gossip.world, "Soak".into(), String::new());
        let terms = Terms { name, motd, seed, speed: 1, peaceful: false, solo: false };
        let mut realm = Realm::new(terms, self.database.annals().map_err(|error| error.to_string())?);
        // As a server under strain would.
        realm.snapshot_every *= self.dice.one_of(&[1, 1, 1, 1, 2, 4]);
        if self.dice.chance(0.25) {
            realm.start_recording();
        }
        self.realm = Some(realm);
        self.next_outage = self.now + self.dice.within(SECOND..=self.longest_uptime);
        Ok(())
    }

    /// One tick of a server that is up. It keeps the realm unless it goes down.
    fn serve(&mut self, mut realm: Realm) -> Verdict {
        self.listen(&mut realm)?;
        if self.now >= self.next_teleport {
            self.teleport(&mut realm);
        }
        self.step(&mut realm)?;
        // An outage waits for a commit to be in flight, where it can do the most harm.
        let is_due = self.now >= self.next_outage + if self.in_flight.is_some() { 0 } else { SECOND };
        let ends_saga = self.in_flight.as_ref().is_some_and(|(batch, _)| !batch.sagas.is_empty());
        if is_due || (ends_saga && self.dice.chance(0.1)) {
            let lands = self.dice.chance(0.5);
            let (crash, failure) = (Outage::Crash { lands }, Outage::FailedCommit { lands });
            let outage = self.dice.one_of(&[crash, crash, crash, failure, failure, Outage::Stop]);
            return self.go_down(realm, outage);
        }
        self.realm = Some(realm);
        Ok(())
    }

    fn listen(&mut self, realm: &mut Realm) -> Verdict {
        for (index, player) in self.players.iter_mut().enumerate() {
            let newest = player.links.last().map(|link| link.id);
            for link in &mut player.links {
                // A new login voids any that has not finished.
                let (id, is_new) = (link.id, !link.joined);
                let is_open = link.closes_at.is_none() && (!is_new || Some(id) == newest);
                let Some(end) = link.receive(Side::Server, self.now).filter(|_| is_open) else { continue };
                if is_new {
                    realm.join(id, player.name.clone());
                    self.audit.joined(index);
                }
                while let Some(bytes) = end.receive_message(RELIABLE) {
                    if let Some(request) = decode::<Request>(&bytes) {
                        realm.request(id, request.clone());
                        self.audit.requested(index, &request, realm)?;
                    }
                }
                while let Some(bytes) = end.receive_message(UNRELIABLE) {
                    realm.inputs(id, &decode(&bytes).ok_or("a packet of inputs is unreadable")?);
                }
                link.joined = true;
            }
        }
        Ok(())
    }

    /// As an admin would: two heroes at once to a room near a third, which may have no room yet.
    fn teleport(&mut self, realm: &mut Realm) {
        let mut cell = self.dice.one_of(&self.gossip.cells);
        for _ in 0..self.dice.one_of(&[0, 0, 1, 2, 12]) {
            cell = cell.step(self.dice.one_of(&Direction::ALL)).unwrap_or(cell);
        }
        for _ in 0..2 {
            let is_moved = realm.teleport(&self.dice.one_of(&self.gossip.names), cell);
            self.audit.tally.add("teleports", is_moved.into());
        }
        self.next_teleport = self.now + self.dice.within(1..=80 * MINUTE / self.players.len() as u64);
    }

    fn step(&mut self, realm: &mut Realm) -> Verdict {
        if self.in_flight.as_ref().is_some_and(|(_, lands_at)| *lands_at <= self.now) {
            self.land(Some(realm))?;
        }
        realm.tick();
        self.audit.ticked(realm)?;
        self.submit(realm)?;
        self.send(realm)
    }

    fn submit(&mut self, realm: &mut Realm) -> Verdict {
        let Some(batch) = realm.take_batch() else { return Ok(()) };
        promise!(self.in_flight.is_none(), "two commits are in flight at once");
        self.audit.batch_taken(&batch, realm)?;
        let longest = if self.dice.chance(0.002) { 4 * SECOND } else { self.dice.one_of(&[1, 1, 3, 12]) };
        self.in_flight = Some((batch, self.now + self.dice.within(1..=longest)));
        Ok(())
    }

    /// Stores the batch in flight, if there is one, and gives its receipt to a realm that is still there.
    fn land(&mut self, realm: Option<&mut Realm>) -> Verdict {
        let Some((batch, _)) = self.in_flight.take() else { return Ok(()) };
        let receipt = store::store(&self.database, batch.clone()).map_err(|error| error.to_string())?;
        self.audit.batch_landed(batch, &receipt)?;
        if let Some(realm) = realm {
            realm.stored(receipt);
        }
        Ok(())
    }

    fn send(&mut self, realm: &mut Realm) -> Verdict {
        realm.take_recordings().iter().try_for_each(|recording| self.audit.recorded(recording))?;
        for effect in realm.drain_effects() {
            let player = |id: ConnectionId| (id.0 % self.players.len() as u64) as usize;
            let (id, channel, bytes, closes) = match effect {
                Effect::Notice(id, notice) => {
                    self.audit.told(player(id), &notice)?;
                    (id, RELIABLE, encode(&notice), false)
                }
                Effect::Snapshot(id, bytes) => (id, UNRELIABLE, bytes, false),
                Effect::Spectacle(id, bytes) => (id, SPECTACLE, bytes, false),
                Effect::Close(id, reason) => (id, RELIABLE, encode(&Notice::Goodbye(reason)), true),
            };
            promise!(bytes.len() <= MAX_MESSAGE_BYTES, "a message of {} bytes is too long to send", bytes.len());
            self.checksum.update(&bytes);
            let index = player(id);
            if let Some(link) = self.players[index].links.iter_mut().find(|link| link.id == id) {
                link.send(Side::Server, channel, bytes);
                link.closes_at = link.closes_at.or(closes.then_some(self.now + LINGER));
            }
        }
        Ok(())
    }

    pub(super) fn go_down(&mut self, mut realm: Realm, outage: Outage) -> Verdict {
        let (kind, lands) = match outage {
            Outage::Crash { lands: true } => ("crashes_after_commit", true),
            Outage::Crash { lands: false } => ("crashes_before_commit", false),
            Outage::FailedCommit { lands } => {
                realm.close(Reason::StorageFailed);
                self.send(&mut realm)?;
                ("failed_commits", lands)
            }
            Outage::Stop => {
                realm.close(Reason::ShuttingDown);
                self.submit(&mut realm)?;
                while self.in_flight.is_some() {
                    self.land(Some(&mut realm))?;
                    self.submit(&mut realm)?;
                }
                self.audit.batch_taken(&Batch::default(), &realm)?;
                self.send(&mut realm)?;
                ("stops", true)
            }
        };
        if lands {
            self.land(None)?;
        }
        self.in_flight = None;
        for link in self.players.iter_mut().flat_map(|player| &mut player.links) {
            let linger = if matches!(outage, Outage::Crash { .. }) { 0 } else { LINGER };
            link.closes_at = Some(self.now + linger);
        }
        self.audit.tally.add(kind, 1);
        self.next_outage = self.now + LINGER + self.dice.within(1..=5 * SECOND);
        self.audit.stopped(&self.database)
    }
}
