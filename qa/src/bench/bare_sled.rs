//! The baseline for a world: sled with a 64 MiB cache, and 120-byte values written by one two-tree transaction each.

use std::path::Path;

use anyhow::{Result, anyhow};
use hollow_shared::Seed;
use rand::RngExt;
use sled::{Transactional, transaction::TransactionResult};

const CACHE_BYTES: u64 = 64 << 20;

/// Opens the database in `folder`, or makes one, and adds that many records.
pub fn fill(folder: &Path, records: u64) -> Result<()> {
    let database = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).open()?;
    let (values, counts) = (database.open_tree("values")?, database.open_tree("counts")?);
    let (mut rng, mut value) = (Seed(0).rng(), [0u8; 120]);
    for number in 0..records {
        rng.fill(&mut value[..]);
        let stored: TransactionResult<()> = (&values, &counts).transaction(|(values, counts)| {
            if values.get(number.to_be_bytes())?.is_none() {
                values.insert(&number.to_be_bytes(), &value[..])?;
                counts.insert("count", &number.to_be_bytes())?;
            }
            Ok(())
        });
        stored.map_err(|cause| anyhow!("bare sled failed: {cause:?}"))?;
    }
    database.flush()?;
    Ok(())
}
