//! What each setting may be, and what is said of a value that it may not.

use std::{net::IpAddr, ops::RangeInclusive};

use hollow_common::{DEFAULT_PORT, MAX_PASSWORD_BYTES};
use hollow_shared::protocol::MAX_CHAT_CHARS;
use ipnet::IpNet;

use super::{Config, MAX_PLAYERS, environment::variable_name, listen_address};

const MAX_NAME_CHARS: usize = 60;
const MAX_MOTD_LINES: usize = 5;
const MAX_URL_BYTES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    File,
    Environment,
}

/// One value as it was given.
struct Given<'a> {
    key: &'a str,
    value: &'a toml::Value,
    source: Source,
}

pub(super) fn set(config: &mut Config, key: &str, value: &toml::Value, source: Source) -> Result<(), String> {
    let given = Given { key, value, source };
    match key {
        "name" => {
            let fits = |name: &str| name.chars().count() <= MAX_NAME_CHARS && !name.contains(char::is_control);
            config.name = given.text(fits, &format!("on one line of at most {MAX_NAME_CHARS} characters"))?;
        }
        "motd" => {
            let short = |line: &str| line.chars().count() <= MAX_CHAT_CHARS;
            let fits = |motd: &str| motd.lines().count() <= MAX_MOTD_LINES && motd.lines().all(short);
            config.motd =
                given.text(fits, &format!("of at most {MAX_MOTD_LINES} lines of {MAX_CHAT_CHARS} characters"))?;
        }
        "password" => {
            let limit = format!("of at most {MAX_PASSWORD_BYTES} bytes");
            config.password = given.text(|password| password.len() <= MAX_PASSWORD_BYTES, &limit)?;
        }
        "password_file" => config.password_file = given.path("a file's")?,
        "difficulty" => {
            config.difficulty = value.clone().try_into().map_err(|_| given.refuse(r#""easy", "normal" or "hard""#))?;
        }
        "listen" => config.listen = given.address(DEFAULT_PORT)?,
        "max_players" => config.max_players = given.number(1..=MAX_PLAYERS)?,
        "allow_list" => config.allow_list = given.boolean()?,
        "logins_per_minute" => config.logins_per_minute = given.number(1..=100_000)?,
        "limit_loopback" => config.limit_loopback = given.boolean()?,
        "trusted_proxies" => {
            let list = value.as_array().and_then(|list| list.iter().map(|item| network(item.as_str()?)).collect());
            let allowed = r#"a list of addresses or networks, such as ["127.0.0.1", "10.0.0.0/8"]"#;
            config.trusted_proxies = list.ok_or_else(|| given.refuse(allowed))?;
        }
        "backup_every_minutes" => config.backup_every_minutes = given.number(0..=525_600)?,
        "backups_kept" => config.backups_kept = given.number(1..=10_000)?,
        "backups_daily" => config.backups_daily = given.number(0..=10_000)?,
        "backups_weekly" => config.backups_weekly = given.number(0..=10_000)?,
        "backup_dir" => config.backup_dir = given.path("a folder's")?,
        "journal" => config.journal = given.boolean()?,
        "record" => config.record = given.boolean()?,
        "recordings_megabytes" => config.recordings_megabytes = given.number(1..=100_000)?,
        "metrics" if value.as_str() == Some("") => config.metrics = None,
        "metrics" => config.metrics = Some(given.address(DEFAULT_PORT + 1)?),
        "public_map" => config.public_map = given.boolean()?,
        "webhook_joins" => config.webhook_joins = given.url()?,
        "webhook_chat" => config.webhook_chat = given.url()?,
        "webhook_seals" => config.webhook_seals = given.url()?,
        "webhook_alerts" => config.webhook_alerts = given.url()?,
        _ => {
            let key: String = key.chars().take(MAX_NAME_CHARS).collect();
            let closeness = |known: &String| strsim::jaro_winkler(&key.to_lowercase(), known);
            let known = config.to_map().into_iter().map(|setting| setting.0);
            let nearest = known.max_by(|a, b| closeness(a).total_cmp(&closeness(b))).unwrap_or_default();
            return Err(format!("unknown key `{key}`; the nearest is `{nearest}`{}", invisible_note(&key)));
        }
    }
    Ok(())
}

/// What a setting must be, unless any short text will do.
pub(super) fn allowed_if_not_text(config: &mut Config, key: &str) -> Option<String> {
    set(config, key, &"".into(), Source::File).err()?;
    let refusal = set(config, key, &toml::Value::Table(toml::Table::new()), Source::File).err()?;
    refusal.split_once(", and is ").map(|parts| parts.0.into())
}

/// Names the first character that a reader would not see, if there is one.
pub(super) fn invisible_note(text: &str) -> String {
    // `escape_debug` writes `\u{…}` for every character that is not printable, and for each space but the plain one.
    let invisible = text.chars().find(|c| c.escape_debug().len() > 2);
    invisible.map(|c| format!("; it has the invisible character U+{:04X}", u32::from(c))).unwrap_or_default()
}

impl Given<'_> {
    fn number(&self, range: RangeInclusive<u32>) -> Result<u32, String> {
        let number = self.value.as_integer().and_then(|number| u32::try_from(number).ok());
        let allowed = format!("a whole number from {} to {}{}", range.start(), range.end(), self.unquoted());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.refuse(&allowed))
    }

    fn boolean(&self) -> Result<bool, String> {
        self.value.as_bool().ok_or_else(|| self.refuse(&format!("true or false{}", self.unquoted())))
    }

    fn address(&self, port: u16) -> Result<std::net::SocketAddr, String> {
        let allowed = match self.source {
            Source::File => format!("an address in quotes, such as \"127.0.0.1:{port}\""),
            Source::Environment => format!("an address such as 127.0.0.1:{port}{}", self.unquoted()),
        };
        self.value.as_str().and_then(|text| listen_address(text, port)).ok_or_else(|| self.refuse(&allowed))
    }

    fn path(&self, kind: &str) -> Result<String, String> {
        let fits = |path: &str| !path.contains(char::is_control) && !path.starts_with('~');
        self.text(fits, &format!("{kind} path on one line, with no ~ for a home folder"))
    }

    fn url(&self) -> Result<String, String> {
        let fits = |url: &str| {
            let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
            let is_plain = url.len() <= MAX_URL_BYTES && url.bytes().all(|byte| byte.is_ascii_graphic());
            url.is_empty() || (is_plain && !rest.is_empty() && !rest.starts_with('/'))
        };
        let url = self.text(|url| fits(url.trim()), "a URL that begins with https:// or http:// and has no spaces")?;
        Ok(url.trim().into())
    }

    /// Text is never quoted back, since it may be a secret.
    fn text(&self, fits: impl Fn(&str) -> bool, limit: &str) -> Result<String, String> {
        let text = self.value.as_str();
        text.filter(|text| fits(text)).map(String::from).ok_or_else(|| {
            let quotes = if self.source == Source::File { " in quotes" } else { "" };
            format!("{} must be text{quotes}, {limit}{}", self.name(), text.map(invisible_note).unwrap_or_default())
        })
    }

    /// Says what is allowed, and what was given.
    fn refuse(&self, allowed: &str) -> String {
        let given = match (self.value.as_str(), self.source) {
            (Some(text), Source::Environment) => text.to_owned(),
            _ => self.value.to_string(),
        };
        let shown: String = given.chars().take(MAX_NAME_CHARS).collect();
        format!("{} must be {allowed}, and is {shown}{}", self.name(), invisible_note(&given))
    }

    fn unquoted(&self) -> &'static str {
        let is_quoted = |text: &str| self.source == Source::File || text.starts_with(['"', '\'']);
        if self.value.as_str().is_some_and(is_quoted) { ", without quotes" } else { "" }
    }

    fn name(&self) -> String {
        match self.source {
            Source::File => format!("`{}`", self.key),
            Source::Environment => format!("{} in the environment", variable_name(self.key)),
        }
    }
}

/// Reads a network, or one address as a network.
fn network(text: &str) -> Option<IpNet> {
    let text = text.trim();
    text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
}
