//! Scenario files: reading one, and finding what is wrong with it before any server starts.

mod attempt;
mod expectation;
mod facts;
mod order;
mod play;
mod step;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use hollow_common::{files::read_text, timestamp::parse_span};
use hollow_shared::{Name, content::Content};
use serde::Deserialize;
use toml::Spanned;

use self::step::Step;
use crate::harness::{fatal::Fatal, test_server::Setup};

const KEYS: [&str; 6] = ["seed", "peaceful", "speed", "world", "timeout", "players"];
const MAX_PLAYERS: usize = 64;
/// Leaves room for the suffix that a name gets in a world that others play in.
const MAX_NAME_CHARS: usize = 17;

pub struct ScenarioFile {
    pub path: PathBuf,
    pub seed: Option<u64>,
    pub speed: Option<u32>,
    peaceful: bool,
    /// The folder, backup or export that it starts from.
    world: Option<PathBuf>,
    /// The real time that any step may take. None lets each step have its own.
    timeout: Option<Duration>,
    scripts: Vec<Script>,
    text: String,
}

/// One player's steps.
struct Script {
    name: Name,
    lines: Vec<Line>,
}

/// A step, and where and how it was written.
struct Line {
    number: usize,
    text: String,
    step: Step,
}

#[derive(Deserialize)]
struct Fields {
    seed: Option<Spanned<u64>>,
    #[serde(default)]
    peaceful: bool,
    speed: Option<Spanned<u32>>,
    world: Option<Spanned<PathBuf>>,
    timeout: Option<Spanned<toml::Value>>,
    #[serde(default)]
    players: BTreeMap<Spanned<String>, Vec<Spanned<String>>>,
}

/// Reads these files, and the `.toml` files in these folders.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<ScenarioFile>, Fatal> {
    let mut files = Vec::new();
    for path in paths {
        let cannot_read = |path: &Path, cause| Fatal::usage(format!("cannot read {}: {cause}", path.display()));
        let mut found = vec![path.clone()];
        if path.is_dir() {
            let entries = fs::read_dir(path).map_err(|cause| cannot_read(path, cause))?;
            // Editors and archivers leave hidden files, such as `._name.toml`.
            let is_scenario = |name: String| !name.starts_with('.') && name.to_lowercase().ends_with(".toml");
            found = entries
                .flatten()
                .filter(|entry| is_scenario(entry.file_name().display().to_string()))
                .map(|entry| entry.path())
                .collect();
            found.sort();
        }
        if found.is_empty() {
            return Err(Fatal::usage(format!(
                "{} has no scenario file, whose name would end in .toml",
                path.display()
            )));
        }
        for path in found {
            files.push(ScenarioFile::parse(&path, &read_text(&path).map_err(|cause| cannot_read(&path, cause))?)?);
        }
    }
    Ok(files)
}

/// The end of a message about a wrong word, such as "; the nearest is `go`".
pub fn nearest(word: &str, right: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distance = |right: &str| (strsim::damerau_levenshtein(&word, &right.to_lowercase()), !right.starts_with(&word));
    let found = right.into_iter().min_by_key(|right| distance(right.as_ref()));
    found.map(|right| format!("; the nearest is `{}`", right.as_ref())).unwrap_or_default()
}

