//! Describes orders for the audit trail.

use hollow_common::timestamp::Timestamp;
use hollow_shared::{Name, protocol::moderation::Role};

use super::{Actor, AdminHandler};
use crate::admin::{Moment, Order, Target, Terms, audit::AuditEntry, error::OrderError};

impl AdminHandler {
    /// An entry with only its actor and the name of its order.
    pub(in crate::admin) fn audit_entry(&self, actor: &Actor, order: &str) -> AuditEntry {
        let (by, role) = match actor {
            Actor::Admin => ("admin", "admin"),
            Actor::Player(name) => match self.role_of(name).unwrap_or_default() {
                Role::Player => (name.as_str(), "player"),
                Role::Moderator => (name.as_str(), "moderator"),
                Role::Host => (name.as_str(), "host"),
            },
        };
        AuditEntry { by: by.into(), role: role.into(), order: order.into(), ..AuditEntry::default() }
    }

    /// One entry for each target. Call it before the order is carried out, since that may change a name.
    pub(super) fn audit_entries(&self, actor: &Actor, order: &Order, terms: &Terms) -> Vec<AuditEntry> {
        let named = |typed: &Name| Some(self.accounts.find(typed).as_ref().unwrap_or(typed).to_string());
        let either = |is_on: &bool, on, off| if *is_on { on } else { off };
        let entry = |order: &str, target: Option<String>, detail: Option<String>| AuditEntry {
            target,
            detail,
            reason: Some(terms.reason.clone()).filter(|reason| !reason.is_empty()),
            until: terms.seconds.map(|seconds| Timestamp(Timestamp::now().0 + seconds as i64 * 1000).to_string()),
            ..self.audit_entry(actor, order)
        };
        vec![match order {
            Order::Teleport(moves) => {
                return moves
                    .iter()
                    .map(|(name, cell)| entry("teleport", named(name), Some(cell.to_string())))
                    .collect();
            }
            Order::Say(text) => entry("say", None, Some(text.clone())),
            Order::Kick(name) => entry("kick", named(name), None),
            Order::Ban(target, is_on) => {
                let target = match target {
                    Target::Name(name) | Target::ExactName(name) => named(name),
                    Target::Address(address) | Target::ExactAddress(address) => Some(address.to_string()),
                    Target::Range(range) => Some(range.to_string()),
                };
                entry(either(is_on, "ban", "unban"), target, None)
            }
            Order::Allow(name, is_on) => entry(either(is_on, "allow", "disallow"), named(name), None),
            Order::AllowExactName(name) => entry("allow", named(name), None),
            Order::Mute(name, is_on) => entry(either(is_on, "mute", "unmute"), named(name), None),
            Order::Op(name, is_on) => entry(either(is_on, "op", "deop"), named(name), None),
            Order::ResetKey(name) => entry("reset-key", named(name), None),
            Order::Give { name, shards, item } => {
                let item = item.as_ref().map(|key| format!(", {key}")).unwrap_or_default();
                entry("give", named(name), Some(format!("{shards} shards{item}")))
            }
            Order::Rename(old, new) => {
                AuditEntry { new_name: Some(new.to_string()), ..entry("rename", named(old), None) }
            }
            Order::Delete(name) => entry("delete", named(name), None),
            Order::RestorePlayer(name, Moment::Time(time)) => {
                entry("restore-player", named(name), Some(time.to_string()))
            }
            Order::RestorePlayer(name, Moment::File(file, _)) => {
                entry("restore-player", named(name), Some(file.clone()))
            }
            Order::Stop => entry("stop", None, None),
            Order::CancelStop => entry("cancel-stop", None, None),
            Order::Reload => entry("reload", None, None),
            Order::Status | Order::Players | Order::List(_) | Order::Player(_) | Order::Records | Order::With(..) => {
                entry("read", None, None)
            }
        }]
    }

    pub(in crate::admin) fn record(&self, entries: Vec<AuditEntry>, failure: Option<&OrderError>) {
        for entry in entries {
            let deleted = entry.target.as_ref().filter(|_| failure.is_none() && entry.order == "delete").cloned();
            let error = failure.map(|failure| failure.error.to_string());
            let entry = AuditEntry { ok: error.is_none(), error, ..entry };
            // On a stopped world the log is the admin's own terminal.
            if self.server.is_some() {
                entry.log();
            }
            self.audit.record(entry);
            if let Some(Err(cause)) = deleted.and_then(|name| name.parse().ok()).map(|name| self.audit.forget(&name)) {
                tracing::error!("a deleted name is still in the audit trail: {cause}");
            }
        }
    }
}
