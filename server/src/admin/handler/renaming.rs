//! Renames or deletes a hero in every record at once, while the others play.

use hollow_common::Error;
use hollow_realm::Renaming;
use hollow_shared::{
    Name, NameChange,
    protocol::{Reason, moderation::ModerationNews},
};
use hollow_store::{Change, keys_with_name, queries};
use serde_json::json;

use super::{AdminHandler, Outcome};
use crate::{admin::Reply, engine::recordings::remove_recordings_of, login::accounts::NameLock};

impl AdminHandler {
    pub(super) fn rename(&self, typed: &Name, new: &Name) -> Outcome {
        let old = self.player_named(typed)?;
        let lock = self.accounts.lock(&old);
        // A lock covers look-alikes, so a change of case needs no second one.
        let is_alike = old.likenesses().iter().zip(new.likenesses()).any(|(a, b)| *a == b);
        let _new_lock = (!is_alike).then(|| self.accounts.lock(new));
        if let Some(other) = self.accounts.find(new).filter(|other| *other != old || other == new) {
            let advice = "choose another name, or rename or delete that one first";
            return Err(Error::failed(format!("this world already has the name {other}; {advice}")).into());
        }
        if new.as_str() == NameChange::PLACEHOLDER {
            return Err(Error::failed(format!("{new} stands for deleted heroes; choose another name")).into());
        }
        self.check_readable(&old)?;
        // A client tries again after this reason, and its key then leads it to the new name.
        self.evict(&lock, Reason::Busy, ModerationNews::Renamed(new.clone()))?;
        self.change_name(&lock, Some(new.clone()))?;
        let text = format!("{old} is now {new}. Their player can join under either name, with the same key.");
        Ok(vec![Reply::Line(json!({"event": "renamed", "player": new, "old_name": old}), text)])
    }

    pub(super) fn delete(&self, typed: &Name) -> Outcome {
        let name = self.accounts.find(typed).ok_or_else(|| self.no_such_name(typed.as_str()))?;
        let lock = self.accounts.lock(&name);
        self.check_readable(&name)?;
        let was_banned = self.accounts.get(&name)?.ban.is_some();
        self.evict(&lock, Reason::Kicked, ModerationNews::Deleted)?;
        let undo = self.undo_command(&name, self.moment_before_next_commit());
        self.change_name(&lock, None)?;

        let mut lines = vec![format!("Deleted {name}. The name is free, and is left only in older backups and logs.")];
        lines.extend(was_banned.then(|| "Its ban has gone with it.".into()));
        if let Err(cause) = remove_recordings_of(&self.world, &name) {
            lines.push(format!("Some recordings of their fights could not be removed: {cause}"));
        }
        lines.extend(undo.iter().map(|command| format!("To bring the hero back: {command}")));
        Ok(vec![Reply::Line(json!({"event": "deleted", "player": name, "rollback": undo}), lines.join("\n"))])
    }

    /// A record that cannot be read would be left behind under the old name.
    fn check_readable(&self, name: &Name) -> Result<(), Error> {
        let damage = self.database.account(name)?.err().or(queries::hero(&*self.database, name)?.err());
        damage.map_or(Ok(()), |damage| Err(Error::failed(format!("{damage}; run `hollow-server repair` first"))))
    }

    /// The hero must be out of the game. It is one commit, so a crash leaves it done or not begun.
    fn change_name(&self, lock: &NameLock, new: Option<Name>) -> Result<(), Error> {
        let old = lock.name();
        let key_hash = self.accounts.get(old)?.key_hash;
        let change = NameChange { old: old.clone(), new };
        let renaming = Renaming { change: change.clone(), keys: keys_with_name(&*self.database, old)? };
        if self.server.is_some() {
            // The realm holds copies of rooms and careers, so it must make the commit.
            self.on_engine(|engine| engine.realm.rename(renaming))?;
            self.flush()?;
        } else {
            self.database.commit(&Change { renamings: vec![renaming], ..Change::default() })?;
        }
        self.accounts.change_name(&change, key_hash);
        self.refill_leaderboard(old)
    }
}
