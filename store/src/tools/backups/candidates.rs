//! Chooses the routes that a world can be recovered from, and the order in which to try them.

use std::path::Path;

use hollow_common::timestamp::Timestamp;

use super::catalog::{Catalog, Route};
use crate::{folder::WorldDir, journal::Position};

/// The routes that could rebuild this world as it was at `until`, or else as it was last. The best is first.
pub(super) fn candidates<'a>(catalog: &'a Catalog, world: &Path, until: Option<Timestamp>) -> Vec<Route<'a>> {
    // If the manifest is lost, the world is taken to be the one that wrote the newest segment.
    let id_in_manifest = WorldDir::manifest(world).ok().map(|manifest| manifest.id.0);
    let id = id_in_manifest.or(catalog.segments.last().map(|segment| segment.header.world));
    let is_candidate = |route: &Route| {
        let is_same_world = id.zip(world_id(route)).is_none_or(|(id, route_id)| id == route_id);
        is_same_world && until.is_none_or(|until| route.backup.time <= until)
    };
    let with_journal: Vec<Route> = catalog.routes().into_iter().filter(is_candidate).collect();
    let without_journal = catalog.backups.iter().rev().filter(|backup| backup.segment.is_none());
    let without_journal = without_journal.map(|backup| Route { backup, segments: Vec::new() }).filter(is_candidate);

    let journal_end = with_journal.first().and_then(|best| end_time(catalog, world, best));
    let (newer, older): (Vec<_>, Vec<_>) =
        without_journal.partition(|route| journal_end.is_none_or(|end| route.backup.time > end));
    [newer, with_journal, older].concat()
}

fn world_id(route: &Route) -> Option<[u8; 16]> {
    let id_in_segment = route.segments.first().map(|segment| segment.header.world);
    id_in_segment.or(route.backup.manifest.as_ref().map(|manifest| manifest.id.0))
}

/// The time of a route's last commit, to compare with the backups that have no journal.
fn end_time(catalog: &Catalog, world: &Path, route: &Route) -> Option<Timestamp> {
    let last = route.segments.last()?;
    let is_newest = catalog.segments.last().is_some_and(|newest| newest.number == last.number);
    if is_newest && matches!(Position::read(world), Position::At { .. }) {
        // The journal ran until the world stopped, so it is newer than every backup, even if the clock was changed.
        return Some(Timestamp(i64::MAX));
    }
    Some(last.check(None).last_commit)
}
