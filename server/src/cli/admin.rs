//! `admin`.

use clap::Subcommand;

use super::Context;
use crate::{
    Error,
    admin::{Order, ask},
};

/// Act on the running server of a world
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hollow-server admin status\n  hollow-server admin teleport Ada 0,0,0")]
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
    /// Move players to cells, all on one tick; a fight that holds one is forfeit
    #[command(after_help = "Example:\n  hollow-server admin teleport Ada 0,0,0 Bram -3,1,0")]
    Teleport {
        /// A name and a cell such as 1,0,-2, for each player
        #[arg(value_names = ["NAME", "CELL"], num_args = 2.., required = true)]
        moves: Vec<String>,
    },
    /// Tell the players, save and stop
    Stop,
}

impl Args {
    pub fn run(self, context: Context) -> Result<(), Error> {
        let order = match self.action {
            Action::Status => Order::Status,
            Action::Players => Order::Players,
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

/// Brackets an argument such as `-3,1,0`, which would otherwise be taken for a flag.
pub(super) fn shield_cell(argument: std::ffi::OsString) -> std::ffi::OsString {
    match argument.to_str().filter(|text| text.starts_with('-') && text.parse::<hollow_shared::world::Cell>().is_ok()) {
        Some(cell) => format!("[{cell}]").into(),
        None => argument,
    }
}
