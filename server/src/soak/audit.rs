//! Follows everything that goes into and comes out of a realm, and holds it to the game's promises.

use std::{collections::BTreeSet, fmt::Display};

use hollow_shared::{
    Name,
    progress::Sheet,
    protocol::{Notice, Request},
    recording::Recording,
    world::Cell,
};

use super::{
    Tally, Verdict,
    archive::Archive,
    book::{Book, Scene},
};
use crate::{
    realm::{Batch, Realm, Receipt, Seen},
    store::Database,
};

#[derive(Debug)]
pub(super) struct Audit {
    pub archive: Archive,
    pub tally: Tally,
    /// In the order of the players.
    books: Vec<(Name, Book)>,
    cleared: BTreeSet<Cell>,
}

impl Audit {
    pub fn new(names: &[Name]) -> Audit {
        let books = names.iter().map(|name| (name.clone(), Book::open(&Sheet::new(name.clone()), 0))).collect();
        Audit { archive: Archive::default(), tally: Tally::default(), books, cleared: BTreeSet::new() }
    }

    pub fn joined(&mut self, player: usize) {
        self.books[player].1.joined();
    }

    pub fn requested(&mut self, player: usize, request: &Request, realm: &Realm) -> Verdict {
        let (name, book) = &mut self.books[player];
        realm.probe(name).map_or(Ok(()), |seen| book.requested(request, seen.sheet, &mut self.tally))
    }

    pub fn ticked(&mut self, realm: &Realm) -> Verdict {
        let mut scene = scene(realm, &mut self.cleared, &mut self.tally);
        self.books
            .iter_mut()
            .try_for_each(|(name, book)| realm.probe(name).map_or(Ok(()), |seen| book.follow(seen, &mut scene)))
    }

    /// Checks that a batch, with what is on disk, holds every hero as of now.
    pub fn batch_taken(&mut self, batch: &Batch, realm: &Realm) -> Verdict {
        let mut scene = scene(realm, &mut self.cleared, &mut self.tally);
        for (name, book) in &mut self.books {
            let batched = batch.heroes.iter().rfind(|sheet| sheet.name == *name);
            let record = batched.or(self.archive.heroes.get(name));
            match (realm.probe(name), record) {
                (Some(seen), _) => book.check_record(seen.sheet, record)?,
                (None, Some(sheet)) if book.is_in_play || batched.is_some() => {
                    book.follow(Seen { sheet, connected: true, guest: false, stand: None }, &mut scene)?;
                    book.is_in_play = false;
                }
                (None, _) => {}
            }
            book.batch_taken();
        }
        Ok(())
    }

    pub fn batch_landed(&mut self, batch: Batch, receipt: &Receipt) -> Verdict {
        self.books.iter_mut().for_each(|(_, book)| book.batch_landed());
        self.tally.add("commits", 1);
        self.archive.commit(batch, receipt)
    }

    /// Checks a notice as it leaves the server: were it to crash now, what this says must not be lost.
    pub fn told(&mut self, player: usize, notice: &Notice) -> Verdict {
        match notice {
            Notice::Entered(entered) if !entered.citadel => self.archive.check_shown(&entered.room, true)?,
            Notice::Cleared(cell, first) => self.archive.check_clear(*cell, first)?,
            _ => {}
        }
        let (name, book) = &mut self.books[player];
        book.check_told(notice).map_err(|what| format!("{name} was told {what}"))
    }

    /// Checks that a fight runs again from its file as it did.
    pub fn recorded(&mut self, recording: &Recording) -> Verdict {
        let refuse = |cause: &dyn Display| format!("the recording of a fight in {}: {cause}", recording.cell());
        self.tally.add("replays", 1);
        Recording::from_bytes(&recording.to_bytes()).map_err(|it| refuse(&it))?.rerun().map_err(|it| refuse(&it))
    }

    /// Starts again from what is on disk, as the next realm will.
    pub fn stopped(&mut self, database: &Database) -> Verdict {
        let Archive { rooms, heroes, sagas, .. } = &self.archive;
        self.cleared = rooms.values().filter(|room| room.is_cleared()).map(|room| room.cell).collect();
        for (name, book) in &mut self.books {
            let sheet = heroes.get(name).cloned().unwrap_or_else(|| Sheet::new(name.clone()));
            *book = Book::open(&sheet, sagas.keys().next_back().copied().unwrap_or_default());
        }
        self.archive.check_against(database)
    }
}

fn scene<'a>(realm: &'a Realm, cleared: &'a mut BTreeSet<Cell>, tally: &'a mut Tally) -> Scene<'a> {
    Scene { now: realm.now().0, ending: realm.saga_ending(), cleared, tally }
}
