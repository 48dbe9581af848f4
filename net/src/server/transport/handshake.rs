//! The server's side of netcode's handshake: request, challenge, response. It turns a ticket into a peer.

use std::time::Duration;

use hollow_realm::ConnectionId;
use hollow_shared::Name;
use renetcode::ServerResult;

use super::{
    header::TokenNonce,
    netcode::NetcodeTables,
    route::Route,
    tickets::{TICKET_LIFETIME, Ticket, Tickets},
    traffic::MeteredSocket,
};
use crate::wire::filter::sequence;

/// The lowest sequence number of a challenge. The connection's later packet with a challenge's number is never sent
/// (see [`Ticket::used_sequences`]), and its first few packets must not be lost in this way.
pub(super) const FIRST_CHALLENGE_SEQUENCE: u64 = 16;

/// Issues a ticket for `name`, and returns the connect token with which the client starts the handshake.
pub(super) fn issue_token(
    tickets: &mut Tickets,
    netcode: &NetcodeTables,
    name: Name,
    now: Duration,
) -> Option<Vec<u8>> {
    let token = netcode.generate_token(now, TICKET_LIFETIME)?;
    let mut bytes = Vec::new();
    token.write(&mut bytes).ok()?;
    tickets.issue(token.xnonce, ConnectionId(token.client_id), name, now);
    Some(bytes)
}

/// Answers a connection request with a challenge. None if the request is dropped.
pub(super) fn send_challenge(
    tickets: &mut Tickets,
    netcode: &mut NetcodeTables,
    socket: &mut MeteredSocket,
    route: Route,
    nonce: &TokenNonce,
    request: &mut [u8],
) -> Option<()> {
    let ticket = tickets.find_usable(nonce, route.remote)?;
    // Each call makes a challenge with the next sequence number. Repeat until it is safe for this ticket's key.
    loop {
        let ServerResult::PacketToSend { payload, .. } = netcode.process(ticket.id, request) else { return None };
        let number = sequence(payload)?;
        if number >= FIRST_CHALLENGE_SEQUENCE && !ticket.used_sequences.contains(&number) {
            socket.send(payload, route);
            tickets.record_challenge(nonce, route.remote, number);
            return Some(());
        }
    }
}

/// Checks the response to a challenge. Returns its ticket, which is now used up, and the packet that confirms the
/// connection. None if the response is dropped.
pub(super) fn accept_response<'a>(
    tickets: &mut Tickets,
    netcode: &'a mut NetcodeTables,
    route: Route,
    response: &mut [u8],
) -> Option<(Ticket, &'a [u8])> {
    let id = tickets.challenged_at(route.remote)?;
    // A full table answers with a denial. That is not sent, since its sequence number could repeat a nonce. The client
    // times out instead.
    let ServerResult::ClientConnected { payload, .. } = netcode.process(id, response) else { return None };
    Some((tickets.redeem(route.remote)?, payload))
}
