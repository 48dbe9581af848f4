//! The login against a real TLS server in memory, with no socket or file.

use std::{collections::HashMap, io::Write};

use hollow_shared::{
    Name,
    protocol::login::{Credentials, Hello},
};
use rustls::ServerConnection;

use super::*;
use crate::{
    client::dial::host_dial,
    wire::{
        code::{format_code, is_signed},
        tls::Identity,
    },
};

const WORLD: WorldId = WorldId([9; 16]);
const TOKEN: &[u8] = &[7; 1200];
const PASSWORD: &str = "open sesame";
/// A piece size that delivers everything at once.
const WHOLE: usize = usize::MAX;

#[derive(Clone, Default, PartialEq)]
struct MemoryProfile {
    pins: HashMap<String, String>,
    keys: HashMap<([u8; 16], Name), AccountKey>,
    cannot_store_keys: bool,
}

impl Profile for MemoryProfile {
    fn pin_or_insert(&mut self, server: &str, fingerprint: &str) -> Result<String, Failure> {
        Ok(self.pins.entry(server.into()).or_insert(fingerprint.into()).clone())
    }

    fn replace_pin(&mut self, server: &str, fingerprint: &str) -> Result<(), Failure> {
        self.pins.insert(server.into(), fingerprint.into());
        Ok(())
    }

    fn key_or_create(&mut self, world: WorldId, name: &Name) -> Result<AccountKey, Failure> {
        if self.cannot_store_keys {
            return Err(Failure::Profile("full".into()));
        }
        Ok(self.keys.entry((world.0, name.clone())).or_insert_with(AccountKey::random).clone())
    }

    fn replace_key(&mut self, world: WorldId, name: &Name, key: &AccountKey) -> Result<(), Failure> {
        self.keys.insert((world.0, name.clone()), key.clone());
        Ok(())
    }
}

/// A server that sends one scripted reply for each message that it receives.
struct Server {
    tls: ServerConnection,
    replies: Vec<Vec<u8>>,
    closes_after_replies: bool,
    /// All that it has decrypted.
    received: Vec<u8>,
}

impl Server {
    fn new(identity: &Identity, replies: &[Vec<u8>]) -> Server {
        let tls = identity.new_connection().unwrap();
        Server { tls, replies: replies.into(), closes_after_replies: false, received: Vec::new() }
    }

    fn accepting(identity: &Identity) -> Server {
        Server::new(identity, &[frame(Answer::Proceed(WORLD)), frame(Answer::Ticket(TOKEN.into()))])
    }

    fn refusing(identity: &Identity, reason: Reason) -> Server {
        Server::new(identity, &[frame(Answer::Proceed(WORLD)), frame(Answer::Refused(reason))])
    }

    fn exchange(&mut self, mut input: &[u8]) -> Vec<u8> {
        let received_before = self.received.len();
        while !input.is_empty() {
            self.tls.read_tls(&mut input).unwrap();
            self.tls.process_new_packets().unwrap();
            self.tls.reader().read_to_end(&mut self.received).ok();
        }
        if self.received.len() > received_before && !self.replies.is_empty() {
            self.tls.writer().write_all(&self.replies.remove(0)).unwrap();
            if self.closes_after_replies && self.replies.is_empty() {
                self.tls.send_close_notify();
            }
        }
        let mut output = Vec::new();
        while self.tls.wants_write() {
            self.tls.write_tls(&mut output).unwrap();
        }
        output
    }

    /// The claim that followed the hello, if one did.
    fn credentials(&self) -> Option<Credentials> {
        let mut received = self.received.as_slice();
        assert_eq!(frames::receive::<Hello>(&mut received).unwrap(), Hello::default());
        frames::receive(&mut received).ok()
    }
}

fn frame(answer: Answer) -> Vec<u8> {
    let mut bytes = Vec::new();
    frames::send(&mut bytes, &answer).unwrap();
    bytes
}

fn ada() -> Name {
    "Ada".parse().unwrap()
}

