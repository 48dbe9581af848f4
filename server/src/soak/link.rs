//! One connection: both of renet's ends, and a network between them that loses, delays and doubles datagrams.

use std::{collections::VecDeque, time::Duration};

use hollow_shared::TICKS_PER_SECOND;
use renet::RenetClient;

use super::{MINUTE, SECOND, Tally, dice::Dice};
use crate::{
    net::{channels, connection_config},
    realm::ConnectionId,
};

/// As on a real socket: the silence that ends a connection, and how often an end with nothing new still sends.
const TIMEOUT: u64 = 10 * SECOND;
const SEND_EVERY: u64 = 4;

/// What a network does to each datagram. Times are in ticks, one way.
#[derive(Clone, Copy, Debug)]
struct Weather {
    delay: u64,
    jitter: u64,
    loss: f64,
    /// The chance of a second copy, and of a copy that is seconds late.
    mischief: f64,
}

const WEATHERS: [Weather; 5] = [
    Weather { delay: 0, jitter: 0, loss: 0.0, mischief: 0.0 },
    Weather { delay: 1, jitter: 1, loss: 0.005, mischief: 0.002 },
    Weather { delay: 3, jitter: 2, loss: 0.02, mischief: 0.01 },
    Weather { delay: 5, jitter: 4, loss: 0.08, mischief: 0.03 },
    Weather { delay: 9, jitter: 8, loss: 0.2, mischief: 0.08 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Client,
    Server,
}

#[derive(Debug)]
struct End {
    renet: RenetClient,
    /// Each datagram on its way here, with its time of arrival, the soonest first.
    inbox: VecDeque<(u64, Vec<u8>)>,
    updated: u64,
    heard: u64,
    send_at: u64,
}

impl End {
    fn new(mut renet: RenetClient, now: u64) -> End {
        renet.set_connected();
        End { renet, inbox: VecDeque::new(), updated: now, heard: now, send_at: now }
    }

    fn catch_up(&mut self, now: u64) {
        let ticks = now - std::mem::replace(&mut self.updated, now);
        if ticks > 0 {
            self.renet.update(Duration::from_secs(ticks) / TICKS_PER_SECOND);
        }
    }
}

#[derive(Debug)]
pub(super) struct Link {
    pub id: ConnectionId,
    /// Whether the realm has been told of it.
    pub joined: bool,
    /// When the server forgets it, once either side has said goodbye.
    pub closes_at: Option<u64>,
    /// By [`Side`]. An end is gone once its program has dropped it or crashed.
    ends: [Option<End>; 2],
    dice: Dice,
    weather: Weather,
    /// The next stretch of time in which nothing gets through.
    blackout: std::ops::Range<u64>,
    lost: u64,
    late: u64,
    doubled: u64,
}

impl Link {
    pub fn open(id: ConnectionId, mut dice: Dice, now: u64) -> Link {
        let ends = [RenetClient::new(connection_config()), channels::server_end()].map(|end| Some(End::new(end, now)));
        let (weather, blackout) = (dice.one_of(&WEATHERS), now..now);
        let mut link =
            Link { id, joined: false, closes_at: None, ends, dice, weather, blackout, lost: 0, late: 0, doubled: 0 };
        link.send(Side::Client, channels::RELIABLE, channels::GREETING.into());
        link
    }

    pub fn has(&self, side: Side) -> bool {
        self.ends[side as usize].is_some()
    }

    pub fn drop_end(&mut self, side: Side) {
        self.ends[side as usize] = None;
    }

    /// Whether that side would give the connection up.
    pub fn has_failed(&self, side: Side, now: u64) -> bool {
        self.ends[side as usize].as_ref().is_some_and(|end| now - end.heard > TIMEOUT || end.renet.is_disconnected())
    }

    /// Takes in the datagrams that have arrived. If any has, gives the end to read messages from.
    pub fn receive(&mut self, side: Side, now: u64) -> Option<&mut RenetClient> {
        let end =
            self.ends[side as usize].as_mut().filter(|end| end.inbox.front().is_some_and(|next| next.0 <= now))?;
        end.catch_up(now);
        while let Some((_, datagram)) = end.inbox.pop_front_if(|next| next.0 <= now) {
            channels::unbundle(&mut end.renet, &datagram);
        }
        end.heard = now;
        Some(&mut end.renet)
    }

    /// Queues a message for the next [`Link::flush`].
    pub fn send(&mut self, side: Side, channel: u8, message: Vec<u8>) {
        if let Some(end) = &mut self.ends[side as usize] {
            end.renet.send_message(channel, message);
            end.send_at = 0;
        }
    }

    /// Puts what one side has to send on the network, if a send is due.
    pub fn flush(&mut self, side: Side, now: u64) {
        let Some(end) = self.ends[side as usize].as_mut().filter(|end| end.send_at <= now) else { return };
        end.catch_up(now);
        end.send_at = now + SEND_EVERY;
        let datagrams = channels::bundle(&mut end.renet);
        if now >= self.blackout.end {
            let start = now + self.dice.within(0..=12 * MINUTE);
            let longest = self.dice.one_of(&[SECOND, 4 * SECOND, 14 * SECOND]);
            self.blackout = start..start + self.dice.within(1..=longest);
        }
        for datagram in datagrams {
            if self.blackout.contains(&now) || self.dice.chance(self.weather.loss) {
                self.lost += 1;
                continue;
            }
            if self.dice.chance(self.weather.mischief) {
                self.doubled += 1;
                self.carry(side, datagram.clone(), now);
            }
            self.carry(side, datagram, now);
        }
    }

    /// Adds what the network has done to a tally.
    pub fn count(&self, tally: &mut Tally) {
        tally.add("packets_lost", self.lost);
        tally.add("packets_late", self.late);
        tally.add("packets_doubled", self.doubled);
    }

    fn carry(&mut self, from: Side, datagram: Vec<u8>, now: u64) {
        let Weather { delay, jitter, mischief, .. } = self.weather;
        let is_late = self.dice.chance(mischief);
        self.late += u64::from(is_late);
        let due = now + delay + self.dice.within(0..=if is_late { 3 * SECOND } else { jitter });
        if let Some(peer) = &mut self.ends[1 - from as usize] {
            peer.inbox.insert(peer.inbox.partition_point(|queued| queued.0 <= due), (due, datagram));
        }
    }
}
