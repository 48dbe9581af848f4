//! renet's packets, which share a datagram behind two-byte big-endian lengths. Their numbers are QUIC's varints.

const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
const ACK: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Reliable,
    Unreliable,
}

pub struct Message {
    pub kind: Kind,
    pub channel: u8,
    pub bytes: Vec<u8>,
}

/// A packet of short messages, whose ids count from zero.
pub fn reliable(number: u16, channel: u8, messages: &[&[u8]]) -> Vec<u8> {
    let bodies = (0..).zip(messages).flat_map(|(id, bytes)| [&[id, bytes.len() as u8], *bytes].concat());
    head(RELIABLE, number, channel, messages.len()).into_iter().chain(bodies).collect()
}

/// A packet of one short message.
pub fn unreliable(number: u16, channel: u8, message: &[u8]) -> Vec<u8> {
    [&head(UNRELIABLE, number, channel, 1)[..], &[message.len() as u8], message].concat()
}

fn head(kind: u8, number: u16, channel: u8, messages: usize) -> [u8; 6] {
    let [high, low] = number.to_be_bytes();
    [kind, 0x40 | high, low, channel, 0, messages as u8]
}

pub fn prefixed(packet: &[u8]) -> Vec<u8> {
    [&(packet.len() as u16).to_be_bytes(), packet].concat()
}

/// Every message in a datagram. A released client drops the packets that carry slices, so one of those fails.
pub fn messages(mut payload: &[u8]) -> Vec<Message> {
    let mut found = Vec::new();
    while !payload.is_empty() {
        let length = big_endian(take(&mut payload, 2));
        let mut packet = take(&mut payload, length);
        let kind = match take(&mut packet, 1)[0] {
            RELIABLE => Kind::Reliable,
            UNRELIABLE => Kind::Unreliable,
            ACK => continue,
            other => panic!("a packet of kind {other}"),
        };
        let (_number, channel) = (varint(&mut packet), take(&mut packet, 1)[0]);
        for _ in 0..big_endian(take(&mut packet, 2)) {
            let _id = (kind == Kind::Reliable).then(|| varint(&mut packet));
            let length = varint(&mut packet);
            found.push(Message { kind, channel, bytes: take(&mut packet, length).into() });
        }
        assert!(packet.is_empty());
    }
    found
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    bytes.split_off(..count).unwrap()
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn varint(bytes: &mut &[u8]) -> usize {
    let length = 1 << (bytes[0] >> 6);
    big_endian(take(bytes, length)) & !(0b11 << (8 * length - 2))
}
