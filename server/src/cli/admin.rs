//! The `admin` command: sends an order to a running server.

use std::net::{IpAddr, SocketAddr};

use clap::Subcommand;
use hollow_common::Error;
use hollow_shared::{
    Name,
    protocol::{MAX_CHAT_CHARS, chat_line},
    world::Cell,
};
use ipnet::IpNet;

use super::Context;
use crate::admin::{Order, Target, send_order};

/// Act on the running server of a world
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hollow-server admin status\n  hollow-server admin say Restarting in five minutes\n  hollow-server admin ban Mallory\n  hollow-server admin teleport Ada 0,0,0"
)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Show how the server is doing
    Status,
    /// List who is playing
    Players,
    /// Say something to everyone
    Say {
        /// The words
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// End a player's connection; they may join again
    Kick {
        /// The player
        name: Name,
    },
    /// Keep a name or an IP address out; an IPv6 address stands for its whole /64
    #[command(
        after_help = "Examples:\n  hollow-server admin ban Mallory\n  hollow-server admin ban 2001:db8::/64\n  hollow-server admin ban --name 192.0.2.7"
    )]
    Ban(TargetArgs),
    /// Lift a ban
    Unban(TargetArgs),
    /// Put a name on the allow list, which holds when server.toml has allow_list = true
    Allow {
        /// The player, who need not have played yet
        name: Name,
        /// Take the name off the list
        #[arg(long)]
        remove: bool,
        /// It is a name, even if it looks like an address
        #[arg(long = "name")]
        is_name: bool,
    },
    /// Void a player's key and print a one-use code that sets a new one; the hero is kept
    ResetKey {
        /// The player
        name: Name,
    },
    /// Move players to cells, all on one tick; a fight that holds one is forfeit
    #[command(after_help = "Example:\n  hollow-server admin teleport Ada 0,0,0 Bram -3,1,0")]
    Teleport {
        /// A name and a cell such as 1,0,-2, for each player
        #[arg(value_names = ["NAME", "CELL"], num_args = 2.., required = true)]
        moves: Vec<String>,
    },
    /// Tell the players, save and stop; it returns once the world is free
    Stop,
}

#[derive(clap::Args)]
struct TargetArgs {
    /// A player's name, or an address from `admin players`
    target: String,
    /// It is a name, even if it looks like an address
    #[arg(long, conflicts_with = "address")]
    name: bool,
    /// It is an address, even if a player has it as a name
    #[arg(long)]
    address: bool,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let order = match self.action {
            Action::Status => Order::Status,
            Action::Players => Order::Players,
            Action::Say { text } => {
                let text = text.join(" ");
                let line = chat_line(&text).filter(|_| text.chars().count() <= MAX_CHAT_CHARS);
                Order::Say(line.ok_or_else(|| Error::usage(format!("say 1 to {MAX_CHAT_CHARS} characters")))?)
            }
            Action::Kick { name } => Order::Kick(name),
            Action::Ban(target) => Order::Ban(target.parse()?, true),
            Action::Unban(target) => Order::Ban(target.parse()?, false),
            Action::Allow { name, remove: false, is_name: true } => Order::AllowExactName(name),
            Action::Allow { name, remove, .. } => Order::Allow(name, !remove),
            Action::ResetKey { name } => Order::ResetKey(name),
            Action::Teleport { moves } => {
                let read = |pair: &[String]| match pair {
                    [name, cell] => Ok((name.parse().map_err(Error::usage)?, cell.parse().map_err(Error::usage)?)),
                    _ => Err(Error::usage("each name needs a cell after it, such as 1,0,-2")),
                };
                Order::Teleport(moves.chunks(2).map(read).collect::<Result<_, _>>()?)
            }
            Action::Stop => Order::Stop,
        };
        send_order(context.world, order, context.output)
    }
}

impl TargetArgs {
    fn parse(&self) -> Result<Target, Error> {
        let text = self.target.as_str();
        if self.name {
            return text.parse().map(Target::ExactName).map_err(Error::usage);
        }
        if let Ok(address) = text.parse::<IpAddr>() {
            let is_exact = self.address || address.to_canonical() != address;
            return Ok(if is_exact { Target::ExactAddress(address.to_canonical()) } else { Target::Address(address) });
        }
        if let Ok(range) = text.parse::<IpNet>() {
            if range.prefix_len() == if range.addr().is_ipv4() { 32 } else { 64 } {
                return Ok(Target::ExactAddress(range.network()));
            }
            let advice = "a ban takes one IPv4 address or one IPv6 /64";
            return Err(Error::usage(format!("cannot take the range of addresses {text}; {advice}")));
        }
        if let Ok(socket) = text.parse::<SocketAddr>() {
            let advice = format!("a ban is for a whole address, so write {}", socket.ip());
            return Err(Error::usage(format!("{text} has a port; {advice}")));
        }
        let examples = "such as 192.0.2.7 or 2001:db8::/64";
        if self.address {
            return Err(Error::usage(format!("{text} is not an address, {examples}")));
        }
        let neither = |cause| Error::usage(format!("{text} is not an address, {examples}, and {cause}"));
        text.parse().map(Target::Name).map_err(neither)
    }
}

/// Brackets an argument such as `-3,1,0`, which would otherwise be taken for a flag.
pub(super) fn bracket_negative_cell(argument: std::ffi::OsString) -> std::ffi::OsString {
    match argument.to_str().filter(|text| text.starts_with('-') && text.parse::<Cell>().is_ok()) {
        Some(cell) => format!("[{cell}]").into(),
        None => argument,
    }
}
