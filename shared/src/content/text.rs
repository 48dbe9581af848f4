//! A row's names and descriptions, in both languages, with the row's own numbers filled in.

use super::reader::{Field, Row, shorten};

pub(super) const MAX_NAME_CHARS: usize = 32;
pub(super) const MAX_TEXT_CHARS: usize = 160;

/// The keys whose numbers are shares, and are shown as percentages.
const SHARES: [&str; 3] = ["damage", "share", "faster"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub ru: String,
}

/// The numbers that a text may show, by the name that it puts in braces.
pub(super) type Placeholders = [(String, f64)];

impl Text {
    /// Reads a text that the row must have.
    pub(super) fn need(row: &Row, key: &'static str, max_chars: usize, numbers: &Placeholders) -> Text {
        Text::read(&row.get_own(key).unwrap_or_else(|| row.missing(key)), max_chars, numbers)
    }

    /// Reads a text that a built-in row may leave to the client's own messages.
    pub(super) fn unless_built_in(
        row: &Row,
        key: &'static str,
        max_chars: usize,
        numbers: &Placeholders,
    ) -> Option<Text> {
        (row.get_own(key).is_some() || !row.is_built_in()).then(|| Text::need(row, key, max_chars, numbers))
    }

    pub(super) fn read(field: &Field, max_chars: usize, numbers: &Placeholders) -> Text {
        field.table(|languages| Text {
            en: read_line(&languages.need("en"), max_chars, numbers, "."),
            ru: read_line(&languages.need("ru"), max_chars, numbers, ","),
        })
    }
}

fn read_line(field: &Field, max_chars: usize, numbers: &Placeholders, decimal_mark: &str) -> String {
    let Some(mut rest) = field.text().map(str::trim) else { return String::new() };
    let reorders = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !(1..=max_chars).contains(&rest.chars().count()) || rest.contains(|c: char| c.is_control() || reorders(c)) {
        field.fault(format!("must be one line of 1 to {max_chars} characters"));
        return String::new();
    }
    let mut line = String::new();
    while let Some((before, after)) = rest.split_once('{') {
        let (name, after) = after.split_once('}').unwrap_or((after, ""));
        line += before;
        match numbers.iter().find(|number| number.0 == name.trim()) {
            Some((name, share)) if SHARES.contains(&name.trim_end_matches(char::is_numeric)) => {
                line += &format!("{}%", (share * 100.0).round());
            }
            Some((_, number)) => line += &((number * 100.0).round() / 100.0).to_string().replace('.', decimal_mark),
            None => field.fault(format!("the row has no number called `{}`", shorten(name))),
        }
        rest = after;
    }
    line + rest
}

/// A row's own numbers, and those of its effects. `damage` is the first effect's that has one, and `damage2` is the
/// second effect's.
pub(super) fn placeholders(row: &Row, effects: &[Field]) -> Vec<(String, f64)> {
    let own = row.field.numbers().chain(effects.iter().flat_map(Field::numbers));
    let numbered = (1..).zip(effects).flat_map(|(index, effect): (u8, _)| {
        effect.numbers().map(move |(name, number)| (format!("{name}{index}"), number))
    });
    own.map(|(name, number)| (name.to_owned(), number)).chain(numbered).collect()
}
