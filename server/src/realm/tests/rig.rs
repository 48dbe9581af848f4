//! A realm, a store that can be made to stall, and clients, with no sockets between them.

use std::{collections::BTreeMap, time::Duration};

use hollow_shared::{
    Atlas, Name, Seed,
    brain::Pilot,
    progress::Sheet,
    protocol::{Notice, Reason, Request},
    replica::{Replica, View},
    saga::{Record, Theatre},
    world::{Cell, Generator, Room},
};

use crate::realm::{Batch, ConnectionId, Effect, Found, Realm, Receipt, Terms};

pub const TICK: Duration = Duration::from_nanos(16_666_667);
const SEED: Seed = Seed(42);

pub struct Client {
    pub connection: ConnectionId,
    pub replica: Replica,
    pub theatre: Theatre,
    pub atlas: Atlas,
    pub pilot: Option<Pilot>,
    pub notices: Vec<Notice>,
    pub snapshots: u32,
    pub closed: Option<Reason>,
    /// Whether it sends inputs of its own.
    pub honest: bool,
}

pub struct Rig {
    pub realm: Realm,
    pub clients: Vec<Client>,
    pub rooms: BTreeMap<Cell, Room>,
    pub heroes: BTreeMap<Name, Sheet>,
    pub sagas: Vec<Record>,
    /// While true, the batch in flight gets no receipt.
    pub stalled: bool,
    in_flight: Option<Batch>,
}

impl Client {
    pub fn view(&self) -> &View {
        self.replica.view().unwrap()
    }

    pub fn count(&self, kind: impl Fn(&Notice) -> bool) -> usize {
        self.notices.iter().filter(|notice| kind(notice)).count()
    }
}

impl Rig {
    pub fn new() -> Rig {
        let terms =
            Terms { name: "Rig".into(), motd: String::new(), seed: SEED, speed: 1, peaceful: false, solo: false };
        let (rooms, heroes) = Default::default();
        Rig {
            realm: Realm::new(terms, Default::default()),
            clients: Vec::new(),
            rooms,
            heroes,
            sagas: Vec::new(),
            stalled: false,
            in_flight: None,
        }
    }

    /// Connects a client, waits until it sees a room, and gives its index.
    pub fn join(&mut self, name: &str) -> usize {
        let index = self.clients.len();
        let (connection, replica) = (ConnectionId(index as u64), Replica::default());
        self.clients.push(Client {
            connection,
            replica,
            theatre: Theatre::default(),
            atlas: Atlas::default(),
            pilot: None,
            notices: Vec::new(),
            snapshots: 0,
            closed: None,
            honest: true,
        });
        self.realm.join(connection, name.parse().unwrap());
        self.until(|rig| rig.clients[index].replica.view().is_some_and(View::is_live));
        index
    }

    pub fn leave(&mut self, client: usize) {
        self.realm.leave(self.clients[client].connection);
    }

    pub fn request(&mut self, client: usize, request: Request) {
        self.realm.request(self.clients[client].connection, request);
    }

    /// The server's own copy of a connected client's sheet.
    pub fn sheet(&self, client: usize) -> &Sheet {
        self.realm.heroes().find(|hero| hero.0 == self.clients[client].connection).unwrap().1
    }

    /// Lets the hero AI play a client along a route such as `+x +x`, until something is so.
    pub fn play(&mut self, client: usize, route: &str, is_so: impl Fn(&Rig) -> bool) {
        self.clients[client].pilot = Some(Pilot::along(route.split_whitespace().map(|way| way.parse().unwrap())));
        self.until(is_so);
        self.clients[client].pilot = None;
    }

    /// The same, to the end of the route.
    pub fn finish(&mut self, client: usize, route: &str) {
        self.play(client, route, |rig| rig.clients[client].pilot.as_ref().unwrap().is_finished());
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Rig) -> bool) {
        for _ in 0..60 * 600 {
            if is_so(self) {
                return;
            }
            self.tick();
        }
        panic!("still not so after ten minutes of play");
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        for client in self.clients.iter_mut().filter(|client| client.honest) {
            client
                .replica
                .advance(TICK, |view| client.pilot.as_mut().map(|pilot| pilot.input(view)).unwrap_or_default());
            client.theatre.advance(TICK, 1.0);
            if let Some(inputs) = client.replica.take_inputs() {
                self.realm.inputs(client.connection, &inputs);
            }
            if let Some(request) = client.pilot.as_mut().and_then(Pilot::take_request) {
                self.realm.request(client.connection, request);
            }
        }
        if let Some(batch) = self.in_flight.take_if(|_| !self.stalled) {
            let receipt = self.store(batch);
            self.realm.stored(receipt);
        }
        self.realm.tick();
        self.in_flight = self.in_flight.take().or_else(|| self.realm.take_batch());
        for effect in self.realm.drain_effects() {
            match effect {
                Effect::Notice(to, notice) => {
                    let client = &mut self.clients[to.0 as usize];
                    client.replica.receive(&notice);
                    client.atlas.receive(&notice);
                    if let Notice::Saga(news) = &notice {
                        client.theatre.receive(news);
                    }
                    client.notices.push(notice);
                }
                Effect::Snapshot(to, bytes) => {
                    self.clients[to.0 as usize].replica.receive_snapshot(&bytes);
                    self.clients[to.0 as usize].snapshots += 1;
                }
                Effect::Spectacle(to, bytes) => self.clients[to.0 as usize].theatre.receive_snapshot(&bytes),
                Effect::Close(to, reason) => self.clients[to.0 as usize].closed = Some(reason),
            }
        }
    }

    fn store(&mut self, batch: Batch) -> Receipt {
        self.rooms.extend(batch.rooms.into_iter().map(|room| (room.cell, room)));
        self.heroes.extend(batch.heroes.into_iter().map(|sheet| (sheet.name.clone(), sheet)));
        self.sagas.extend(batch.sagas);
        let mut receipt = Receipt::default();
        for cell in batch.wanted_rooms {
            let make = || Generator::new(SEED).room(cell, &Default::default());
            receipt.rooms.push(self.rooms.entry(cell).or_insert_with(make).clone());
        }
        for (player, name) in batch.wanted_heroes {
            let found = self.heroes.get(&name).map_or(Found::Nobody, |sheet| Found::Hero(Box::new(sheet.clone())));
            receipt.heroes.push((player, found));
        }
        receipt
    }
}
