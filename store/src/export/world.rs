//! The world's line, which says what an export is of and how many records it has.

use data_encoding::HEXLOWER;
use hollow_migrations::CURRENT;
use hollow_shared::{Seed, protocol::login::WorldId};
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::{
    fixed_bytes,
    numbers::{ROUNDED, exact_integer, looks_rounded},
};
use crate::manifest::Manifest;

/// The header line of an export.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldLine {
    pub(crate) format: u32,
    /// A `u64`, unless a JSON tool has rewritten it.
    seed: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    /// The seed again, as a string, which no tool rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed_text: Option<String>,
    /// How many other lines were exported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) records: Option<u64>,
}

impl WorldLine {
    /// The line of a world with that many records, as a build of its format writes it.
    pub fn of(manifest: &Manifest, records: u64) -> WorldLine {
        let format = manifest.format;
        WorldLine {
            format,
            seed: manifest.seed.0.into(),
            id: (format >= 2).then(|| HEXLOWER.encode(&manifest.id.0)),
            seed_text: (format >= 4).then(|| manifest.seed.0.to_string()),
            records: (format >= 4).then_some(records),
        }
    }

    /// The manifest of the imported world. If the seed may have been rounded, a warning is added to `warnings`.
    pub(crate) fn manifest(&self, warnings: &mut Vec<String>) -> Result<Manifest, String> {
        let format = self.format;
        if !(1..=CURRENT).contains(&format) {
            let advice = if format > CURRENT { "; use a newer build" } else { "" };
            return Err(format!("the export is of format {format}, and this build knows 1 to {CURRENT}{advice}"));
        }
        let mut manifest = Manifest::new(Some(Seed(self.exact_seed(warnings)?)));
        manifest.id = fixed_bytes("id", self.id.clone())?.map_or(manifest.id, WorldId);
        Ok(manifest)
    }

    fn exact_seed(&self, warnings: &mut Vec<String>) -> Result<u64, String> {
        let double = self.seed.as_f64().unwrap_or_default();
        let from_text = self.seed_text.as_deref().map(str::parse::<u64>).transpose();
        let from_text = from_text.map_err(|_| "`seed_text` must be the seed's digits")?;
        // If the two differ by more than rounding, someone has set `seed` on purpose.
        if let Some(exact) = from_text.filter(|&exact| exact as f64 == double) {
            return Ok(exact);
        }
        match self.seed.as_u64().or_else(|| exact_integer(double)?.try_into().ok()) {
            Some(seed) if looks_rounded(seed) => {
                warnings.push(format!(
                    "the seed {seed} may have been {ROUNDED}; compare it with the original's world.toml, because new \
                    rooms depend on it"
                ));
                Ok(seed)
            }
            Some(seed) => Ok(seed),
            None if double.fract() == 0.0 && (0.0..=u64::MAX as f64).contains(&double) => Err(format!(
                "`seed` is {}, which was {ROUNDED}; put back the one in the original's world.toml",
                self.seed
            )),
            None => Err(format!("`seed` is {}, and must be a whole number from 0 to {}", self.seed, u64::MAX)),
        }
    }
}