fn dial() -> Dial {
    let mut dial = Dial::new("Example.org", ada(), Default::default());
    dial.password = Some(PASSWORD.into());
    dial
}

/// Runs a login to its end, giving it `piece` bytes at a time. The server gets all its output, even after a failure.
fn run(dial: &Dial, profile: &mut MemoryProfile, server: &mut Server, piece: usize) -> Result<LoginSuccess, Failure> {
    let mut login = Login::new(dial)?;
    let mut results = Vec::new();
    loop {
        let reply = server.exchange(&login.take_output());
        if reply.is_empty() {
            assert_eq!(results.len(), 1, "a login has exactly one result");
            return results.remove(0);
        }
        results.extend(reply.chunks(piece).filter_map(|bytes| login.receive(bytes, profile)));
    }
}

#[test]
fn a_first_login_pins_the_server_and_signs_with_a_stored_key_however_the_bytes_are_split() {
    let identity = Identity::generate();
    for piece in [1, 2, 7, 500, WHOLE] {
        let mut profile = MemoryProfile::default();
        let mut server = Server::accepting(&identity);

        let success = run(&dial(), &mut profile, &mut server, piece).unwrap();

        let key = &profile.keys[&(WORLD.0, ada())];
        let credentials = server.credentials().unwrap();
        assert_eq!(success.token, TOKEN);
        assert_eq!(success.recovery_code, key.recovery_code());
        assert_eq!(profile.pins["example.org port 27460"], identity.fingerprint);
        assert!(is_signed(&credentials, &tls::channel_binding(&server.tls).unwrap()));
        assert_eq!(credentials.public_key, key.sign_credentials(ada(), b"").public_key);
        assert_eq!(credentials.password.as_deref(), Some(PASSWORD));
    }
}

#[test]
fn a_server_with_a_changed_certificate_is_sent_nothing_but_the_handshake() {
    let [original, changed] = [(); 2].map(|()| Identity::generate());
    let mut profile = MemoryProfile::default();
    run(&dial(), &mut profile, &mut Server::accepting(&original), WHOLE).unwrap();
    let before = profile.clone();
    let mut dial = dial();
    dial.recovery_code = Some(format_code(&[3; 10]));

    for (piece, trust) in [(1, None), (WHOLE, None), (WHOLE, Some(Identity::generate().fingerprint))] {
        dial.trust = trust;
        let mut server = Server::accepting(&changed);
        // It asks for the claim without waiting for the hello.
        server.tls.writer().write_all(&frame(Answer::Proceed(WORLD))).unwrap();

        let failure = run(&dial, &mut profile, &mut server, piece).err();

        let [pinned, offered] = [&original, &changed].map(|identity| identity.fingerprint.clone());
        assert_eq!(failure, Some(Failure::CertificateChanged { pinned, offered }));
        assert!(!server.tls.is_handshaking(), "the server could have read a message");
        assert_eq!(server.received, b"");
        assert!(profile == before);
    }
}

#[test]
fn a_changed_certificate_that_the_player_trusts_becomes_the_pinned_one() {
    let [original, changed] = [(); 2].map(|()| Identity::generate());
    let mut profile = MemoryProfile::default();
    let mut log_in = |dial: &Dial, identity| run(dial, &mut profile, &mut Server::accepting(identity), WHOLE).err();
    let mut trusting = dial();
    trusting.trust = Some(changed.fingerprint.to_lowercase().replace(':', " "));

    assert_eq!(log_in(&dial(), &original), None);
    assert_eq!(log_in(&trusting, &changed), None);
    assert_eq!(log_in(&dial(), &changed), None);
    assert!(matches!(log_in(&dial(), &original), Some(Failure::CertificateChanged { .. })));
}

#[test]
fn the_hosts_own_login_sends_its_pass_and_pins_nothing() {
    let mut profile = MemoryProfile::default();
    let mut server = Server::accepting(&Identity::generate());

    run(&host_dial("127.0.0.1:1", ada(), Default::default(), [5; 32]), &mut profile, &mut server, WHOLE).unwrap();

    assert_eq!(server.credentials().unwrap().host_pass, Some([5; 32]));
    assert!(profile.pins.is_empty());
}

