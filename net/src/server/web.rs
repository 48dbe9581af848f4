//! The web server on the game's TCP port. It serves the browser client's files, and its two WebSockets.
//!
//! It runs on one thread of its own, so no browser can delay a tick or a native login.

mod files;
pub(crate) mod headers;
mod login_socket;
pub(crate) mod page;
mod play_socket;
mod routes;
mod world_pages;

use std::{
    io,
    net::{IpAddr, TcpStream},
    path::PathBuf,
    sync::Arc,
    thread,
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{runtime, sync::mpsc};
use tokio_io_timeout::TimeoutStream;

#[cfg(any(test, fuzzing))]
pub(crate) use self::files::relative_path;
use self::routes::Peer;
pub use self::{
    files::has_web_files,
    login_socket::LoginStream,
    world_pages::{Document, WorldPages},
};
use crate::server::{address::TrustedProxies, file_limit::FileBudget, limits::OpenLimit, transport::WebSocketQueue};

/// Connections from one address, WebSockets included. A browser that is loading the page opens up to six.
const MAX_CONNECTIONS_PER_ADDRESS: usize = 128;
/// A request's line and headers. No request has a body.
const MAX_HEAD_BYTES: usize = 16 << 10;
/// How long a connection may be idle between requests, or take to send one.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a browser may refuse to read what it is sent.
const WRITE_TIMEOUT: Duration = Duration::from_secs(15);
/// How long a connection that is not a WebSocket may last. It allows the whole download at 100 kbit/s.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(15 * 60);
/// The threads that read files.
const MAX_FILE_THREADS: usize = 4;

/// What a web server needs to know of its world.
#[derive(Clone)]
pub struct WebConfig {
    /// The folder of the browser client's files. It is looked at on each request, so it may appear or change later.
    pub folder: PathBuf,
    /// What the world says of itself.
    pub world: Arc<dyn WorldPages>,
    /// The reverse proxies in front of it.
    pub proxies: TrustedProxies,
    /// Whether the limit on requests also applies to this machine.
    pub limits_loopback: bool,
    /// How many times faster than real time the game runs.
    pub speed: u32,
}

/// A running web server. Dropping it closes all its connections.
#[derive(Debug)]
pub struct WebServer {
    /// None only while it is dropped.
    accepted: Option<mpsc::UnboundedSender<(TcpStream, Peer)>>,
    connections: OpenLimit,
    proxies: TrustedProxies,
    thread: Option<thread::JoinHandle<()>>,
}

impl WebServer {
    /// Starts the thread. `serve_login` runs on a new thread for each login, and is given the browser's own address.
    pub fn start(
        config: WebConfig,
        queue: WebSocketQueue,
        serve_login: impl Fn(LoginStream, IpAddr) + Send + Sync + 'static,
    ) -> io::Result<WebServer> {
        let runtime = runtime::Builder::new_current_thread()
            .enable_io()
            .enable_time()
            .max_blocking_threads(MAX_FILE_THREADS)
            .build()?;
        let proxies = config.proxies.clone();
        let router = routes::router(config, queue, Arc::new(serve_login));
        // Each connection in this queue holds a slot, so `connections` bounds it.
        let (accepted, mut incoming) = mpsc::unbounded_channel();
        let thread = thread::Builder::new().name("web".into()).spawn(move || {
            runtime.block_on(async {
                while let Some((stream, peer)) = incoming.recv().await {
                    tokio::spawn(serve_connection(stream, peer, router.clone()));
                }
            });
        })?;
        let connections = OpenLimit::new(FileBudget::global().web_connections(), MAX_CONNECTIONS_PER_ADDRESS);
        Ok(WebServer { accepted: Some(accepted), connections, proxies, thread: Some(thread) })
    }

    /// Takes over a connection that speaks HTTP. If a limit has been reached, it is closed.
    pub fn serve(&self, stream: TcpStream, address: IpAddr) {
        if let Some(slot) = self.connections.acquire((!self.proxies.contains(address)).then_some(address))
            && let Some(accepted) = &self.accepted
        {
            accepted.send((stream, Peer { address, _slot: Arc::new(slot) })).ok();
        }
    }
}

impl Drop for WebServer {
    fn drop(&mut self) {
        self.accepted = None;
        self.thread.take().map(thread::JoinHandle::join);
    }
}

/// Answers requests until the connection ends, or becomes a WebSocket.
async fn serve_connection(stream: TcpStream, peer: Peer, router: Router) -> io::Result<()> {
    stream.set_nonblocking(true)?;
    let mut stream = TimeoutStream::new(tokio::net::TcpStream::from_std(stream)?);
    stream.set_write_timeout(Some(WRITE_TIMEOUT));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    tokio::time::timeout(MAX_CONNECTION_TIME, connection).await?.map_err(io::Error::other)
}
