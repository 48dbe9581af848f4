//! Wall-clock time, and how it is stored, parsed and displayed.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};
use time::{
    OffsetDateTime, PrimitiveDateTime,
    format_description::well_known::{Iso8601, Rfc3339},
};
use web_time::UNIX_EPOCH;

const DAY_MS: i64 = 86_400_000;

/// Milliseconds since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub i64);

impl Timestamp {
    /// Reads the system's clock.
    pub fn now() -> Timestamp {
        Timestamp(UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64)
    }

    /// How long ago it was. None if it is in the future.
    pub fn elapsed(self) -> Option<Duration> {
        u64::try_from(Timestamp::now().0.saturating_sub(self.0)).ok().map(Duration::from_millis)
    }

    /// The same moment, to the second below.
    pub fn in_whole_seconds(self) -> Timestamp {
        Timestamp(self.0 - self.0.rem_euclid(1000))
    }

    /// Days since 1970 began.
    pub fn day(self) -> i64 {
        self.0.div_euclid(DAY_MS)
    }

    /// The form in a file's name, which has no colons: `2026-03-01T093000Z`.
    pub fn file_stamp(self) -> String {
        let time = self.date_time();
        let (hour, minute, second) = time.to_hms();
        format!("{}T{hour:02}{minute:02}{second:02}Z", time.date())
    }

    /// Reads the form of [`Timestamp::file_stamp`].
    pub fn from_file_stamp(stamp: &str) -> Option<Timestamp> {
        let time = PrimitiveDateTime::parse(&stamp.replace('-', ""), &Iso8601::DEFAULT).ok()?;
        Some(time.assume_utc().into())
    }

    fn date_time(self) -> OffsetDateTime {
        OffsetDateTime::from_unix_timestamp_nanos(i128::from(self.0) * 1_000_000).unwrap_or(OffsetDateTime::UNIX_EPOCH)
    }
}

impl From<OffsetDateTime> for Timestamp {
    fn from(time: OffsetDateTime) -> Timestamp {
        Timestamp((time.unix_timestamp_nanos() / 1_000_000) as i64)
    }
}

/// RFC 3339, in UTC.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.date_time().format(&Rfc3339).unwrap_or_else(|_| self.0.to_string()))
    }
}

/// Reads RFC 3339, or a duration before now, such as `15m`.
impl FromStr for Timestamp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Timestamp, Self::Err> {
        if let Ok(time) = OffsetDateTime::parse(text.trim(), &Rfc3339) {
            return Ok(time.into());
        }
        let span = humantime::parse_duration(text).ok().and_then(|span| i64::try_from(span.as_millis()).ok());
        span.map(|span| Timestamp((Timestamp::now().0 - span).max(0))).ok_or(
            "expected a time with its zone, such as 2026-03-01T09:30:00Z, or a span back from now, such as 90s, 15m or 7d",
        )
    }
}

/// Reads a span such as `90s`, `15m` or `7d`, as whole seconds.
pub fn parse_span(text: &str) -> Result<u64, &'static str> {
    const MAX_SECONDS: u64 = 100 * 366 * 86_400;
    let seconds = humantime::parse_duration(text).ok().map(|span| span.as_secs());
    seconds
        .filter(|seconds| (1..=MAX_SECONDS).contains(seconds))
        .ok_or("expected a span from 1s to 100y, such as 90s, 15m or 7d")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_in_any_zone_and_survives_both_written_forms() {
        let time: Timestamp = "2026-03-01T12:30:05.25+03:00".parse().unwrap();

        assert_eq!(time.to_string(), "2026-03-01T09:30:05.25Z");
        assert_eq!(time.file_stamp(), "2026-03-01T093005Z");
        assert_eq!(Timestamp::from_file_stamp(&time.file_stamp()), Some(Timestamp(time.0 - 250)));
    }

    #[test]
    fn a_span_counts_back_from_now_and_a_time_with_no_zone_is_refused() {
        let before = Timestamp::now();
        let time: Timestamp = "15m".parse().unwrap();
        let after = Timestamp::now();

        assert!((before.0..=after.0).contains(&(time.0 + 900_000)));
        for unclear in ["2026-03-01T09:30:00", "2026-03-01", "15", "yesterday", ""] {
            assert!(unclear.parse::<Timestamp>().is_err(), "{unclear}");
        }
    }
}
