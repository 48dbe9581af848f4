//! A replica against a server, over a link that delays and loses packets.

mod interpolation;
mod prediction;
mod robustness;
