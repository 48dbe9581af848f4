//! Translates the game's text into Russian and English, with Fluent.

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use hollow_shared::{
    Name,
    content::{Content, ItemRow, Text},
    progress::Shards,
    saga,
    world::{Biome, Cell, Depth, Room, RoomKind},
};

use super::pack::{self, Pack};
use crate::{
    config::{Language, Settings},
    state::Step,
};

/// The values for a message's placeholders.
pub type TextArgs<'a> = &'a [(&'a str, &'a dyn TextArg)];

/// A value for a placeholder. Numbers are passed as numbers, since Fluent chooses plural forms only for those.
pub trait TextArg {
    fn to_fluent(&self) -> FluentValue<'static>;
}

macro_rules! text_args {
    ($($type:ty),* => |$value:ident| $fluent:expr) => {
        $(impl TextArg for $type {
            fn to_fluent(&self) -> FluentValue<'static> {
                let $value = self;
                $fluent.into()
            }
        })*
    };
}
text_args!(u8, u16, u32, u64, u128, usize, i32, f32 => |number| *number);
text_args!(Depth, Shards => |number| number.0);
text_args!(String, &str, Name, Cell => |text| text.to_string());

/// The messages of the chosen language.
#[derive(Resource)]
pub struct I18n {
    language: Language,
    bundles: [FluentBundle<FluentResource>; 2],
}

impl I18n {
    pub fn language(&self) -> Language {
        self.language
    }

    /// The translation of a message.
    pub fn tr(&self, key: &str) -> String {
        self.tr_with(key, &[])
    }

    /// The translation of a message, with its placeholders filled in.
    pub fn tr_with(&self, key: &str, values: TextArgs) -> String {
        let found = self.try_tr(key, values);
        #[cfg(test)]
        assert!(found.is_some(), "no message is called {key}");
        found.unwrap_or_else(|| key.to_owned())
    }

    /// Translates a message that may not exist, such as the name of a kind that only a later server knows.
    pub fn try_tr(&self, key: &str, values: TextArgs) -> Option<String> {
        let bundle = &self.bundles[self.language as usize];
        let values: FluentArgs = values.iter().map(|(name, value)| (*name, value.to_fluent())).collect();
        Some(bundle.format_pattern(bundle.get_message(key)?.value()?, Some(&values), &mut Vec::new()).into_owned())
    }

    pub fn saga_language(&self) -> saga::Language {
        match self.language() {
            Language::Ru => saga::Language::Russian,
            Language::En => saga::Language::English,
        }
    }

    /// The translated name of something in the Citadel, such as an overlord.
    pub fn saga_name(&self, group: &str, key: &str) -> String {
        self.saga_language().name(group, key).unwrap_or_else(|| "?".into())
    }

    /// A text of the world's content, in the chosen language.
    pub fn of(&self, text: &Text) -> String {
        match self.language {
            Language::Ru => text.ru.clone(),
            Language::En => text.en.clone(),
        }
    }

    pub fn item(&self, item: &ItemRow) -> String {
        self.own_or_message(item.name.as_ref(), &format!("item-{}", item.key))
            .unwrap_or_else(|| self.tr("card-unknown"))
    }

    /// A row's own text if it has one, and otherwise the client's message for it.
    pub fn own_or_message(&self, own: Option<&Text>, key: &str) -> Option<String> {
        own.map(|text| self.of(text)).or_else(|| self.try_tr(key, &[]))
    }

    pub fn biome(&self, biome: Biome) -> String {
        self.try_tr(&format!("biome-{}", biome.key()), &[]).unwrap_or_else(|| self.tr("card-unknown"))
    }

    /// A message about the boss of a biome, such as how it `fell`. Where it has none of its own, it is `usual`.
    pub fn about_boss(&self, content: Content, biome: Biome, part: &str, usual: &str, values: TextArgs) -> String {
        let message = match &content.enemy(content.biome(biome).boss).name {
            Some(name) => self.try_tr(&format!("boss-{part}-named"), &[values, &[("name", &self.of(name))]].concat()),
            None => self.try_tr(&format!("boss-{part}-{}", biome.key()), values),
        };
        message.unwrap_or_else(|| self.tr_with(usual, values))
    }

