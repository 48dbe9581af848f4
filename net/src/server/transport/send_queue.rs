//! Collects one thread's datagrams, so that one system call sends many.

use std::ops::Range;

use hollow_common::mutex::lock;

use super::{
    endpoint::Endpoint,
    route::{Remote, Route},
    traffic::Traffic,
    udp::Datagram,
};

/// With this many datagrams, a queue is worth flushing.
const FULL_DATAGRAMS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct SendQueue {
    bytes: Vec<u8>,
    datagrams: Vec<(Route, Range<usize>)>,
}

impl SendQueue {
    /// Adds the datagram that `write` appends.
    pub fn push(&mut self, route: Route, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.datagrams.push((route, start..self.bytes.len()));
    }

    pub fn is_full(&self) -> bool {
        self.datagrams.len() >= FULL_DATAGRAMS
    }

    /// Sends and counts them all. A failure to send is ignored, since it has the same effect as packet loss.
    pub fn flush(&mut self, endpoint: &Endpoint) {
        if self.datagrams.is_empty() {
            return;
        }
        let mut traffic = Traffic::default();
        let mut udp = Vec::with_capacity(self.datagrams.len());
        for (Route { remote, local }, range) in self.datagrams.drain(..) {
            let contents = &self.bytes[range];
            match remote {
                Remote::Udp(destination) => udp.push(Datagram { local, destination, contents }),
                Remote::WebSocket(..) if endpoint.web.send(contents, remote) => traffic.count_sent(contents),
                Remote::WebSocket(..) => {}
            }
        }
        endpoint.udp.send_all(&mut udp, |datagram| traffic.count_sent(datagram.contents));
        self.bytes.clear();
        *lock(&endpoint.traffic) += traffic;
    }
}
