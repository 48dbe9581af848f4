//! A bug report as a new folder in the profile. A browser has `download.rs` in its place.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use hollow_common::timestamp::Timestamp;

pub struct Report(PathBuf);

impl Report {
    /// Writes the files that are ready, each with its name.
    pub fn start(profile: &Path, files: Vec<(String, Vec<u8>)>) -> Result<Report, String> {
        let reports = profile.join("reports");
        let report = Report(new_folder(&reports).map_err(|error| format!("{}: {error}", reports.display()))?);
        files.iter().try_for_each(|(name, bytes)| report.write(name, bytes))?;
        Ok(report)
    }

    /// Adds the last file, and returns where the report is.
    pub fn finish(&mut self, last: Option<(&str, &[u8])>) -> Result<PathBuf, String> {
        last.into_iter().try_for_each(|(name, bytes)| self.write(name, bytes))?;
        Ok(self.0.clone())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let file = self.0.join(name);
        fs::write(&file, bytes).map_err(|error| format!("{}: {error}", file.display()))
    }
}

/// Creates a folder named for the time in UTC, with a number added if that name is taken.
fn new_folder(reports: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(reports)?;
    let stamp = Timestamp::now().file_stamp();
    let mut folder = reports.join(&stamp);
    for number in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                folder = reports.join(format!("{stamp}_{number}"))
            }
            made => return made.and_then(|()| std::path::absolute(folder)),
        }
    }
    Ok(folder)
}