    /// The name of a room: its template's, or else one of its biome's three, which repeat with depth.
    pub fn room(&self, room: &Room, content: Content) -> String {
        let template = room.template.and_then(|placement| content.template(placement.key));
        let hall = self.try_tr(&format!("hall-{}-{}", room.biome.key(), room.cell.depth().0 % 3), &[]);
        match room.kind {
            RoomKind::Start => self.tr("room-start"),
            RoomKind::Treasury => self.tr("room-treasury"),
            _ => template.map(|template| self.of(&template.name)).or(hall).unwrap_or_else(|| self.biome(room.biome)),
        }
    }

    /// A place as a person would say it: its region, its depth and its direction from the Hearth.
    pub fn place(&self, cell: Cell, biome: Biome) -> String {
        if cell == Cell::ORIGIN {
            return self.tr("room-start");
        }
        let [x, y, z] = <[i32; 3]>::from(cell);
        let eighths = (f64::from(x).atan2(-f64::from(z)) / std::f64::consts::FRAC_PI_4).round() as i32;
        let bearing = (x != 0 || z != 0).then(|| self.tr(&format!("bearing-{}", eighths.rem_euclid(8))));
        let level =
            (y != 0).then(|| self.tr_with(if y > 0 { "place-up" } else { "place-down" }, &[("count", &y.abs())]));
        let way = bearing.into_iter().chain(level).collect::<Vec<_>>().join(", ");
        self.tr_with("place-name", &[("region", &self.biome(biome)), ("depth", &cell.depth()), ("way", &way)])
    }

    /// Formats health or damage to a tenth, with no trailing zero. A positive amount never shows as 0.
    pub fn amount(&self, amount: f32) -> String {
        let tenths = (amount * 10.0).round().max(if amount > 0.0 { 1.0 } else { 0.0 });
        (tenths / 10.0).to_string().replace('.', &self.tr("unit-decimal-mark"))
    }
}

pub fn plugin(app: &mut App) {
    let language = app.world().resource::<Settings>().language();
    let mut pack = app.world_mut().resource_mut::<Pack>();
    let bundles = Language::ALL.map(|language| bundle(language, &mut pack));
    app.insert_resource(I18n { language, bundles }).add_systems(Update, follow_settings.in_set(Step::CopyState));
}

fn follow_settings(settings: Res<Settings>, mut i18n: ResMut<I18n>) {
    if i18n.language != settings.language() {
        i18n.language = settings.language();
    }
}

fn file(language: Language) -> String {
    format!("text/{}.ftl", language.code())
}

