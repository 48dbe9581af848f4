//! The orders that an admin or a moderator can give. Their JSON is what the admin channel carries.

use std::net::IpAddr;

use hollow_common::timestamp::Timestamp;
use hollow_shared::{Name, world::Cell};
use hollow_store::tools::backups::PastHero;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// A program is often upgraded while the old one still serves. So the variants up to `Records` keep their form.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    Status,
    Players,
    Say(String),
    Kick(Name),
    /// Ban if true, unban if false.
    Ban(Target, bool),
    /// Add to the allow list if true, remove if false.
    Allow(Name, bool),
    /// Add to the allow list, even if the name looks like an address.
    AllowExactName(Name),
    ResetKey(Name),
    /// Move all these heroes. Those who are online move on the same tick.
    Teleport(Vec<(Name, Cell)>),
    Stop,
    /// Send every record, as of one commit.
    Records,
    /// Another order, with a reason or a span. A server that does not know of those refuses it whole.
    With(Terms, Box<Order>),
    CancelStop,
    Reload,
    Mute(Name, bool),
    Op(Name, bool),
    List(List),
    Player(Name),
    Give {
        name: Name,
        shards: u64,
        item: Option<String>,
    },
    Rename(Name, Name),
    Delete(Name),
    RestorePlayer(Name, Moment),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// Empty for none.
    pub reason: String,
    /// How long a ban or a mute lasts, or how soon a stop comes.
    pub seconds: Option<u64>,
}

/// The target of a ban. The server refuses a `Name` that could be an address, and an `Address` that could be a name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Target {
    Name(Name),
    Address(IpAddr),
    /// The admin has said that it is a name.
    ExactName(Name),
    /// The admin has said that it is an address.
    ExactAddress(IpAddr),
    Range(IpNet),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum List {
    Bans,
    Mutes,
    Allowed,
    Moderators,
}

/// What a hero is turned back to.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Moment {
    Time(Timestamp),
    /// The command reads the file itself, since the server's user may not be able to.
    File(String, PastHero),
}

impl Order {
    pub fn with(self, terms: Terms) -> Order {
        if terms == Terms::default() { self } else { Order::With(terms, Box::new(self)) }
    }

    pub fn split_terms(self) -> (Order, Terms) {
        match self {
            Order::With(terms, order) => (*order, terms),
            order => (order, Terms::default()),
        }
    }

    /// Whether it has no meaning on a stopped world.
    pub fn needs_server(&self) -> bool {
        match self {
            Order::With(_, order) => order.needs_server(),
            Order::Status | Order::Players | Order::Say(_) | Order::Kick(_) | Order::Records => true,
            Order::Stop | Order::CancelStop | Order::Reload => true,
            _ => false,
        }
    }
}
