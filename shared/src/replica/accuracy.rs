//! How well a replica's guesses have matched the server.

/// A correction smaller than this, in tiles, is rounding.
const NOTICEABLE: f32 = 0.01;

/// Running totals for one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// Snapshots applied.
    pub snapshots: u64,
    /// How many of them moved the own hero from where it was predicted.
    pub corrections: u64,
    /// The sum of those corrections, in tiles.
    pub total_correction: f32,
    /// The largest.
    pub largest_correction: f32,
    /// Hits that looked right on screen, and landed.
    pub hits_landed: u64,
    /// Hits that looked right on screen, and did not land, even if only because the enemy had just died.
    pub hits_missed: u64,
    /// Hits that looked wrong on screen, and landed anyway.
    pub hits_unforeseen: u64,
    /// Ticks played.
    pub ticks: u64,
    /// How many of them had everyone else standing still, for want of a snapshot.
    pub starved_ticks: u64,
}

impl Accuracy {
    pub(super) fn note_snapshot(&mut self, correction: f32) {
        self.snapshots += 1;
        if correction > NOTICEABLE {
            self.corrections += 1;
            self.total_correction += correction;
            self.largest_correction = self.largest_correction.max(correction);
        }
    }
}
