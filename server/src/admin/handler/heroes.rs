//! Care of one hero, online or not: looking them up, giving, moving, and turning them back.

use hollow_common::{Error, timestamp::Timestamp};
use hollow_migrations::CURRENT;
use hollow_shared::{
    Name,
    progress::{Item, Shards, Sheet},
    protocol::{Reason, moderation::ModerationNews},
    world::Cell,
};
use hollow_store::{Account, BackupDir, Change, Entry, export::Line, queries, shell_quote, tools::backups::PastHero};
use serde_json::json;

use super::{Actor, AdminHandler, Outcome};
use crate::{
    admin::{
        Moment, Order, Reply,
        error::OrderError,
        listing_text::{describe, listing_json, time},
    },
    login::accounts::NameLock,
};

impl AdminHandler {
    pub(super) fn look_up(&self, typed: &Name) -> Outcome {
        let name = self.player_named(typed)?;
        self.flush()?;
        let sheet = self.stored_hero(&name)?;
        let account = self.accounts.get(&name)?;
        let looked_for = name.clone();
        let is_online = self.if_running(move |engine| engine.realm.is_online(&looked_for))?.unwrap_or(false);
        let last_played = queries::last_seen(&*self.database, &name)?.map(time);
        let last_played = if is_online { Some(Timestamp::now().in_whole_seconds().to_string()) } else { last_played };

        let mut record = json!(Line::of(CURRENT, &Entry::Hero(sheet.clone()).pair()));
        record["online"] = is_online.into();
        record["last_played"] = json!(last_played);
        record["last_address"] = json!(account.last_address);
        record["key_hash"] = json!(account.key_hash.map(|hash| data_encoding::HEXLOWER.encode(&hash)));
        let when = match last_played {
            _ if is_online => "is online".into(),
            Some(time) => format!("last played at {time}"),
            None => "is offline".into(),
        };
        let from = account.last_address.map(|address| format!(", from {address}")).unwrap_or_default();
        let mut lines = vec![format!("{name} {when}{from}."), summary(&sheet)];
        let Account { ban, mute, allow, moderator, .. } = account;
        let lists = [
            ("ban", "Banned", ban),
            ("mute", "Muted", mute),
            ("allow", "Allowed", allow),
            ("moderator", "Made a moderator", moderator),
        ];
        for (field, label, listing) in lists {
            record[field] = json!(listing.as_ref().map(listing_json));
            lines.extend(listing.map(|listing| format!("{label} {}", describe(&listing))));
        }
        Ok(vec![Reply::Line(record, lines.join("\n"))])
    }

    pub(super) fn give(&self, typed: &Name, shards: u64, key: Option<String>) -> Outcome {
        let name = self.player_named(typed)?;
        let item = key.as_deref().map(|key| self.item_named(key)).transpose()?;
        let lock = self.accounts.lock(&name);
        self.wait_for_login(&lock)?;
        let (hero, news) = (name.clone(), ModerationNews::Gift(Shards(shards), key.clone()));
        let in_game = self.if_running(move |engine| {
            let outcome = engine.realm.give(&hero, Shards(shards), item)?;
            Some(outcome.map(|()| engine.realm.tell(&hero, news)))
        });
        let in_game = in_game?.flatten();
        self.flush()?;
        let no_room = |_| Error::failed(format!("{name} has no room for that item, so nothing was given"));
        if let Some(outcome) = in_game {
            outcome.map_err(no_room)?;
        } else {
            let mut sheet = self.stored_hero(&name)?;
            sheet.take_gift(Shards(shards), item).map_err(no_room)?;
            self.commit(vec![Entry::Hero(sheet)])?;
        }
        let gifts: Vec<String> =
            (shards > 0).then(|| format!("{shards} shards")).into_iter().chain(key.clone()).collect();
        let record = json!({"event": "given", "player": name, "shards": shards, "item": key});
        Ok(vec![Reply::Line(record, format!("Gave {name} {}.", gifts.join(" and ")))])
    }

