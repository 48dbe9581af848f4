//! Accepts TCP connections and serves each on a thread, with limits on how many at once.

use std::{
    collections::HashMap,
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

/// Connections being served at once. Further ones are closed at once.
const MOST_OPEN: usize = 256;
/// The same for one address, loopback apart.
const MOST_OPEN_AN_ADDRESS: usize = 8;
/// How long to wait out a failure to accept, such as too many open files.
const BACK_OFF: Duration = Duration::from_millis(50);

/// A listener at work. Dropping it closes the port.
#[derive(Debug)]
pub(crate) struct Listener {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

/// One of the limited places, given back on drop.
struct Place {
    open: Arc<Mutex<HashMap<IpAddr, usize>>>,
    origin: IpAddr,
}

impl Listener {
    pub fn start(tcp: TcpListener, serve: impl Fn(TcpStream, IpAddr) + Send + Sync + 'static) -> io::Result<Listener> {
        let (address, stop) = (tcp.local_addr()?, Arc::new(AtomicBool::new(false)));
        let (stopped, serve, open) = (stop.clone(), Arc::new(serve), Arc::default());
        let thread = thread::Builder::new().name("listener".into()).spawn(move || {
            while !stopped.load(Ordering::Relaxed) {
                let Ok((stream, peer)) = tcp.accept() else {
                    thread::sleep(BACK_OFF);
                    continue;
                };
                let (serve, peer) = (serve.clone(), peer.ip().to_canonical());
                if let Some(place) = Place::take(&open, origin(peer)) {
                    let work = move || {
                        serve(stream, peer);
                        drop(place);
                    };
                    thread::Builder::new().spawn(work).ok();
                }
            }
        })?;
        Ok(Listener { address, stop, thread: Some(thread) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A connection of our own wakes the thread from `accept`.
        if TcpStream::connect_timeout(&reachable(self.address), Duration::from_secs(1)).is_ok() {
            self.thread.take().map(thread::JoinHandle::join);
        }
    }
}

impl Place {
    fn take(open: &Arc<Mutex<HashMap<IpAddr, usize>>>, origin: IpAddr) -> Option<Place> {
        let mut counts = open.lock().unwrap_or_else(PoisonError::into_inner);
        let crowded = !origin.is_loopback() && counts.get(&origin).is_some_and(|&count| count >= MOST_OPEN_AN_ADDRESS);
        if crowded || counts.values().sum::<usize>() >= MOST_OPEN {
            return None;
        }
        *counts.entry(origin).or_default() += 1;
        Some(Place { open: open.clone(), origin })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        counts.entry(self.origin).and_modify(|count| *count -= 1);
        counts.retain(|_, count| *count > 0);
    }
}

/// What counts as one address: an IPv4 one, or an IPv6 /64, since one household has all of that.
pub(crate) fn origin(peer: IpAddr) -> IpAddr {
    match peer {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        _ => peer,
    }
}

/// Where this machine itself reaches a socket that is bound to `address`.
pub(crate) fn reachable(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, address.port()).into() } else { address }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_household_cannot_take_every_place_and_a_place_comes_back() {
        let open = Arc::default();
        let take = |ip: String| Place::take(&open, origin(ip.parse().unwrap()));

        let mut household: Vec<_> = (0..20).filter_map(|n| take(format!("2001:db8::{n}"))).collect();
        let others: Vec<_> = (0..999).filter_map(|n| take(format!("2001:db8:1:{n}::1"))).collect();

        assert_eq!((household.len(), others.len()), (8, 248));
        household.pop();
        assert!(take("2001:db8::99".into()).is_some());
    }
}
