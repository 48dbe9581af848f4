//! Settings from environment variables, each named `HOLLOW_` and its key in capitals.

use std::{collections::BTreeMap, ffi::OsString};

use serde_json::Value;

use super::{
    Config,
    values::{self, Source},
};

const PREFIX: &str = "HOLLOW_";
/// A variable that is this few edits from a setting's is taken for a misspelling.
const MAX_TYPOS: usize = 2;

pub(super) fn variable_name(key: &str) -> String {
    format!("{PREFIX}{}", key.to_uppercase())
}

/// Overrides each setting that has a variable. Other variables are left to other programs.
pub(super) fn apply(
    mut config: Config,
    variables: impl IntoIterator<Item = (OsString, OsString)>,
) -> Result<Config, String> {
    let variables: BTreeMap<OsString, OsString> = variables.into_iter().collect();
    let variable = |key: &str| variables.get(&OsString::from(variable_name(key)));
    let is_set = |key: &str| variable(key).is_some_and(|value| !value.to_string_lossy().trim().is_empty());
    if is_set("password") && is_set("password_file") {
        return Err(format!("{PREFIX}PASSWORD and {PREFIX}PASSWORD_FILE are both in the environment; keep one"));
    }
    if is_set("password") {
        config.password_file.clear();
    }
    for (key, default) in Config::default().to_map() {
        // An empty variable counts as absent. Compose passes one for `${NAME}` if that is not set.
        let Some(text) = variable(&key).filter(|_| is_set(&key)) else { continue };
        let text = text.to_str().ok_or_else(|| format!("{} in the environment is not UTF-8", variable_name(&key)))?;
        values::set(&mut config, &key, &typed_like(&default, text.trim()), Source::Environment)?;
    }
    Ok(config)
}

pub(super) fn near_misses(names: impl Iterator<Item = OsString>) -> Vec<String> {
    let known: Vec<String> = Config::default().to_map().keys().map(|key| variable_name(key)).collect();
    let unknown = names.filter_map(|name| name.into_string().ok()).filter(|name| !known.contains(name));
    let warning = |name: String| {
        let nearest = known.iter().find(|known| strsim::levenshtein(&name.to_uppercase(), known) <= MAX_TYPOS)?;
        let invisible = values::invisible_note(&name);
        Some(format!("{} in the environment is no setting; the nearest is {nearest}{invisible}", name.escape_debug()))
    };
    unknown.filter_map(warning).collect()
}

/// The text as a value of the same type as `default`. If it is not one, it stays text, which is then refused.
fn typed_like(default: &Value, text: &str) -> toml::Value {
    let typed = match default {
        Value::Number(_) => text.parse().ok().map(toml::Value::Integer),
        Value::Bool(_) => text.to_lowercase().parse().ok().map(toml::Value::Boolean),
        Value::Array(_) => {
            let items = text.split([',', ' ', '[', ']', '"']).filter(|item| !item.is_empty());
            Some(items.collect::<Vec<_>>().into())
        }
        _ => None,
    };
    typed.unwrap_or_else(|| text.into())
}
