//! A running server's settings, which a reload replaces.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use hollow_common::{Error, MAX_PASSWORD_BYTES, mutex::lock};
use hollow_store::config::{Config, MAX_PLAYERS};

/// What the command line or the hosting program has set. It wins over the file and the environment.
#[derive(Default)]
pub(crate) struct Overrides {
    pub listen: Option<SocketAddr>,
    pub max_players: Option<u32>,
    pub password: Option<String>,
    pub record: bool,
    pub solo: bool,
}

pub(crate) struct Settings {
    world: PathBuf,
    overrides: Overrides,
    /// In force now. The lock is held only to clone or replace it.
    current: Mutex<Arc<Config>>,
    /// What the file alone said when it was last read.
    file: Mutex<Config>,
}

/// The keys that a reload found changed, by what became of them.
#[derive(Debug)]
pub(crate) struct Reloaded {
    pub changed: Vec<String>,
    pub needs_restart: Vec<String>,
    /// Changed in the file, where a flag or the environment wins.
    pub overridden: Vec<String>,
}

impl Settings {
    pub fn load(world: &Path, mut overrides: Overrides) -> Result<Settings, Error> {
        if overrides.solo {
            // Only the host knows this password, so other users of the machine cannot join.
            overrides
                .password
                .get_or_insert_with(|| data_encoding::HEXLOWER.encode(&renetcode::generate_random_bytes::<16>()));
            overrides.listen.get_or_insert((Ipv4Addr::LOCALHOST, 0).into());
            overrides.max_players.get_or_insert(8);
        }
        let current = Mutex::new(Arc::new(read(world, &overrides)?));
        Ok(Settings { world: world.into(), overrides, current, file: Mutex::new(Config::read_file(world)?) })
    }

    pub fn get(&self) -> Arc<Config> {
        lock(&self.current).clone()
    }

    /// Reads the settings again, and applies those that can change while the server runs. An error changes nothing.
    pub fn reload(&self) -> Result<Reloaded, Error> {
        let file = Config::read_file(&self.world)?;
        let new = read(&self.world, &self.overrides)?;
        let old = self.get();
        let applied = with_live_keys(&old, new.clone());
        let ignored = file.keys_that_differ(&new);
        let mut overridden = file.keys_that_differ(&lock(&self.file));
        overridden.retain(|key| ignored.contains(key) && (key != "password" || new.password_file.is_empty()));
        let reloaded = Reloaded {
            changed: applied.keys_that_differ(&old),
            needs_restart: new.keys_that_differ(&applied),
            overridden,
        };
        *lock(&self.current) = Arc::new(applied);
        *lock(&self.file) = file;
        Ok(reloaded)
    }
}

fn read(world: &Path, overrides: &Overrides) -> Result<Config, Error> {
    let mut config = Config::read(world)?;
    match &overrides.password {
        Some(password) if password.len() > MAX_PASSWORD_BYTES => {
            return Err(Error::usage(format!("a password has at most {MAX_PASSWORD_BYTES} bytes")));
        }
        Some(password) => config.password.clone_from(password),
        None => config = config.with_password_from_file(world)?,
    }
    config.record |= overrides.record;
    config.metrics.take_if(|_| overrides.solo);
    config.listen = overrides.listen.unwrap_or(config.listen);
    config.max_players = overrides.max_players.unwrap_or(config.max_players).clamp(1, MAX_PLAYERS);
    Ok(config)
}

/// `old`, with the keys of `new` that need no restart.
fn with_live_keys(old: &Config, new: Config) -> Config {
    Config {
        name: new.name,
        motd: new.motd,
        max_players: new.max_players,
        password: new.password,
        password_file: new.password_file,
        allow_list: new.allow_list,
        logins_per_minute: new.logins_per_minute,
        public_map: new.public_map,
        webhook_joins: new.webhook_joins,
        webhook_chat: new.webhook_chat,
        webhook_seals: new.webhook_seals,
        webhook_alerts: new.webhook_alerts,
        ..old.clone()
    }
}
