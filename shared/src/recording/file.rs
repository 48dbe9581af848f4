//! A recording as a file: a signature, the format's number, and then gzip of its head and its events in postcard.
//! From format 2, the room's template and the world's pack come between the two.

use std::{
    io::{Read, Write},
    sync::LazyLock,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{Header, MAX_EVENT_BYTES, MAX_TICKS, Recording, checksum};
use crate::{codec::take, combat::RulesVersion, content::Pack, protocol::encode, world::Room};

const SIGNATURE: &[u8] = b"Hollow Spiral recording\n";
/// A format is the version of the rules that it names.
const FORMAT: u8 = RulesVersion::CURRENT as u8;
/// The limit on events, plus room for the header and for the last tick, which may pass that limit.
const MAX_UNPACKED_BYTES: usize = 2 * MAX_EVENT_BYTES;
const MAX_VERSION_BYTES: usize = 40;

/// A checksum of the tuning tables. It ignores the style of line endings.
pub(super) static TUNING_CHECKSUM: LazyLock<u32> = LazyLock::new(|| {
    let citadel = [include_str!("../../data/citadel-enemies.toml"), include_str!("../../data/citadel/saga.toml")];
    let built_in = Pack::built_in();
    let text: String = built_in.files().map(|(_, text)| text).chain(citadel).collect();
    checksum(text.replace('\r', "").as_bytes())
});

/// Why some bytes are not a [`Recording`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// The bytes do not start with a recording's signature.
    #[error("it is not a Hollow Spiral recording")]
    Foreign,
    /// They are of a later format.
    #[error("it is a recording of format {0}, and this version reads formats up to {FORMAT}; use a newer version")]
    Newer(u8),
    /// The file, packed or unpacked, is larger than any recording.
    #[error("it is over the limit of {} MiB for a recording", Recording::MAX_BYTES >> 20)]
    TooLarge,
    /// They have been changed or cut short.
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Recording {
    /// The size of the largest valid file. To detect a larger one, read one byte more.
    pub const MAX_BYTES: usize = MAX_UNPACKED_BYTES;
    /// The name of [`Self::MAX_BYTES`] in 0.1.0.
    pub const MOST_BYTES: usize = Self::MAX_BYTES;
    /// What the name of a file ends in.
    pub const EXTENSION: &str = "fight";

    /// Encodes its file. This compresses, so do not call it on the tick's thread.
    pub fn to_bytes(&self) -> Vec<u8> {
        let content =
            if self.rules == RulesVersion::V1 { Vec::new() } else { encode(&(self.header.room.template, &self.pack)) };
        pack(self.rules, &[encode(&self.header), content, self.events.clone()].concat())
    }

    /// Reads a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording, Unreadable> {
        let (rules, unpacked) = unpack(bytes)?;
        let mut events = unpacked.as_slice();
        let mut header = take(&mut events).filter(Header::is_valid).ok_or(Unreadable::Damaged)?;
        let mut pack = Vec::new();
        if rules != RulesVersion::V1 {
            (header.room.template, pack) = take(&mut events).ok_or(Unreadable::Damaged)?;
        }
        Ok(Recording { rules, header, pack, events: events.into() })
    }
}

impl Header {
    fn is_valid(&self) -> bool {
        let is_printable = self.version.bytes().all(|byte| byte.is_ascii_graphic());
        is_printable && self.version.len() <= MAX_VERSION_BYTES && self.ticks <= MAX_TICKS && has_room_size(&self.room)
    }
}

pub(super) fn has_room_size(room: &Room) -> bool {
    (room.tiles.width(), room.tiles.height()) == (Room::WIDTH, Room::HEIGHT)
}

pub(super) fn pack(rules: RulesVersion, contents: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new([SIGNATURE, &[rules as u8]].concat(), Compression::default());
    packer.write_all(contents).and_then(|()| packer.finish()).expect("a Vec takes any write")
}

pub(super) fn unpack(bytes: &[u8]) -> Result<(RulesVersion, Vec<u8>), Unreadable> {
    let (rules, mut packed) = match bytes.strip_prefix(SIGNATURE).ok_or(Unreadable::Foreign)? {
        _ if bytes.len() > Recording::MAX_BYTES => return Err(Unreadable::TooLarge),
        [format, ..] if *format > FORMAT => return Err(Unreadable::Newer(*format)),
        [format, packed @ ..] => (RulesVersion::from_number(*format).ok_or(Unreadable::Damaged)?, packed),
        [] => return Err(Unreadable::Damaged),
    };
    let mut contents = Vec::new();
    let read = GzDecoder::new(&mut packed).take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut contents);
    match read {
        Ok(length) if length > MAX_UNPACKED_BYTES => Err(Unreadable::TooLarge),
        Ok(_) if packed.is_empty() => Ok((rules, contents)),
        _ => Err(Unreadable::Damaged),
    }
}
