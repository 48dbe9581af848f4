//! Unpacks the files of a backup or a world from a tar archive that any tool made, gzipped or not.
//!
//! For safety, only plain files with the expected names are written, into numbered folders. No link is created, and no
//! folder name comes from the archive.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Cursor, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
};

use hollow_common::error::OnFile;
use tar::{Entry, EntryType, PaxExtensions};

use super::{
    CHECKSUM, FILES, MANIFEST, MAX_ENTRY_BYTES,
    error::{ArchiveError, shorten},
    gunzip::{Gunzip, expect_only_padding},
    max_unpacked_bytes,
};
use crate::file_type::FileType;

pub(super) const DATABASE: &str = "database";
const COUNTER: &str = "commits";
/// In a world's folder while a swap is unfinished.
const UNFINISHED_SWAP: &str = "swap.ready";
const MAX_GZIP_LAYERS: usize = 4;
/// The largest long name or extended header.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Unpacks under `temp`, and gives the folder that holds the archive's backup or world.
pub(super) fn unpack(mut file: &File, temp: &Path) -> Result<PathBuf, ArchiveError> {
    let bytes_left = max_unpacked_bytes(file.metadata()?.len());
    file.rewind()?;
    let (file_type, mut stream) = remove_gzip(file)?;
    let mut unpacker = Unpacker { temp, bytes_left, folders: BTreeMap::new() };
    let unpacked = match file_type {
        FileType::Tar => unpacker.unpack_all(&mut stream),
        other => Err(not_a_tar(other)),
    };
    if let Err(ArchiveError::Unsuitable(_)) = unpacked {
        // Damage can make a backup look like another kind of file, so let gzip verify its checksum first.
        io::copy(&mut stream.take(bytes_left), &mut io::sink())?;
    }
    let has_end_marker = unpacked?;
    let folder = unpacker.outermost_world()?;
    // Without a checksum, only the end marker shows that no file is missing.
    if !has_end_marker && !folder.join(CHECKSUM).exists() {
        return Err(ArchiveError::Damaged(ErrorKind::UnexpectedEof.into()));
    }
    Ok(folder)
}

/// The bytes inside all layers of gzip, and what they are.
fn remove_gzip<'a>(file: &'a File) -> io::Result<(FileType, Box<dyn Read + 'a>)> {
    let mut stream: Box<dyn Read + 'a> = Box::new(BufReader::new(file));
    let mut layers = 0;
    loop {
        let mut head = Vec::new();
        stream.by_ref().take(FileType::HEAD_BYTES as u64).read_to_end(&mut head)?;
        if head.is_empty() {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let file_type = FileType::of(&head);
        stream = Box::new(Cursor::new(head).chain(stream));
        if file_type != FileType::Gzip || layers == MAX_GZIP_LAYERS {
            return Ok((file_type, stream));
        }
        stream = Box::new(Gunzip::new(BufReader::new(stream)));
        layers += 1;
    }
}

fn not_a_tar(file_type: FileType) -> ArchiveError {
    ArchiveError::Unsuitable(match file_type {
        FileType::OtherArchive { name, command } => {
            format!("is {name}, which this program does not read; unpack it with `{command}`, and restore the result")
        }
        FileType::Gzip => format!("is gzipped over {MAX_GZIP_LAYERS} times; unpack it with `gunzip` first"),
        FileType::Json => "is JSON, not a backup; an export is read with `hollow-server import`".into(),
        _ => "is not a backup, or its start is damaged: it is not a tar archive; check the file's name".into(),
    })
}

struct Unpacker<'a> {
    temp: &'a Path,
    /// How many more bytes may be unpacked.
    bytes_left: u64,
    /// Each folder of the archive that has files of a world, by its path there.
    folders: BTreeMap<PathBuf, UnpackedFolder>,
}

struct UnpackedFolder {
    /// Where its files are written.
    unpacked: PathBuf,
    has_manifest: bool,
    /// Why it cannot be restored. This matters only if it turns out to be the world.
    refusal: Option<String>,
}

/// What the headers before an entry say about it.
#[derive(Default)]
struct Extensions {
    name: Option<String>,
    is_sparse: bool,
}

