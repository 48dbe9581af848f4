//! Who is in which party, online or not, and which fights each party has just won.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hollow_shared::{
    Name, NameChange, Tick, Ticks,
    progress::Sheet,
    protocol::Companion,
    world::{Cell, Room},
};

/// The party number of a hero who is in none.
pub(crate) const NO_PARTY: u64 = 0;
/// How long after a win a member who arrives still shares it.
const SHARED_WIN_TIME: Ticks = Ticks::from_seconds(20.0);

/// A fight that was won.
#[derive(Debug)]
pub(crate) struct Win {
    pub cell: Cell,
    pub at: Tick,
    /// Whether it was the room's first clear, which every hero owed until then.
    pub is_first_clear: bool,
    /// The parties of the heroes who won its card.
    pub parties: Vec<u64>,
    /// The heroes who have had its card.
    pub rewarded: Vec<Name>,
}

/// An index of the party numbers in heroes' sheets, which are the truth.
#[derive(Debug, Default)]
pub(crate) struct Parties {
    members: BTreeMap<u64, BTreeSet<Name>>,
    /// Oldest first.
    recent_wins: VecDeque<Win>,
}

impl Parties {
    pub fn members(&self, party: u64) -> impl Iterator<Item = &Name> {
        self.members.get(&party).into_iter().flatten()
    }

    /// Members who are offline count too.
    pub fn is_full(&self, party: u64) -> bool {
        self.members(party).count() >= Companion::MAX
    }

    pub fn add(&mut self, party: u64, name: Name) {
        if party != NO_PARTY {
            self.members.entry(party).or_default().insert(name);
        }
    }

    pub fn remove(&mut self, party: u64, name: &Name) {
        if self.members.get_mut(&party).is_some_and(|members| members.remove(name) && members.is_empty()) {
            self.members.remove(&party);
        }
    }

    pub fn change_name(&mut self, change: &NameChange) {
        for members in self.members.values_mut() {
            if members.remove(&change.old) {
                members.extend(change.new.clone());
            }
        }
        self.members.retain(|_, members| !members.is_empty());
        change.apply_to_all(self.recent_wins.iter_mut().flat_map(|win| &mut win.rewarded));
    }

    pub fn record_win(&mut self, win: Win) {
        self.forget_old_wins(win.at);
        self.recent_wins.push_back(win);
    }

    /// Returns true, once for each member, if their party has just won a fight in their room that they would have owed.
    pub fn claim_win(&mut self, sheet: &Sheet, room: &Room, now: Tick) -> bool {
        let party = sheet.standing.party;
        if party == NO_PARTY || sheet.is_fallen() {
            return false;
        }
        self.forget_old_wins(now);
        let mut wins: Vec<&mut Win> = self.recent_wins.iter_mut().filter(|win| win.cell == room.cell).collect();
        if wins.iter().any(|win| win.rewarded.contains(&sheet.name)) {
            return false;
        }
        let is_due = |win: &&mut Win| win.parties.contains(&party) && (win.is_first_clear || sheet.owes(room));
        if !wins.iter().any(is_due) {
            return false;
        }
        wins.iter_mut().for_each(|win| win.rewarded.push(sheet.name.clone()));
        true
    }

    fn forget_old_wins(&mut self, now: Tick) {
        while self.recent_wins.pop_front_if(|win| now.since(win.at) > SHARED_WIN_TIME).is_some() {}
    }
}
