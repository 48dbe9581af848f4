//! A recording as a file: a signature, the format's number, and then gzip of its head and its events in postcard.

use std::{
    io::{Read, Write},
    sync::LazyLock,
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::{Head, MOST_EVENT_BYTES, MOST_TICKS, Recording, checksum};
use crate::{
    protocol::{encode, take},
    world::Room,
};

const SIGNATURE: &[u8] = b"Hollow Spiral recording\n";
const FORMAT: u8 = 1;
/// The events, with room for the head and for the last tick's overshoot.
const MOST_UNPACKED: usize = 2 * MOST_EVENT_BYTES;
const MOST_VERSION_BYTES: usize = 40;

/// A checksum of the tables that a fight is run from, whatever ends their lines.
pub(super) static TUNING: LazyLock<u32> = LazyLock::new(|| {
    let tables = [
        include_str!("../../data/rules.toml"),
        include_str!("../../data/enemies.toml"),
        include_str!("../../data/biomes.toml"),
        include_str!("../../data/items.toml"),
        include_str!("../../data/citadel-enemies.toml"),
        include_str!("../../data/citadel/saga.toml"),
    ];
    checksum(tables.concat().replace('\r', "").as_bytes())
});

/// Why some bytes are not a [`Recording`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// They are something else.
    #[error("it is not a Hollow Spiral recording")]
    Foreign,
    /// They are of a later format.
    #[error("it is a recording of format {0}, and this version reads format {FORMAT}; use a newer version")]
    Newer(u8),
    /// There are more than any recording has.
    #[error("it is over the limit of {} MiB for a recording", Recording::MOST_BYTES >> 20)]
    TooLarge,
    /// They have been changed or cut short.
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Recording {
    /// The largest file. A reader need take only one byte more.
    pub const MOST_BYTES: usize = MOST_UNPACKED;
    /// What the name of a file ends in.
    pub const EXTENSION: &str = "fight";

    /// The bytes of its file. This compresses, so it is no work for a tick.
    pub fn to_bytes(&self) -> Vec<u8> {
        pack(&[encode(&self.head), self.events.clone()].concat())
    }

    /// Reads a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording, Unreadable> {
        let unpacked = unpack(bytes)?;
        let mut events = unpacked.as_slice();
        let head = take(&mut events).filter(Head::is_sound).ok_or(Unreadable::Damaged)?;
        Ok(Recording { head, events: events.into() })
    }
}

impl Head {
    fn is_sound(&self) -> bool {
        let is_printable = self.version.bytes().all(|byte| byte.is_ascii_graphic());
        is_printable && self.version.len() <= MOST_VERSION_BYTES && self.ticks <= MOST_TICKS && is_room(&self.room)
    }
}

pub(super) fn is_room(room: &Room) -> bool {
    (room.tiles.width(), room.tiles.height()) == (Room::WIDTH, Room::HEIGHT)
}

pub(super) fn pack(contents: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new([SIGNATURE, &[FORMAT]].concat(), Compression::default());
    packer.write_all(contents).and_then(|()| packer.finish()).expect("a Vec takes any write")
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let mut packed = match bytes.strip_prefix(SIGNATURE).ok_or(Unreadable::Foreign)? {
        _ if bytes.len() > Recording::MOST_BYTES => return Err(Unreadable::TooLarge),
        [FORMAT, packed @ ..] => packed,
        [format, ..] if *format > FORMAT => return Err(Unreadable::Newer(*format)),
        _ => return Err(Unreadable::Damaged),
    };
    let mut contents = Vec::new();
    let read = GzDecoder::new(&mut packed).take(MOST_UNPACKED as u64 + 1).read_to_end(&mut contents);
    match read {
        Ok(length) if length > MOST_UNPACKED => Err(Unreadable::TooLarge),
        Ok(_) if packed.is_empty() => Ok(contents),
        _ => Err(Unreadable::Damaged),
    }
}
