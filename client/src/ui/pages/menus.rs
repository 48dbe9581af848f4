//! The pages that lead into a game: the title, the worlds, joining, the settings and the errors.

pub mod error;
pub mod invitation;
pub mod join;
pub mod keyboard;
pub mod notices;
pub mod sagas;
pub mod settings;
pub mod title;
pub mod world_files;
pub mod worlds;