impl Unpacker<'_> {
    /// Says whether the archive ends with blocks of zeros, as a whole one does.
    fn unpack_all(&mut self, stream: impl Read) -> Result<bool, ArchiveError> {
        let mut tar = tar::Archive::new(stream);
        let mut extensions = Extensions::default();
        // Raw, or the tar reader would itself load a long name or an extended header of any size.
        for entry in tar.entries()?.raw(true) {
            let mut entry = entry?;
            let entry_type = entry.header().entry_type();
            let short_name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let is_extension = matches!(
                entry_type,
                EntryType::GNULongName | EntryType::GNULongLink | EntryType::XHeader | EntryType::XGlobalHeader
            );
            if is_extension && entry.size() > MAX_HEADER_BYTES {
                return Err(ArchiveError::out_of_place(&short_name));
            }
            self.bytes_left =
                self.bytes_left.checked_sub(entry.size().saturating_add(512)).ok_or(ArchiveError::TooLarge)?;
            if is_extension {
                extensions.read(&mut entry)?;
            } else {
                let Extensions { name, is_sparse } = std::mem::take(&mut extensions);
                self.unpack_entry(&name.unwrap_or(short_name), is_sparse || entry_type.is_gnu_sparse(), entry)?;
            }
        }
        // Reading to the end makes gzip verify its own checksum.
        Ok(expect_only_padding(tar.into_inner())? > 0)
    }

    fn unpack_entry(&mut self, name: &str, is_sparse: bool, mut entry: Entry<impl Read>) -> Result<(), ArchiveError> {
        let components: Vec<&str> =
            name.split(['/', '\\']).filter(|component| !["", "."].contains(component)).collect();
        if name.starts_with(['/', '\\']) || components.contains(&"..") {
            return Err(ArchiveError::out_of_place(name));
        }
        let Some(depth) = (0..components.len()).find(|&depth| is_part_of_world(&components[depth..])) else {
            return Ok(());
        };
        let parent = components[..depth].iter().collect::<PathBuf>();
        let part = components[depth..].join("/");
        // A world inside another, such as one set aside in its backups, is not the one to restore.
        if parent.ancestors().skip(1).any(|outer| self.folders.get(outer).is_some_and(|outer| outer.has_manifest)) {
            return Ok(());
        }
        let unpacked = self.temp.join(self.folders.len().to_string());
        let folder =
            self.folders.entry(parent).or_insert(UnpackedFolder { unpacked, has_manifest: false, refusal: None });
        folder.has_manifest |= part == MANIFEST;

        let entry_type = entry.header().entry_type();
        if part.starts_with(UNFINISHED_SWAP) {
            folder.refusal =
                Some("was packed while its world was being replaced; unpack it and restore the folder".into());
        } else if is_sparse {
            folder.refusal = Some(format!("holds `{part}` as a sparse file; unpack it and restore the folder"));
        } else if entry_type.is_symlink() || entry_type.is_hard_link() {
            folder.refusal = Some(format!(
                "holds only a link for `{part}`, and a link has no place in a backup; pack the folder again with \
                `tar --dereference --hard-dereference`, which packs what a link points to"
            ));
        } else if entry_type.is_file() {
            if entry.size() > MAX_ENTRY_BYTES && !part.starts_with(DATABASE) {
                return Err(ArchiveError::TooLarge);
            }
            let size = entry.size();
            write_file(&mut entry, size, &folder.unpacked.join(part))?;
        }
        Ok(())
    }

    /// The unpacked files of the folder with a manifest or a database that is nearest the top of the archive.
    fn outermost_world(self) -> Result<PathBuf, ArchiveError> {
        let depth = |path: &Path| path.components().count();
        let is_world = |folder: &UnpackedFolder| folder.has_manifest || folder.unpacked.join(DATABASE).exists();
        let mut worlds: Vec<_> = self.folders.into_iter().filter(|(_, folder)| is_world(folder)).collect();
        worlds.sort_by_key(|(path, _)| depth(path));
        let mut worlds = worlds.into_iter();
        let Some((path, folder)) = worlds.next() else {
            return Err(ArchiveError::Unsuitable(format!(
                "is not a backup: it is a tar archive with no {MANIFEST}; if a backup is inside, unpack it and name that"
            )));
        };
        if let Some((other, _)) = worlds.find(|(other, _)| !other.starts_with(&path)) {
            let [one, other] = [path, other].map(|path| shorten(&path.to_string_lossy()));
            return Err(ArchiveError::Unsuitable(format!(
                "holds several worlds, such as `{one}` and `{other}`; unpack it and restore the folder of one"
            )));
        }
        folder.refusal.map_or(Ok(folder.unpacked), |refusal| Err(ArchiveError::Unsuitable(refusal)))
    }
}

impl Extensions {
    fn read(&mut self, header: &mut Entry<impl Read>) -> io::Result<()> {
        let text = |bytes: &[u8]| Some(String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned());
        let mut bytes = Vec::new();
        header.read_to_end(&mut bytes)?;
        match header.header().entry_type() {
            EntryType::GNULongName => self.name = text(&bytes),
            // The parser fails on a binary value with a line feed in it, as macOS writes. None of those is needed.
            EntryType::XHeader => {
                for field in PaxExtensions::new(&bytes).flatten() {
                    match field.key_bytes() {
                        b"path" if !self.is_sparse => self.name = text(field.value_bytes()),
                        b"GNU.sparse.name" => (self.name, self.is_sparse) = (text(field.value_bytes()), true),
                        b"GNU.sparse.size" => self.is_sparse = true,
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a backup or a world has something at this path that a restore needs.
fn is_part_of_world(components: &[&str]) -> bool {
    let is_number = |component: &str| component.len() <= 20 && component.bytes().all(|byte| byte.is_ascii_digit());
    let is_plain = |component: &str| {
        component.len() <= 64 && component.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
    };
    match *components {
        [UNFINISHED_SWAP, ..] | [MANIFEST | CHECKSUM | COUNTER | DATABASE | "records"] => true,
        [name] => FILES.contains(&name),
        ["records", number] | [DATABASE, "blobs", number] => is_number(number),
        [DATABASE, name] => {
            ["db", "conf", "blobs"].contains(&name)
                || (is_plain(name) && (name.starts_with("snap.") || name.starts_with("digest")))
        }
        _ => false,
    }
}

/// Copies by hand, because a failure to read means a damaged archive and a failure to write does not.
fn write_file(from: &mut impl Read, size: u64, path: &Path) -> Result<(), ArchiveError> {
    let created = fs::create_dir_all(hollow_common::files::folder_of(path)).and_then(|()| File::create(path));
    let mut file = created.cannot("write", path)?;
    let mut buffer = vec![0; size.min(1 << 20) as usize];
    let mut left = size;
    while left > 0 {
        buffer.truncate(left.min(1 << 20) as usize);
        from.read_exact(&mut buffer)?;
        file.write_all(&buffer).cannot("write", path)?;
        left -= buffer.len() as u64;
    }
    Ok(())
}
