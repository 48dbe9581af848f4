//! A realm, its store and its clients, with no sockets between them.

use std::time::Duration;

use glam::Vec2;
use hollow_shared::{
    Atlas, Seed,
    brain::{Pilot, walk_to},
    combat::Input,
    progress::{Item, Sheet},
    protocol::{Notice, PartyRequest, REVISION, Reason, Request},
    replica::{Replica, View},
    saga::SagaReplica,
};

use super::memory_store::{Broken, MemoryStore};
use crate::{ConnectionId, Effect, History, Realm, RealmConfig, RunState};

pub const TICK: Duration = Duration::from_nanos(16_666_667);
const SEED: Seed = Seed(42);

pub struct Client {
    pub connection: ConnectionId,
    pub replica: Replica,
    pub saga_replica: SagaReplica,
    pub atlas: Atlas,
    pub pilot: Option<Pilot>,
    /// With no pilot, the place that it walks to, and whether it interacts there.
    goal: Option<(Vec2, bool)>,
    pub notices: Vec<Notice>,
    pub snapshots: u32,
    pub closed: Option<Reason>,
    /// If false, its replica sends nothing, and the test sends its inputs.
    pub sends_own_inputs: bool,
}

pub struct Rig {
    pub realm: Realm,
    pub clients: Vec<Client>,
    pub store: MemoryStore,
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
        let config = RealmConfig {
            name: "Rig".into(),
            motd: String::new(),
            content: Default::default(),
            seed: SEED,
            speed: 1,
            peaceful: false,
            solo: false,
        };
        Rig { realm: Realm::new(config, Default::default()), clients: Vec::new(), store: MemoryStore::new(SEED) }
    }

    /// Crashes the realm, and starts another on what is stored. The clients must join again.
    pub fn restart(&mut self) {
        let mut history =
            History { roads: self.store.roads.clone(), sagas: self.store.sagas.clone(), ..History::default() };
        self.store.heroes.values().for_each(|sheet| history.add_hero(sheet));
        self.store.lose_batch_in_flight();
        self.realm = Realm::new(self.realm.config().clone(), history);
    }

    /// Stores a hero who wins any early fight, as `change` leaves them.
    pub fn store_strong_hero(&mut self, name: &str, change: impl FnOnce(&mut Sheet)) {
        let mut sheet = Sheet::new(name.parse().unwrap());
        sheet.progress.vitality = 1;
        sheet.kit.worn = ["spear", "plate", "cinder-charm"].map(Item::named);
        sheet.hp = sheet.stats().max_hp;
        change(&mut sheet);
        self.store.heroes.insert(sheet.name.clone(), sheet);
    }

    /// Connects a client, waits until it sees a room, and returns its index.
    pub fn join(&mut self, name: &str) -> usize {
        let client = self.join_as_released_client(name);
        self.request(client, Request::Revision(REVISION));
        client
    }

    /// The same, for a client of 0.1.0, which never says what revision it knows.
    pub fn join_as_released_client(&mut self, name: &str) -> usize {
        let index = self.clients.len();
        let connection = ConnectionId(index as u64);
        self.clients.push(Client {
            connection,
            replica: Replica::default(),
            saga_replica: SagaReplica::default(),
            atlas: Atlas::default(),
            pilot: None,
            goal: None,
            notices: Vec::new(),
            snapshots: 0,
            closed: None,
            sends_own_inputs: true,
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

    /// Moves a client's hero to a cell such as `1,0,0`, and waits until the client sees it.
    pub fn teleport(&mut self, client: usize, cell: &str) {
        let visit = self.clients[client].view().visit();
        self.realm.teleport(&self.sheet(client).name.clone(), cell.parse().unwrap());
        self.until(|rig| rig.clients[client].view().visit() != visit && rig.clients[client].view().is_live());
    }

    /// Walks a client's hero towards a place, until `condition` holds. Once there, they interact if `interacts` is set.
    pub fn walk(&mut self, client: usize, goal: Vec2, interacts: bool, condition: impl Fn(&Rig) -> bool) {
        self.clients[client].goal = Some((goal, interacts));
        self.until(condition);
        self.clients[client].goal = None;
    }

    /// Lets the hero AI play some clients until each has a card to pick.
    pub fn win(&mut self, clients: &[usize]) {
        clients.iter().for_each(|&client| self.clients[client].pilot = Some(Pilot::along([])));
        self.until(|rig| clients.iter().all(|&client| rig.clients[client].view().status().offer.is_some()));
        clients.iter().for_each(|&client| self.clients[client].pilot = None);
    }

    /// Has one client invite another, who accepts.
    pub fn form_party(&mut self, host: usize, guest: usize) {
        self.request(host, Request::Party(PartyRequest::Invite(self.sheet(guest).name.clone())));
        self.request(guest, Request::Party(PartyRequest::Accept(self.sheet(host).name.clone())));
        self.wait(0.5);
    }

    /// Lets the hero AI play a client along a route such as `+x +x`, until `condition` holds.
    pub fn play(&mut self, client: usize, route: &str, condition: impl Fn(&Rig) -> bool) {
        self.clients[client].pilot = Some(Pilot::along(route.split_whitespace().map(|way| way.parse().unwrap())));
        self.until(condition);
        self.clients[client].pilot = None;
    }

    /// Lets the hero AI play a client to the end of a route.
    pub fn finish(&mut self, client: usize, route: &str) {
        self.play(client, route, |rig| rig.clients[client].pilot.as_ref().unwrap().is_finished());
    }

    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Rig) -> bool) {
        for _ in 0..60 * 600 {
            if condition(self) {
                return;
            }
            self.tick();
        }
        panic!("the condition is still false after ten minutes of play");
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        for client in self.clients.iter_mut().filter(|client| client.sends_own_inputs) {
            client.replica.advance(TICK, |view| match (&mut client.pilot, client.goal) {
                (Some(pilot), _) => pilot.input(view),
                (None, Some((goal, interacts))) => {
                    walk_to(view, goal).interact(interacts && view.body().position().distance(goal) < 0.3)
                }
                (None, None) => Input::default(),
            });
            client.saga_replica.advance(TICK, 1.0);
            if let Some(inputs) = client.replica.take_inputs() {
                self.realm.inputs(client.connection, &inputs);
            }
            if let Some(request) = client.pilot.as_mut().and_then(Pilot::take_request) {
                self.realm.request(client.connection, request);
            }
        }
        assert_eq!(self.step(), Ok(RunState::Running));
    }

    /// Steps the realm, and delivers what it sends.
    pub fn step(&mut self) -> Result<RunState, Broken> {
        let result = self.realm.step(&mut self.store);
        for effect in self.realm.drain_effects() {
            match effect {
                Effect::Notice(to, notice) => {
                    let client = &mut self.clients[to.0 as usize];
                    client.replica.receive(&notice);
                    client.atlas.receive(&notice);
                    if let Notice::Saga(news) = &notice {
                        client.saga_replica.receive(news);
                    }
                    client.notices.push(notice);
                }
                Effect::Snapshot(to, bytes) => {
                    self.clients[to.0 as usize].replica.receive_snapshot(&bytes);
                    self.clients[to.0 as usize].snapshots += 1;
                }
                Effect::SpectatorSnapshot(to, bytes) => {
                    self.clients[to.0 as usize].saga_replica.receive_snapshot(&bytes)
                }
                Effect::Close(to, reason) => self.clients[to.0 as usize].closed = Some(reason),
            }
        }
        result
    }
}
