//! Who may play: accounts, banned addresses, and their entries on the lists of bans, mutes and roles.

use std::{
    collections::BTreeSet,
    fmt,
    net::{IpAddr, Ipv6Addr},
    str::FromStr,
};

use hollow_shared::{Name, roads::UnixMillis};
use ipnet::IpNet;

/// Who put a name or an address on a list, when, why and until when. The default is all that older formats knew.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "export", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct Listing {
    /// The moderator, or none for the admin.
    pub by: Option<Name>,
    /// When, if that is known.
    pub at: Option<UnixMillis>,
    /// Empty if none was given.
    pub reason: String,
    /// When it lapses.
    pub until: Option<UnixMillis>,
}

impl Listing {
    /// Whether it has not lapsed.
    pub fn holds_at(&self, now: UnixMillis) -> bool {
        self.until.is_none_or(|until| until > now)
    }
}

/// Who may play under a name. With neither hash, the next profile to log in claims it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Account {
    /// The BLAKE3 hash of the owner's public key.
    pub key_hash: Option<[u8; 32]>,
    /// The BLAKE3 hash of a one-use code that sets a new key.
    pub reset_hash: Option<[u8; 32]>,
    /// Its ban, which may have lapsed.
    pub ban: Option<Listing>,
    /// Its place on the allow list.
    pub allow: Option<Listing>,
    /// Its mute, which may have lapsed.
    pub mute: Option<Listing>,
    /// Its role of moderator.
    pub moderator: Option<Listing>,
    /// The players whom it does not want to hear.
    pub ignored: BTreeSet<Name>,
    /// The address of its last login.
    pub last_address: Option<IpAddr>,
    /// Whether it has been renamed, so that its owner's profile may know it by another name.
    pub is_renamed: bool,
}

impl Account {
    /// The most players that one account ignores.
    pub const MAX_IGNORED: usize = 200;

    /// Whether a key or a code protects it.
    pub fn has_owner(&self) -> bool {
        self.key_hash.is_some() || self.reset_hash.is_some()
    }

    /// The same account, without the ban or the mute if it has lapsed.
    pub fn as_of(mut self, now: UnixMillis) -> Account {
        self.ban.take_if(|ban| !ban.holds_at(now));
        self.mute.take_if(|mute| !mute.holds_at(now));
        self
    }

    /// As much of it as formats 2 and 3 can hold.
    pub(crate) fn basic(&self) -> Account {
        let bare = |listing: &Option<Listing>| listing.as_ref().map(|_| Listing::default());
        let Account { key_hash, reset_hash, .. } = *self;
        Account { key_hash, reset_hash, ban: bare(&self.ban), allow: bare(&self.allow), ..Account::default() }
    }

    pub(crate) fn listings_mut(&mut self) -> impl Iterator<Item = &mut Listing> {
        [&mut self.ban, &mut self.allow, &mut self.mute, &mut self.moderator].into_iter().flatten()
    }
}

/// The addresses that one ban covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addresses {
    /// An IPv4 address, or the first address of an IPv6 /64.
    One(IpAddr),
    /// A wider range, with no bit set past its prefix.
    Range(IpNet),
}

impl Addresses {
    /// Every ban that could cover an address, the narrowest first.
    pub fn covering(address: IpAddr) -> impl Iterator<Item = Addresses> {
        let (one, bits) = match address {
            IpAddr::V6(ip) if !ip.is_loopback() => (Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(), 64),
            IpAddr::V6(_) => (address, 64),
            IpAddr::V4(_) => (address, 32),
        };
        let ranges = (0..bits).rev().filter_map(move |length| IpNet::new(address, length).ok());
        [Addresses::One(one)].into_iter().chain(ranges.map(|range| Addresses::Range(range.trunc())))
    }

    /// Whether it covers an address.
    pub fn contains(self, address: IpAddr) -> bool {
        Addresses::covering(address).any(|other| other == self)
    }
}

impl fmt::Display for Addresses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Addresses::One(address) => address.fmt(f),
            Addresses::Range(range) => range.fmt(f),
        }
    }
}

impl FromStr for Addresses {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Addresses, Self::Err> {
        let range = text.parse::<IpNet>().ok().map(|range| (Addresses::Range(range), range.addr()));
        let range = range.filter(|&(range, first)| range.contains(first)).map(|(range, _)| range);
        text.parse().map(Addresses::One).ok().or(range).ok_or(
            "expected a range such as 192.0.2.0/24, wider than one IPv4 address or one IPv6 /64, with no bit set past its prefix",
        )
    }
}
