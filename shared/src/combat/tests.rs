//! The rules of a fight, as claims about the game. Expected numbers are written out, and never read from the tables.

mod attack;
mod boons;
mod boss;
mod boss_moves;
mod challenges;
mod chests;
mod coop;
mod encounter;
mod enemies;
mod exits;
mod fixture;
mod gear;
mod hazards;
mod movement;
mod objectives;
mod properties;
mod rest_rooms;
mod statuses;
mod traps;
mod wilds;
mod wounds;