fn bundle(language: Language, pack: &mut Pack) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![language.code().parse().expect("a language's code is valid")]);
    // The fonts have no glyphs for the Unicode marks that isolate a placeholder.
    bundle.set_use_isolating(false);
    let built_in = pack::built_in(&file(language)).and_then(|bytes| parse(bytes).ok());
    bundle.add_resource_overriding(built_in.expect("the built-in text is valid"));
    if let Some(replacements) = pack.parse(&file(language), parse) {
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
    use crate::ui::FontFace;

    fn source(language: Language) -> &'static str {
        pack::text(pack::built_in(&file(language)).unwrap()).unwrap()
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
        use hollow_shared::{combat::EnemyKind, content::StatusEffect, progress::Item, world::Hazard};
        let biome_table =
            fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/biomes.toml")).unwrap();
        let content = Content::default();
        let items = Item::all()
            .filter(|&item| content.item(item).name.is_none())
            .flat_map(|item| ["", "-text"].map(|part| format!("item-{}{part}", item.key())));
        let halls =
            Biome::ALL.into_iter().flat_map(|biome| (0..3).map(move |hall| format!("hall-{}-{hall}", biome.key())));
        let biomes = Biome::ALL.map(|biome| format!("biome-{}", biome.key()));
        let hazards = Hazard::ALL.map(|hazard| format!("hazard-{}", hazard.key()));
        let named = EnemyKind::all()
            .filter(|kind| kind.is_boss() && biome_table.contains(&format!("boss = {:?}", kind.key())))
            .flat_map(|kind| ["name", "goal"].map(|part| format!("boss-{part}-{}", kind.key())));
        let messages = messages(Language::En);

        let spiral = include_str!("../../../shared/data/enemies.toml");
        let enemies = EnemyKind::all().filter(|kind| spiral.contains(&format!("key = {:?}", kind.key())));
        let enemies =
            enemies.filter(|&kind| content.enemy(kind).name.is_none()).map(|kind| format!("killer-{}", kind.key()));
        let outer = Biome::ALL.into_iter().filter(|&biome| biome != Biome::Ember);
        let bosses =
            outer.flat_map(|biome| ["rages", "fell", "advice"].map(|part| format!("boss-{part}-{}", biome.key())));
        let kinds = RoomKind::all().map(|kind| format!("kind-{}", kind.key()));
        let statuses = StatusEffect::ALL
            .into_iter()
            .flat_map(|status| ["status", "school"].map(|part| format!("{part}-{}", status.key())));
        let kinds = kinds.chain(statuses);

        let keys =
            items.chain(enemies).chain(bosses).chain(kinds).chain(halls).chain(biomes).chain(hazards).chain(named);

        assert_eq!(keys.filter(|key| !messages.contains_key(key.as_str())).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_fonts_have_every_glyph() {
        let lacking = |face: FontFace, text: &str| -> String {
            let font = ttf_parser::Face::parse(face.bytes(), 0).unwrap();
            text.chars().filter(|&letter| !letter.is_control() && font.glyph_index(letter).is_none()).collect()
        };
        for face in FontFace::ALL {
            assert_eq!(Language::ALL.map(|language| lacking(face, source(language))), ["", ""], "{face:?}");
        }
        let content = hollow_shared::content::Pack::built_in().files().map(|file| file.1).collect::<String>();
        assert_eq!(
            [FontFace::Plain, FontFace::Strong, FontFace::Title].map(|face| lacking(face, &content)),
            ["", "", ""]
        );
        // Symbols such as arrows are written in the code itself, and only use the two sans faces.
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        assert_eq!([FontFace::Plain, FontFace::Strong].map(|face| lacking(face, &code)), ["", ""]);
    }

    fn i18n(language: Language) -> I18n {
        I18n { language, bundles: Language::ALL.map(|language| bundle(language, &mut Pack::default())) }
    }

    #[test]
    fn numbers_choose_their_plural_form_and_digits_in_text_stay_as_typed() {
        let days = |count: u64| i18n(Language::Ru).tr_with("world-days-ago", &[("count", &count)]);

        assert_eq!([21, 3, 11].map(days), ["21 день назад", "3 дня назад", "11 дней назад"]);
        assert_eq!(i18n(Language::En).tr_with("chat-left", &[("name", &"007")]), "007 has left");
    }

    #[test]
    fn a_place_is_a_region_a_depth_and_a_direction() {
        let place = |cell: [i32; 3]| i18n(Language::En).place(cell.try_into().unwrap(), Biome::Crypt);

        assert_eq!(place([0, 0, 0]), "The Hearth");
        assert_eq!(place([3, -1, -3]), "Bone Crypt, depth 7, north-east, 1 level down");
        assert_eq!(place([-5, 0, 1]), "Bone Crypt, depth 6, west");
        assert_eq!(place([0, 4, 0]), "Bone Crypt, depth 4, 4 levels up");
    }

    #[test]
    fn the_system_locale_picks_the_language() {
        assert_eq!(
            ["ru-RU", "ru_UA", "en-GB", "rup", ""].map(Language::of_locale).map(Language::code),
            ["ru", "ru", "en", "en", "en"]
        );
    }
}
