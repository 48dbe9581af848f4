//! How an entry on a list is shown to the admin.

use hollow_common::timestamp::Timestamp;
use hollow_shared::roads::UnixMillis;
use hollow_store::Listing;
use serde_json::{Value, json};

pub(super) fn listing_json(listing: &Listing) -> Value {
    let reason = Some(&listing.reason).filter(|reason| !reason.is_empty());
    json!({"by": by(listing), "at": listing.at.map(time), "reason": reason, "until": listing.until.map(time)})
}

/// Such as `by Ada at 2026-03-01T09:30:00Z until 2026-03-02T09:30:00Z: spam`.
pub(super) fn describe(listing: &Listing) -> String {
    let at = listing.at.map(|at| format!(" at {}", time(at))).unwrap_or_default();
    let reason = if listing.reason.is_empty() { String::new() } else { format!(": {}", listing.reason) };
    let until = listing.until.map_or(", with no end".into(), |_| until_text(listing));
    format!("by {}{at}{until}{reason}", by(listing))
}

/// Begins with a space, unless it is empty.
pub(super) fn until_text(listing: &Listing) -> String {
    listing.until.map(|until| format!(" until {}", time(until))).unwrap_or_default()
}

/// RFC 3339, to the second.
pub(super) fn time(millis: UnixMillis) -> String {
    Timestamp(millis.try_into().unwrap_or(i64::MAX)).in_whole_seconds().to_string()
}

fn by(listing: &Listing) -> &str {
    listing.by.as_ref().map_or("admin", |name| name.as_str())
}
