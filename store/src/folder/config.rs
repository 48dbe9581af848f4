//! A world's `server.toml`.

use std::{
    collections::BTreeMap,
    io::ErrorKind,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    ops::RangeInclusive,
    path::Path,
};

use hollow_common::{DEFAULT_PORT, Error, MAX_PASSWORD_BYTES, error::OnFile, files};
use hollow_shared::{content::Difficulty, protocol::MAX_CHAT_CHARS};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toml::Spanned;

/// The name of the settings file in a world's folder.
pub const CONFIG_FILE: &str = "server.toml";
/// The most players that one server takes.
pub const MAX_PLAYERS: u32 = 4096;
const TEMPLATE: &str = include_str!("server.toml");
const MAX_NAME_CHARS: usize = 60;
const MAX_MOTD_LINES: usize = 5;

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
        }
    }
}

impl Config {
    /// Reads a world's settings. Without a file, they are the defaults.
    pub fn read(world: &Path) -> Result<Config, Error> {
        let path = world.join(CONFIG_FILE);
        match files::read_text(&path) {
            Ok(text) => Config::parse(&text)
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

    /// The trimmed password, if there is one.
    pub fn password(&self) -> Option<&str> {
        Some(self.password.trim()).filter(|password| !password.is_empty())
    }

    /// The settings by key, with the password hidden.
    pub fn to_redacted_map(&self) -> Map<String, Value> {
        let password = if self.password().is_some() { "(hidden)" } else { "" }.into();
        match serde_json::to_value(Config { password, ..self.clone() }) {
            Ok(Value::Object(settings)) => settings,
            _ => Map::new(),
        }
    }

    /// The keys whose values are not those of `other`.
    pub(crate) fn keys_that_differ(&self, other: &Config) -> Vec<String> {
        let theirs = other.to_redacted_map();
        let differs = |key: &str, value: &Value| match key {
            "password" => self.password() != other.password(),
            _ => theirs.get(key) != Some(value),
        };
        self.to_redacted_map().into_iter().filter(|(key, value)| differs(key, value)).map(|(key, _)| key).collect()
    }

    /// On failure, returns the line number and the problem. A value is never quoted, because it might be the password.
    fn parse(text: &str) -> Result<Config, (usize, String)> {
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let table: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(text)
            .map_err(|error| (line(error.span().map_or(0, |span| span.start)), error.message().replace('\n', "; ")))?;
        let mut settings: Vec<_> = table.into_iter().collect();
        settings.sort_by_key(|(key, _)| key.span().start);
        let mut config = Config::default();
        for (key, value) in settings {
            config.set(key.get_ref(), &value).map_err(|problem| (line(key.span().start), problem))?;
        }
        Ok(config)
    }

    fn set(&mut self, key: &str, value: &toml::Value) -> Result<(), String> {
        let needs = |what: &str| format!("`{key}` must be {what}");
        let text = |fits: &dyn Fn(&str) -> bool, limit: String| {
            value
                .as_str()
                .filter(|text| fits(text))
                .map(String::from)
                .ok_or_else(|| needs(&format!("text in quotes, {limit}")))
        };
        let number = |range: RangeInclusive<u32>| {
            let number = value.as_integer().and_then(|number| u32::try_from(number).ok());
            let min = range.start();
            let max = range.end();
            number.filter(|n| range.contains(n)).ok_or_else(|| needs(&format!("a whole number from {min} to {max}")))
        };
        let boolean = || value.as_bool().ok_or_else(|| needs("true or false, without quotes"));
        let address = |port: u16| {
            let address = value.as_str().and_then(|text| listen_address(text, port));
            address.ok_or_else(|| needs(&format!("an address in quotes, such as \"127.0.0.1:{port}\"")))
        };
        match key {
            "name" => {
                let fits = |name: &str| name.chars().count() <= MAX_NAME_CHARS && !name.contains(char::is_control);
                self.name = text(&fits, format!("on one line of at most {MAX_NAME_CHARS} characters"))?;
            }
            "motd" => {
                let short = |line: &str| line.chars().count() <= MAX_CHAT_CHARS;
                let fits = |motd: &str| motd.lines().count() <= MAX_MOTD_LINES && motd.lines().all(short);
                self.motd = text(&fits, format!("of at most {MAX_MOTD_LINES} lines of {MAX_CHAT_CHARS} characters"))?;
            }
            "password" => {
                let limit = format!("of at most {MAX_PASSWORD_BYTES} bytes");
                self.password = text(&|password| password.len() <= MAX_PASSWORD_BYTES, limit)?;
            }
            "difficulty" => {
                self.difficulty = value.clone().try_into().map_err(|_| needs(r#""easy", "normal" or "hard""#))?
            }
            "listen" => self.listen = address(DEFAULT_PORT)?,
            "max_players" => self.max_players = number(1..=MAX_PLAYERS)?,
            "allow_list" => self.allow_list = boolean()?,
            "logins_per_minute" => self.logins_per_minute = number(1..=100_000)?,
            "limit_loopback" => self.limit_loopback = boolean()?,
            "trusted_proxies" => {
                let list = value.as_array().and_then(|list| list.iter().map(|item| network(item.as_str()?)).collect());
                self.trusted_proxies = list
                    .ok_or_else(|| needs(r#"a list of addresses or networks, such as ["127.0.0.1", "10.0.0.0/8"]"#))?;
            }
            "backup_every_minutes" => self.backup_every_minutes = number(0..=525_600)?,
            "backups_kept" => self.backups_kept = number(1..=10_000)?,
            "backups_daily" => self.backups_daily = number(0..=10_000)?,
            "backups_weekly" => self.backups_weekly = number(0..=10_000)?,
            "backup_dir" => {
                let fits = |path: &str| !path.contains(char::is_control) && !path.starts_with('~');
                self.backup_dir = text(&fits, "a folder's path on one line, with no ~ for a home folder".into())?;
            }
            "journal" => self.journal = boolean()?,
            "record" => self.record = boolean()?,
            "recordings_megabytes" => self.recordings_megabytes = number(1..=100_000)?,
            "metrics" if value.as_str() == Some("") => self.metrics = None,
            "metrics" => self.metrics = Some(address(DEFAULT_PORT + 1)?),
            _ => {
                let key: String = key.chars().take(MAX_NAME_CHARS).collect();
                let closeness = |known: &String| strsim::jaro_winkler(&key.to_lowercase(), known);
                let known = self.to_redacted_map().into_iter().map(|setting| setting.0);
                let nearest = known.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default();
                return Err(format!("unknown key `{key}`; the nearest is `{nearest}`"));
            }
        }
        Ok(())
    }
}

/// Reads a network, or one address as a network.
fn network(text: &str) -> Option<IpNet> {
    let text = text.trim();
    text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
}

/// Reads `IP:PORT`, or an address alone, which gets `port`.
pub fn listen_address(text: &str, port: u16) -> Option<SocketAddr> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    text.parse().or_else(|_| text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| (ip, port).into())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_shows_every_key_at_its_default() {
        let settings: Vec<_> = TEMPLATE.lines().filter(|line| line.contains(" = ")).map(|line| &line[2..]).collect();

        assert_eq!(settings.len(), Config::default().to_redacted_map().len());
        assert!(Config::parse(&settings.join("\n")) == Ok(Config::default()));
    }

    #[test]
    fn a_problem_is_named_with_its_line_and_never_its_value() {
        let problem = |text| Config::parse(text).err().unwrap();

        assert_eq!(problem("\n\nmax-player = 3"), (3, "unknown key `max-player`; the nearest is `max_players`".into()));
        assert_eq!(problem("name = 'x'\nmax_players = 0").1, "`max_players` must be a whole number from 1 to 4096");
        for leaky in
            ["#\npassword = 8675309", "#\npassword = x8675309", "#\npassword = \"8675309", "#\npasword = '8675309'"]
        {
            let (line, problem) = problem(leaky);
            assert!(line == 2 && !problem.contains("8675309"), "{line} {problem}");
        }
    }
}
