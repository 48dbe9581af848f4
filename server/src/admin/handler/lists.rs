//! Orders about who may play and talk: kicks, bans, mutes, roles, the allow list and keys.

use std::net::IpAddr;

use hollow_common::Error;
use hollow_net::{server::address::address_group, wire::code};
use hollow_shared::{
    Name,
    protocol::{
        Reason,
        moderation::{CommandError, Explanation, ModerationNews, Role},
    },
};
use hollow_store::{Account, Addresses, Change, Entry, Listing, queries};
use serde_json::json;

use super::{Actor, AdminHandler, Outcome, not_playing, player_reply, suggestion};
use crate::{
    admin::{
        List, Reply, Target, Terms,
        error::OrderError,
        listing_text::{describe, listing_json, until_text},
    },
    login::accounts::{explain, now},
};

impl AdminHandler {
    pub(super) fn kick(&self, actor: &Actor, typed: &Name, terms: &Terms) -> Outcome {
        let name = self.player_named(typed)?;
        self.check_rank(actor, &name)?;
        if !self.dismiss(&name, Reason::Kicked, Explanation { reason: terms.reason.clone(), seconds_left: None })? {
            return Err(not_playing(&name));
        }
        player_reply("kicked", &name, format!("Kicked {name}."))
    }

    pub(super) fn ban(&self, actor: &Actor, target: Target, is_on: bool, terms: &Terms) -> Outcome {
        let ban = is_on.then(|| listing(actor, terms));
        match target {
            Target::Name(name) if self.may_be_address(&name) => {
                let advice = "write one whole address, such as 192.0.2.7, or add --name if it is a name";
                Err(Error::failed(format!("{name} could be an address or a name; {advice}")).into())
            }
            Target::Address(address) if self.is_also_name(address) => {
                let advice = "add --name or --address to say which you mean";
                Err(Error::failed(format!("{address} is both an address and a player's name; {advice}")).into())
            }
            Target::Name(name) | Target::ExactName(name) => self.ban_name(actor, &name, ban),
            Target::Address(address) | Target::ExactAddress(address) => {
                self.ban_addresses(Addresses::One(address_group(address)), &address.to_string(), ban)
            }
            Target::Range(range) => {
                self.ban_addresses(Addresses::Range(range.trunc()), &range.trunc().to_string(), ban)
            }
        }
    }

    pub(super) fn mute(&self, actor: &Actor, typed: &Name, is_on: bool, terms: &Terms) -> Outcome {
        let name = self.player_named(typed)?;
        let mute = is_on.then(|| listing(actor, terms));
        let old = self.set_listing(actor, &name, List::Mutes, mute.clone())?;
        match mute {
            Some(mute) => Ok(vec![self.listed("muted", &name, &mute, format!("Muted {name}{}.", until_text(&mute)))]),
            None if old.is_none() => Err(not_listed(&name, "muted")),
            None => player_reply("unmuted", &name, format!("{name} may talk again.")),
        }
    }

    pub(super) fn op(&self, actor: &Actor, typed: &Name, is_on: bool, terms: &Terms) -> Outcome {
        let name = self.player_named(typed)?;
        if is_on && !self.accounts.get(&name)?.has_owner() {
            return Err(
                Error::failed(format!("anyone could still claim {name}; wait until their player has joined")).into()
            );
        }
        let old = self.set_listing(actor, &name, List::Moderators, is_on.then(|| listing(actor, terms)))?;
        match (is_on, old) {
            (true, _) => player_reply("opped", &name, format!("{name} is a moderator.")),
            (false, Some(_)) => player_reply("deopped", &name, format!("{name} is no longer a moderator.")),
            (false, None) => Err(not_listed(&name, "a moderator")),
        }
    }

    pub(super) fn allow(&self, typed: &Name, is_on: bool, terms: &Terms) -> Outcome {
        let name = self.name_for_list(typed, is_on)?;
        let allow = is_on.then(|| listing(&Actor::Admin, terms));
        self.set_listing(&Actor::Admin, &name, List::Allowed, allow.clone())?;
        let is_in_force = self.settings.get().allow_list;
        let caveat = if is_in_force { "" } else { " It has no effect until server.toml has allow_list = true." };
        if let Some(allow) = allow {
            return Ok(vec![self.listed("allowed", &name, &allow, format!("{name} is on the allow list.{caveat}"))]);
        }
        if is_in_force {
            self.dismiss(&name, Reason::NotAllowed, Explanation::default())?;
        }
        player_reply("disallowed", &name, format!("{name} is off the allow list.{caveat}"))
    }

    pub(super) fn check_is_no_address(&self, name: &Name, is_on: bool) -> Result<(), OrderError> {
        if is_on && looks_like_address(name) && self.accounts.find(name).is_none() {
            let advice = "the allow list holds only names, so add --name if it is one";
            return Err(Error::failed(format!("{name} looks like an address; {advice}")).into());
        }
        Ok(())
    }

