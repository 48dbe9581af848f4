//! Every word that the player reads, in Russian and English, through Fluent.

use std::fmt::Display;

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use hollow_shared::{
    progress::Item,
    world::{Biome, Room, RoomKind},
};
use serde::{Deserialize, Serialize};

use crate::{
    app::Step,
    pack::{self, Pack},
    settings::Settings,
};

/// A language that the game speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Ru,
    #[default]
    En,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Ru, Language::En];

    /// The language for a system locale such as `ru-RU`.
    pub fn of_locale(locale: &str) -> Language {
        let code = locale.split(['-', '_']).next();
        Language::ALL.into_iter().find(|language| code == Some(language.code())).unwrap_or_default()
    }

    fn code(self) -> &'static str {
        ["ru", "en"][self as usize]
    }

    fn file(self) -> String {
        format!("text/{}.ftl", self.code())
    }
}

/// The values for a message's placeholders.
pub type Values<'a> = &'a [(&'a str, &'a dyn Display)];

/// The messages of the chosen language.
#[derive(Resource)]
pub struct Words {
    language: Language,
    bundles: [FluentBundle<FluentResource>; 2],
}

impl Words {
    pub fn language(&self) -> Language {
        self.language
    }

    /// A message.
    pub fn say(&self, key: &str) -> String {
        self.tell(key, &[])
    }

    /// A message with its placeholders filled.
    pub fn tell(&self, key: &str, values: Values) -> String {
        let found = self.find(key, values);
        #[cfg(test)]
        assert!(found.is_some(), "no message is called {key}");
        found.unwrap_or_else(|| key.to_owned())
    }

    /// A message that may not exist, such as the name of a kind that only a later server knows.
    pub fn find(&self, key: &str, values: Values) -> Option<String> {
        let bundle = &self.bundles[self.language as usize];
        let values: FluentArgs = values.iter().map(|(name, value)| (*name, value.to_string())).collect();
        Some(bundle.format_pattern(bundle.get_message(key)?.value()?, Some(&values), &mut Vec::new()).into_owned())
    }

    pub fn item(&self, item: Item) -> String {
        self.find(&format!("item-{}", item.key()), &[]).unwrap_or_else(|| self.say("card-unknown"))
    }

    pub fn biome(&self, biome: Biome) -> String {
        self.find(&format!("biome-{}", biome.key()), &[]).unwrap_or_else(|| self.say("card-unknown"))
    }

    /// Each biome has three halls, which repeat with depth. Every third is the boss's.
    pub fn room(&self, room: &Room) -> String {
        let hall = self.find(&format!("hall-{}-{}", room.biome.key(), room.cell.depth().0 % 3), &[]);
        match room.kind {
            RoomKind::Start => self.say("room-start"),
            RoomKind::Treasury => self.say("room-treasury"),
            _ => hall.unwrap_or_else(|| self.biome(room.biome)),
        }
    }

    /// Health or damage, to a tenth and with no trailing zero. What is left of a life never shows as 0.
    pub fn amount(&self, amount: f32) -> String {
        let tenths = (amount * 10.0).round().max(if amount > 0.0 { 1.0 } else { 0.0 });
        (tenths / 10.0).to_string().replace('.', &self.say("unit-decimal-mark"))
    }
}

pub fn plugin(app: &mut App) {
    let language = app.world().resource::<Settings>().language();
    let mut pack = app.world_mut().resource_mut::<Pack>();
    let bundles = Language::ALL.map(|language| bundle(language, &mut pack));
    app.insert_resource(Words { language, bundles }).add_systems(Update, follow_settings.in_set(Step::Stage));
}

fn follow_settings(settings: Res<Settings>, mut words: ResMut<Words>) {
    words.language = settings.language();
}

fn bundle(language: Language, pack: &mut Pack) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().expect("a language's code is valid")]);
    // The marks that isolate a placeholder have no glyph.
    bundle.set_use_isolating(false);
    let built_in = pack::built_in(&language.file()).and_then(|bytes| parse(bytes).ok());
    bundle.add_resource_overriding(built_in.expect("the built-in text is valid"));
    if let Some(replacements) = pack.parse(&language.file(), parse) {
        bundle.add_resource_overriding(replacements);
    }
    bundle
}