    pub(super) fn teleport(&self, actor: &Actor, moves: Vec<(Name, Cell)>) -> Outcome {
        let mut checked = Vec::new();
        for (typed, cell) in moves {
            let name = self.player_named(&typed)?;
            if !matches!(actor, Actor::Player(by) if *by == name) {
                self.check_rank(actor, &name)?;
            }
            checked.push((name, cell));
        }
        // All must be able to move before any does.
        self.flush()?;
        checked.iter().try_for_each(|(name, _)| self.stored_hero(name).map(drop))?;
        let moves = checked.clone();
        let absent = self.if_running(|engine| {
            let mut is_moved =
                |(name, cell): &(Name, Cell)| engine.realm.is_online(name) && engine.realm.teleport(name, *cell);

            moves.into_iter().filter(|entry| !is_moved(entry)).collect()
        });
        for (name, cell) in absent?.unwrap_or_else(|| checked.clone()) {
            self.move_absent_hero(&name, cell)?;
        }
        let line = |(name, cell)| {
            Reply::Line(json!({"event": "teleported", "player": name, "cell": cell}), format!("Sent {name} to {cell}."))
        };
        Ok(checked.into_iter().map(line).collect())
    }

    /// If the order turns a hero back to a time, reads the hero of that time into it.
    pub(super) fn with_past_hero(&self, order: Order) -> Result<Order, OrderError> {
        let Order::RestorePlayer(typed, Moment::Time(time)) = order else { return Ok(order) };
        if time > Timestamp::now() {
            return Err(Error::usage(format!("{time} has not come yet")).into());
        }
        let name = self.accounts.find(&typed).unwrap_or(typed);
        let backups = BackupDir::configured(&self.world, &self.settings.get());
        match PastHero::at(&self.world, backups.path(), time, &name, self.accounts.get(&name)?.key_hash) {
            Ok(hero) => Ok(Order::RestorePlayer(name, Moment::File(time.to_string(), hero))),
            Err(error) if self.accounts.find_player(&name).is_none() => {
                Err(Error::failed(format!("{error}, and {}", self.no_such_name(name.as_str()).error)).into())
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Replaces a hero's sheet. Their account stays as it is, unless they were deleted and it comes back too.
    pub(super) fn restore(&self, typed: &Name, moment: Moment) -> Outcome {
        let past =
            if let Moment::File(source, hero) = &moment { hero.decode().map(|past| (source, past)) } else { None };
        let (source, (mut sheet, old_account)) = past.ok_or_else(|| Error::failed("the past hero cannot be read"))?;
        let lock = self.accounts.lock(typed);
        let name = lock.name();
        let was_deleted = self.accounts.find_player(name).is_none();
        // A client tries again after this reason, so the player is back in a moment.
        self.evict(&lock, Reason::Busy, ModerationNews::TurnedBack)?;
        let before = self.moment_before_next_commit();

        sheet.name = name.clone();
        sheet.set_content(self.content);
        // Their old party may since have filled up or broken up.
        sheet.standing.party = queries::hero(&*self.database, name)?.ok().flatten().map_or(0, |now| now.standing.party);
        let mut entries = vec![Entry::Hero(sheet.clone())];
        let account = Account { moderator: None, ban: self.accounts.get(name)?.ban, ..old_account.unwrap_or_default() };
        let key_if_renamed = account.key_hash.filter(|_| was_deleted && account.is_renamed);
        entries.extend(was_deleted.then(|| Entry::Account(name.clone(), account)));
        self.commit(entries)?;
        self.accounts.register(name, key_if_renamed);
        self.refill_leaderboard(name)?;

        let undo = (!was_deleted).then(|| self.undo_command(name, before)).flatten();
        let mut lines = vec![format!("Turned {name} back to {source}."), summary(&sheet)];
        lines.extend(undo.iter().map(|command| format!("To undo: {command}")));
        let record =
            json!({"event": "player-restored", "player": name, "source": source, "cell": sheet.cell, "rollback": undo});
        Ok(vec![Reply::Line(record, lines.join("\n"))])
    }

    /// Takes a hero out of the running game, and returns once all of theirs is on disk. The lock keeps them out.
    pub(super) fn evict(&self, lock: &NameLock, reason: Reason, news: ModerationNews) -> Result<(), Error> {
        let name = lock.name().clone();
        self.if_running(move |engine| {
            engine.transport.revoke_tickets(&name);
            engine.realm.evict(&name, reason, news);
        })?;
        self.flush()
    }

    /// Call it after a hero's stored sheet has been replaced or removed.
    pub(super) fn refill_leaderboard(&self, changed: &Name) -> Result<(), Error> {
        let (name, stored) = (changed.clone(), self.database.history()?.deepest);
        self.if_running(move |engine| engine.realm.refill_leaderboard(&name, stored)).ok();
        Ok(())
    }

    /// The journal's times are in milliseconds, so this waits for the next one.
    pub(super) fn moment_before_next_commit(&self) -> Timestamp {
        let now = Timestamp::now();
        std::thread::sleep(std::time::Duration::from_millis(2));
        now
    }

    /// None if there is no journal to undo it from.
    pub(super) fn undo_command(&self, name: &Name, before: Timestamp) -> Option<String> {
        self.database.journal_segment()?;
        let [name, world] = [name.as_str().as_ref(), self.world.as_path()].map(shell_quote);
        Some(format!("hollow-server admin restore-player {name} --to {before} --world {world}"))
    }

    fn move_absent_hero(&self, name: &Name, cell: Cell) -> Result<(), Error> {
        let lock = self.accounts.lock(name);
        self.wait_for_login(&lock)?;
        let hero = name.clone();
        let has_joined =
            self.if_running(move |engine| engine.realm.is_online(&hero) && engine.realm.teleport(&hero, cell))?;
        if has_joined == Some(true) {
            return Ok(());
        }
        // They are not connected, but a fight may still hold their hero.
        self.evict(&lock, Reason::Busy, ModerationNews::TurnedBack)?;
        let mut sheet = self.stored_hero(name)?;
        sheet.arrive(cell);
        self.commit(vec![Entry::Hero(sheet)])
    }

    /// Waits until a player who is logging in has their hero, or has given up. The lock lets no other login begin.
    fn wait_for_login(&self, lock: &NameLock) -> Result<(), Error> {
        loop {
            let name = lock.name().clone();
            let is_arriving = self.if_running(move |engine| {
                let is_loading = engine.realm.has_player(&name) && engine.realm.probe(&name).is_none();
                is_loading || engine.transport.pending_names().any(|other| *other == name)
            })?;
            if is_arriving != Some(true) {
                return Ok(());
            }
        }
    }

    fn stored_hero(&self, name: &Name) -> Result<Sheet, Error> {
        let sheet = queries::hero(&*self.database, name)?.map_err(Error::failed)?;
        let mut sheet = sheet.ok_or_else(|| Error::failed(format!("{name} has an account, but no hero yet")))?;
        sheet.set_content(self.content);
        Ok(sheet)
    }

    fn commit(&self, entries: Vec<Entry>) -> Result<(), Error> {
        self.database.commit(&Change { entries, ..Change::default() }).map(drop)
    }

    fn item_named(&self, key: &str) -> Result<Item, Error> {
        self.content.item_named(key).ok_or_else(|| {
            let keys: Vec<String> = self.content.items().map(|item| self.content.item(item).key.to_string()).collect();
            Error::usage(format!("there is no item `{key}`; the items are {}", keys.join(", ")))
        })
    }
}

fn summary(sheet: &Sheet) -> String {
    let Sheet { cell, run, hp, shards, .. } = sheet;
    let max_hp = sheet.stats().max_hp;
    let items: Vec<String> = sheet.stored_items().iter().map(|item| item.key.to_string()).collect();
    let items = if items.is_empty() { "none".into() } else { items.join(", ") };
    format!(
        "In {cell} on run {run}, with {hp:.1} of {max_hp} HP. Deepest clear: {}.\n\
         Shards: {shards} in hand, {} in the bank. Items: {items}.",
        sheet.standing.deepest.0, sheet.kit.bank
    )
}
