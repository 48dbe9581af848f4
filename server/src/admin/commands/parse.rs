//! Reads what follows a command's verb: a name, and then a span, a reason or a cell.

use hollow_common::timestamp::parse_span;
use hollow_shared::{Name, protocol::moderation::Verb, world::Cell};

use crate::admin::Terms;

/// It may stand where a span would.
const NO_END: &str = "forever";

#[derive(Debug, PartialEq)]
pub(super) struct Command {
    pub target: Name,
    pub terms: Terms,
    /// Only a teleport has one.
    pub cell: Cell,
}

#[derive(Debug, PartialEq)]
pub(super) enum Problem {
    Usage,
    NoSuchName(String),
}

/// `find` gives the player that a name means, if there is one.
pub(super) fn parse(verb: Verb, text: &str, find: impl Fn(&Name) -> Option<Name>) -> Result<Command, Problem> {
    let (target, rest) = split_name(text.trim(), |typed| find(&typed.parse().ok()?))?;
    let mut command = Command { target, terms: Terms::default(), cell: Cell::ORIGIN };
    match verb {
        // What begins with a digit must be a span. Otherwise `15` would be the reason for a ban that never ends.
        Verb::Mute | Verb::Ban if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            let (span, reason) = rest.split_once(' ').unwrap_or((rest, ""));
            let seconds = Some(parse_span(span).map_err(|_| Problem::Usage)?);
            command.terms = Terms { reason: reason.trim().into(), seconds };
        }
        Verb::Mute | Verb::Ban if rest.split(' ').next() == Some(NO_END) => {
            command.terms.reason = rest[NO_END.len()..].trim().into();
        }
        Verb::Mute | Verb::Ban | Verb::Kick | Verb::Report => command.terms.reason = rest.into(),
        Verb::Teleport => command.cell = rest.parse().map_err(|_| Problem::Usage)?,
        _ if !rest.is_empty() => return Err(Problem::NoSuchName(text.trim().into())),
        _ => {}
    }
    Ok(command)
}

/// A name may have spaces. It is what is in quotes, or else the most words at the start that are a player's name.
fn split_name(text: &str, find: impl Fn(&str) -> Option<Name>) -> Result<(Name, &str), Problem> {
    if text.is_empty() {
        return Err(Problem::Usage);
    }
    if let Some(quoted) = text.strip_prefix('"') {
        let (typed, rest) = quoted.split_once('"').ok_or(Problem::Usage)?;
        return Ok((find(typed).ok_or_else(|| Problem::NoSuchName(typed.into()))?, rest.trim()));
    }
    let ends = text.match_indices(' ').map(|(index, _)| index).chain([text.len()]);
    let found = ends.filter_map(|end| Some((find(&text[..end])?, text[end..].trim()))).last();
    found.ok_or_else(|| Problem::NoSuchName(text.split(' ').next().unwrap_or_default().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(verb: Verb, text: &str) -> Result<(String, Option<u64>, String), Problem> {
        let find = |name: &Name| ["Ada", "Ada Lovelace"].contains(&name.as_str()).then(|| name.clone());
        parse(verb, text, find).map(|command| (command.target.into(), command.terms.seconds, command.terms.reason))
    }

    #[test]
    fn the_longest_name_wins_unless_quotes_say_otherwise() {
        assert_eq!(
            read(Verb::Ban, "Ada Lovelace 2h rude words"),
            Ok(("Ada Lovelace".into(), Some(7200), "rude words".into()))
        );
        assert_eq!(read(Verb::Ban, "\"Ada\" Lovelace said so"), Ok(("Ada".into(), None, "Lovelace said so".into())));
        assert_eq!(read(Verb::Ban, "Ada forever 3 warnings"), Ok(("Ada".into(), None, "3 warnings".into())));
        assert_eq!(read(Verb::Kick, "Ada 3 warnings"), Ok(("Ada".into(), None, "3 warnings".into())));
    }

    #[test]
    fn a_slip_is_refused_and_never_guessed_at() {
        for (verb, text) in
            [(Verb::Ban, "Ada 15"), (Verb::Mute, ""), (Verb::Kick, "\"Ada"), (Verb::Teleport, "Ada 1,2")]
        {
            assert_eq!(read(verb, text), Err(Problem::Usage), "{text}");
        }
        assert_eq!(read(Verb::Ban, "Adda 2h"), Err(Problem::NoSuchName("Adda".into())));
        assert_eq!(read(Verb::Op, "Ada Lovelac"), Err(Problem::NoSuchName("Ada Lovelac".into())));
    }
}
