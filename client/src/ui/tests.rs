//! Tests of the pages and the HUD, by subject.

mod fallen;
mod layout;
mod menus;
mod moderation;
mod playing;
mod roads;
mod saga;
mod worlds;
