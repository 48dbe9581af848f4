//! The `admin` command: gives an order to a world's server, or carries it out itself if the world is stopped.

mod audit;
mod target;

use std::path::PathBuf;

use clap::{ArgGroup, Subcommand, value_parser};
use hollow_common::{
    Error,
    timestamp::{Timestamp, parse_span},
};
use hollow_shared::{
    Name,
    protocol::{MAX_CHAT_CHARS, chat_line},
    world::Cell,
};
use hollow_store::tools::backups::PastHero;

use self::{audit::AuditArgs, target::TargetArgs};
use super::Context;
use crate::admin::{List, Moment, Order, Terms, query, send_order, wait_for_stop};

/// Run a world's community. Lists and heroes can be changed on a stopped world too
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hollow-server admin status
  hollow-server admin reload
  hollow-server admin op Ada
  hollow-server admin ban Mallory --for 7d --reason \"Spam in chat\"
  hollow-server admin restore-player Bram --to 30m
  hollow-server admin stop --in 5m --reason Upgrade")]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Show how the server is doing
    Status,
    /// Exit with 0 if the server is running and healthy, and else with 1 and the problems
    Health,
    /// List who is playing
    Players,
    /// Read the settings again, as SIGHUP does, and say what changed
    Reload,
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
        #[command(flatten)]
        reason: ReasonArg,
    },
    /// Keep a player from chatting
    Mute {
        /// The player
        name: Name,
        #[command(flatten)]
        terms: TermsArgs,
    },
    /// Lift a mute
    Unmute {
        /// The player
        name: Name,
    },
    /// Keep a name, an IP address or a range out; an IPv6 address stands for its whole /64
    #[command(after_help = "Examples:
  hollow-server admin ban Mallory --for 7d --reason \"Spam in chat\"
  hollow-server admin ban 192.0.2.0/24
  hollow-server admin ban --name 192.0.2.7")]
    Ban {
        #[command(flatten)]
        target: TargetArgs,
        #[command(flatten)]
        terms: TermsArgs,
    },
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
        #[command(flatten)]
        reason: ReasonArg,
    },
    /// Make a player a moderator, who can kick, mute, ban and teleport from inside the game
    Op {
        /// The player
        name: Name,
        #[command(flatten)]
        reason: ReasonArg,
    },
    /// Take the moderator's role away, at once
    Deop {
        /// The player
        name: Name,
    },
    /// List the bans: who gave each, when, why and until when
    Bans,
    /// List the mutes
    Mutes,
    /// List the names on the allow list
    Allowed,
    /// List the moderators
    Moderators,
    /// List the orders and the players' reports: who did what to whom, when, and whether it worked
    Audit(AuditArgs),
    /// Show one hero, online or not
    Player {
        /// The player
        name: Name,
    },
    /// Give a hero shards or an item
    #[command(group = ArgGroup::new("gift").required(true).multiple(true))]
    Give {
        /// The player
        name: Name,
        /// How many shards
        #[arg(long, group = "gift", value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
        shards: Option<u64>,
        /// An item's key, such as potion
        #[arg(long, group = "gift", value_name = "KEY")]
        item: Option<String>,
    },
    /// Move heroes to cells, those who are online all on one tick; a fight that holds one is forfeit
    #[command(after_help = "Example:\n  hollow-server admin teleport Ada 0,0,0 Bram -3,1,0")]
    Teleport {
        /// A name and a cell such as 1,0,-2, for each player
        #[arg(value_names = ["NAME", "CELL"], num_args = 2.., required = true)]
        moves: Vec<String>,
    },
    /// Rename a hero; their key, their map and their name on rooms go with them
    Rename {
        /// The player
        old: Name,
        /// The new name
        new: Name,
    },
    /// Delete a hero and their account, and take their name off everything in the world
    Delete {
        /// The player
        name: Name,
    },
    /// Turn one hero back, or bring back a deleted one, while the others play
    #[command(group = ArgGroup::new("moment").required(true))]
    RestorePlayer {
        /// The player
        name: Name,
        /// To this time, or by a span such as 90s, 15m or 7d
        #[arg(long, group = "moment", value_name = "TIME")]
        to: Option<Timestamp>,
        /// To the hero in this backup or export
        #[arg(long, group = "moment", value_name = "FILE")]
        from: Option<PathBuf>,
    },
    /// Void a player's key and print a one-use code that sets a new one; the hero is kept
    ResetKey {
        /// The player
        name: Name,
    },
    /// Tell the players, save and stop; without --in, it returns once the world is free
    Stop {
        /// Count down in the game first, for a span such as 90s or 5m
        #[arg(long = "in", value_name = "SPAN", value_parser = parse_span)]
        seconds: Option<u64>,
        #[command(flatten)]
        reason: ReasonArg,
        /// Return only once the countdown has ended and the world is free
        #[arg(long, requires = "seconds")]
        wait: bool,
        /// Call a countdown off
        #[arg(long, conflicts_with_all = ["seconds", "reason"])]
        cancel: bool,
    },
}

