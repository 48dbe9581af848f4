//! Parses the text of `server.toml`.

use std::collections::BTreeMap;

use toml::Spanned;

use super::{
    Config,
    values::{self, Source},
};

/// On failure, returns the line number and the problem.
pub(super) fn parse(text: &str) -> Result<Config, (usize, String)> {
    let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let table: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(text).map_err(|error| {
        let number = line(error.span().map_or(0, |span| span.start));
        let line = text.lines().nth(number - 1).unwrap_or_default();
        (number, explain_syntax_error(line, error.message()) + &values::invisible_note(line))
    })?;
    let mut settings: Vec<_> = table.into_iter().collect();
    settings.sort_by_key(|(key, _)| key.span().start);
    let mut config = Config::default();
    for (key, value) in settings {
        let refuse = |problem| (line(key.span().start), problem);
        values::set(&mut config, key.get_ref(), &value, Source::File).map_err(refuse)?;
        if config.password().is_some() && !config.password_file.is_empty() {
            return Err(refuse("`password` and `password_file` are both set; keep one".into()));
        }
    }
    Ok(config)
}

/// The parser's own words would name no key, and would advise quotes for `allow_list = yes`.
fn explain_syntax_error(line: &str, message: &str) -> String {
    let mut config = Config::default();
    let key = line.split_once('=').map(|parts| parts.0.trim()).filter(|key| config.to_map().contains_key(*key));
    match key {
        Some(key) if message.contains("duplicate") => format!("`{key}` is set on an earlier line too"),
        Some(key) if let Some(allowed) = values::allowed_if_not_text(&mut config, key) => allowed,
        _ => message.replace('\n', "; "),
    }
}
