//! What differs between a native program and a browser's page, for the layers that are the same in both.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
pub mod page_script;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use native::*;

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The server that served the page. A browser can join no other.
pub struct PageServer {
    pub address: String,
    pub name: String,
}

/// Whether there is any server to join. A page on a static host has none.
pub fn can_join() -> bool {
    !IS_BROWSER || page_server().is_some()
}
