//! Finds a connection by its id or by its address, from any thread.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, RwLock},
};

use hollow_common::mutex::{lock, read, write};
use hollow_realm::ConnectionId;
use rustc_hash::FxHashMap;

use super::{peer::Peer, route::Remote};

pub(super) type SharedPeer = Arc<Mutex<Peer>>;

/// The caller of a method that takes a peer must not hold that peer's lock.
#[derive(Debug, Default)]
pub(super) struct PeerTable(RwLock<Maps>);

#[derive(Debug, Default)]
struct Maps {
    /// Each peer, with the address that it is listed under.
    by_id: FxHashMap<ConnectionId, (SharedPeer, Remote)>,
    by_address: HashMap<Remote, SharedPeer>,
}

impl PeerTable {
    pub fn get(&self, id: ConnectionId) -> Option<SharedPeer> {
        read(&self.0).by_id.get(&id).map(|(peer, _)| peer.clone())
    }

    pub fn at(&self, address: &Remote) -> Option<SharedPeer> {
        read(&self.0).by_address.get(address).cloned()
    }

    pub fn all(&self) -> Vec<SharedPeer> {
        read(&self.0).by_id.values().map(|(peer, _)| peer.clone()).collect()
    }

    /// Lists a peer under its present address, and no longer under an earlier one. One that has ended is not listed.
    pub fn insert(&self, id: ConnectionId, peer: SharedPeer) {
        let mut maps = write(&self.0);
        maps.remove(id);
        let address = Some(lock(&peer)).filter(|peer| !peer.has_ended()).map(|peer| peer.route().remote);
        if let Some(address) = address {
            maps.by_address.insert(address, peer.clone());
            maps.by_id.insert(id, (peer, address));
        }
    }

    /// Returns the peer's address.
    pub fn remove(&self, peer: &SharedPeer) -> Remote {
        let mut maps = write(&self.0);
        let peer = lock(peer);
        maps.remove(peer.id());
        peer.route().remote
    }

    #[cfg(test)]
    pub fn addresses(&self) -> Vec<Remote> {
        read(&self.0).by_address.keys().copied().collect()
    }
}

impl Maps {
    /// Leaves the address if another connection has taken it over.
    fn remove(&mut self, id: ConnectionId) {
        if let Some((peer, address)) = self.by_id.remove(&id)
            && self.by_address.get(&address).is_some_and(|listed| Arc::ptr_eq(listed, &peer))
        {
            self.by_address.remove(&address);
        }
    }
}