    pub(super) fn reset_key(&self, typed: &Name) -> Outcome {
        let name = self.name_for_list(typed, false)?;
        let secret: [u8; 10] = renetcode::generate_random_bytes();
        self.update_account(&name, |account| {
            account.key_hash = None;
            account.reset_hash = Some(blake3::hash(&secret).into());
            Ok(())
        })?;
        self.dismiss(&name, Reason::Kicked, Explanation::default())?;
        let code = code::format_code(&secret);
        let text =
            format!("{name}'s old key no longer works. Give them this one-use code to enter when they join: {code}");
        Ok(vec![Reply::Line(json!({"event": "key-reset", "player": name, "code": code}), text)])
    }

    /// The entries of a list that have not lapsed.
    pub(super) fn list(&self, list: List) -> Outcome {
        let mut replies = Vec::new();
        for entry in queries::access(&*self.database) {
            let (field, target, listing) = match entry? {
                Entry::Account(name, mut account) => ("player", name.to_string(), slot(&mut account, list).take()),
                Entry::Ban(addresses, ban) if list == List::Bans => ("address", addresses.to_string(), Some(ban)),
                _ => continue,
            };
            let Some(listing) = listing.filter(|listing| listing.holds_at(now())) else { continue };
            let mut record = listing_json(&listing);
            record[field] = target.as_str().into();
            replies.push(Reply::Line(record, format!("{target:24} {}", describe(&listing))));
        }
        let empty = match list {
            List::Bans => "Nobody is banned.",
            List::Mutes => "Nobody is muted.",
            List::Allowed => "The allow list is empty.",
            List::Moderators => "There are no moderators. `admin op NAME` makes one.",
        };
        Ok(if replies.is_empty() { vec![Reply::Note(empty.into())] } else { replies })
    }

    /// Changes an account, and gives a player who is online their new permissions. If `change` fails, nothing does.
    pub(in crate::admin) fn update_account<T>(
        &self,
        name: &Name,
        change: impl FnOnce(&mut Account) -> Result<T, OrderError>,
    ) -> Result<T, OrderError> {
        let lock = self.accounts.lock(name);
        let name = lock.name().clone();
        let before = self.accounts.get(&name)?;
        let mut account = before.clone();
        let result = change(&mut account)?;
        if account != before {
            let permissions = self.accounts.permissions(&name, &account);
            self.accounts.write(&lock, account)?;
            // The change is stored. A server that is stopping has no player to tell.
            self.if_running(move |engine| engine.set_permissions(&name, permissions)).ok();
        }
        Ok(result)
    }

    /// Puts a name on a list or takes it off, and returns its old entry.
    fn set_listing(
        &self,
        actor: &Actor,
        name: &Name,
        list: List,
        new: Option<Listing>,
    ) -> Result<Option<Listing>, OrderError> {
        self.check_rank(actor, name)?;
        let is_moderator = matches!(actor, Actor::Player(by) if self.require_role(by, Some(Role::Host)).is_err());
        self.update_account(name, |account| match slot(account, list) {
            Some(Listing { by: None, .. }) if is_moderator => Err(OrderError::new(
                CommandError::SetByAdmin(name.clone()),
                "only the admin can change what the admin set",
            )),
            slot => Ok(std::mem::replace(slot, new)),
        })
    }

    fn ban_name(&self, actor: &Actor, typed: &Name, ban: Option<Listing>) -> Outcome {
        let name = self.name_for_list(typed, ban.is_some())?;
        let old = self.set_listing(actor, &name, List::Bans, ban.clone())?;
        match (ban, old, actor) {
            (Some(ban), ..) => {
                self.dismiss(&name, Reason::Banned, explain(&ban)).ok();
                let kept = if self.accounts.find_player(&name).is_some() { " Their hero is kept." } else { "" };
                Ok(vec![self.listed("banned", &name, &ban, format!("Banned {name}{}.{kept}", until_text(&ban)))])
            }
            (None, None, Actor::Player(_)) => Err(not_listed(&name, "banned")),
            (None, None, Actor::Admin) => player_reply("unbanned", &name, format!("{name} was not banned.")),
            (None, Some(_), _) => player_reply("unbanned", &name, format!("{name} may play again.")),
        }
    }

