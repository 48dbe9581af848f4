//! The chronicle: entries that name a line of `data/citadel/*.ftl`, and their rendering in a language.

use std::{collections::BTreeMap, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use serde::{Deserialize, Serialize};

use super::Overlord;
use crate::{Name, Seed, combat::EnemyKind};

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", include_str!("../../data/citadel/en.ftl")));
static RUSSIAN: LazyLock<Bundle> = LazyLock::new(|| bundle("ru", include_str!("../../data/citadel/ru.ftl")));

const RECENT_SECONDS: u32 = 20;

type Bundle = FluentBundle<FluentResource>;

fn bundle(language: &str, text: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.parse().expect("a valid language")]);
    // Terminals and game fonts draw the isolation marks as boxes.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned()).expect("the built-in text is valid");
    bundle.add_resource(resource).expect("the built-in text has no id twice");
    bundle
}

/// The Citadel's text in one language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `ru`
    Russian,
}

impl Language {
    /// The language for a tag such as `ru` or `en_GB.UTF-8`, if the Citadel's text is translated into it.
    pub fn of(tag: &str) -> Option<Language> {
        match tag.split(['-', '_', '.']).next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Language::English),
            "ru" => Some(Language::Russian),
            _ => None,
        }
    }

    /// The name of something by its group and key, such as `("overlord", "nyx")`. The groups are `overlord`, `class`,
    /// `hero`, `theme`, `hall` and `monster`.
    pub fn name(self, group: &str, key: &str) -> Option<String> {
        self.format(&format!("{group}-{key}"), None)
    }

    fn format(self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let bundle: &Bundle = if self == Language::Russian { &RUSSIAN } else { &ENGLISH };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(bundle.get_message(id)?.value()?, arguments, &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}

/// Whose tag an entry carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Speaker {
    /// The overlord, in purple.
    Overlord(Overlord),
    /// The party, in gold.
    Heroes,
    /// The chronicle itself, in cyan.
    Chronicle,
}

impl Speaker {
    /// The tag without its brackets, such as `VORTHAK`.
    pub fn tag(self, language: Language) -> String {
        let key = match self {
            Speaker::Overlord(overlord) => overlord.key(),
            Speaker::Heroes => "heroes",
            Speaker::Chronicle => "chronicle",
        };
        language.name("tag", key).unwrap_or_default()
    }

    /// The tag's sRGB colour.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Speaker::Overlord(_) => [190, 120, 255],
            Speaker::Heroes => [255, 204, 77],
            Speaker::Chronicle => [92, 225, 240],
        }
    }
}

/// An argument of a chronicle line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Word {
    Number(u32),
    /// The id of another message.
    Term(String),
    Player(Name),
}

impl Word {
    pub fn term(group: &str, key: &str) -> Word {
        Word::Term(format!("{group}-{key}"))
    }

    pub fn monster(kind: EnemyKind) -> Word {
        Word::term("monster", kind.key())
    }
}

/// One line of the chronicle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// Seconds since the saga began.
    pub second: u32,
    /// Whose line it is.
    pub speaker: Speaker,
    line: String,
    words: Vec<(String, Word)>,
}

impl Entry {
    /// The id of its message, such as `bard-2`.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// Its text without the tag. Returns `None` for an entry that only a later version knows; skip those.
    pub fn text(&self, language: Language) -> Option<String> {
        let mut arguments = FluentArgs::new();
        for (argument, word) in &self.words {
            let value = match word {
                Word::Number(number) => FluentValue::from(*number),
                Word::Term(id) => language.format(id, None)?.into(),
                Word::Player(name) => name.as_str().into(),
            };
            arguments.set(argument.as_str(), value);
        }
        language.format(&self.line, Some(&arguments))
    }
}

/// Picks chronicle lines. A topic's lines are `topic-1`, `topic-2` and so on. All are used before any repeats.
#[derive(Clone, Debug)]
pub(crate) struct LinePicker {
    seed: Seed,
    /// How many times each topic has come up, and at what second it last did.
    used: BTreeMap<String, (usize, u32)>,
}

impl LinePicker {
    pub fn new(seed: Seed) -> LinePicker {
        LinePicker { seed, used: BTreeMap::new() }
    }

    /// How many lines a topic has.
    pub fn lines(topic: &str) -> usize {
        (1..).take_while(|number| ENGLISH.has_message(&format!("{topic}-{number}"))).count()
    }

    /// Whether a topic has a line that has not been used.
    pub fn is_fresh(&self, topic: &str) -> bool {
        self.used.get(topic).map_or(0, |used| used.0) < LinePicker::lines(topic)
    }

    pub fn is_recent(&self, topic: &str, second: u32) -> bool {
        self.used.get(topic).is_some_and(|used| second < used.1 + RECENT_SECONDS)
    }

    pub fn write(&mut self, second: u32, speaker: Speaker, topic: &str, words: &[(&str, Word)]) -> Entry {
        let first = topic.bytes().fold(self.seed, |seed, byte| seed.mix(byte.into())).0 as u16;
        let used = self.used.entry(topic.to_owned()).or_default();
        let number = (usize::from(first) + used.0) % LinePicker::lines(topic).max(1) + 1;
        *used = (used.0 + 1, second);
        let words = words.iter().map(|(argument, word)| (argument.to_string(), word.clone())).collect();
        Entry { second, speaker, line: format!("{topic}-{number}"), words }
    }
}
