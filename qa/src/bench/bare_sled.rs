//! The baseline for a world: sled with a 64 MiB cache, and 120-byte values written by two-tree transactions as large
//! as `pregen`'s commits.

use std::path::Path;

use anyhow::{Result, anyhow};
use hollow_shared::Seed;
use hollow_store::tools::pregen::{ROOMS_PER_LAYER, rooms_per_commit};
use rand::RngExt;
use sled::{Transactional, transaction::TransactionResult};

const CACHE_BYTES: u64 = 64 << 20;

/// Opens the database in `folder`, or makes one, and adds that many records.
pub fn fill(folder: &Path, records: u64) -> Result<()> {
    let database = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).open()?;
    let (values, counts) = (database.open_tree("values")?, database.open_tree("counts")?);
    let mut rng = Seed(0).rng();
    let layers =
        (0..records).step_by(ROOMS_PER_LAYER as usize).map(|first| first..records.min(first + ROOMS_PER_LAYER));
    let batches = layers.flat_map(|layer| {
        let size = rooms_per_commit((layer.end - layer.start) as usize);
        layer.clone().step_by(size).map(move |first| first..layer.end.min(first + size as u64))
    });
    for numbers in batches {
        let batch: Vec<(u64, [u8; 120])> = numbers.clone().map(|number| (number, rng.random())).collect();
        let stored: TransactionResult<()> = (&values, &counts).transaction(|(values, counts)| {
            for (number, value) in &batch {
                if values.get(number.to_be_bytes())?.is_none() {
                    values.insert(&number.to_be_bytes(), &value[..])?;
                }
            }
            counts.insert("count", &numbers.end.to_be_bytes())?;
            Ok(())
        });
        stored.map_err(|cause| anyhow!("bare sled failed: {cause:?}"))?;
    }
    database.flush()?;
    Ok(())
}
