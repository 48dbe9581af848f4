//! Reads the target of a ban: a name, an address or a range of addresses.

use std::net::{IpAddr, SocketAddr};

use hollow_common::Error;
use ipnet::IpNet;

use crate::admin::Target;

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// A player's name, an address from `admin players`, or a range such as 192.0.2.0/24
    target: String,
    /// It is a name, even if it looks like an address
    #[arg(long, conflicts_with = "address")]
    name: bool,
    /// It is an address, even if a player has it as a name
    #[arg(long)]
    address: bool,
}

impl TargetArgs {
    pub fn parse(&self) -> Result<Target, Error> {
        let text = self.target.as_str();
        if self.name {
            return text.parse().map(Target::ExactName).map_err(Error::usage);
        }
        if let Ok(address) = text.parse::<IpAddr>() {
            let is_exact = self.address || address.to_canonical() != address;
            return Ok(if is_exact { Target::ExactAddress(address.to_canonical()) } else { Target::Address(address) });
        }
        if let Ok(range) = text.parse::<IpNet>() {
            // A wider range is a large part of the internet, and more likely a slip.
            let (widest, one) = if range.addr().is_ipv4() { (8, 32) } else { (16, 64) };
            return match range.prefix_len() {
                length if length == one => Ok(Target::ExactAddress(range.network())),
                length if (widest..one).contains(&length) => Ok(Target::Range(range)),
                _ => Err(Error::usage(format!(
                    "cannot take the range of addresses {text}; a ban takes /{widest} to /{one}"
                ))),
            };
        }
        if let Ok(socket) = text.parse::<SocketAddr>() {
            let advice = format!("a ban is for a whole address, so write {}", socket.ip());
            return Err(Error::usage(format!("{text} has a port; {advice}")));
        }
        let examples = "such as 192.0.2.7 or 2001:db8::/64";
        if self.address {
            return Err(Error::usage(format!("{text} is not an address, {examples}")));
        }
        let neither = |cause| Error::usage(format!("{text} is not an address, {examples}, and {cause}"));
        text.parse().map(Target::Name).map_err(neither)
    }
}
