//! The player's settings, kept in `settings.toml` in their profile.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::{prelude::*, window::WindowMode};
use hollow_common::timestamp::Timestamp;
use hollow_shared::Name;
use serde::{Deserialize, Serialize};

use super::{
    bindings::Bindings, buttons::ButtonBindings, flags::Flags, history::History, language::Language, quality::Quality,
};
use crate::platform;

const FILE: &str = "settings.toml";
const MAX_RECENT_SERVERS: usize = 4;
/// The sizes that the interface can take, in percent.
pub const UI_SCALES: [u8; 5] = [80, 90, 100, 110, 125];

/// What the player has chosen. It is saved whenever it changes.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    name: Name,
    language: Option<Language>,
    quality: Option<Quality>,
    /// This and the next two are percentages.
    pub volume: u8,
    pub music: u8,
    pub effects: u8,
    pub ui_scale: u8,
    pub fullscreen: bool,
    /// Less shake and flashing.
    pub calm: bool,
    pub recent_servers: Vec<String>,
    pub keys: Bindings,
    pub buttons: ButtonBindings,
    pub history: History,
    #[serde(skip)]
    overrides: Overrides,
}

/// Values for this launch only, which are never saved: the flags, and the defaults that suit this machine.
#[derive(Clone, Debug, Default, PartialEq)]
struct Overrides {
    profile: PathBuf,
    name: Option<Name>,
    language: Option<Language>,
    quality: Option<Quality>,
    windowed: bool,
    system_language: Language,
    suggested_quality: Quality,
}

impl Default for Settings {
    fn default() -> Settings {
        // The name has a random number, so that two friends who never set a name can still share a world.
        // In a browser the hasher has no random key, so it is given the time.
        let number = 100 + std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), Timestamp::now().0) % 900;
        Settings {
            name: format!("Knight {number}").parse().expect("letters and digits make a name"),
            language: None,
            quality: None,
            volume: 80,
            music: 70,
            effects: 100,
            ui_scale: 100,
            fullscreen: false,
            calm: false,
            recent_servers: Vec::new(),
            keys: Bindings::default(),
            buttons: ButtonBindings::default(),
            history: History::default(),
            overrides: Overrides::default(),
        }
    }
}

impl Settings {
    /// Reads a profile's settings. A file that cannot be read is reported and renamed, never overwritten.
    pub fn load(profile: &Path, flags: &Flags, suggested_quality: Quality) -> Settings {
        let file = profile.join(FILE);
        let read = match platform::read_profile_file(&file) {
            Ok(Some(text)) => {
                toml::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.message().to_owned())
            }
            Ok(None) => Ok(Settings::default()),
            Err(error) => Err(error.to_string()),
        };
        let mut settings = read.unwrap_or_else(|cause| {
            let aside = file.with_extension("toml.broken");
            eprintln!(
                "hollow-spiral: cannot read {file:?} ({cause:?}); keeping it as {aside:?} and using the defaults"
            );
            let _ = platform::rename_profile_file(&file, &aside);
            Settings::default()
        });
        for percent in [&mut settings.volume, &mut settings.music, &mut settings.effects] {
            *percent = (*percent).min(100);
        }
        settings.ui_scale = settings.ui_scale.clamp(UI_SCALES[0], UI_SCALES[UI_SCALES.len() - 1]);
        settings.recent_servers.truncate(MAX_RECENT_SERVERS);
        settings.overrides = Overrides {
            profile: profile.to_owned(),
            name: flags.name.clone(),
            language: flags.lang,
            quality: flags.quality,
            windowed: flags.size.is_some(),
            system_language: Language::of_locale(&sys_locale::get_locale().unwrap_or_default()),
            suggested_quality,
        };
        settings
    }

    pub fn profile(&self) -> &Path {
        &self.overrides.profile
    }

    /// The folder that holds the player's own worlds.
    pub fn worlds(&self) -> PathBuf {
        self.profile().join("worlds")
    }

    pub fn name(&self) -> &Name {
        self.overrides.name.as_ref().unwrap_or(&self.name)
    }

    pub fn set_name(&mut self, name: Name) {
        if name != *self.name() {
            self.name = name;
            self.overrides.name = None;
        }
    }

    pub fn language(&self) -> Language {
        self.overrides.language.or(self.language).unwrap_or(self.overrides.system_language)
    }

    pub fn set_language(&mut self, language: Language) {
        self.language = Some(language);
        self.overrides.language = None;
    }

    pub fn quality(&self) -> Quality {
        self.overrides.quality.or(self.quality).unwrap_or(self.overrides.suggested_quality)
    }

    pub fn set_quality(&mut self, quality: Quality) {
        self.quality = Some(quality);
        self.overrides.quality = None;
    }

    pub fn window_mode(&self) -> WindowMode {
        if self.fullscreen && !self.overrides.windowed {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        }
    }

    pub fn toggle_fullscreen(&mut self) {
        self.fullscreen = self.window_mode() == WindowMode::Windowed;
        self.overrides.windowed = false;
    }

    /// Puts a server first in the list of recent ones.
    pub fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|known| known != address);
        self.recent_servers.insert(0, address.to_owned());
        self.recent_servers.truncate(MAX_RECENT_SERVERS);
    }

    fn save(&self) -> io::Result<()> {
        platform::write_profile_file(&self.profile().join(FILE), &toml::to_string(self).map_err(io::Error::other)?)
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, apply.run_if(resource_changed::<Settings>));
}

