//! The window and the renderer: whether this machine has them, and how Bevy is set up on them.

use std::panic;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::RenderPlugin,
    tasks::block_on,
    window::WindowResolution,
};

use crate::{flags::Flags, journal, settings::Settings};

/// The game names a broken asset itself, and the network crates log every stray packet.
const LOG_FILTER: &str = "bevy_asset=off,wgpu=error,bevy_render=error,bevy_winit=error,winit=error,renetcode=off,renet=off,rustls=off,sled=off";
const NO_ADAPTER: &str = "no usable graphics adapter was found. The game needs Vulkan, Metal or DirectX 12: update the \
    graphics driver, or on Linux install Mesa's (Debian: mesa-vulkan-drivers), which also works with no GPU";
const NO_DISPLAY: &str = "cannot open a window, because there is no display to put it on. Start the game from a desktop, \
    or host a world without one by running hollow-server serve";

/// What will draw the game.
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

/// Bevy's own plugins, as this game wants them.
pub fn engine(flags: &Flags, settings: &Settings) -> PluginGroupBuilder {
    explain_missing_display();
    let size = flags.size.unwrap_or(UVec2::new(1280, 720));
    let mut resolution = WindowResolution::new(size.x, size.y);
    if flags.size.is_some() {
        resolution.set_scale_factor_override(Some(1.0));
    }
    let window = Window { title: "Hollow Spiral".into(), resolution, mode: settings.window_mode(), ..default() };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::WARN, filter: LOG_FILTER.into(), custom_layer: journal::layer, ..default() })
        .set(ImagePlugin::default_nearest())
        // The loading screen draws every material once, so no frame of play is ever missing one.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(PbrPlugin {
            add_default_deferred_lighting_plugin: false,
            gltf_enable_standard_materials: false,
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// An event loop can be built only once, so a display cannot be tried first, and Bevy reports its lack by a panic.
fn explain_missing_display() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some(text) if text.starts_with("Failed to build event loop") => {
            eprintln!("hollow-spiral: {NO_DISPLAY}");
            std::process::exit(1);
        }
        _ => report(panic),
    }));
}
