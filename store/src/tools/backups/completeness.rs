//! Tells whether a replay reached all that the journal once held.

use std::path::Path;

use hollow_common::timestamp::Timestamp;

use super::{
    catalog::{Catalog, Route},
    replay::{ReplayEnd, Replayed},
};
use crate::journal::Position;

/// Why the recovered world may lack some changes. None if nothing suggests that it does.
pub(super) fn incomplete_reason(
    catalog: &Catalog,
    route: &Route,
    replayed: &Replayed,
    position: Position,
    until: Option<Timestamp>,
) -> Option<String> {
    let damaged = |path: &Path| {
        Some(format!("the journal is damaged or cut short in {}, so this is its last sound commit", path.display()))
    };
    let (reached, has_more_bytes, last) = match (&replayed.end, route.segments.last()) {
        (ReplayEnd::Time, _) => return None,
        (ReplayEnd::Damage(path), _) => return damaged(path),
        (&ReplayEnd::LastSegment { reached, has_more_bytes }, Some(last)) => (reached, has_more_bytes, last),
        _ => return Some("no journal follows that backup".into()),
    };
    let synced_end = match position {
        Position::At { synced, .. } => Some(synced.end),
        Position::Detached | Position::Unknown => None,
    };
    if let Some(synced_end) = synced_end
        && synced_end.segment == reached.segment
    {
        // Any bytes past the synced end are a commit that a kill interrupted. No player was told of it.
        return if reached.bytes < synced_end.bytes { damaged(&last.path) } else { None };
    }
    if has_more_bytes {
        return damaged(&last.path);
    }
    if let Some((_, path)) = catalog.unreadable_segments.iter().find(|(number, _)| *number > last.number) {
        return damaged(path);
    }
    if synced_end.is_some() && last.header.previous == synced_end {
        // The server was killed after it started this segment and before it updated the position.
        return None;
    }
    let has_later_segments = catalog.segments.last().is_some_and(|newest| newest.number > last.number);
    let reason = match position {
        _ if has_later_segments && until.is_some() => "the journal has a gap after this, and does not cover that time",
        _ if has_later_segments => "the later part of the journal has no sound backup to start from",
        Position::At { .. } => "the end of the journal is missing, so this is its last sound commit",
        Position::Detached => {
            "the world has since changed with no journal: by a command, or while the journal was off or failing"
        }
        Position::Unknown => return None,
    };
    Some(reason.into())
}
