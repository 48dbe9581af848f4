//! Accepts TCP connections and serves each on a thread, with limits on how many at once.

use std::{
    io,
    net::{IpAddr, SocketAddr, TcpListener, TcpStream},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use crate::server::{
    address::{TrustedProxies, dialable_address},
    file_limit::FileBudget,
    limits::OpenLimit,
};

/// The most connections from one address. Loopback and trusted proxies are exempt.
pub(super) const MAX_OPEN_PER_ADDRESS: usize = 8;
/// The pause after a failure to accept, such as too many open files.
const BACK_OFF: Duration = Duration::from_millis(50);

/// A running listener. Dropping it closes the port.
#[derive(Debug)]
pub struct Listener {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Listener {
    /// Starts to accept. `serve` runs on a new thread for each connection, and is given the peer's address.
    pub fn start(tcp: TcpListener, serve: impl Fn(TcpStream, IpAddr) + Send + Sync + 'static) -> io::Result<Listener> {
        Listener::start_behind(TrustedProxies::default(), tcp, serve)
    }

    /// The same, for a port that reverse proxies also connect to.
    pub fn start_behind(
        proxies: TrustedProxies,
        tcp: TcpListener,
        serve: impl Fn(TcpStream, IpAddr) + Send + Sync + 'static,
    ) -> io::Result<Listener> {
        let address = tcp.local_addr()?;
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let serve = Arc::new(serve);
        let budget = FileBudget::global();
        let open = OpenLimit::new(budget.per_listener(), MAX_OPEN_PER_ADDRESS);
        let accept = move || {
            let (stream, peer) = tcp.accept()?;
            let serve = serve.clone();
            let peer = peer.ip().to_canonical();
            if let Some(slot) = open.acquire((!proxies.contains(peer)).then_some(peer))
                && let Some(permit) = budget.acquire()
            {
                thread::Builder::new().spawn(move || {
                    serve(stream, peer);
                    drop((slot, permit));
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
    use super::*;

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
