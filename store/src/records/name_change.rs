//! What renaming or deleting a hero does to each record.

use hollow_migrations::{CURRENT, format4 as layout};
use hollow_shared::{Name, NameChange, roads::RoadRecord};

use super::{codec::Entry, key_value::KeyValueStore, keys};

/// The keys of all the records that hold a name. This reads the whole world, but decodes only what may hold it.
pub fn keys_with_name<S: KeyValueStore>(store: &S, name: &Name) -> Result<Vec<Vec<u8>>, S::Error> {
    let text = name.as_str();
    let change = NameChange { old: name.clone(), new: None };
    let mut found = vec![keys::account_key(name), keys::hero_key(name), layout::career_key(text)];
    for pair in store.with_prefix(&layout::chart_prefix(text)) {
        found.push(pair?.0);
    }
    for prefix in [layout::ROOM, layout::SAGA, layout::CAREER, layout::ACCOUNT, layout::BAN] {
        for pair in store.with_prefix(&[prefix]) {
            let pair = pair?;
            if pair.1.windows(text.len()).any(|bytes| bytes == text.as_bytes())
                && let Ok(entry) = Entry::read(CURRENT, &pair)
                && entry.clone().with_name_change(&change) != Some(entry)
            {
                found.push(pair.0);
            }
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

impl Entry {
    /// The record as it is after the change. None if it is one of a deleted hero's own.
    pub(crate) fn with_name_change(mut self, change: &NameChange) -> Option<Entry> {
        let owner = match &mut self {
            Entry::Room(room) => {
                change.apply_to_all(&mut room.cleared_by);
                None
            }
            Entry::Saga(record) => {
                change.apply_to_all(&mut record.guests);
                None
            }
            Entry::Ban(_, listing) => {
                change.apply_to_all(&mut listing.by);
                None
            }
            Entry::Account(name, account) => {
                change.apply_to_all(account.listings_mut().filter_map(|listing| listing.by.as_mut()));
                if account.ignored.remove(&change.old) {
                    account.ignored.extend(change.new.clone());
                }
                account.is_renamed |= *name == change.old;
                Some(name)
            }
            Entry::Road(RoadRecord::Career(career)) => {
                career.change_winner_name(change);
                Some(&mut career.name)
            }
            Entry::Hero(sheet) => Some(&mut sheet.name),
            Entry::Charted(name, _) => Some(name),
            Entry::Road(RoadRecord::Seal(_) | RoadRecord::Gate(_)) => None,
        };
        if let Some(owner) = owner.filter(|owner| **owner == change.old) {
            *owner = change.new.clone()?;
        }
        Some(self)
    }
}
