//! Puts the parts of a world's pack together, and loads it.

use crate::content::{Content, Pack};

/// A connection loads at most one pack, so a server cannot keep a client busy with more.
#[derive(Debug)]
pub(super) enum ReceivedContent {
    Arriving(Vec<u8>),
    Loaded(Content),
    Unreadable,
}

impl Default for ReceivedContent {
    fn default() -> ReceivedContent {
        ReceivedContent::Arriving(Vec::new())
    }
}

impl ReceivedContent {
    pub fn get(&self) -> Content {
        if let ReceivedContent::Loaded(content) = self { *content } else { Content::default() }
    }

    pub fn receive(&mut self, part: &[u8], is_last: bool) {
        let ReceivedContent::Arriving(bytes) = self else { return };
        bytes.extend(part);
        if bytes.len() > Pack::MAX_COMPRESSED_BYTES {
            *self = ReceivedContent::Unreadable;
        } else if is_last {
            let content = Pack::decompress(bytes).and_then(|pack| Content::load_received(pack).ok());
            *self = content.map_or(ReceivedContent::Unreadable, ReceivedContent::Loaded);
        }
    }
}