#[test]
fn a_code_replaces_the_stored_key_only_once_the_server_accepts_it() {
    let identity = Identity::generate();
    for (code, reset_code) in [(AccountKey::random().recovery_code(), None), (format_code(&[3; 10]), Some(vec![3; 10]))]
    {
        let mut profile = MemoryProfile::default();
        run(&dial(), &mut profile, &mut Server::accepting(&identity), WHOLE).unwrap();
        let before = profile.clone();
        let mut dial = dial();
        dial.recovery_code = Some(code.clone());

        let refused = run(&dial, &mut profile, &mut Server::refusing(&identity, Reason::NameTaken), WHOLE);
        assert_eq!(refused.err(), Some(Failure::Refused(Reason::WrongCode)));
        assert!(profile == before);

        let mut server = Server::accepting(&identity);
        let success = run(&dial, &mut profile, &mut server, WHOLE).unwrap();
        assert!(profile != before);
        assert_eq!(profile.keys[&(WORLD.0, ada())].recovery_code(), success.recovery_code);
        assert_eq!(success.recovery_code == code, reset_code.is_none());
        assert_eq!(server.credentials().unwrap().reset_code, reset_code);
    }
}

#[test]
fn a_refusal_of_the_hello_or_the_claim_is_reported_with_its_reason() {
    let identity = Identity::generate();
    let mut early = Server::new(&identity, &[frame(Answer::Refused(Reason::ClientTooOld))]);
    early.closes_after_replies = true;
    let mut late = Server::refusing(&identity, Reason::NameTaken);

    let failures =
        [&mut early, &mut late].map(|server| run(&dial(), &mut MemoryProfile::default(), server, WHOLE).err());

    assert_eq!(failures, [Reason::ClientTooOld, Reason::NameTaken].map(|reason| Some(Failure::Refused(reason))));
    assert!(early.credentials().is_none());
}

#[test]
fn no_account_is_claimed_with_a_key_that_could_not_be_stored() {
    let mut profile = MemoryProfile { cannot_store_keys: true, ..MemoryProfile::default() };
    let mut server = Server::accepting(&Identity::generate());

    assert_eq!(run(&dial(), &mut profile, &mut server, WHOLE).err(), Some(Failure::Profile("full".into())));
    assert!(server.credentials().is_none());
}

#[test]
fn a_server_that_breaks_the_protocol_counts_as_unreachable() {
    let identity = Identity::generate();
    let proceed = frame(Answer::Proceed(WORLD));
    let scripts = [
        ("a ticket too early", vec![frame(Answer::Ticket(TOKEN.into()))], false),
        ("no ticket", vec![proceed.clone(), proceed.clone()], false),
        ("an oversized message", vec![vec![0xff; 40_000]], false),
        ("an unknown answer", vec![vec![0, 1, 99]], false),
        ("half an answer", vec![proceed[..5].to_vec()], true),
    ];
    for (what, replies, closes) in scripts {
        for piece in [1, WHOLE] {
            let mut server = Server::new(&identity, &replies);
            server.closes_after_replies = closes;
            let failure = run(&dial(), &mut MemoryProfile::default(), &mut server, piece).err();
            assert_eq!(failure, Some(Failure::Unreachable), "{what}");
        }
    }

    let mut profile = MemoryProfile::default();
    let not_tls = Login::new(&dial()).unwrap().receive(b"HTTP/1.1 400 Bad Request\r\n\r\n", &mut profile);
    assert_eq!(not_tls.unwrap().err(), Some(Failure::Unreachable));
    assert!(profile.pins.is_empty());
}

#[test]
fn a_malformed_address_or_code_fails_before_any_connection() {
    let mut dial = dial();
    dial.recovery_code = Some("not a code".into());
    assert_eq!(Login::new(&dial).err(), Some(Failure::Refused(Reason::WrongCode)));
    dial.address = "two words".into();
    assert_eq!(Login::new(&dial).err(), Some(Failure::BadAddress));
}
