//! Plays sounds through the page's script, which downloads them. `speaker.rs` has the same items, and their docs.

use bevy::prelude::*;

use crate::platform::page_script;

#[derive(Resource)]
pub struct Speaker;

pub fn plugin(app: &mut App) {
    app.insert_resource(Speaker);
}

impl Speaker {
    pub fn seconds(&self, name: &str) -> Option<f32> {
        page_script::sound_seconds(name)
    }

    pub fn play(&self, name: &str, volume: f32, speed: f32) {
        page_script::play_sound(name, volume, speed);
    }

    pub fn set_loop_volume(&mut self, name: &'static str, volume: f32) {
        page_script::set_loop_volume(name, volume);
    }
}
