//! A world's export, kept in a temporary file so that one of any size can be read and compared.

use std::{
    fs::File,
    io::{BufRead, BufReader, Seek},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::harness::process::ServerCommand;

pub struct Export(File);

impl From<File> for Export {
    fn from(file: File) -> Export {
        Export(file)
    }
}

impl Export {
    pub fn of(cli: &ServerCommand) -> Result<Export> {
        let file = tempfile::tempfile().context("cannot write in the temporary folder")?;
        let ended = cli.command(&["export"])?.stdout(file.try_clone()?).output().context("cannot run hollow-server")?;
        ensure!(
            ended.status.success(),
            "`hollow-server export` failed: {}",
            String::from_utf8_lossy(&ended.stderr).trim()
        );
        Ok(Export(file))
    }

    /// Its records, from the first.
    pub fn lines(&self) -> Result<impl Iterator<Item = Result<Value>>> {
        (&self.0).rewind()?;
        Ok(BufReader::new(&self.0).lines().map(|line| serde_json::from_str(&line?).context("the export is not JSON")))
    }

    /// Whether both have just the same records.
    pub fn is_same_as(&self, other: &Export) -> Result<bool> {
        let mut theirs = other.lines()?;
        for line in self.lines()? {
            if Some(line?) != theirs.next().transpose()? {
                return Ok(false);
            }
        }
        Ok(theirs.next().is_none())
    }

    /// Checks that each record of `older` is here with every field as it was, and counts them. Records and fields may
    /// have been added, and the format raised.
    pub fn keeps_all_of(&self, older: &Export) -> Result<u64> {
        let (mut ours, mut records) = (self.lines()?, 0);
        for was in older.lines()? {
            let mut was = was?;
            let label = subject(&was);
            let now = ours.find(|line| line.as_ref().map_or(true, |line| subject(line) == label));
            let now = now.with_context(|| format!("{label} is gone"))??;
            if was["type"] == "world" {
                was["format"] = now["format"].clone();
                was["records"] = now["records"].clone();
            } else {
                records += 1;
            }
            keeps(&now, &was, "").with_context(|| format!("{label} changed"))?;
        }
        Ok(records)
    }
}

/// What a line is the record of, such as `player "Ada"`.
fn subject(line: &Value) -> String {
    let kind = line["type"].as_str().unwrap_or_default();
    let fields: &[&str] = if kind == "player" { &["name"] } else { &["name", "cell", "address", "number", "key"] };
    fields.iter().filter_map(|field| line.get(field)).fold(kind.into(), |text, value| format!("{text} {value}"))
}

fn keeps(now: &Value, was: &Value, path: &str) -> Result<()> {
    match was.as_object().filter(|_| now.is_object()) {
        Some(fields) => fields.iter().try_for_each(|(name, was)| keeps(&now[name], was, &format!("{path}.{name}"))),
        None if now == was => Ok(()),
        None => bail!("`{}` was {was}, and is {now}", path.trim_start_matches('.')),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const OLD: &str = r#"{"type":"world","format":1,"seed":7,"records":2}
{"type":"player","name":"Ada","cell":[1,0,0],"progress":{"blades":2}}
{"type":"room","cell":[0,0,0],"cleared":true}"#;

    fn result(new: &str) -> Result<u64, String> {
        let [new, old] = [new, OLD].map(|text| {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(text.as_bytes()).unwrap();
            Export(file)
        });
        new.keeps_all_of(&old).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn a_migration_may_add_records_and_fields() {
        let new = OLD.replace(r#""format":1"#, r#""format":2"#).replace(r#""blades":2"#, r#""blades":2,"more":1"#);
        let new = new.replace(r#""records":2"#, r#""records":3"#);

        assert_eq!(result(&new.replacen('\n', "\n{\"type\":\"account\",\"name\":\"Ada\"}\n", 1)), Ok(2));
    }

    #[test]
    fn a_dropped_field_or_record_is_named() {
        let dropped = result(&OLD.replace(r#""blades":2"#, ""));

        assert_eq!(dropped, Err(r#"player "Ada" changed: `progress.blades` was 2, and is null"#.into()));
        assert_eq!(result(&OLD.replace("[0,0,0]", "[0,0,1]")), Err("room [0,0,0] is gone".into()));
    }
}
