//! A world's settings: its `server.toml`, and the environment variables that override it.

mod environment;
mod file;
#[cfg(test)]
mod tests;
mod values;

use std::{
    env, fmt,
    io::ErrorKind,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    path::Path,
};

use hollow_common::{DEFAULT_PORT, Error, error::OnFile, files};
use hollow_shared::content::Difficulty;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The name of the settings file in a world's folder.
pub const CONFIG_FILE: &str = "server.toml";
/// The most players that one server takes.
pub const MAX_PLAYERS: u32 = 16_384;
const TEMPLATE: &str = include_str!("server.toml");
/// The keys whose values are never printed.
const SECRET_KEYS: [&str; 5] = ["password", "webhook_joins", "webhook_chat", "webhook_seals", "webhook_alerts"];

/// The settings. The template, `server.toml` beside this file, explains each.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Config {
    /// The server's name, as players see it.
    pub name: String,
    /// The message for each player who joins.
    pub motd: String,
    /// How hard the enemies are.
    pub difficulty: Difficulty,
    /// The address for both TCP and UDP.
    pub listen: SocketAddr,
    /// How many players may be connected at once.
    pub max_players: u32,
    /// Empty for none. Read it with [`Config::password`].
    pub password: String,
    /// A file that holds the password. Empty for none. See [`Config::with_password_from_file`].
    pub password_file: String,
    /// Whether only the names on the allow list may join.
    pub allow_list: bool,
    /// The limit on logins from one address.
    pub logins_per_minute: u32,
    /// Whether that limit also applies to this machine.
    pub limit_loopback: bool,
    /// The reverse proxies whose word on a browser's address is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// The address that serves metrics and health over HTTP.
    pub metrics: Option<SocketAddr>,
    /// Zero turns scheduled backups off.
    pub backup_every_minutes: u32,
    /// How many of the newest backups are kept.
    pub backups_kept: u32,
    /// For how many earlier days one backup each is kept.
    pub backups_daily: u32,
    /// For how many earlier weeks one backup each is kept.
    pub backups_weekly: u32,
    /// The folder of the backups and the journal. Empty for `backups` in the world's folder.
    pub backup_dir: String,
    /// Whether commits are journalled.
    pub journal: bool,
    /// Whether fights are recorded.
    pub record: bool,
    /// The limit on the total size of the recordings.
    pub recordings_megabytes: u32,
    /// Whether `/map` is served.
    pub public_map: bool,
    /// The URL that is told of joins and leaves. This and the other webhooks are empty for none.
    pub webhook_joins: String,
    /// The URL that is told what is said to the whole world.
    pub webhook_chat: String,
    /// The URL that is told of seals, waygates and endings.
    pub webhook_seals: String,
    /// The URL that is told of failed backups, other problems of health, and players' reports.
    pub webhook_alerts: String,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            name: "Hollow Spiral".into(),
            motd: String::new(),
            difficulty: Difficulty::Normal,
            listen: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            max_players: 1024,
            password: String::new(),
            password_file: String::new(),
            allow_list: false,
            logins_per_minute: 30,
            limit_loopback: false,
            trusted_proxies: Vec::new(),
            metrics: None,
            backup_every_minutes: 360,
            backups_kept: 8,
            backups_daily: 7,
            backups_weekly: 4,
            backup_dir: String::new(),
            journal: true,
            record: false,
            recordings_megabytes: 64,
            public_map: false,
            webhook_joins: String::new(),
            webhook_chat: String::new(),
            webhook_seals: String::new(),
            webhook_alerts: String::new(),
        }
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_redacted_map().fmt(f)
    }
}

impl Config {
    /// Reads a world's settings from its file, and then from the environment.
    pub fn read(world: &Path) -> Result<Config, Error> {
        environment::apply(Config::read_file(world)?, env::vars_os()).map_err(Error::usage)
    }

    /// A warning for each environment variable that looks like a misspelt setting.
    pub fn environment_warnings() -> Vec<String> {
        environment::near_misses(env::vars_os().map(|(name, _)| name))
    }

    /// Reads only the file. Without one, the settings are the defaults.
    pub fn read_file(world: &Path) -> Result<Config, Error> {
        let path = world.join(CONFIG_FILE);
        match files::read_text(&path) {
            Ok(text) => file::parse(&text)
                .map_err(|(line, problem)| Error::usage(format!("{}, line {line}: {problem}", path.display()))),
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(Config::default())
            }
            Err(cause) => Err(Error::usage(format!("cannot read {}: {cause}", path.display()))),
        }
    }

    /// Writes the commented template if the world has no settings file. The file is made owner-only, as it may hold a
    /// password.
    pub fn install(world: &Path) -> Result<(), Error> {
        let path = world.join(CONFIG_FILE);
        if !path.exists() {
            return files::create_private(&path, TEMPLATE.as_bytes()).cannot("write", &path);
        }
        if let Err(cause) = files::make_private(&path) {
            tracing::warn!("other users can read {}, and that could not be changed: {cause}", path.display());
        }
        Ok(())
    }

    /// Takes the password from `password_file`, if that is set. A relative path starts at the world's folder.
    pub fn with_password_from_file(mut self, world: &Path) -> Result<Config, Error> {
        if !self.password_file.is_empty() {
            let password = files::read_secret(&world.join(&self.password_file));
            self.password = password.map_err(|error| Error::usage(format!("`password_file`: {error}")))?;
        }
        Ok(self)
    }

    /// The trimmed password, if there is one.
    pub fn password(&self) -> Option<&str> {
        Some(self.password.trim()).filter(|password| !password.is_empty())
    }

    /// The settings by key, with the password and the webhooks hidden.
    pub fn to_redacted_map(&self) -> Map<String, Value> {
        let mut settings = self.to_map();
        for (_, value) in
            settings.iter_mut().filter(|(key, value)| SECRET_KEYS.contains(&key.as_str()) && **value != "")
        {
            *value = "(hidden)".into();
        }
        settings
    }

    /// The keys whose values are not those of `other`.
    pub fn keys_that_differ(&self, other: &Config) -> Vec<String> {
        let theirs = other.to_map();
        self.to_map().into_iter().filter(|(key, value)| theirs.get(key) != Some(value)).map(|(key, _)| key).collect()
    }

    fn to_map(&self) -> Map<String, Value> {
        let password = self.password().unwrap_or_default().into();
        match serde_json::to_value(Config { password, ..self.clone() }) {
            Ok(Value::Object(settings)) => settings,
            _ => Map::new(),
        }
    }
}

/// Reads `IP:PORT`, or an address alone, which gets `port`.
pub fn listen_address(text: &str, port: u16) -> Option<SocketAddr> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    text.parse().or_else(|_| text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| (ip, port).into())).ok()
}
