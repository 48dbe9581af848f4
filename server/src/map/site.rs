//! What a map shows of the shared game: wounded seals, waygates that have been paid into, and graves.

use hollow_shared::{
    roads::{RoadRecord, Seal},
    world::Cell,
};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Site {
    pub cell: Cell,
    kind: &'static str,
    pub text: String,
}

impl Site {
    pub fn of(record: &RoadRecord) -> Option<Site> {
        let (cell, kind, text) = match record {
            RoadRecord::Seal(seal) if seal.broken_at.is_some() => (seal.cell, "seal", "Seal, broken".into()),
            RoadRecord::Seal(seal) => {
                (seal.cell, "seal", format!("Seal, {}% left", 100 - seal.wounds * 100 / Seal::HEALTH))
            }
            RoadRecord::Gate(gate) if gate.built_at.is_some() => (gate.cell, "gate", "Waygate, built".into()),
            RoadRecord::Gate(gate) => (gate.cell, "gate", format!("Waygate, {} shards paid", gate.paid)),
            RoadRecord::Career(career) => {
                let grave = career.grave.as_ref().filter(|grave| grave.rested_at.is_none())?;
                (grave.cell, "grave", format!("Grave of {}", career.name))
            }
        };
        Some(Site { cell, kind, text })
    }
}
