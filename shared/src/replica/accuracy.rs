//! How well a replica's predictions have matched the server.

/// A correction smaller than this, in tiles, is rounding.
const MIN_CORRECTION: f32 = 0.01;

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
    /// Predicted hits that the server confirmed.
    pub hits_landed: u64,
    /// Predicted hits that the server did not confirm, even if only because the enemy had just died.
    pub hits_missed: u64,
    /// Hits that the server reported and the replica did not predict.
    pub hits_unforeseen: u64,
    /// Ticks played.
    pub ticks: u64,
    /// Ticks in which other actors were frozen, because no snapshot had arrived.
    pub starved_ticks: u64,
}

impl Accuracy {
    pub(super) fn record_snapshot(&mut self, correction: f32) {
        self.snapshots += 1;
        if correction > MIN_CORRECTION {
            self.corrections += 1;
            self.total_correction += correction;
            self.largest_correction = self.largest_correction.max(correction);
        }
    }
}
