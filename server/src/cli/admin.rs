//! `admin`.

use clap::Subcommand;
use hollow_shared::{
    Name, NameError,
    protocol::{MAX_CHAT_CHARS, chat_line},
    world::Cell,
};

use super::Context;
use crate::{
    Error,
    admin::{Order, Target, ask},
};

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
    Ban {
        /// A player's name, or an address from `admin players`
        #[arg(value_parser = target)]
        target: Target,
    },
    /// Lift a ban
    Unban {
        /// A player's name, or an address
        #[arg(value_parser = target)]
        target: Target,
    },
    /// Put a name on the allow list, which holds when server.toml has allow_list = true
    Allow {
        /// The player, who need not have played yet
        name: Name,
        /// Take the name off the list
        #[arg(long)]
        remove: bool,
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
            Action::Ban { target } => Order::Ban(target, true),
            Action::Unban { target } => Order::Ban(target, false),
            Action::Allow { name, remove } => Order::Allow(name, !remove),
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
        ask(context.world, order, context.output)
    }
}

fn target(text: &str) -> Result<Target, NameError> {
    match text.parse::<std::net::IpAddr>() {
        Ok(address) => Ok(Target::Address(address.to_canonical())),
        Err(_) => text.parse().map(Target::Name),
    }
}

/// Brackets an argument such as `-3,1,0`, which would otherwise be taken for a flag.
pub(super) fn shield_cell(argument: std::ffi::OsString) -> std::ffi::OsString {
    match argument.to_str().filter(|text| text.starts_with('-') && text.parse::<Cell>().is_ok()) {
        Some(cell) => format!("[{cell}]").into(),
        None => argument,
    }
}
