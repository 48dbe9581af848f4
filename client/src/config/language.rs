//! The languages that the game is translated into.

use serde::{Deserialize, Serialize};

/// A language that the game is translated into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Ru,
    #[default]
    En,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Ru, Language::En];

    /// The language for a system locale such as `ru-RU`.
    pub fn of_locale(locale: &str) -> Language {
        let code = locale.split(['-', '_']).next();
        Language::ALL.into_iter().find(|language| code == Some(language.code())).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        ["ru", "en"][self as usize]
    }
}