fn parse(bytes: &[u8]) -> Result<FluentResource, String> {
    let text = pack::text(bytes)?;
    FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
        let place = |start: usize| text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
        errors.first().map(|error| format!("line {}: {error}", place(error.pos.start))).unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        fs,
        path::Path,
    };

    use super::*;
    use crate::ui::Face;

    fn source(language: Language) -> &'static str {
        pack::text(pack::built_in(&language.file()).unwrap()).unwrap()
    }

    /// Each message's key, and the placeholders that it uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let placeholders =
            |text: &'static str| text.split('$').skip(1).filter_map(|rest| rest.split(' ').next()).collect();
        source(language)
            .lines()
            .filter_map(|line| line.split_once(" = "))
            .map(|(key, text)| (key, placeholders(text)))
            .collect()
    }

    fn code(folder: &Path) -> String {
        let read =
            |path: std::path::PathBuf| if path.is_dir() { code(&path) } else { fs::read_to_string(path).unwrap() };
        fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect()
    }

    #[test]
    fn both_languages_have_the_same_messages_with_the_same_placeholders() {
        assert_eq!(messages(Language::Ru), messages(Language::En));
    }

    #[test]
    fn every_key_in_the_code_has_a_message() {
        let messages = messages(Language::En);
        let groups: BTreeSet<_> = messages.keys().filter_map(|key| key.split('-').next()).collect();
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let is_key = |text: &&str| {
            text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
                && text.split_once('-').is_some_and(|(group, _)| groups.contains(group))
        };
        let keys: Vec<_> = code.split('"').filter(is_key).collect();

        assert!(keys.len() > 100);
        assert_eq!(keys.iter().filter(|key| !messages.contains_key(*key)).collect::<Vec<_>>(), [] as [&&str; 0]);
    }

    #[test]
    fn everything_that_the_rules_name_has_a_message() {
        use hollow_shared::{combat::EnemyKind, world::Hazard};
        let biome_table =
            fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/biomes.toml")).unwrap();
        let items = Item::all().flat_map(|item| ["", "-text"].map(|part| format!("item-{}{part}", item.key())));
        let halls =
            Biome::ALL.into_iter().flat_map(|biome| (0..3).map(move |hall| format!("hall-{}-{hall}", biome.key())));
        let biomes = Biome::ALL.map(|biome| format!("biome-{}", biome.key()));
        let hazards = Hazard::ALL.map(|hazard| format!("hazard-{}", hazard.key()));
        let named = EnemyKind::all()
            .filter(|kind| kind.is_boss() && biome_table.contains(&format!("boss = {:?}", kind.key())))
            .flat_map(|kind| ["name", "goal"].map(|part| format!("boss-{part}-{}", kind.key())));
        let messages = messages(Language::En);

        let keys = items.chain(halls).chain(biomes).chain(hazards).chain(named);

        assert_eq!(keys.filter(|key| !messages.contains_key(key.as_str())).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_fonts_have_every_glyph() {
        let lacking = |face: Face, text: &str| -> String {
            let font = ttf_parser::Face::parse(face.bytes(), 0).unwrap();
            text.chars().filter(|&letter| !letter.is_control() && font.glyph_index(letter).is_none()).collect()
        };
        for face in Face::ALL {
            assert_eq!(Language::ALL.map(|language| lacking(face, source(language))), ["", ""], "{face:?}");
        }
        // Marks such as arrows stand in the code itself, and are only ever set in the two sans faces.
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        assert_eq!([Face::Plain, Face::Strong].map(|face| lacking(face, &code)), ["", ""]);
    }

    #[test]
    fn the_system_locale_picks_the_language() {
        assert_eq!(
            ["ru-RU", "ru_UA", "en-GB", "rup", ""].map(Language::of_locale).map(Language::code),
            ["ru", "ru", "en", "en", "en"]
        );
    }
}
