//! Entry points for fuzzing every decoder that a peer's bytes reach. None may panic, whatever it is given.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use hollow_shared::{
    Seed,
    combat::Input,
    protocol::{
        Inputs, Notice, Request, decode,
        login::{Answer, Claim, Hello},
    },
    replica::Replica,
    world::Generator,
};
use renetcode::{ClientAuthentication, ConnectToken, NetcodeClient};

use super::{
    channels::{self, RELIABLE, UNRELIABLE},
    code::{Code, is_signed},
    filter::{Sender, is_sound_datagram},
    frames,
};
use crate::realm::{ConnectionId, Effect, Found, Realm, Receipt, Terms};

const TICK: Duration = Duration::from_millis(17);

/// Splits the input into messages, each behind a one-byte length.
fn messages(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.split_off_first()?).min(bytes.len());
        bytes.split_off(..length)
    })
}

/// The login's stream, a connect token and a typed code.
pub fn login(bytes: &[u8]) {
    frames::receive::<Hello>(&mut { bytes }).ok();
    frames::receive::<Answer>(&mut { bytes }).ok();
    frames::receive::<Claim>(&mut { bytes }).map(|claim| is_signed(&claim, b"binding")).ok();
    ConnectToken::read(&mut { bytes }).ok();
    Code::read(&String::from_utf8_lossy(bytes));
}

/// Datagrams that pass the filter, into netcode's decoder. Both ends share it.
pub fn datagrams(bytes: &[u8]) {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, 1));
    let token = ConnectToken::generate(Duration::ZERO, 0, 60, 1, 10, vec![address], None, &[1; 32]);
    let client =
        token.ok().map(|connect_token| NetcodeClient::new(TICK, ClientAuthentication::Secure { connect_token }));
    let Some(Ok(mut client)) = client else { return };
    for datagram in messages(bytes).chain([bytes]) {
        if [Sender::Stranger, Sender::Client, Sender::Server].iter().any(|&from| is_sound_datagram(datagram, from)) {
            client.process_packet(&mut datagram.to_vec());
        }
    }
}

/// What a logged-in peer can encrypt, into renet.
pub fn payloads(bytes: &[u8]) {
    let mut end = channels::server_end();
    for packet in messages(bytes) {
        channels::unbundle(&mut end, &[&[0, packet.len() as u8], packet].concat());
        while end.receive_message(RELIABLE).or_else(|| end.receive_message(UNRELIABLE)).is_some() {}
        end.send_message(RELIABLE, vec![1]);
        end.update(TICK);
        channels::bundle(&mut end);
    }
    channels::unbundle(&mut end, bytes);
}

/// Messages of every kind, into a realm with a player in it and into that player's replica.
pub fn game(bytes: &[u8]) {
    let (seed, connection) = (Seed(1), ConnectionId(1));
    let terms = Terms { name: String::new(), motd: String::new(), seed, speed: 1, peaceful: false, solo: true };
    let (mut realm, mut replica, generator) =
        (Realm::new(terms, Default::default()), Replica::default(), Generator::new(seed));
    realm.join(connection, "Ada".parse().expect("a valid name"));
    for message in [&[][..]; 6].into_iter().chain(messages(bytes)) {
        if let Some(batch) = realm.take_batch() {
            let rooms = batch.wanted_rooms.iter().map(|&cell| generator.room(cell, &Default::default())).collect();
            let heroes = batch.wanted_heroes.iter().map(|wanted| (wanted.0, Found::Nobody)).collect();
            realm.stored(Receipt { rooms, heroes, ..Receipt::default() });
        }
        decode::<Request>(message).into_iter().for_each(|request| realm.request(connection, request));
        decode::<Inputs>(message).iter().for_each(|inputs| realm.inputs(connection, inputs));
        realm.tick();
        for effect in realm.drain_effects() {
            if let Effect::Notice(_, notice) = effect {
                replica.receive(&notice);
            }
        }
        decode::<Notice>(message).iter().for_each(|notice| replica.receive(notice));
        replica.receive_snapshot(message);
        replica.advance(TICK, |_| Input::default().attack(true));
    }
}

#[cfg(test)]
mod tests {
    use hollow_shared::protocol::{Scope, encode};
    use rand::RngExt;

    use super::*;

    /// Well-formed inputs, for mutation to start from.
    fn samples() -> Vec<Vec<u8>> {
        let mut inputs = Inputs::default();
        (inputs.first, inputs.inputs) = (1, vec![Input::moving([1.0, 0.5].into()).dash(true); 9]);
        let claim = super::super::code::Key::random().claim("Ада".parse().unwrap(), b"binding");
        let mut framed = Vec::new();
        frames::send(&mut framed, &claim).unwrap();
        let mut end = channels::server_end();
        end.send_message(RELIABLE, encode(&Request::Who));
        end.send_message(UNRELIABLE, encode(&inputs));
        let say = Request::Say { scope: Scope::World, text: "hi".into() };
        let others = [encode(&inputs), encode(&say), vec![4, 0, 9, 2, 1, 0, 3], [&[0x15], &[7; 30][..]].concat()];
        let prefixed = |message: Vec<u8>| [&[message.len() as u8], &message[..]].concat();
        end.get_packets_to_send().into_iter().chain(others).map(prefixed).chain([framed]).collect()
    }

    #[test]
    fn no_decoder_panics_on_mutated_input() {
        let (mut rng, samples) = (Seed(3).rng(), samples());
        for _ in 0..4000 {
            let mut bytes: Vec<u8> = (0..4).flat_map(|_| samples[rng.random_range(0..samples.len())].clone()).collect();
            for _ in 0..rng.random_range(0..12) {
                let at = rng.random_range(0..bytes.len());
                bytes[at] = [0, 0xff, 0x95, rng.random()][rng.random_range(0..4)];
            }
            bytes.truncate(rng.random_range(0..bytes.len() * 2));
            [login, datagrams, payloads, game].iter().for_each(|target| target(&bytes));
        }
    }

    #[test]
    fn the_packets_known_to_break_the_libraries_are_dropped() {
        let datagram = |prefix: u8, fill: u8, length: usize| [&[prefix], &vec![fill; length - 1][..]].concat();
        assert!(is_sound_datagram(&datagram(0x85, 1, 40), Sender::Client));
        for bad in [datagram(0x95, 1, 40), datagram(0x85, 1, 20), datagram(0x85, 0xff, 40), datagram(0, 1, 1078)] {
            assert!(!is_sound_datagram(&bad, Sender::Client) && !is_sound_datagram(&bad, Sender::Server));
        }

        let is_sound = super::super::filter::is_sound_packet;
        assert!(is_sound(&[0, 1, 0, 0, 1, 9, 1, 42]));
        assert!(!is_sound(&[0, 1, 0, 0, 1, 9, 0]), "an empty reliable message");
        assert!(!is_sound(&[2, 1, 0, 0, 9, 1, 1, 42]) && !is_sound(&[3, 1, 1, 0, 9, 1, 1, 42]), "slices");
    }
}
