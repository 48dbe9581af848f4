//! Accepts TCP connections and serves each on a thread, with limits on how many at once.

use std::{
    collections::HashMap,
    io,
    net::{IpAddr, SocketAddr, TcpListener, TcpStream},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use crate::server::{
    address::{address_group, dialable_address},
    file_limit::{FileBudget, Permit},
};

/// The most connections that one listener serves. A low limit on open files lowers it. Further ones are closed.
const MAX_OPEN: usize = 256;
/// The most connections from one address. Loopback is exempt.
const MAX_OPEN_PER_ADDRESS: usize = 8;
/// The pause after a failure to accept, such as too many open files.
const BACK_OFF: Duration = Duration::from_millis(50);

/// A running listener. Dropping it closes the port.
#[derive(Debug)]
pub struct Listener {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

/// Counts one connection against the limits, until it is dropped.
struct Slot {
    open: Arc<Mutex<HashMap<IpAddr, usize>>>,
    group: IpAddr,
    _permit: Permit,
}

impl Listener {
    /// Starts to accept. `serve` runs on a new thread for each connection, and is given the peer's address.
    pub fn start(tcp: TcpListener, serve: impl Fn(TcpStream, IpAddr) + Send + Sync + 'static) -> io::Result<Listener> {
        let address = tcp.local_addr()?;
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let serve = Arc::new(serve);
        let open = Arc::default();
        let budget = FileBudget::global();
        let accept = move || {
            let (stream, peer) = tcp.accept()?;
            let serve = serve.clone();
            let peer = peer.ip().to_canonical();
            if let Some(slot) = Slot::acquire(&open, address_group(peer), budget) {
                thread::Builder::new().spawn(move || {
                    serve(stream, peer);
                    drop(slot);
                })?;
            }
            Ok(())
        };
        let thread = thread::Builder::new().name("listener".into()).spawn(move || keep_accepting(&stopped, accept))?;
        Ok(Listener { address, stop, thread: Some(thread) })
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A connection of our own wakes the thread from `accept`.
        if TcpStream::connect_timeout(&dialable_address(self.address), Duration::from_secs(1)).is_ok() {
            self.thread.take().map(thread::JoinHandle::join);
        }
    }
}

impl Slot {
    fn acquire(open: &Arc<Mutex<HashMap<IpAddr, usize>>>, group: IpAddr, budget: &'static FileBudget) -> Option<Slot> {
        let mut counts = open.lock().unwrap_or_else(PoisonError::into_inner);
        let is_address_full =
            !group.is_loopback() && counts.get(&group).is_some_and(|&count| count >= MAX_OPEN_PER_ADDRESS);
        if is_address_full || counts.values().sum::<usize>() >= MAX_OPEN.min(budget.per_listener()) {
            return None;
        }
        let permit = budget.acquire()?;
        *counts.entry(group).or_default() += 1;
        Some(Slot { open: open.clone(), group, _permit: permit })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        counts.entry(self.group).and_modify(|count| *count -= 1);
        counts.retain(|_, count| *count > 0);
    }
}

/// Calls `accept` until `stop` is set. A panic loses one connection, and the loop goes on.
fn keep_accepting(stop: &AtomicBool, mut accept: impl FnMut() -> io::Result<()>) {
    while !stop.load(Ordering::Relaxed) {
        match catch_unwind(AssertUnwindSafe(&mut accept)) {
            Ok(Ok(())) => continue,
            Ok(Err(cause)) => tracing::debug!(%cause, "cannot accept a connection"),
            Err(_) => tracing::error!("a listener panicked, and goes on accepting connections; please report this"),
        }
        thread::sleep(BACK_OFF);
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn one_household_cannot_take_every_slot_and_a_freed_slot_is_reused() {
        let open = Arc::default();
        static BUDGET: FileBudget = FileBudget::for_limit(4096);
        let take = |ip: String| Slot::acquire(&open, address_group(ip.parse().unwrap()), &BUDGET);

        let mut household: Vec<_> = (0..20).filter_map(|n| take(format!("2001:db8::{n}"))).collect();
        let others: Vec<_> = (0..999).filter_map(|n| take(format!("2001:db8:1:{n}::1"))).collect();

        assert_eq!((household.len(), others.len()), (8, 248));
        household.pop();
        assert!(take("2001:db8::99".into()).is_some());
    }

    #[test]
    fn under_a_low_file_limit_all_listeners_together_leave_files_for_the_store() {
        static BUDGET: FileBudget = FileBudget::for_limit(256);
        let fill = || {
            let open = Arc::default();
            (0..999).filter_map(|_| Slot::acquire(&open, Ipv4Addr::LOCALHOST.into(), &BUDGET)).collect::<Vec<_>>()
        };

        let listeners: Vec<_> = (0..9).map(|_| fill()).collect();

        assert!(listeners[..3].iter().all(|slots| slots.len() > 20), "a full listener shut another out");
        assert!(2 * listeners.iter().map(Vec::len).sum::<usize>() <= 256 - 64);
        drop(listeners);
        assert!(fill().len() > 20);
    }

    #[test]
    fn accepting_goes_on_after_a_panic() {
        let stop = AtomicBool::new(false);
        let mut calls = 0;

        keep_accepting(&stop, || {
            calls += 1;
            assert!(calls > 1, "the first call panics");
            stop.store(true, Ordering::Relaxed);
            Ok(())
        });

        assert_eq!(calls, 2);
    }
}
