//! A world's `server.toml`.

use std::{
    collections::BTreeMap,
    io::ErrorKind,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    ops::RangeInclusive,
    path::Path,
};

use hollow_shared::protocol::MAX_CHAT_CHARS;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toml::Spanned;

use crate::{Error, error::OnFile, files, host::MOST_PLAYERS, net::DEFAULT_PORT};

pub(crate) const CONFIG_FILE: &str = "server.toml";
pub(crate) const MOST_PASSWORD_BYTES: usize = 256;
const TEMPLATE: &str = include_str!("server.toml");
const MOST_NAME_CHARS: usize = 60;
const MOST_MOTD_LINES: usize = 5;

/// The settings. The template, `server.toml` beside this file, explains each.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Config {
    pub name: String,
    pub motd: String,
    pub listen: SocketAddr,
    pub max_players: u32,
    pub password: String,
    pub allow_list: bool,
    pub logins_per_minute: u32,
    pub limit_loopback: bool,
    pub metrics: Option<SocketAddr>,
    pub backup_every_minutes: u32,
    pub backups_kept: u32,
    pub record: bool,
    pub recordings_megabytes: u32,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            name: "Hollow Spiral".into(),
            motd: String::new(),
            listen: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            max_players: 1024,
            password: String::new(),
            allow_list: false,
            logins_per_minute: 30,
            limit_loopback: false,
            metrics: None,
            backup_every_minutes: 360,
            backups_kept: 8,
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

    /// Gives a world the commented template if it has no settings, and keeps a password from other users' eyes.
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

    pub fn password(&self) -> Option<&str> {
        Some(self.password.trim()).filter(|password| !password.is_empty())
    }

    /// The settings by key, with the password hidden.
    pub fn shown(&self) -> Map<String, Value> {
        let password = if self.password().is_some() { "(hidden)" } else { "" }.into();
        match serde_json::to_value(Config { password, ..self.clone() }) {
            Ok(Value::Object(settings)) => settings,
            _ => Map::new(),
        }
    }

    /// On failure, gives the line and the problem. A value is never quoted back, because it might be the password.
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
            let (least, most) = (range.start(), range.end());
            number.filter(|n| range.contains(n)).ok_or_else(|| needs(&format!("a whole number from {least} to {most}")))
        };
        let switch = || value.as_bool().ok_or_else(|| needs("true or false, without quotes"));
        let address = |port: u16| {
            let address = value.as_str().and_then(|text| listen_address(text, port));
            address.ok_or_else(|| needs(&format!("an address in quotes, such as \"127.0.0.1:{port}\"")))
        };
        match key {
            "name" => {
                let fits = |name: &str| name.chars().count() <= MOST_NAME_CHARS && !name.contains(char::is_control);
                self.name = text(&fits, format!("on one line of at most {MOST_NAME_CHARS} characters"))?;
            }
            "motd" => {
                let short = |line: &str| line.chars().count() <= MAX_CHAT_CHARS;
                let fits = |motd: &str| motd.lines().count() <= MOST_MOTD_LINES && motd.lines().all(short);
                self.motd = text(&fits, format!("of at most {MOST_MOTD_LINES} lines of {MAX_CHAT_CHARS} characters"))?;
            }
            "password" => {
                let limit = format!("of at most {MOST_PASSWORD_BYTES} bytes");
                self.password = text(&|password| password.len() <= MOST_PASSWORD_BYTES, limit)?;
            }
            "listen" => self.listen = address(DEFAULT_PORT)?,
            "max_players" => self.max_players = number(1..=MOST_PLAYERS)?,
            "allow_list" => self.allow_list = switch()?,
            "logins_per_minute" => self.logins_per_minute = number(1..=100_000)?,
            "limit_loopback" => self.limit_loopback = switch()?,
            "backup_every_minutes" => self.backup_every_minutes = number(0..=525_600)?,
            "backups_kept" => self.backups_kept = number(1..=10_000)?,
            "record" => self.record = switch()?,
            "recordings_megabytes" => self.recordings_megabytes = number(1..=100_000)?,
            "metrics" if value.as_str() == Some("") => self.metrics = None,
            "metrics" => self.metrics = Some(address(DEFAULT_PORT + 1)?),
            _ => {
                let key: String = key.chars().take(MOST_NAME_CHARS).collect();
                let closeness = |known: &String| strsim::jaro_winkler(&key.to_lowercase(), known);
                let known = self.shown().into_iter().map(|setting| setting.0);
                let nearest = known.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default();
                return Err(format!("unknown key `{key}`; the nearest is `{nearest}`"));
            }
        }
        Ok(())
    }
}

/// Reads `IP:PORT`, or an address alone, which gets `port`.
pub(crate) fn listen_address(text: &str, port: u16) -> Option<SocketAddr> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    text.parse().or_else(|_| text.trim_matches(['[', ']']).parse::<IpAddr>().map(|ip| (ip, port).into())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_shows_every_key_at_its_default() {
        let settings: Vec<_> = TEMPLATE.lines().filter(|line| line.contains(" = ")).map(|line| &line[2..]).collect();

        assert_eq!(settings.len(), Config::default().shown().len());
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
