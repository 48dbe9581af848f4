//! The real binary in a real window. These need Xvfb, xdotool and a Vulkan driver, such as Mesa's software one.
#![cfg(target_os = "linux")]

mod display;
mod joining;
mod launching;
mod playing;
mod reporting;
mod watching;
