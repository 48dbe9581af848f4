//! For tests: one player's [`Replica`] and a minimal server, exchanging real bytes over a slow and lossy in-memory
//! link.

mod server;

use std::{collections::VecDeque, time::Duration};

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
pub use server::TestServer;

use crate::{
    Seed,
    brain::Pilot,
    combat::{Cue, Input},
    protocol::{decode, encode},
    replica::{Replica, View},
};

pub const TICK: Duration = Duration::from_nanos(16_666_667);

/// A message on its way. Reliable ones are never lost.
enum Packet {
    Notice(Vec<u8>),
    Snapshot(Vec<u8>),
    Request(Vec<u8>),
    Inputs(Vec<u8>),
}

pub struct TestSession {
    pub server: TestServer,
    pub replica: Replica,
    /// Ticks that a packet takes, each way.
    pub latency: u64,
    /// The share of snapshots and input packets that are lost.
    pub loss: f64,
    /// Every cue that has reached the screen.
    pub cues: Vec<Cue>,
    now: u64,
    rng: ChaCha8Rng,
    in_flight: VecDeque<(u64, Packet)>,
}

impl TestSession {
    /// A player who has joined, and sees the Hearth.
    pub fn new(seed: u64, latency: u64) -> TestSession {
        let mut session = TestSession {
            server: TestServer::new(Seed(seed)),
            replica: Replica::default(),
            latency,
            loss: 0.0,
            cues: Vec::new(),
            now: 0,
            rng: Seed(seed).rng(),
            in_flight: VecDeque::new(),
        };
        session.hold(Input::default(), 60);
        session
    }

    pub fn view(&self) -> &View {
        self.replica.view().unwrap()
    }

    /// One tick at both ends.
    pub fn tick(&mut self, controls: impl FnMut(&View) -> Input) {
        self.serve();
        self.replica.advance(TICK, controls);
        self.cues.extend(self.replica.take_cues());
    }

    pub fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(|_| input));
    }

    /// Lets the hero AI play until `is_done`. Returns false if that takes more than `seconds`.
    pub fn run_pilot(
        &mut self,
        pilot: &mut Pilot,
        seconds: u32,
        is_done: impl Fn(&Pilot, &TestServer) -> bool,
    ) -> bool {
        (0..seconds * 60).any(|_| {
            self.tick(|view| pilot.input(view));
            pilot.take_request().into_iter().for_each(|request| self.replica.request(request));
            is_done(pilot, &self.server)
        })
    }

    /// One tick of the server and of the link, with no frame on the client.
    pub fn serve(&mut self) {
        self.now += 1;
        let mut sent: Vec<_> = self.replica.take_requests().iter().map(encode).map(Packet::Request).collect();
        sent.extend(self.replica.take_inputs().map(|inputs| Packet::Inputs(encode(&inputs))));
        let snapshot = self.server.step();
        sent.extend(self.server.take_notices().iter().map(encode).map(Packet::Notice));
        sent.extend(snapshot.map(Packet::Snapshot));
        for packet in sent {
            if matches!(packet, Packet::Notice(_) | Packet::Request(_)) || !self.rng.random_bool(self.loss) {
                self.in_flight.push_back((self.now + self.latency, packet));
            }
        }
        while let Some((_, packet)) = self.in_flight.pop_front_if(|(due, _)| *due <= self.now) {
            match packet {
                Packet::Notice(bytes) => self.replica.receive(&decode(&bytes).unwrap()),
                Packet::Snapshot(bytes) => self.replica.receive_snapshot(&bytes),
                Packet::Request(bytes) => self.server.request(decode(&bytes).unwrap()),
                Packet::Inputs(bytes) => self.server.inputs(decode(&bytes).unwrap()),
            }
        }
    }
}
