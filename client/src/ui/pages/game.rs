//! The pages that open over a running game.

mod boons;
pub mod cards;
pub mod fallen;
mod hero;
pub mod map;
pub mod pause;
pub mod player_actions;
pub mod roads;
pub mod social;
pub mod trade;
