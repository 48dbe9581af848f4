//! The promise to released clients, below the messages that `promises/protocol.txt` records: the login, the
//! encryption, the channels and the packets.
//!
//! This client is written out in bytes and uses neither the game's network code nor renet, so a change to either fails
//! here. Like the recordings, it never changes.

#[path = "../harness/mod.rs"]
pub mod harness;
mod login;
mod netcode;
mod packets;

use harness::World;
use netcode::Connection;
use packets::{Kind, Message};

const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
const SPECTACLE: u8 = 2;

/// Sends these requests, numbered from zero, until a message comes that `is_wanted`.
fn ask(connection: &mut Connection, requests: &[&[u8]], is_wanted: impl Fn(&Message) -> bool) -> Message {
    let reliable = |number| packets::prefixed(&packets::reliable(number, RELIABLE, requests));
    connection.exchange(reliable, |payload| packets::messages(payload).into_iter().find(&is_wanted))
}

fn is_notice(message: &Message, start: &[u8]) -> bool {
    (message.kind, message.channel) == (Kind::Reliable, RELIABLE) && message.bytes.starts_with(start)
}

#[test]
fn a_released_client_logs_in_is_heard_on_both_its_channels_and_is_told_on_all_three() {
    let world = World::default();
    let server = world.serve(&[]);
    let (greeting, who, watch): (&[u8], &[u8], &[u8]) = (&[0xff], &[0x06], &[0x0a, 0x01]);

    let token = login::log_in(&server.address, &std::fs::read(world.path.join("identity.pem")).unwrap(), b"Ada");
    let mut connection = Connection::open(&server.address, &token);

    // Welcome, Entered and Players. Nothing is acknowledged, so each comes again and again.
    ask(&mut connection, &[greeting], |message| is_notice(message, b"\x00\x03Ada"));
    let visit = ask(&mut connection, &[greeting], |message| is_notice(message, &[0x01])).bytes[1];
    ask(&mut connection, &[greeting, who], |message| is_notice(message, b"\x0f\x01\x01\x03Ada"));
    // Input number 1, which asks for nothing. A snapshot's tick and a length come before the visit and the last input.
    let inputs = |number| packets::prefixed(&packets::unreliable(number, UNRELIABLE, &[visit, 0, 1, 1, 0, 0, 0, 0]));
    let confirms = |message: &Message| {
        let tick = message.bytes.iter().position(|byte| byte & 0x80 == 0).unwrap();
        (message.kind, message.channel) == (Kind::Unreliable, UNRELIABLE)
            && message.bytes[tick + 2..].starts_with(&[visit, 1])
    };
    connection.exchange(inputs, |payload| packets::messages(payload).into_iter().find(confirms));
    ask(&mut connection, &[greeting, who, watch], |message| {
        (message.kind, message.channel) == (Kind::Unreliable, SPECTACLE)
    });
}
