//! What spectators see, through bytes.

use std::time::Duration;

use super::fixture::hero;
use crate::{
    Seed, Ticks,
    combat::CueKind,
    protocol::{Frame, MAX_MESSAGE_BYTES, decode, encode},
    saga::{Broadcast, FLOORS, News, Saga, SagaReplica},
};

const TICK: Duration = Duration::from_nanos(16_666_667);

fn deliver(replica: &mut SagaReplica, news: &[News]) {
    for news in news {
        let bytes = encode(news);
        assert!(bytes.len() < 1000, "{} bytes of {news:?}", bytes.len());
        replica.receive(&decode(&bytes).unwrap());
    }
}

struct Show {
    saga: Saga,
    broadcast: Broadcast,
    replicas: Vec<SagaReplica>,
    /// Every so many snapshots, the last spectator loses one.
    lose_every: usize,
    sent: usize,
}

impl Show {
    fn new(seed: u64) -> Show {
        let saga = Saga::new(Seed(seed), 1);
        Show {
            saga,
            broadcast: Broadcast::default(),
            replicas: vec![SagaReplica::default()],
            lose_every: usize::MAX,
            sent: 0,
        }
    }

    fn join(&mut self) {
        let mut replica = SagaReplica::default();
        deliver(&mut replica, &self.broadcast.catch_up(&self.saga));
        self.replicas.push(replica);
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..Ticks::from_seconds(seconds).0 {
            if self.saga.is_over() {
                self.saga = Saga::new(Seed(1), self.saga.number() + 1);
            }
            self.saga.step();
            let messages = self.broadcast.follow(&self.saga);
            self.replicas.iter_mut().for_each(|replica| deliver(replica, &messages.news));
            for bytes in &messages.snapshots {
                assert!(bytes.len() <= MAX_MESSAGE_BYTES);
                self.sent += 1;
                let heard = self.replicas.len() - usize::from(self.sent.is_multiple_of(self.lose_every));
                self.replicas[..heard].iter_mut().for_each(|replica| replica.receive_snapshot(bytes));
            }
            self.replicas.iter_mut().for_each(|replica| replica.advance(TICK, 1.0));
        }
    }

    fn assert_agreed(&self) {
        let early = &self.replicas[0];
        let late = self.replicas.last().unwrap();
        assert_eq!(early.board().unwrap(), late.board().unwrap());
        assert!(early.chronicle().eq(late.chronicle()) && early.records().eq(late.records()));
        for (floor, truth) in (0..).zip(self.saga.floors()) {
            assert_eq!([early.plan(floor), late.plan(floor)], [Some(&truth.plan); 2]);
            assert_eq!(early.actors(floor).len(), late.actors(floor).len());
            for (one, other) in early.actors(floor).iter().zip(late.actors(floor)) {
                assert_eq!((one.id, one.kind, one.hp), (other.id, other.kind, other.hp));
                assert!(one.position.distance(other.position) < 0.05);
            }
        }
    }
}

#[test]
fn a_late_spectator_sees_what_an_early_one_does() {
    let mut show = Show::new(5);
    show.run(333.0);
    assert!(show.saga.plan().floor > 0);

    show.join();
    show.run(10.0);

    show.assert_agreed();
    let late = &show.replicas[1];
    let front = show.saga.plan().floor;
    assert!((front..FLOORS as u8).all(|floor| !late.actors(floor).is_empty()));
    assert_eq!(late.actors(4).len(), Frame::of(&show.saga.others[3].scene()).scene().actors.len());
    assert!(late.action().unwrap().1.distance(show.saga.focus().unwrap()) < 6.0);
}

#[test]
fn spectators_follow_the_end_screen_into_the_next_saga() {
    let mut show = Show::new(5);
    show.run(2.0);
    let king = show.saga.reach_king();
    show.run(1.0);
    assert_eq!(show.replicas[0].board().unwrap().boss.unwrap().kind().key(), "demon-king");
    show.saga.slay(king);
    show.run(1.0);
    show.join();
    assert!(show.replicas.iter().all(|replica| replica.ending() == show.saga.ending() && replica.ending().is_some()));

    show.run(20.0);

    show.assert_agreed();
    let replica = &show.replicas[1];
    assert_eq!((replica.board().unwrap().number, replica.ending(), replica.records().len()), (2, None, 1));
    assert_eq!(replica.action().unwrap().0, 0);
}

#[test]
fn lost_snapshots_cost_few_cues_and_double_none() {
    let mut show = Show::new(5);
    show.join();
    show.lose_every = 11;
    let mut kills = [0, 0];

    for _ in 0..120 {
        show.run(1.0);
        for (kills, replica) in kills.iter_mut().zip(&mut show.replicas) {
            *kills += replica.take_cues().iter().filter(|cue| cue.kind == CueKind::Kill).count() as u32;
        }
    }

    let slain = show.saga.record.monsters_slain;
    assert!(slain > 20 && (slain - 2..=slain).contains(&kills[0]), "{kills:?} of {slain}");
    assert!((slain * 3 / 4..=slain).contains(&kills[1]), "{kills:?} of {slain}");
}

#[test]
fn the_fullest_citadel_still_fits_its_messages() {
    let mut show = Show::new(5);
    let longest = (1..)
        .map(|length| "𠀀".repeat(length))
        .take(200)
        .filter(|name| name.parse::<crate::Name>().is_ok())
        .last()
        .unwrap();
    while let Ok(guest) = show.saga.enter(&hero(&longest)) {
        show.saga.on_hit(show.saga.guest(guest).unwrap().id());
    }
    show.run(200.0);
    let king = show.saga.reach_king();

    show.saga.slay(king);
    show.run(1.0);

    assert_eq!(show.replicas[0].ending().unwrap().guests.len(), 8);
}

#[test]
fn damaged_snapshots_are_skipped() {
    let mut show = Show::new(5);
    show.run(1.0);
    let packets = std::iter::repeat_with(|| {
        show.saga.step();
        show.broadcast.follow(&show.saga).snapshots
    });
    let packets: Vec<Vec<u8>> = packets.take(40).flatten().collect();
    let mut replica = show.replicas.remove(0);
    let board = replica.board().cloned();

    for (packet, place) in packets.iter().flat_map(|packet| (0..packet.len()).map(move |place| (packet, place))) {
        let mut bytes = packet.clone();
        bytes[place] ^= 0xa5;
        replica.receive_snapshot(&bytes);
        replica.receive_snapshot(&packet[..place]);
        replica.advance(TICK, 1.0);
    }

    assert_eq!(replica.board().cloned(), board);
    assert!(replica.action().is_some());
}
