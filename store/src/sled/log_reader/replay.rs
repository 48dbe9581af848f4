//! Replays what is left of sled's log, to find the newest version of each record that is still there.
//!
//! It works by key and does not walk sled's tree, so a lost page loses only the records that no other page has.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Bound,
};

use hollow_migrations::{Record, RecordError, format1::Commits};

use super::{
    log::{Log, Message, Update},
    page::{Children, KeyChange, Node},
};

type Records = BTreeMap<Box<[u8]>, Box<[u8]>>;

/// Every record that the log still holds, the commit count included.
pub(crate) fn replay(log: &Log) -> Records {
    let mut replay = Replay::default();
    log.for_each(|message| replay.note_low_keys(&message));
    log.for_each(|message| replay.apply(&message));
    replay.records
}

#[derive(Default)]
struct Replay {
    records: Records,
    /// The lowest key of each page, according to the pages that point to it. A reused page has several.
    low_keys: HashMap<u64, Vec<Vec<u8>>>,
    /// What each page's keys begin with, as of the message that is being applied.
    prefixes: HashMap<u64, Vec<u8>>,
}

impl Replay {
    fn note_low_keys(&mut self, message: &Message) {
        let Update::Node(body) = &message.update else { return };
        if !message.is_valid {
            return;
        }
        let Some(node) = Node::parse(body) else { return };
        let mut note = |page: u64, low: Vec<u8>| {
            let known = self.low_keys.entry(page).or_default();
            if !known.contains(&low) {
                known.push(low);
            }
        };
        match node.children {
            Children::Pages(pages) => {
                pages.iter().for_each(|&(suffix, page)| note(page, [node.prefix, suffix].concat()))
            }
            Children::Records(_) => note(node.next, node.high.into()),
        }
    }

    fn apply(&mut self, message: &Message) {
        match message.update {
            Update::Node(body) => _ = Node::parse(body).map(|node| self.apply_node(message, &node)),
            Update::KeyChange(body) => _ = KeyChange::parse(body).map(|change| self.apply_key_change(message, &change)),
            Update::Free => _ = self.prefixes.remove(&message.page),
        }
    }

    fn apply_node(&mut self, message: &Message, node: &Node) {
        let Children::Records(records) = &node.children else { return };
        if node.is_merging {
            return;
        }
        let records = records.iter().map(|&(suffix, value)| ([node.prefix, suffix].concat().into_boxed_slice(), value));
        let records = records.filter(|(key, value)| message.is_valid || checksum_holds(key, value));
        if message.is_valid {
            self.prefixes.insert(message.page, node.prefix.into());
        }
        // A kill during a page split leaves an orphan page, which sled keeps copying forward in the log. Its records
        // are old even if they come late in the log, so they may only fill in missing keys.
        let is_in_tree = node.low.is_empty()
            || self.low_keys.get(&message.page).is_some_and(|lows| lows.iter().any(|low| low == node.low));
        if !is_in_tree {
            records.for_each(|(key, value)| _ = self.records.entry(key).or_insert_with(|| value.into()));
            return;
        }
        if message.is_valid {
            // A node holds every key in its range, so any other key in the range had been deleted.
            let low = Bound::Included(Box::<[u8]>::from(node.low));
            let high = if node.high.is_empty() { Bound::Unbounded } else { Bound::Excluded(node.high.into()) };
            self.records.extract_if((low, high), |_, _| true).for_each(drop);
        }
        self.records.extend(records.map(|(key, value)| (key, value.into())));
    }

    fn apply_key_change(&mut self, message: &Message, change: &KeyChange) {
        let known = self.prefixes.get(&message.page).map(Vec::as_slice);
        let trusted = known.filter(|_| message.is_valid);
        match *change {
            KeyChange::Delete { suffix } => {
                _ = trusted.map(|prefix| self.records.remove([prefix, suffix].concat().as_slice()))
            }
            KeyChange::Set { suffix, value } => {
                // If the page's last node is lost, its prefix is unknown. But the prefix is a leading part of the
                // page's lowest key, and a record's checksum covers its key, so try each candidate until the checksum
                // holds.
                let lows = self.low_keys.get(&message.page).into_iter().flatten();
                let starts = lows.flat_map(|low| (0..=low.len()).rev().map(|length| &low[..length]));
                let candidates = known.into_iter().chain(starts).chain([&[][..]]);
                let proven = candidates.into_iter().find(|prefix| checksum_holds(&[prefix, suffix].concat(), value));
                // If no checksum holds, the record was already unreadable when stored. Keep it for the repair to set
                // aside.
                if let Some(prefix) = proven.or(trusted).map(Vec::from) {
                    self.records.insert([&prefix, suffix].concat().into(), value.into());
                    self.prefixes.insert(message.page, prefix);
                }
            }
        }
    }
}

/// Every record type uses the same checksum and tests it first, so opening as any one type tests it.
fn checksum_holds(key: &[u8], value: &[u8]) -> bool {
    Commits::open(key, value) != Err(RecordError::Checksum)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::sled::open;

    /// Enough is written and deleted that sled splits and merges pages, reuses segments and writes blob files.
    #[test]
    fn the_replay_of_a_sound_log_is_just_what_sled_holds() {
        let temp = tempfile::tempdir().unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..4_u64 {
            let tree = open::open(temp.path(), temp.path()).unwrap();
            for step in 0..20_000 {
                let key = format!("key/{:04}", random.random_range(0..3000)).into_bytes();
                if random.random_bool(if round == 2 { 0.97 } else { 0.2 }) {
                    tree.remove(key).unwrap();
                } else if step % 4000 == 0 {
                    tree.insert(key, vec![round as u8; 200_000]).unwrap();
                } else {
                    tree.insert(&key, Commits(random.random()).seal(&key)).unwrap();
                }
                if step % 500 == 0 {
                    tree.flush().unwrap();
                }
            }
            let expected: Records =
                tree.iter().flatten().map(|(key, value)| ((*key).into(), (*value).into())).collect();
            tree.flush().unwrap();
            drop(tree);

            let replayed = replay(&Log::open(temp.path()).unwrap());

            assert!(expected.len() > 20 && replayed == expected, "round {round}");
        }
    }
}
