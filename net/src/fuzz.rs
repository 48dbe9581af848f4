//! Entry points for fuzzing every decoder that a peer's bytes reach. None may panic, whatever it is given.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Component, Path},
    time::Duration,
};

use axum::http::{HeaderMap, HeaderName, HeaderValue};
use hollow_realm::{Batch, ConnectionId, Effect, Found, Realm, RealmConfig, Receipt, Store};
use hollow_shared::{
    Seed,
    combat::Input,
    protocol::{
        Inputs, Notice, Request, decode,
        login::{Answer, Credentials, Hello},
    },
    replica::Replica,
    world::Generator,
};
use renetcode::{ClientAuthentication, ConnectToken, NetcodeClient};

use crate::server::{
    address::TrustedProxies,
    web::{headers, page, relative_path},
};
use crate::wire::{
    channels::{self, RELIABLE, UNRELIABLE},
    code::{Code, is_signed},
    filter::{Sender, is_safe_datagram},
    frames,
};

const TICK: Duration = Duration::from_millis(17);

/// Splits the input into messages, each behind a one-byte length.
fn messages(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.split_off_first()?).min(bytes.len());
        bytes.split_off(..length)
    })
}

/// Fuzzes the login's messages, the connect token and typed codes.
pub fn login(bytes: &[u8]) {
    frames::receive::<Hello>(&mut { bytes }).ok();
    frames::receive::<Answer>(&mut { bytes }).ok();
    frames::receive::<Credentials>(&mut { bytes }).map(|credentials| is_signed(&credentials, b"binding")).ok();
    ConnectToken::read(&mut { bytes }).ok();
    Code::parse(&String::from_utf8_lossy(bytes));
}

/// Fuzzes netcode's decoder, which both ends share, with datagrams that pass the filter.
pub fn datagrams(bytes: &[u8]) {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, 1));
    let token = ConnectToken::generate(Duration::ZERO, 0, 60, 1, 10, vec![address], None, &[1; 32]);
    let client =
        token.ok().map(|connect_token| NetcodeClient::new(TICK, ClientAuthentication::Secure { connect_token }));
    let Some(Ok(mut client)) = client else { return };
    for datagram in messages(bytes).chain([bytes]) {
        if [Sender::Unconnected, Sender::Client, Sender::Server].iter().any(|&from| is_safe_datagram(datagram, from)) {
            client.process_packet(&mut datagram.to_vec());
        }
    }
}

/// Fuzzes renet with the payloads that a connected peer could send.
pub fn payloads(bytes: &[u8]) {
    let mut renet = channels::server_channels();
    for packet in messages(bytes) {
        channels::unbundle(&mut renet, &[&[0, packet.len() as u8], packet].concat());
        while renet.receive_message(RELIABLE).or_else(|| renet.receive_message(UNRELIABLE)).is_some() {}
        renet.send_message(RELIABLE, vec![1]);
        renet.update(TICK);
        channels::bundle(&mut renet);
    }
    channels::unbundle(&mut renet, bytes);
}

