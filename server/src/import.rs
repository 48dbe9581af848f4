//! Makes a new world from an export.

use std::{io::BufRead, path::Path};

use crate::{
    Error,
    export::Line,
    lines::Lines,
    progress,
    store::{Manifest, Plot, Subject},
};

/// Reads the export called `source` into a vacant folder. Gives the world's manifest and its number of records.
pub(crate) fn import(export: impl BufRead, source: &str, world: &Path) -> Result<(Manifest, u64), Error> {
    let at = |number: u64, problem: String| {
        let problem: String = problem.chars().take(240).collect();
        Error::usage(format!("{source}, line {number}: {problem}"))
    };
    let mut lines = Lines::new(export).map(|(number, text)| {
        let line = text.map_err(|cause| cause.to_string()).and_then(|text| parse(&text));
        line.map(|line| (number, line)).map_err(|problem| at(number, problem))
    });
    let (number, first) = lines.next().ok_or_else(|| Error::usage(format!("{source} is empty")))??;
    let (format, manifest) = first.into_manifest().map_err(|problem| at(number, problem))?;

    let plot = Plot::take(world, false, "choose an empty or a new folder")?;
    let staging = plot.stage(manifest.clone())?;
    let (mut filling, mut records) = (staging.fill()?, 0);
    for line in progress::bar("Importing", None).wrap_iter(lines) {
        let (number, line) = line?;
        for pair in line.into_pairs(format).map_err(|problem| at(number, problem))? {
            let key = pair.0.clone();
            if !filling.insert(pair)? {
                return Err(at(number, format!("{} is on an earlier line too", Subject::of(&key))));
            }
            records += 1;
        }
    }
    drop(filling.finish()?);
    staging.swap_in(None)?;
    Ok((manifest, records))
}

fn parse(text: &str) -> Result<Line, String> {
    if !text.trim_start().starts_with('{') {
        return Err("expected a JSON object, as `hollow-server export` writes".into());
    }
    // The parser is given one line, so its own line number would mislead.
    serde_json::from_str(text).map_err(|cause| cause.to_string().replace(" at line 1 column", " at column"))
}
