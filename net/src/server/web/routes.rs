//! The web server's routes, and the checks that every request passes first.

use std::{
    net::IpAddr,
    sync::{Arc, Once},
    time::Duration,
};

use axum::{
    Extension, Router,
    extract::{Request, State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use hollow_realm::Rate;
use renetcode::NETCODE_MAX_PACKET_BYTES;
use tokio::sync::Semaphore;

use super::{
    WebConfig, files, headers,
    login_socket::{self, ServeLogin},
    page, play_socket, world_pages,
};
use crate::{
    server::{
        file_limit::FileBudget,
        limits::{OpenLimit, RateLimit, Slot},
        listener::MAX_OPEN_PER_ADDRESS,
        transport::WebSocketQueue,
    },
    wire::{LOGIN_PATH, PLAY_PATH},
};

/// Requests from one address: this many at once, and one more each interval. A first visit makes about a hundred.
const REQUEST_BURST: u32 = 1000;
const REQUEST_INTERVAL: Duration = Duration::from_millis(50);
/// So the map takes at most one core, and leaves threads for the game's files.
const MAX_MAP_READERS: usize = 1;
const MAX_PLAY_SOCKETS_PER_ADDRESS: usize = 64;
/// tungstenite's default is 128 KiB for each socket.
const SOCKET_BUFFER_BYTES: usize = 2048;

/// The other end of a TCP connection, which may be a proxy.
#[derive(Clone, Debug)]
pub(super) struct Peer {
    pub address: IpAddr,
    /// A WebSocket keeps a clone, so that it still counts as a connection.
    pub _slot: Arc<Slot>,
}

/// The browser's own address. Bans and limits apply to this.
#[derive(Clone, Copy)]
struct ClientAddress(IpAddr);

struct Site {
    config: WebConfig,
    queue: WebSocketQueue,
    serve_login: ServeLogin,
    requests: RateLimit,
    logins: OpenLimit,
    play_sockets: OpenLimit,
    map_readers: Arc<Semaphore>,
    untrusted_proxy_warning: Once,
}

pub(super) fn router(config: WebConfig, queue: WebSocketQueue, serve_login: ServeLogin) -> Router {
    let site = Arc::new(Site {
        requests: RateLimit::new(Rate::new(REQUEST_INTERVAL, REQUEST_BURST), config.limits_loopback),
        logins: OpenLimit::new(FileBudget::global().per_listener(), MAX_OPEN_PER_ADDRESS),
        play_sockets: OpenLimit::new(usize::MAX, MAX_PLAY_SOCKETS_PER_ADDRESS),
        map_readers: Arc::new(Semaphore::new(MAX_MAP_READERS)),
        untrusted_proxy_warning: Once::new(),
        config,
        queue,
        serve_login,
    });
    Router::new()
        .route("/", get(index))
        .route("/index.html", get(index))
        .route("/status", get(status))
        .route("/map", get(map))
        .route("/map/", get(map))
        .route("/map/{*path}", get(map))
        .route(LOGIN_PATH, get(login).route_layer(middleware::from_fn(require_same_origin)))
        .route(PLAY_PATH, get(play).route_layer(middleware::from_fn(require_same_origin)))
        .route("/{*path}", get(file))
        .layer(middleware::from_fn_with_state(site.clone(), check_request))
        .with_state(site)
}

/// Finds the browser's address, applies the rate limit, and adds the headers that every response has.
async fn check_request(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let proxies = &site.config.proxies;
    if headers::is_forwarded(request.headers()) && !proxies.contains(peer.address) {
        site.untrusted_proxy_warning.call_once(|| {
            let advice = "if that is your proxy, add it to `trusted_proxies` in server.toml";
            tracing::warn!(address = %peer.address, "a request was forwarded, and its players share one address; {advice}");
        });
    }
    let address = headers::client_address(peer.address, request.headers(), proxies);
    request.extensions_mut().insert(ClientAddress(address));
    let mut response = if site.requests.allows(address) { next.run(request).await } else { too_many() };
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn index(State(site): State<Arc<Site>>, headers: HeaderMap) -> Response {
    page::respond(&site.config, files::read_index(&site.config.folder).await, &headers)
}

async fn status(State(site): State<Arc<Site>>) -> Response {
    world_pages::status(&*site.config.world)
}

async fn map(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    let path = uri.path().strip_prefix("/map/").unwrap_or_default();
    world_pages::map(site.config.world.clone(), site.map_readers.clone(), path.into()).await
}

async fn file(State(site): State<Arc<Site>>, request: Request) -> Response {
    let response = files::respond(&site.config.folder, request).await;
    response.unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is no such file. The game is at /.\n").into_response())
}

async fn login(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Extension(ClientAddress(address)): Extension<ClientAddress>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(slot) = site.logins.acquire(Some(address)) else { return too_many() };
    limit_messages(upgrade, login_socket::MAX_LOGIN_BYTES).on_upgrade(async move |socket| {
        login_socket::run(socket, site.serve_login.clone(), address, slot).await;
        drop(peer);
    })
}

async fn play(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<Peer>,
    Extension(ClientAddress(address)): Extension<ClientAddress>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(slot) = site.play_sockets.acquire(Some(address)) else { return too_many() };
    limit_messages(upgrade, NETCODE_MAX_PACKET_BYTES).on_upgrade(async move |socket| {
        if let Some(channel) = site.queue.open(address).await {
            play_socket::run(socket, channel, site.config.speed).await;
        }
        drop((slot, peer));
    })
}

/// A larger message closes the socket.
fn limit_messages(upgrade: WebSocketUpgrade, max_bytes: usize) -> WebSocketUpgrade {
    upgrade
        .max_frame_size(max_bytes)
        .max_message_size(max_bytes)
        .read_buffer_size(SOCKET_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(max_bytes + SOCKET_BUFFER_BYTES)
}

fn too_many() -> Response {
    let text = "Too many requests from your address. Try again in a minute.\n";
    (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "60"), (header::CONNECTION, "close")], text).into_response()
}

async fn require_same_origin(request: Request, next: Next) -> Response {
    if headers::is_same_origin(request.headers()) {
        return next.run(request).await;
    }
    let text = "Only this server's own page may connect. A proxy must pass on the Host header unchanged.\n";
    (StatusCode::FORBIDDEN, text).into_response()
}
