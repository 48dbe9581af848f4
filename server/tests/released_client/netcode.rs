//! Netcode 1.02 as renetcode has it: a handshake, and then numbered datagrams under ChaCha20-Poly1305.

use std::{
    net::UdpSocket,
    time::{Duration, Instant},
};

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

/// The version, and the game's protocol id in little-endian.
const PROTOCOL: &[u8] = b"NETCODE 1.02\0pSwolloH";
const CHALLENGE: u8 = 2;
const RESPONSE: u8 = 3;
const KEEP_ALIVE: u8 = 4;
const PAYLOAD: u8 = 5;
const REPEAT: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Connection {
    socket: UdpSocket,
    sealing: LessSafeKey,
    opening: LessSafeKey,
    sent: u16,
}

impl Connection {
    /// A token is an id, the protocol, when it was made, the part that a request repeats, and at its end two keys.
    pub fn open(address: &str, token: &[u8]) -> Connection {
        assert_eq!(&token[8..29], PROTOCOL);
        let request = [&[0], PROTOCOL, &token[37..37 + 8 + 24 + 1024]].concat();
        let key = |from_end| {
            LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, &token[token.len() - from_end..][..32]).unwrap())
        };
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(address).and_then(|()| socket.set_read_timeout(Some(REPEAT))).unwrap();
        let mut connection = Connection { socket, sealing: key(64), opening: key(32), sent: 0 };

        let challenge = connection.repeat(|_| request.clone(), CHALLENGE, |body| Some(body.to_vec()));
        connection.repeat(|own| own.seal(RESPONSE, challenge.clone()), KEEP_ALIVE, |_| Some(()));
        connection
    }

    /// Sends a payload, made anew for each datagram's number, until `read` finds something in one that comes back.
    #[track_caller]
    pub fn exchange<T>(&mut self, payload: impl Fn(u16) -> Vec<u8>, read: impl Fn(&[u8]) -> Option<T>) -> T {
        self.repeat(|own| own.seal(PAYLOAD, payload(own.sent)), PAYLOAD, read)
    }

    #[track_caller]
    fn repeat<T>(&mut self, datagram: impl Fn(&Self) -> Vec<u8>, kind: u8, read: impl Fn(&[u8]) -> Option<T>) -> T {
        let started = Instant::now();
        while started.elapsed() < TIMEOUT {
            self.sent += 1;
            self.socket.send(&datagram(self)).unwrap();
            let (sent, mut buffer) = (Instant::now(), [0; 1400]);
            while sent.elapsed() < REPEAT
                && let Ok(length) = self.socket.recv(&mut buffer)
            {
                let is_awaited = buffer[0] & 0xf == kind;
                if let Some(found) = Some(self.unseal(&mut buffer[..length])).filter(|_| is_awaited).and_then(&read) {
                    return found;
                }
            }
        }
        panic!("a released client would wait for ever here");
    }

    fn seal(&self, kind: u8, mut body: Vec<u8>) -> Vec<u8> {
        let (prefix, number) = (2 << 4 | kind, self.sent.to_le_bytes());
        self.sealing.seal_in_place_append_tag(nonce(&number), context(prefix), &mut body).unwrap();
        [&[prefix][..], &number, &body].concat()
    }

    fn unseal<'a>(&self, datagram: &'a mut [u8]) -> &'a [u8] {
        let prefix = datagram[0];
        let (number, body) = datagram[1..].split_at_mut((prefix >> 4).into());
        self.opening.open_in_place(nonce(number), context(prefix), body).unwrap()
    }
}

fn nonce(number: &[u8]) -> Nonce {
    let mut nonce = [0; 12];
    nonce[4..4 + number.len()].copy_from_slice(number);
    Nonce::assume_unique_for_key(nonce)
}

fn context(prefix: u8) -> Aad<Vec<u8>> {
    Aad::from([PROTOCOL, &[prefix]].concat())
}