fn apply(settings: Res<Settings>, mut window: Single<&mut Window>) {
    if window.mode != settings.window_mode() {
        window.mode = settings.window_mode();
    }
    if let Err(error) = settings.save() {
        warn!("cannot save the settings in {:?}: {error}", settings.profile());
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::config::Action;

    #[test]
    fn choices_persist_and_flags_do_not() {
        let profile = tempfile::tempdir().unwrap();
        let flags = Flags { quality: Some(Quality::High), name: "Guest".parse().ok(), ..default() };
        let mut settings = Settings::load(profile.path(), &flags, Quality::Low);
        settings.set_language(Language::Ru);
        settings.keys.bind(Action::Dash, KeyCode::ShiftLeft);
        settings.volume = 30;
        settings.calm = true;
        settings.ui_scale = 110;
        settings.fullscreen = true;
        settings.save().unwrap();

        let again = Settings::load(profile.path(), &Flags::default(), Quality::Low);

        assert_eq!((again.language(), again.keys.key(Action::Dash)), (Language::Ru, KeyCode::ShiftLeft));
        assert_eq!((again.volume, again.calm, again.ui_scale, again.fullscreen), (30, true, 110, true));
        assert_eq!((again.quality(), again.name()), (Quality::Low, &settings.name));
    }

    #[test]
    fn released_settings_are_all_read_and_saved_again() {
        let (profile, released) =
            (tempfile::tempdir().unwrap(), include_str!("../../../promises/profile/settings.toml"));
        fs::write(profile.path().join("settings.toml"), released).unwrap();

        let settings = Settings::load(profile.path(), &Flags::default(), Quality::Low);

        let saved = toml::Table::try_from(settings).unwrap();
        for (key, value) in released.parse::<toml::Table>().unwrap() {
            assert_eq!(saved.get(&key), Some(&value), "{key}");
        }
    }

    #[test]
    fn a_file_from_any_editor_reads_and_a_broken_one_is_kept() {
        let profile = tempfile::tempdir().unwrap();
        let load = |text: &str| {
            fs::write(profile.path().join(FILE), text).unwrap();
            Settings::load(profile.path(), &Flags::default(), Quality::Low)
        };

        assert_eq!(load("\u{feff}volume = 20\r\n\r\n").volume, 20);
        assert_eq!(load("volume = loud").volume, Settings::default().volume);
        assert_eq!(fs::read_to_string(profile.path().join("settings.toml.broken")).unwrap(), "volume = loud");
    }
}