/// Fuzzes a realm that has one player, and that player's replica, with messages of every kind.
pub fn game(bytes: &[u8]) {
    let (seed, connection) = (Seed(1), ConnectionId(1));
    let config = RealmConfig {
        name: String::new(),
        motd: String::new(),
        content: Default::default(),
        seed,
        speed: 1,
        peaceful: false,
        solo: true,
    };
    let mut realm = Realm::new(config, Default::default());
    let mut replica = Replica::default();
    let mut store = InstantStore { generator: Generator::new(seed), batch: None };
    realm.join(connection, "Ada".parse().expect("a valid name"));
    for message in [&[][..]; 6].into_iter().chain(messages(bytes)) {
        decode::<Request>(message).into_iter().for_each(|request| realm.request(connection, request));
        decode::<Inputs>(message).iter().for_each(|inputs| realm.inputs(connection, inputs));
        let Ok(_) = realm.step(&mut store);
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

/// Fuzzes what the web server reads for itself: a request's path and headers, and the text that it puts in its page.
/// The messages of its WebSockets are the inputs of [`login`] and [`datagrams`].
pub fn web(bytes: &[u8]) {
    let names = ["host", "origin", "x-forwarded-for", "x-forwarded-proto"].map(HeaderName::from_static);
    let values = messages(bytes).filter_map(|message| HeaderValue::from_bytes(message).ok());
    let request: HeaderMap = names.into_iter().cycle().zip(values.take(64)).collect();
    let stranger = Ipv4Addr::new(192, 0, 2, 7).into();
    let proxies = TrustedProxies(vec![ipnet::IpNet::from(std::net::IpAddr::from(Ipv4Addr::LOCALHOST))]);
    assert_eq!(headers::client_address(stranger, &request, &proxies), stranger);
    headers::client_address(Ipv4Addr::LOCALHOST.into(), &request, &proxies);
    headers::is_same_origin(&request);

    let origin = headers::origin(&request).unwrap_or_default();
    let markup = |text: &str, origin: &str| {
        page::with_world("<!--world--><!--/world-->", text, text, origin).matches(['<', '>', '"']).collect::<String>()
    };
    for text in messages(bytes).map(String::from_utf8_lossy) {
        assert_eq!(markup(&text, &origin), markup("", ""));
        let path = Path::new(relative_path(&text).unwrap_or_default());
        assert!(path.components().all(|component| matches!(component, Component::Normal(_))));
    }
}

/// A store that keeps nothing, and answers each batch at the next poll.
struct InstantStore {
    generator: Generator,
    batch: Option<Batch>,
}

impl Store for InstantStore {
    type Error = std::convert::Infallible;

    fn submit(&mut self, batch: Batch) {
        self.batch = Some(batch);
    }

    fn poll(&mut self) -> Result<Option<Receipt>, Self::Error> {
        Ok(self.batch.take().map(|batch| Receipt {
            rooms: batch.wanted_rooms.iter().map(|&cell| self.generator.room(cell, &Default::default())).collect(),
            heroes: batch.wanted_heroes.iter().map(|wanted| (wanted.0, Found::Missing)).collect(),
            ..Receipt::default()
        }))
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
        inputs.first = 1;
        inputs.inputs = vec![Input::moving([1.0, 0.5].into()).dash(true); 9];
        let credentials = crate::wire::code::AccountKey::random().sign_credentials("Ада".parse().unwrap(), b"binding");
        let mut framed = Vec::new();
        frames::send(&mut framed, &credentials).unwrap();
        let mut renet = channels::server_channels();
        renet.send_message(RELIABLE, encode(&Request::Who));
        renet.send_message(UNRELIABLE, encode(&inputs));
        let say = Request::Say { scope: Scope::World, text: "hi".into() };
        let others = [encode(&inputs), encode(&say), vec![4, 0, 9, 2, 1, 0, 3], [&[0x15], &[7; 30][..]].concat()];
        let text = ["lan.test:27460", "http://lan.test", "::1, 10.0.0.1:9", "/build-1/../a.js", "/a/b.js", "<b>\"&"];
        let others = others.into_iter().chain(text.map(Vec::from));
        let prefixed = |message: Vec<u8>| [&[message.len() as u8], &message[..]].concat();
        renet.get_packets_to_send().into_iter().chain(others).map(prefixed).chain([framed]).collect()
    }

    #[test]
    fn no_decoder_panics_on_mutated_input() {
        let mut rng = Seed(3).rng();
        let samples = samples();
        for _ in 0..4000 {
            let mut bytes: Vec<u8> = (0..4).flat_map(|_| samples[rng.random_range(0..samples.len())].clone()).collect();
            for _ in 0..rng.random_range(0..12) {
                let at = rng.random_range(0..bytes.len());
                bytes[at] = [0, 0xff, 0x95, rng.random()][rng.random_range(0..4)];
            }
            bytes.truncate(rng.random_range(0..bytes.len() * 2));
            [login, datagrams, payloads, game, web].iter().for_each(|target| target(&bytes));
        }
    }

    #[test]
    fn the_packets_known_to_break_the_libraries_are_dropped() {
        let datagram = |prefix: u8, fill: u8, length: usize| [&[prefix], &vec![fill; length - 1][..]].concat();
        assert!(is_safe_datagram(&datagram(0x85, 1, 40), Sender::Client));
        for bad in [datagram(0x95, 1, 40), datagram(0x85, 1, 20), datagram(0x85, 0xff, 40), datagram(0, 1, 1078)] {
            assert!(!is_safe_datagram(&bad, Sender::Client) && !is_safe_datagram(&bad, Sender::Server));
        }

        let is_safe = crate::wire::filter::is_safe_packet;
        assert!(is_safe(&[0, 1, 0, 0, 1, 9, 1, 42]));
        assert!(!is_safe(&[0, 1, 0, 0, 1, 9, 0]), "an empty reliable message");
        assert!(!is_safe(&[2, 1, 0, 0, 9, 1, 1, 42]) && !is_safe(&[3, 1, 1, 0, 9, 1, 1, 42]), "slices");
    }
}
