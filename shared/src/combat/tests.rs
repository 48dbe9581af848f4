//! The rules of a fight, as claims about the game. Expected numbers are written out, and never read from the tables.

mod attack;
mod chests;
mod coop;
mod encounter;
mod enemies;
mod exits;
mod gear;
mod hazards;
mod keeper;
mod movement;
mod objectives;
mod properties;
mod stage;
mod wilds;
mod wounds;
