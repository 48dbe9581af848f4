//! Limits by address: how many things are open at once, and how often something happens.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use hollow_realm::Rate;

use crate::server::address::address_group;

/// The most addresses whose rate is tracked. While there are this many, other addresses are refused.
const MAX_TRACKED_ADDRESSES: usize = 16_384;

#[derive(Debug, Default)]
struct OpenCounts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// Limits open connections, in total and from each address. Loopback counts only towards the total.
#[derive(Debug)]
pub(super) struct OpenLimit {
    counts: Arc<Mutex<OpenCounts>>,
    max_total: usize,
    max_per_address: usize,
}

/// Counts one connection against an [`OpenLimit`], until it is dropped.
#[derive(Debug)]
pub(super) struct Slot {
    counts: Arc<Mutex<OpenCounts>>,
    group: Option<IpAddr>,
}

impl OpenLimit {
    pub fn new(max_total: usize, max_per_address: usize) -> OpenLimit {
        OpenLimit { counts: Arc::default(), max_total, max_per_address }
    }

    /// None if a limit has been reached. With no address, only the total is limited.
    pub fn acquire(&self, address: Option<IpAddr>) -> Option<Slot> {
        let group = address.map(address_group).filter(|group| !group.is_loopback());
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let from_address = group.and_then(|group| counts.by_address.get(&group).copied()).unwrap_or(0);
        if counts.total >= self.max_total || from_address >= self.max_per_address {
            return None;
        }
        counts.total += 1;
        counts.by_address.extend(group.map(|group| (group, from_address + 1)));
        Some(Slot { counts: self.counts.clone(), group })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        counts.total -= 1;
        if let Some(group) = self.group
            && let Some(count @ 2..) = counts.by_address.remove(&group)
        {
            counts.by_address.insert(group, count - 1);
        }
    }
}

/// A rate limit for each address.
#[derive(Debug)]
pub struct RateLimit {
    rates: Mutex<HashMap<IpAddr, Rate>>,
    /// What each new address starts with.
    limit: Rate,
    limits_loopback: bool,
    started: Instant,
}

impl RateLimit {
    /// Gives each address `limit`. Loopback is exempt, unless `limits_loopback` is set.
    pub fn new(limit: Rate, limits_loopback: bool) -> RateLimit {
        RateLimit { rates: Mutex::default(), limit, limits_loopback, started: Instant::now() }
    }

    /// Counts one event from `address`, and returns whether it is within the limit.
    pub fn allows(&self, address: IpAddr) -> bool {
        if address.is_loopback() && !self.limits_loopback {
            return true;
        }
        let group = address_group(address);
        let mut rates = self.rates.lock().unwrap_or_else(PoisonError::into_inner);
        let now = self.started.elapsed();
        if rates.len() >= MAX_TRACKED_ADDRESSES {
            rates.retain(|_, rate| !rate.is_full(now));
        }
        let has_room = rates.len() < MAX_TRACKED_ADDRESSES || rates.contains_key(&group);
        has_room && rates.entry(group).or_insert(self.limit).allows(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_household_cannot_take_every_slot_and_a_freed_slot_is_reused() {
        let limit = OpenLimit::new(256, 8);
        let take = |ip: String| limit.acquire(Some(ip.parse().unwrap()));

        let mut household: Vec<_> = (0..20).filter_map(|n| take(format!("2001:db8::{n}"))).collect();
        let mut others: Vec<_> = (0..999).filter_map(|n| take(format!("2001:db8:1:{n}::1"))).collect();

        assert_eq!((household.len(), others.len()), (8, 248));
        others.clear();
        assert!(take("2001:db8::99".into()).is_none());
        household.pop();
        assert!(take("2001:db8::99".into()).is_some());
    }
}
