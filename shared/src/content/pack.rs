//! A pack: the text of some content files. It also has the built-in files, and a pack's form on the wire.

use std::io::{Read, Write};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::codec::{decode, encode};

macro_rules! data_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../data/", $name)))),*] };
}

const BUILT_IN: &[(&str, &str)] = data_files![
    "rules.toml",
    "enemies.toml",
    "items.toml",
    "biomes.toml",
    "boons.toml",
    "skills.toml",
    "traits.toml",
    "traps.toml",
    "moves.toml",
    "story.toml",
    "feats.toml",
    "rooms/crypt.toml",
    "rooms/drowned.toml",
    "rooms/magma.toml",
    "rooms/hollows.toml",
    "rooms/rest.toml",
];

const RELEASE: &[(&str, &str)] = data_files![
    "release/rules.toml",
    "release/enemies.toml",
    "release/items.toml",
    "release/biomes.toml",
    "release/constants.toml",
];

/// How hard a world is. Each level is a pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Files by name. A later file is laid over the earlier ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    files: Vec<(String, String)>,
}

impl Pack {
    pub const MAX_FILES: usize = 100;
    /// The limit on all of a pack's text.
    pub const MAX_BYTES: usize = 512 << 10;
    /// The limit on what is sent to each player who joins.
    pub const MAX_COMPRESSED_BYTES: usize = 128 << 10;

    /// The built-in files, which every pack is laid over.
    pub fn built_in() -> Pack {
        Pack::of(BUILT_IN)
    }

    pub(super) fn of_release() -> Pack {
        Pack::of(RELEASE)
    }

    fn of(files: &[(&str, &str)]) -> Pack {
        files.iter().fold(Pack::default(), |pack, (name, text)| pack.with_file(name, text))
    }

    pub fn with_file(mut self, name: &str, text: &str) -> Pack {
        self.files.push((name.into(), text.replace("\r\n", "\n")));
        self
    }

    /// Lays a difficulty over the files so far. The built-in content is the normal one.
    pub fn with_difficulty(self, difficulty: Difficulty) -> Pack {
        let files: &[(&str, &str)] = match difficulty {
            Difficulty::Easy => data_files!["difficulty/easy.toml"],
            Difficulty::Normal => &[],
            Difficulty::Hard => data_files!["difficulty/hard.toml"],
        };
        files.iter().fold(self, |pack, (name, text)| pack.with_file(name, text))
    }

    /// The name and the text of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Reads what [`Pack::compress`] wrote.
    pub(crate) fn decompress(bytes: &[u8]) -> Option<Pack> {
        let mut plain = Vec::new();
        GzDecoder::new(bytes).take(2 * Pack::MAX_BYTES as u64).read_to_end(&mut plain).ok()?;
        decode(&plain)
    }

    /// The bytes to send to a client, which are none for an empty pack. Fails if the pack is over a limit.
    pub(super) fn compress(&self) -> Result<Vec<u8>, Fault> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let over = |limit: String| Err(Fault::of_pack(format!("the pack is over the limit of {limit}")));
        if self.files.len() > Pack::MAX_FILES {
            return over(format!("{} files", Pack::MAX_FILES));
        }
        if self.files().map(|(name, text)| name.len() + text.len()).sum::<usize>() > Pack::MAX_BYTES {
            return over(format!("{} KiB", Pack::MAX_BYTES >> 10));
        }
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let bytes = packer.write_all(&encode(self)).and_then(|()| packer.finish()).expect("a Vec takes any write");
        if bytes.len() > Pack::MAX_COMPRESSED_BYTES {
            return over(format!("{} KiB when compressed", Pack::MAX_COMPRESSED_BYTES >> 10));
        }
        Ok(bytes)
    }
}