    /// `shown` is how the admin wrote them.
    fn ban_addresses(&self, addresses: Addresses, shown: &str, ban: Option<Listing>) -> Outcome {
        let Some(ban) = ban else { return self.unban_addresses(addresses, shown) };
        self.database.commit(&Change { entries: vec![Entry::Ban(addresses, ban.clone())], ..Change::default() })?;
        let news = ModerationNews::Dismissed(explain(&ban));
        let removed = self.if_running(move |engine| {
            let connections = engine.transport.addresses().filter(|peer| addresses.contains(peer.1));
            let names: Vec<Name> = connections.filter_map(|peer| engine.realm.name_of(peer.0).cloned()).collect();
            names.iter().for_each(|name| _ = engine.realm.dismiss(name, Reason::Banned, news.clone()));
            names
        });
        let removed = removed.ok().flatten().unwrap_or_default();
        let mut record = listing_json(&ban);
        record["event"] = "banned".into();
        record["address"] = shown.into();
        record["removed"] = json!(removed);
        let names: Vec<&str> = removed.iter().map(Name::as_str).collect();
        let removed = if names.is_empty() { String::new() } else { format!(" Removed: {}.", names.join(", ")) };
        Ok(vec![Reply::Line(record, format!("{shown} is banned{}.{removed}", until_text(&ban)))])
    }

    fn unban_addresses(&self, addresses: Addresses, shown: &str) -> Outcome {
        let first = match addresses {
            Addresses::One(address) => address,
            Addresses::Range(range) => range.addr(),
        };
        let other_ban =
            || Ok::<_, Error>(queries::ban_covering(&*self.database, first, now())?.map(|(other, _)| other));
        if queries::ban(&*self.database, addresses)?.is_none() {
            let hint = other_ban()?.map(|other| format!(" by itself; the ban is of {other}")).unwrap_or_default();
            return Err(Error::failed(format!("{shown} is not banned{hint}")).into());
        }
        self.database.commit(&Change { unbans: vec![addresses], ..Change::default() })?;
        let still = other_ban()?.map(|other| format!(" The ban of {other} still holds.")).unwrap_or_default();
        Ok(vec![Reply::Line(json!({"event": "unbanned", "address": shown}), format!("{shown} is unbanned.{still}"))])
    }

    /// The reply for a name that has been put on a list. It says so if nobody has played under that name.
    fn listed(&self, event: &str, name: &Name, listing: &Listing, mut text: String) -> Reply {
        let is_known = self.accounts.find_player(name).is_some();
        let mut record = listing_json(listing);
        record["event"] = event.into();
        record["player"] = json!(name);
        record["known"] = is_known.into();
        if !is_known {
            let nearest = self.nearest_player(name.as_str());
            let ending = if nearest.is_some() { suggestion(nearest.as_ref()) } else { ".".into() };
            text = format!(
                "Nobody in this world is called {name}{ending}\n{text} It holds only for a newcomer of that name."
            );
            record["nearest"] = json!(nearest);
        }
        Reply::Line(record, text)
    }

    /// Ends a player's connection, and any login of theirs in progress. Returns whether they were online.
    fn dismiss(&self, name: &Name, reason: Reason, why: Explanation) -> Result<bool, Error> {
        let name = name.clone();
        let was_online = self.if_running(move |engine| {
            engine.transport.revoke_tickets(&name);
            engine.realm.dismiss(&name, reason, ModerationNews::Dismissed(why))
        });
        Ok(was_online?.unwrap_or(false))
    }

    /// The existing name that `typed` means, played or not, or else `typed` itself if it `may_be_new`.
    fn name_for_list(&self, typed: &Name, may_be_new: bool) -> Result<Name, OrderError> {
        self.accounts.find(typed).or(may_be_new.then(|| typed.clone())).ok_or_else(|| self.no_such_name(typed.as_str()))
    }

    /// Whether a name is a valid address, or belongs to nobody and looks like a mistyped one.
    fn may_be_address(&self, name: &Name) -> bool {
        name.as_str().parse::<IpAddr>().is_ok() || (looks_like_address(name) && self.accounts.find(name).is_none())
    }

    fn is_also_name(&self, address: IpAddr) -> bool {
        address.to_string().parse().is_ok_and(|name| self.accounts.find(&name).is_some())
    }
}

fn slot(account: &mut Account, list: List) -> &mut Option<Listing> {
    match list {
        List::Bans => &mut account.ban,
        List::Mutes => &mut account.mute,
        List::Allowed => &mut account.allow,
        List::Moderators => &mut account.moderator,
    }
}

fn listing(actor: &Actor, terms: &Terms) -> Listing {
    let by = if let Actor::Player(name) = actor { Some(name.clone()) } else { None };
    let at = now();
    let until = terms.seconds.map(|seconds| at.saturating_add(seconds.saturating_mul(1000)));
    Listing { by, at: Some(at), reason: terms.reason.clone(), until }
}

fn not_listed(name: &Name, what: &str) -> OrderError {
    OrderError::new(CommandError::NotListed(name.clone()), format!("{name} is not {what}"))
}

/// Whether a name is numbers and dots, such as `192.0.2`, `192.0.2.x` or `192.0.2.1-9`.
fn looks_like_address(name: &Name) -> bool {
    let text = name.as_str();
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.matches('.').count() >= 2
        && text.chars().all(|c| c.is_ascii_digit() || ".- xX".contains(c))
}
