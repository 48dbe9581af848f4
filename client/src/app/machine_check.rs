//! Checks that this machine has a display and a graphics adapter.

use std::panic;

use bevy::{prelude::*, tasks::block_on};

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

/// Turns Bevy's panic for a missing display or window library into a plain message. Neither can be checked first,
/// because an event loop can be built only once.
pub fn explain_missing_display() {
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
