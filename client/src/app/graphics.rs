//! Checks that this machine has a display and a graphics adapter, and configures Bevy's plugins.

use std::panic;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    input_focus::InputDispatchPlugin,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::RenderPlugin,
    tasks::block_on,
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
const NO_ADAPTER: &str = "no usable graphics adapter was found. The game needs Vulkan, Metal or DirectX 12: update the \
    graphics driver, or on Linux install Mesa's (Debian: mesa-vulkan-drivers), which also works with no GPU";
const NO_DISPLAY: &str = "cannot open a window, because there is no display to put it on. Start the game from a desktop, \
    or host a world without one by running hollow-server serve";
const X_PACKAGES: &str = "libx11-xcb1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2";

/// The graphics adapter that Bevy will use.
pub struct Adapter {
    pub is_software: bool,
}

/// Finds the adapter that Bevy will choose. Bevy itself panics when there is none.
pub fn probe() -> Result<Adapter, String> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wish = wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..default() };
    let adapter = block_on(instance.request_adapter(&wish)).map_err(|_| NO_ADAPTER)?;
    Ok(Adapter { is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu })
}

/// Bevy's default plugins, configured for this game.
pub fn bevy_plugins(flags: &Flags, settings: &Settings) -> PluginGroupBuilder {
    explain_missing_display();
    let size = flags.size.unwrap_or(UVec2::new(1280, 720));
    let mut resolution = WindowResolution::new(size.x, size.y);
    if flags.size.is_some() {
        resolution.set_scale_factor_override(Some(1.0));
    }
    let window = Window { title: "Hollow Spiral".into(), resolution, mode: settings.window_mode(), ..default() };
    DefaultPlugins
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
        .disable::<TerminalCtrlCHandlerPlugin>()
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

/// Turns Bevy's panic for a missing display or window library into a plain message. Neither can be checked first,
/// because an event loop can be built only once.
fn explain_missing_display() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str().and_then(explain) {
        Some(reason) => {
            eprintln!("hollow-spiral: {reason}");
            std::process::exit(1);
        }
        None => report(panic),
    }));
}

fn explain(panic: &str) -> Option<String> {
    let is_about_display = panic.starts_with("Failed to build event loop");
    if !is_about_display && !panic.starts_with("Library lib") {
        return None;
    }
    let mut words = panic.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-._".contains(letter));
    let Some(library) = words.find(|word| word.starts_with("lib") && word.contains(".so")) else {
        return Some(NO_DISPLAY.into());
    };
    Some(format!("cannot open a window, because the library {library} is missing. Install it (Debian: {X_PACKAGES})"))
}
