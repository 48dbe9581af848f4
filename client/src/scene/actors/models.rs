//! The models that are built in code. An enemy's faces −z, and its unit of length is the actor's radius.
//!
//! The camera looks down, and an enemy can be 20 pixels wide, so each has one large feature that shows from above.

pub mod anatomy;
pub mod armour;
pub mod beasts;
pub mod capsules;
pub mod citadel_bosses;
pub mod citadel_monsters;
pub mod outer_bosses;
pub mod roads;
pub mod soldiers;
