//! A replica against a host, over a link that delays and loses packets.

mod interpolation;
mod prediction;
mod robustness;
