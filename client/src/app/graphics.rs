//! Configures Bevy's plugins.

use bevy::{
    app::PluginGroupBuilder,
    input_focus::InputDispatchPlugin,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::RenderPlugin,
    ui_widgets::{
        ButtonPlugin, CheckboxPlugin, ListBoxPlugin, MenuPlugin, RadioGroupPlugin, ScrollAreaPlugin, ScrollbarPlugin,
        SliderPlugin, popover::PopoverPlugin,
    },
    window::WindowResolution,
};

use crate::{
    config::{Flags, Settings},
    devtools::log_layer,
};

/// Silences what is only noise: the game reports broken assets itself, and the network crates log every stray packet.
const LOG_FILTER: &str = "bevy_asset=off,wgpu=error,bevy_render=error,bevy_winit=error,winit=error,renetcode=off,renet=off,rustls=off,sled=off";

/// Bevy's default plugins, configured for this game.
pub fn bevy_plugins(flags: &Flags, settings: &Settings) -> PluginGroupBuilder {
    let size = flags.size.unwrap_or(UVec2::new(1280, 720));
    let mut resolution = WindowResolution::new(size.x, size.y);
    if flags.size.is_some() {
        resolution.set_scale_factor_override(Some(1.0));
    }
    let window = Window {
        title: "Hollow Spiral".into(),
        resolution,
        mode: settings.window_mode(),
        // These three are for a browser. The page chooses which of its shortcuts to block.
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins.build();
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    plugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::WARN, filter: LOG_FILTER.into(), custom_layer: log_layer, ..default() })
        .set(ImagePlugin::default_nearest())
        // Every material is drawn once while loading, so compiling synchronously never stalls a frame of play.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(PbrPlugin {
            add_default_deferred_lighting_plugin: false,
            gltf_enable_standard_materials: false,
            ..default()
        })
        // The UI passes each key to the focused field itself, in its turn among the other input events.
        .disable::<InputDispatchPlugin>()
        // Of Bevy's widgets, only the text input is used.
        .disable::<PopoverPlugin>()
        .disable::<ButtonPlugin>()
        .disable::<CheckboxPlugin>()
        .disable::<ListBoxPlugin>()
        .disable::<MenuPlugin>()
        .disable::<RadioGroupPlugin>()
        .disable::<ScrollAreaPlugin>()
        .disable::<ScrollbarPlugin>()
        .disable::<SliderPlugin>()
}
