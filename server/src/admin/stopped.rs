//! Carries out an order on a world that no server is running.

use std::{path::Path, sync::Arc};

use hollow_common::Error;
use hollow_store::{WorldDir, content, tools::backups::Maintenance};

use super::{AdminHandler, Order, Reply, handler::Actor};
use crate::{
    login::accounts::Accounts,
    settings::{Overrides, Settings},
    user,
};

pub(super) fn execute(world: &Path, order: Order) -> Result<Vec<Reply>, Error> {
    let _owner = user::act_as_owner_of(world);
    let folder = WorldDir::at(world)?.existing()?;
    // No player logs in, so a password's file need not be there.
    let settings =
        Arc::new(Settings::load(world, Overrides { password: Some(String::new()), ..Overrides::default() })?);
    let config = settings.get();
    let content = content::of_world(world, config.difficulty)?;
    let database = Arc::new(folder.open()?);
    if !matches!(order, Order::List(_) | Order::Player(_)) {
        // Continuing the journal lets `recover` bring this change back too.
        Maintenance::new(world, folder.manifest(), database.clone(), &config).continue_journal();
        if database.journal_segment().is_none() {
            folder.detach_journal()?;
        }
    }
    let accounts = Arc::new(Accounts::open(database.clone(), &renetcode::generate_random_bytes::<32>())?);
    let handler = AdminHandler::new(&folder, database, accounts, settings, content, None);
    handler.execute(&Actor::Admin, order).map_err(|failure| failure.error)
}
