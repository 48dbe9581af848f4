//! Saves the realm's batches somewhere that outlives the program.

use hollow_realm::{Batch, Receipt, Store};
use hollow_store::{MemoryDatabase, Unsaved, store_batch};

/// Where a solo world's records are kept. No method may block.
pub trait Storage: Send {
    /// Starts to save all of `changes`, or none of them, after all earlier ones. After a failure it saves nothing more.
    fn save(&mut self, changes: Unsaved);

    /// Whether everything so far has been saved.
    fn is_saved(&self) -> Result<bool, StorageError>;
}

/// Why a [`Storage`] saves nothing more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageError {
    /// The world has been opened elsewhere, such as in another tab.
    TakenOver,
    /// A write failed, for this reason.
    Failed(String),
}

/// The realm's [`Store`]. It commits in memory at once, and holds back the receipt until the storage has saved.
pub(crate) struct SavingStore {
    database: MemoryDatabase,
    storage: Box<dyn Storage>,
    receipt: Option<Receipt>,
    /// Cleared when the player has left. There is then nobody to tell, so nothing waits for the storage.
    pub waits_for_storage: bool,
}

impl SavingStore {
    pub fn new(database: MemoryDatabase, storage: Box<dyn Storage>) -> SavingStore {
        SavingStore { database, storage, receipt: None, waits_for_storage: true }
    }

    /// Why the storage saves nothing more, if that is so.
    pub fn error(&self) -> Option<StorageError> {
        self.storage.is_saved().err()
    }
}

impl Store for SavingStore {
    type Error = StorageError;

    fn submit(&mut self, batch: Batch) {
        let Ok(receipt) = store_batch(&self.database, batch);
        self.receipt = Some(receipt);
        let changes = self.database.take_unsaved();
        if !changes.writes.is_empty() {
            self.storage.save(changes);
        }
    }

    fn poll(&mut self) -> Result<Option<Receipt>, StorageError> {
        let is_ready = self.storage.is_saved()? || !self.waits_for_storage;
        Ok(self.receipt.take_if(|_| is_ready))
    }
}
