//! Copies text to the clipboard, and says so on the button that did it.

use bevy::{clipboard::Clipboard, prelude::*};

use crate::ui::toolkit::context::UiContext;

const CONFIRMATION_SECONDS: f64 = 3.0;

/// The text that was copied last, and the real time of that.
#[derive(Resource, Default)]
pub struct LastCopied(String, f64);

/// A failure is only logged.
pub fn copy(world: &mut World, text: &str) {
    match world.resource_mut::<Clipboard>().set_text(text) {
        Ok(()) => world.insert_resource(LastCopied(text.into(), world.resource::<Time<Real>>().elapsed_secs_f64())),
        Err(error) => warn!("cannot copy: {error}"),
    }
}

/// The label of the button that copies `text`, to bind.
pub fn label(text: String) -> impl Fn(&UiContext) -> String {
    move |ui| {
        let LastCopied(copied, at) = ui.get();
        let is_recent = ui.get::<Time<Real>>().elapsed_secs_f64() < at + CONFIRMATION_SECONDS;
        ui.tr(if is_recent && *copied == text { "menu-copied" } else { "menu-copy" })
    }
}