impl ScenarioFile {
    pub fn parse(path: &Path, text: &str) -> Result<ScenarioFile, Fatal> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|found| found.0).collect();
        let line_of = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
        let refuse = |offset: usize, problem: &str| error_at(path, line_of(offset), problem);
        let toml_error = |cause: toml::de::Error| refuse(cause.span().map_or(0, |span| span.start), cause.message());
        let table: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(text).map_err(toml_error)?;
        if let Some((key, value)) = table.iter().find(|entry| !KEYS.contains(&entry.0.get_ref().as_str())) {
            let advice = if value.is_array() {
                "; a player goes below `[players]`".into()
            } else {
                nearest(key.get_ref(), KEYS)
            };
            return Err(refuse(key.span().start, &format!("there is no key `{key}`{advice}")));
        }
        let players = table.get("players").and_then(toml::Value::as_table).into_iter().flatten();
        if let Some((key, _)) =
            players.into_iter().find(|(key, value)| KEYS.contains(&key.as_str()) && !value.is_array())
        {
            let offset = text.rfind(&format!("\n{key}")).map_or(0, |offset| offset + 1);
            return Err(refuse(offset, &format!("`{key}` goes above `[players]`")));
        }
        let Fields { seed, peaceful, speed, world, timeout, players } = toml::from_str(text).map_err(toml_error)?;

        if let Some(speed) = speed.as_ref().filter(|speed| !(1..=64).contains(speed.get_ref())) {
            return Err(refuse(speed.span().start, "`speed` is from 1 to 64"));
        }
        if let Some((seed, _)) = seed.as_ref().zip(world.as_ref()) {
            return Err(refuse(seed.span().start, "a `world` has its own seed, so leave `seed` out"));
        }
        let find_world = |given: Spanned<PathBuf>| {
            let world = path.parent().unwrap_or(path).join(given.get_ref());
            let exists = world.is_file() || world.join("world.toml").is_file();
            let problem = format!("there is no world, backup or export at {}", world.display());
            exists.then_some(world).ok_or_else(|| refuse(given.span().start, &problem))
        };
        let world = world.map(find_world).transpose()?;
        let read_timeout = |span: Spanned<toml::Value>| {
            let seconds = span.get_ref().as_str().and_then(|text| parse_span(text).ok());
            seconds
                .map(Duration::from_secs)
                .ok_or_else(|| refuse(span.span().start, "`timeout` is a span in quotes, such as \"30s\""))
        };
        if !(1..=MAX_PLAYERS).contains(&players.len()) {
            return Err(refuse(
                0,
                &format!("a scenario has 1 to {MAX_PLAYERS} players, each a list of steps below `[players]`"),
            ));
        }

        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_by_key(|player| player.0.span().start);
        let mut names: Vec<Name> = Vec::new();
        for (key, _) in &players {
            names.push(read_name(key.get_ref(), &names).map_err(|problem| refuse(key.span().start, &problem))?);
        }
        let mut scripts = Vec::new();
        for (name, (_, steps)) in names.iter().zip(players) {
            let read_line = |text: Spanned<String>| {
                let number = line_of(text.span().start);
                let text = text.into_inner();
                match Step::parse(&text, name, &names) {
                    Ok(step) => Ok(Line { number, text, step }),
                    Err(problem) => Err(error_at(path, number, &problem)),
                }
            };
            scripts.push(Script {
                name: name.clone(),
                lines: steps.into_iter().map(read_line).collect::<Result<_, _>>()?,
            });
        }
        order::check(&scripts).map_err(|(line, problem)| error_at(path, line, &problem))?;
        Ok(ScenarioFile {
            path: path.into(),
            seed: seed.map(Spanned::into_inner),
            speed: speed.map(Spanned::into_inner),
            peaceful,
            world,
            timeout: timeout.map(read_timeout).transpose()?,
            scripts,
            text: text.into(),
        })
    }

    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().display().to_string()
    }

    pub fn has_world(&self) -> bool {
        self.world.is_some()
    }

    /// Refuses what cannot be done where the flags say to play.
    pub fn check_fits(&self, setup: &Setup) -> Result<(), Fatal> {
        let is_connected = setup.connect.is_some();
        if self.has_world() && (is_connected || setup.world.is_some()) {
            let problem = "it has a `world` of its own, so it takes neither --connect nor --world";
            return Err(Fatal::usage(format!("{}: {problem}", self.path.display())));
        }
        // Any other world may have more items, from a pack, and more players.
        let is_new_world = !is_connected && !self.has_world() && setup.world.is_none();
        for Line { number, text, step } in self.scripts.iter().flat_map(|script| &script.lines) {
            let problem = match step {
                Step::Restart { .. } if is_connected => "with --connect, the server is not ours to stop".into(),
                _ if is_connected && setup.world.is_none() && step.needs_folder() => {
                    format!("with --connect, `{text}` also needs the server's folder as --world")
                }
                _ if is_new_world && let Err(problem) = self.check_words(step) => problem,
                _ => continue,
            };
            return Err(error_at(&self.path, *number, &problem));
        }
        Ok(())
    }

    /// The keys that it has and that a running server cannot follow.
    pub fn keys_for_own_server(&self) -> Vec<&'static str> {
        let keys = [("seed", self.seed.is_some()), ("peaceful", self.peaceful), ("speed", self.speed.is_some())];
        keys.into_iter().filter_map(|(key, is_set)| is_set.then_some(key)).collect()
    }

    /// Checks a step's item or player. A misspelt one would make `lacks` pass.
    fn check_words(&self, step: &Step) -> Result<(), String> {
        let names = || self.scripts.iter().map(|script| script.name.as_str());
        let check_item = |key| step::find_item(Content::default(), key).map(drop);
        match step {
            Step::Item(_, key) => check_item(key),
            Step::Refused(step) => self.check_words(step),
            Step::Expect(it) if let Some(key) = it.member_of(&["kit.pack", "kit.worn"]) => check_item(key),
            Step::Expect(it) => match it.member_of(&["sees", "party", "cleared_by"]) {
                Some(name) if names().all(|other| other != name) => {
                    Err(format!("`{name}` is no player{}", nearest(name, names())))
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

fn read_name(text: &str, earlier: &[Name]) -> Result<Name, String> {
    let name: Name = text.parse().map_err(|cause| format!("`{text}` cannot be a player: {cause}"))?;
    if name.as_str().chars().count() > MAX_NAME_CHARS {
        return Err(format!("a scenario's player has a name of at most {MAX_NAME_CHARS} characters"));
    }
    match earlier.iter().find(|other| other.likenesses().iter().zip(name.likenesses()).any(|(a, b)| *a == b)) {
        Some(other) => Err(format!("a server takes {name} and {other} for one name")),
        None => Ok(name),
    }
}

fn error_at(path: &Path, line: usize, problem: &str) -> Fatal {
    let problem: String = problem.chars().take(400).collect();
    Fatal::usage(format!("{}, line {line}: {problem}", path.display()))
}
