//! The Hollow Spiral client: it draws the game, plays its sound and reads input. With the `host` feature, which is on
//! by default, it embeds the server for solo play and hosting. Built for wasm, it is the browser's client.
//!
//! A module imports only from those before it in this list: `platform`; `state` and `config`; `assets` and `session`; `scene`;
//! `input` and `audio`; `ui`; `devtools`; `app`.

// A Bevy system spells out its queries in its signature, so those types are long.
#![allow(clippy::type_complexity)]

mod app;
mod assets;
mod audio;
mod config;
mod devtools;
mod input;
mod platform;
mod scene;
mod session;
mod state;
#[cfg(all(test, feature = "host"))]
mod test_app;
mod ui;

fn main() -> std::process::ExitCode {
    app::launch::main()
}
