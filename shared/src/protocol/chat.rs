//! What players say to each other.

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The most characters in one line of chat.
pub const MAX_CHAT_CHARS: usize = 200;
const MAX_MARKS_IN_A_ROW: usize = 4;

/// Who hears a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scope {
    /// The heroes in the speaker's room.
    Room,
    /// Everyone.
    World,
    /// The speaker's party, wherever its members are.
    Party,
}

/// `text` as one line that is safe to show, log or print, cut to the limit. Returns `None` if nothing is left of it.
pub fn chat_line(text: &str) -> Option<String> {
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    let plain = text.chars().take(MAX_CHAT_CHARS * 4).map(|c| if c.is_whitespace() { ' ' } else { c });
    let mut marks = 0;
    let unstacked = plain.filter(|&c| !c.is_control() && !reorders(c)).nfc().filter(|&c| {
        marks = if is_combining_mark(c) { marks + 1 } else { 0 };
        marks <= MAX_MARKS_IN_A_ROW
    });
    let line: String = unstacked.skip_while(|&c| c == ' ').take(MAX_CHAT_CHARS).collect();
    Some(line.trim_end().to_owned()).filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{MAX_MESSAGE_BYTES, Notice, encode};

    #[test]
    fn a_line_keeps_its_words_and_loses_what_could_disturb_a_terminal() {
        assert_eq!(
            chat_line(" Привет,\r\n<b>мир</b> \u{1b}[2J\u{9b}\u{202e}👋 ").unwrap(),
            "Привет,  <b>мир</b> [2J👋"
        );
        assert_eq!(chat_line(&format!("x{}", "\u{334}".repeat(50))).unwrap().chars().count(), 5);
        assert_eq!(chat_line("\u{7}\n\t "), None);
    }

    #[test]
    fn the_longest_line_from_the_longest_name_fits_one_message() {
        let from = "𠀀".repeat(24).parse().ok();
        let text = chat_line(&"👋".repeat(999)).unwrap();

        assert_eq!(text.chars().count(), 200);
        assert!(encode(&Notice::Said { from, scope: Scope::World, text }).len() <= MAX_MESSAGE_BYTES);
    }
}
