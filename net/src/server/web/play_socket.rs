//! Carries a player's datagrams between a WebSocket and the transport.

use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use hollow_realm::Rate;

use crate::{
    server::transport::{MAX_DATAGRAMS_PER_SECOND, WebSocketChannel},
    wire::TIMEOUT_SECONDS,
};

/// Runs until either end closes. The transport closes a socket that is silent, or that never makes a connection.
pub(super) async fn run(mut socket: WebSocket, mut channel: WebSocketChannel, speed: u32) {
    if relay(&mut socket, &mut channel, speed).await.is_some() {
        socket.send(Message::Close(None)).await.ok();
    }
    channel.close().await;
}

/// None if the browser's end failed or closed first.
async fn relay(socket: &mut WebSocket, channel: &mut WebSocketChannel, speed: u32) -> Option<()> {
    // After a stall, TCP delivers all the delayed messages at once. So the burst covers the longest stall.
    let per_second = MAX_DATAGRAMS_PER_SECOND * speed;
    let interval = Duration::from_secs(1) / per_second;
    let mut rate = Rate::new(interval, per_second * TIMEOUT_SECONDS.unsigned_abs());
    let started = Instant::now();
    loop {
        tokio::select! {
            datagram = channel.next_outgoing() => {
                let Some(datagram) = datagram else { return Some(()) };
                socket.send(Message::binary(datagram)).await.ok()?;
            }
            message = socket.recv() => {
                match message?.ok()? {
                    Message::Binary(datagram) => channel.deliver(datagram.to_vec()).await?,
                    Message::Ping(_) | Message::Pong(_) => {}
                    Message::Text(_) | Message::Close(_) => return None,
                }
                // Not reading slows down this sender alone.
                while !rate.allows(started.elapsed()) {
                    tokio::time::sleep(interval).await;
                }
            }
        }
    }
}
