//! A bug report as one tar file that the browser downloads. `output.rs` has the same items, and their docs.

use std::{
    io,
    path::{Path, PathBuf},
};

use hollow_common::timestamp::Timestamp;

use crate::platform::page_script;

pub struct Report(Vec<(String, Vec<u8>)>);

impl Report {
    pub fn start(_: &Path, files: Vec<(String, Vec<u8>)>) -> Result<Report, String> {
        Ok(Report(files))
    }

    pub fn finish(&mut self, last: Option<(&str, &[u8])>) -> Result<PathBuf, String> {
        self.0.extend(last.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
        let now = Timestamp::now();
        let name = format!("hollow-spiral-{}.tar", now.file_stamp());
        page_script::download(&name, &self.pack(now).map_err(|error| error.to_string())?);
        Ok(name.into())
    }

    fn pack(&self, now: Timestamp) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        for (name, bytes) in &self.0 {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(now.0.unsigned_abs() / 1000);
            archive.append_data(&mut header, name, &bytes[..])?;
        }
        archive.into_inner()
    }
}