#[derive(clap::Args)]
struct ReasonArg {
    /// Why; a player whom it hits is shown this
    #[arg(long, value_name = "TEXT", value_parser = chat_text)]
    reason: Option<String>,
}

#[derive(clap::Args)]
struct TermsArgs {
    /// How long, such as 15m or 7d [default: until it is lifted]
    #[arg(long = "for", value_name = "SPAN", value_parser = parse_span)]
    seconds: Option<u64>,
    #[command(flatten)]
    reason: ReasonArg,
}

impl ReasonArg {
    fn terms(self, seconds: Option<u64>) -> Terms {
        Terms { reason: self.reason.unwrap_or_default(), seconds }
    }
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let waits = matches!(self.action, Action::Stop { wait: true, .. });
        let order = match self.action {
            Action::Audit(args) => return args.run(context),
            Action::Health => return check_health(context),
            Action::Status => Order::Status,
            Action::Players => Order::Players,
            Action::Reload => Order::Reload,
            Action::Say { text } => Order::Say(chat_text(&text.join(" ")).map_err(Error::usage)?),
            Action::Kick { name, reason } => Order::Kick(name).with(reason.terms(None)),
            Action::Mute { name, terms } => Order::Mute(name, true).with(terms.reason.terms(terms.seconds)),
            Action::Unmute { name } => Order::Mute(name, false),
            Action::Ban { target, terms } => Order::Ban(target.parse()?, true).with(terms.reason.terms(terms.seconds)),
            Action::Unban(target) => Order::Ban(target.parse()?, false),
            Action::Allow { name, remove: false, is_name: true, reason } => {
                Order::AllowExactName(name).with(reason.terms(None))
            }
            Action::Allow { name, remove, reason, .. } => Order::Allow(name, !remove).with(reason.terms(None)),
            Action::Op { name, reason } => Order::Op(name, true).with(reason.terms(None)),
            Action::Deop { name } => Order::Op(name, false),
            Action::Bans => Order::List(List::Bans),
            Action::Mutes => Order::List(List::Mutes),
            Action::Allowed => Order::List(List::Allowed),
            Action::Moderators => Order::List(List::Moderators),
            Action::Player { name } => Order::Player(name),
            Action::Give { name, shards, item } => Order::Give { name, shards: shards.unwrap_or(0), item },
            Action::Teleport { moves } => {
                let read = |pair: &[String]| match pair {
                    [name, cell] => Ok((name.parse().map_err(Error::usage)?, cell.parse().map_err(Error::usage)?)),
                    _ => Err(Error::usage("each name needs a cell after it, such as 1,0,-2")),
                };
                Order::Teleport(moves.chunks(2).map(read).collect::<Result<_, _>>()?)
            }
            Action::Rename { old, new } => Order::Rename(old, new),
            Action::Delete { name } => Order::Delete(name),
            Action::RestorePlayer { name, to: Some(time), .. } => Order::RestorePlayer(name, Moment::Time(time)),
            Action::RestorePlayer { name, from, .. } => restore_from_file(context, name, from.unwrap_or_default())?,
            Action::ResetKey { name } => Order::ResetKey(name),
            Action::Stop { cancel: true, .. } => Order::CancelStop,
            Action::Stop { seconds, reason, .. } => Order::Stop.with(reason.terms(seconds)),
        };
        send_order(context.world, order, context.output)?;
        if waits { wait_for_stop(context.world) } else { Ok(()) }
    }
}

fn check_health(context: Context) -> Result<(), Error> {
    let status = query(context.world, Order::Status)?;
    let problems: Vec<_> =
        status["problems"].as_array().into_iter().flatten().filter_map(|text| text.as_str()).collect();
    if !problems.is_empty() {
        return Err(Error::failed(problems.join("; ")));
    }
    context.output.emit(&serde_json::json!({"healthy": true}), "Healthy.");
    Ok(())
}

fn restore_from_file(context: Context, typed: Name, file: PathBuf) -> Result<Order, Error> {
    // A hero who still exists is found in the file by their key, even if they had another name then.
    let today = query(context.world, Order::Player(typed.clone())).unwrap_or_default();
    let name = today["name"].as_str().and_then(|name| name.parse().ok()).unwrap_or(typed);
    let key_hash = today["key_hash"].as_str().and_then(|hex| blake3::Hash::from_hex(hex).ok()).map(Into::into);
    let hero = PastHero::in_file(&file, &name, key_hash)?;
    Ok(Order::RestorePlayer(name, Moment::File(file.display().to_string(), hero)))
}

fn chat_text(text: &str) -> Result<String, String> {
    let line = chat_line(text).filter(|_| text.chars().count() <= MAX_CHAT_CHARS);
    line.ok_or_else(|| format!("say 1 to {MAX_CHAT_CHARS} characters"))
}

/// Brackets an argument such as `-3,1,0`, which would otherwise be taken for a flag.
pub(super) fn bracket_negative_cell(argument: std::ffi::OsString) -> std::ffi::OsString {
    match argument.to_str().filter(|text| text.starts_with('-') && text.parse::<Cell>().is_ok()) {
        Some(cell) => format!("[{cell}]").into(),
        None => argument,
    }
}
