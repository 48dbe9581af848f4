//! A player's name.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::skeleton;

const MAX_CHARS: usize = 24;
const MAX_MARKS_IN_A_ROW: usize = 3;
/// Characters that Unicode counts as letters, but that are invisible.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

/// A normalised name of 1 to 24 letters, digits, spaces and `-_.'`, in any script. Safe to print.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(Arc<String>);

/// Why some text is not a [`Name`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It has no letter or digit.
    #[error("a name needs at least one letter or digit")]
    Empty,
    /// It is over the limit.
    #[error("a name has at most {MAX_CHARS} characters")]
    TooLong,
    /// It holds a character that names may not.
    #[error("a name cannot contain U+{:04X}; use letters, digits, spaces and -_.'", u32::from(*.0))]
    Character(char),
}

impl Name {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Three Unicode skeletons of the name. If two names are equal at any index, they differ only by case or look-alike
    /// letters.
    ///
    /// One skeleton is not enough, because a letter can look like another in one case only, as Cyrillic `В` and Latin
    /// `B` do.
    pub fn likenesses(&self) -> [String; 3] {
        let likeness = |text: &str| skeleton(&skeleton(text).collect::<String>().to_lowercase()).collect();
        let upper = self.0.to_uppercase();
        [likeness(&self.0), likeness(&upper.to_lowercase()), likeness(&upper)]
    }
}

/// A hero is renamed, or deleted.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameChange {
    pub old: Name,
    /// None deletes the hero.
    pub new: Option<Name>,
}

impl NameChange {
    /// Takes the place of a deleted hero on rooms and graves, which must still count as won.
    pub const PLACEHOLDER: &str = "Nameless";

    /// If `name` is the old one, makes it the new one or the placeholder, and returns true.
    pub fn apply(&self, name: &mut Name) -> bool {
        let is_old = *name == self.old;
        if is_old {
            *name = self.new.clone().unwrap_or_else(|| Name(Arc::new(NameChange::PLACEHOLDER.into())));
        }
        is_old
    }

    /// The same for many names. Returns whether any changed.
    pub fn apply_to_all<'a>(&self, names: impl IntoIterator<Item = &'a mut Name>) -> bool {
        names.into_iter().map(|name| self.apply(name)).filter(|&changed| changed).count() > 0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Name, NameError> {
        if text.len() > MAX_CHARS * 16 {
            return Err(NameError::TooLong);
        }
        let normal: String = text.nfkc().collect();
        let name = normal.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let mut marks = MAX_MARKS_IN_A_ROW;
        for c in name.chars() {
            marks = if is_combining_mark(c) { marks + 1 } else { 0 };
            let allowed = c.is_alphanumeric() || is_combining_mark(c) || " -_.'".contains(c);
            if !allowed || marks > MAX_MARKS_IN_A_ROW || BLANK_LETTERS.contains(&c) {
                return Err(NameError::Character(c));
            }
        }
        if !name.chars().any(char::is_alphanumeric) {
            return Err(NameError::Empty);
        }
        if name.chars().count() > MAX_CHARS {
            return Err(NameError::TooLong);
        }
        Ok(Name(name.into()))
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Name, NameError> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        Arc::unwrap_or_clone(name.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_kept_and_normalised() {
        for (typed, kept) in [("  Ада  Л ", "Ада Л"), ("Zoe\u{308}", "Zoë"), ("Ａda", "Ada"), ("अदिति", "अदिति")]
        {
            assert_eq!(typed.parse::<Name>().unwrap().as_str(), kept);
        }
    }

    #[test]
    fn names_that_differ_only_by_case_or_look_alike_letters_share_a_likeness() {
        let alike = |a: &str, b: &str| {
            let [a, b] = [a, b].map(|name| name.parse::<Name>().unwrap().likenesses());
            a.iter().zip(&b).any(|(a, b)| a == b)
        };

        for (a, b) in [("Ada", "aDA"), ("Ada", "Аdа"), ("Bill", "BiII"), ("Ian", "ian"), ("B0B", "bob"), ("BOP", "вор")]
        {
            assert!(alike(a, b), "{a} {b}");
        }
        for (a, b) in [("Ada", "Ida"), ("Ада", "Ada"), ("bot-1", "bot-2"), ("Zoe", "Zoë")] {
            assert!(!alike(a, b), "{a} {b}");
        }
    }

    #[test]
    fn names_that_could_disturb_a_terminal_or_hide_are_refused() {
        for bad in ["", " ", "-", "a\nb", "a\u{1b}[31m", "a\u{202e}b", "\u{3164}", "a/b", &"x".repeat(25)] {
            assert!(bad.parse::<Name>().is_err(), "{bad:?}");
        }
    }
}
