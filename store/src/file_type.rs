//! Detects a file's type from its first bytes, so that an error can say what a wrong file is.

use std::io::Read;

use hollow_common::lines;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Gzip,
    Tar,
    /// Packed in a way that this program does not read: what it is, and the command that unpacks it.
    OtherArchive {
        name: &'static str,
        command: &'static str,
    },
    Json,
    Unknown,
}

/// The first bytes of each other kind of archive, its name, and the command that unpacks it.
const OTHER_ARCHIVES: [(&[u8], &str, &str); 6] = [
    (b"PK\x03\x04", "a zip archive", "unzip"),
    (b"\xfd7zXZ\0", "compressed with xz", "unxz"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", "unzstd"),
    (b"BZh", "compressed with bzip2", "bunzip2"),
    (b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", "7z x"),
    (b"Rar!\x1a\x07", "a RAR archive", "unrar x"),
];

impl FileType {
    /// How many bytes [`FileType::of`] needs: one tar header.
    pub const HEAD_BYTES: usize = 512;

    /// The type of the file that begins with `head`.
    pub fn of(head: &[u8]) -> FileType {
        if head.starts_with(b"\x1f\x8b") {
            FileType::Gzip
        } else if is_tar_header(head) {
            FileType::Tar
        } else if let Some(&(_, name, command)) = OTHER_ARCHIVES.iter().find(|(magic, ..)| head.starts_with(magic)) {
            FileType::OtherArchive { name, command }
        } else if is_json(head) {
            FileType::Json
        } else {
            FileType::Unknown
        }
    }
}

/// The oldest tar headers have no magic number, and are known by their checksum.
fn is_tar_header(head: &[u8]) -> bool {
    head.get(..FileType::HEAD_BYTES).is_some_and(|block| {
        let found = tar::Header::from_byte_slice(block);
        let mut summed = found.clone();
        summed.set_cksum();
        found.as_ustar().is_some() || found.as_gnu().is_some() || found.cksum().ok() == summed.cksum().ok()
    })
}

fn is_json(head: &[u8]) -> bool {
    let mut text = Vec::new();
    lines::as_utf8(head).read_to_end(&mut text).is_ok()
        && text.iter().find(|&&byte| !byte.is_ascii_whitespace() && byte != b'[') == Some(&b'{')
}
