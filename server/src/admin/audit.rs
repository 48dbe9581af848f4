//! The audit trail: who did what to whom, when, and whether it worked. It is a file of JSON lines in the world's folder.
//!
//! It is no part of the database, so that turning the world back does not turn it back.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use hollow_common::{files, mutex::lock, timestamp::Timestamp};
use hollow_shared::{Name, protocol::login::WorldId};
use serde::{Deserialize, Serialize};

const FILE: &str = "audit.jsonl";
const OLDER_FILE: &str = "audit.1.jsonl";
/// A file of this size replaces the older one.
const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AuditEntry {
    pub time: String,
    /// A player's name, or `admin`.
    pub by: String,
    /// `admin`, `host`, `moderator` or `player`.
    pub role: String,
    pub order: String,
    /// A name or an address.
    pub target: Option<String>,
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The end of a ban or a mute, or the time of a stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_name: Option<String>,
    /// The rest of the order, such as a teleport's cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// In a report, the last lines that its target had said.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct AuditTrail {
    world: PathBuf,
    id: WorldId,
    writing: Mutex<()>,
    /// Each new name, by the old one in lower case. It is read when it is first needed.
    renames: Mutex<Option<HashMap<String, String>>>,
}

impl AuditEntry {
    pub fn log(&self) {
        let AuditEntry { by, role, order, target, ok, error, reason, until, new_name, detail, .. } = self;
        tracing::info!(by, role, order, target, ok, error, reason, until, new_name, detail, "admin");
    }

    fn names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let by = Some(&mut self.by).filter(|_| self.role != "admin");
        by.into_iter().chain(&mut self.target).chain(&mut self.new_name)
    }
}

impl AuditTrail {
    pub fn of(world: &Path, id: WorldId) -> AuditTrail {
        AuditTrail { world: world.into(), id, writing: Mutex::default(), renames: Mutex::default() }
    }

    /// Writes an entry to the file. The order has been carried out, so a failure is only logged.
    pub fn record(&self, mut entry: AuditEntry) {
        entry.time = Timestamp::now().to_string();
        if let Err(cause) = self.append(&entry) {
            tracing::error!("cannot write {}: {cause}", self.world.join(FILE).display());
        }
        if entry.new_name.is_some() {
            *lock(&self.renames) = None;
        }
    }

    /// The latest name of the hero who was renamed from this one.
    pub fn renamed_from(&self, old: &str) -> Option<Name> {
        let read = || {
            let mut renames = HashMap::<String, String>::new();
            for entry in self.read(None).unwrap_or_default().into_iter().filter(|entry| entry.ok) {
                let Some((old, new)) = entry.target.zip(entry.new_name) else { continue };
                renames.values_mut().filter(|name| **name == old).for_each(|name| name.clone_from(&new));
                renames.insert(old.to_lowercase(), new);
            }
            renames
        };
        lock(&self.renames).get_or_insert_with(read).get(&old.to_lowercase())?.parse().ok()
    }

    /// The entries, oldest first. With a `player`, only those by or about them, under any of their names.
    pub fn read(&self, player: Option<&Name>) -> io::Result<Vec<AuditEntry>> {
        let mut entries = [self.read_file(OLDER_FILE)?, self.read_file(FILE)?].concat();
        if let Some(player) = player {
            let mut is_theirs = vec![false; entries.len()];
            let later_name = self.renamed_from(player.as_str()).map(String::from);
            for name in [player.to_string(), self.pseudonym(player)].into_iter().chain(later_name) {
                visit_mentions(&mut entries, name, |index, _, _| is_theirs[index] = true);
            }
            entries = entries.into_iter().zip(is_theirs).filter_map(|(entry, keep)| keep.then_some(entry)).collect();
        }
        Ok(entries)
    }

    /// What stands for a deleted player. Only someone who knows the name can tell that it is theirs.
    pub fn pseudonym(&self, name: &Name) -> String {
        let hash = blake3::Hasher::new().update(&self.id.0).update(name.as_str().to_lowercase().as_bytes()).finalize();
        format!("(deleted {})", &hash.to_hex()[..8])
    }

    /// Replaces a player's names with their pseudonym, and drops the free text of the entries about them.
    pub fn forget(&self, name: &Name) -> io::Result<()> {
        let _writing = lock(&self.writing);
        let older = self.read_file(OLDER_FILE)?;
        let older_count = older.len();
        let mut entries = [older, self.read_file(FILE)?].concat();
        let pseudonym = self.pseudonym(name);
        visit_mentions(&mut entries, name.to_string(), |_, entry, names| {
            let is_theirs = |other: &str| names.contains(&other.to_lowercase());
            if entry.target.as_deref().is_some_and(is_theirs) {
                entry.reason = None;
                entry.error = None;
                entry.chat.clear();
            }
            entry.names_mut().filter(|other| is_theirs(other)).for_each(|other| other.clone_from(&pseudonym));
        });
        // A failed order for a misspelt name suggests the right one.
        entries.iter_mut().for_each(|entry| _ = entry.error.take_if(|error| error.contains(name.as_str())));
        let (older, newer) = entries.split_at(older_count);
        for (file, entries) in [(OLDER_FILE, older), (FILE, newer)].into_iter().filter(|part| !part.1.is_empty()) {
            let lines: String = entries.iter().map(line).collect();
            files::write_private(&self.world.join(file), lines.as_bytes())?;
        }
        Ok(())
    }

    fn append(&self, entry: &AuditEntry) -> io::Result<()> {
        let _writing = lock(&self.writing);
        let path = self.world.join(FILE);
        if fs::metadata(&path).is_ok_and(|file| file.len() >= MAX_FILE_BYTES) {
            fs::rename(&path, self.world.join(OLDER_FILE))?;
        }
        if !path.exists() {
            files::create_private(&path, b"")?;
        }
        let mut file = File::options().append(true).open(path)?;
        file.write_all(line(entry).as_bytes())?;
        file.sync_data()
    }

    /// A line that a kill left unfinished is skipped.
    fn read_file(&self, name: &str) -> io::Result<Vec<AuditEntry>> {
        let file = match File::open(self.world.join(name)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            file => file?,
        };
        let lines: Vec<Vec<u8>> = BufReader::new(file).split(b'\n').collect::<io::Result<_>>()?;
        Ok(lines.iter().filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }
}

fn line(entry: &AuditEntry) -> String {
    serde_json::to_string(entry).unwrap_or_default() + "\n"
}

/// Calls `visit` for each entry that names a player, newest first, and follows them back through their renames.
///
/// `visit` gets the entry's index, and the names that are the player's in that entry, in lower case.
fn visit_mentions(entries: &mut [AuditEntry], name: String, mut visit: impl FnMut(usize, &mut AuditEntry, &[String])) {
    let mut name = name.to_lowercase();
    for (index, entry) in entries.iter_mut().enumerate().rev() {
        let mut names = vec![name.clone()];
        if entry.ok && entry.new_name.as_ref().is_some_and(|new| new.to_lowercase() == name) {
            name = entry.target.as_deref().unwrap_or_default().to_lowercase();
            names.push(name.clone());
        }
        if entry.names_mut().any(|other| names.contains(&other.to_lowercase())) {
            visit(index, entry, &names);
        }
    }
}
