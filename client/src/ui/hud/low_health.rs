//! The warning of low health: the edges of the screen pulse red.

use bevy::prelude::*;

use crate::ui::toolkit::{
    context::UiContext,
    element::{Element, cover},
};

/// The share of full health at or below which the warning shows.
const LOW: f32 = 0.35;
const PULSES_A_SECOND: f32 = 1.4;

pub fn is_low(ui: &UiContext) -> bool {
    let status = &ui.scene.status;
    !status.is_fallen() && status.hp <= status.stats.max_hp * LOW
}

/// Whether the warning is at the bright half of its pulse. With less flashing it stays there.
pub fn is_flashing(ui: &UiContext) -> bool {
    is_low(ui) && (ui.settings.calm || (ui.now() * PULSES_A_SECOND).fract() < 0.5)
}

/// Four strips, since one gradient over the whole screen is slow to draw without a GPU.
pub fn edges(ui: &UiContext) -> Element {
    let depth = px(ui.by_size(70.0, 46.0));
    let strip = |x: f32, y: f32, angle: f32| {
        let is_upright = angle == LinearGradient::TO_LEFT || angle == LinearGradient::TO_RIGHT;
        let size = if is_upright { (depth, percent(100)) } else { (percent(100), depth) };
        Element::default().pin(x, y).style(|node| (node.width, node.height) = size).bind(move |ui| {
            let wave = if ui.settings.calm { 0.0 } else { (ui.now() * PULSES_A_SECOND * std::f32::consts::TAU).sin() };
            let strength = if ui.scene.status.fighting { 0.3 + 0.14 * wave } else { 0.1 };
            let stops = [strength, 0.0].map(|alpha| ColorStop::auto(ui.palette.blood.with_alpha(alpha)));
            BackgroundGradient::from(LinearGradient::new(angle, stops.into()))
        })
    };
    cover().when(is_low).animated().children([
        strip(0.0, 0.0, LinearGradient::TO_RIGHT),
        strip(-0.0, 0.0, LinearGradient::TO_LEFT),
        strip(0.0, 0.0, LinearGradient::TO_BOTTOM),
        strip(0.0, -0.0, LinearGradient::TO_TOP),
    ])
}
