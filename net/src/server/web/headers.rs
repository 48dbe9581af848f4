//! What a request's headers say about who sent it, and through what.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderName, Uri, header, uri::Authority};

use crate::server::address::TrustedProxies;

const FORWARDED_FOR: HeaderName = HeaderName::from_static("x-forwarded-for");
const FORWARDED_PROTO: HeaderName = HeaderName::from_static("x-forwarded-proto");
/// Stands for every client of a proxy on this machine that does not name them, or is not trusted. They must not get
/// loopback's address, because that is exempt from the limits.
const UNKNOWN_ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// Whether a proxy says that it passed this request on.
pub(crate) fn is_forwarded(headers: &HeaderMap) -> bool {
    headers.contains_key(FORWARDED_FOR) || headers.contains_key(header::FORWARDED)
}

/// The browser's address, for a request that arrived from `peer`.
pub(crate) fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &TrustedProxies) -> IpAddr {
    // Each proxy appends the address that it saw. Whatever comes before the last untrusted one may be forged.
    let values = headers.get_all(FORWARDED_FOR);
    let mut hops = values.iter().rev().flat_map(|value| value.as_bytes().rsplit(|&byte| byte == b','));
    let mut address = peer;
    while proxies.contains(address) {
        let Some(hop) = hops.next() else { break };
        address = parse_hop(hop).unwrap_or(UNKNOWN_ADDRESS);
    }
    let is_vouched_for = proxies.contains(peer) && headers.contains_key(FORWARDED_FOR);
    // A name that is not this machine's means a proxy, or a foreign page whose name resolves to loopback.
    let is_direct = !is_forwarded(headers) && host(headers).is_some_and(|host| is_loopback_name(host.host()));
    if address.is_loopback() && !is_vouched_for && !is_direct { UNKNOWN_ADDRESS } else { address }
}

/// Whether the request comes from this server's own page, or from a program that is not a browser.
pub(crate) fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = Uri::try_from(origin.as_bytes()).ok().filter(|origin| origin.scheme().is_some());
    origin.zip(host(headers)).is_some_and(|(origin, host)| origin.authority() == Some(&host))
}

/// The host and port that the browser asked for.
pub(crate) fn host(headers: &HeaderMap) -> Option<Authority> {
    Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok()
}

/// The page's address as the browser sees it, without the last slash.
pub(crate) fn origin(headers: &HeaderMap) -> Option<String> {
    let is_https = headers.get(FORWARDED_PROTO).is_some_and(|scheme| scheme == "https");
    Some(format!("{}://{}", if is_https { "https" } else { "http" }, host(headers)?))
}

/// Some proxies add the client's port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip()));
    address.ok().map(|address: IpAddr| address.to_canonical())
}

fn is_loopback_name(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (HeaderName::from_static(name), value.parse().unwrap())).collect()
    }

    fn address(peer: &str, trusted: &[&str], pairs: &[(&'static str, &str)]) -> String {
        let proxies = TrustedProxies(trusted.iter().map(|network| network.parse().unwrap()).collect());
        client_address(peer.parse().unwrap(), &headers(pairs), &proxies).to_string()
    }

    #[test]
    fn only_what_a_trusted_proxy_appended_is_believed() {
        let chain = [("x-forwarded-for", "127.0.0.1, 198.51.100.1"), ("x-forwarded-for", "192.0.2.7:5000, 10.0.0.2")];

        assert_eq!(address("10.0.0.1", &["10.0.0.0/8"], &chain), "192.0.2.7");
        assert_eq!(address("10.0.0.1", &["10.0.0.1/32"], &chain), "10.0.0.2");
        assert_eq!(address("203.0.113.9", &["10.0.0.0/8"], &chain), "203.0.113.9");
        assert_eq!(address("10.0.0.1", &["10.0.0.0/8"], &[("x-forwarded-for", "192.0.2.7, junk")]), "0.0.0.0");
    }

    #[test]
    fn a_proxy_on_this_machine_does_not_make_its_clients_local() {
        let local = ("host", "localhost:27460");
        let public = ("host", "game.example.org");

        assert_eq!(address("127.0.0.1", &[], &[local]), "127.0.0.1");
        assert_eq!(address("::1", &[], &[("host", "[::1]:27460")]), "::1");
        assert_eq!(address("127.0.0.1", &[], &[local, ("x-forwarded-for", "192.0.2.7")]), "0.0.0.0");
        assert_eq!(address("127.0.0.1", &[], &[public]), "0.0.0.0");
        assert_eq!(address("127.0.0.1", &["127.0.0.1/32"], &[public]), "0.0.0.0");
    }

    #[test]
    fn another_sites_page_is_not_the_same_origin() {
        let is_same = |origin| is_same_origin(&headers(&[("host", "Lan.test:27460"), ("origin", origin)]));

        assert!(is_same("http://lan.test:27460") && is_same_origin(&headers(&[("host", "lan.test")])));
        assert!(!["http://lan.test", "http://other.test:27460", "null", "lan.test:27460", ""].into_iter().any(is_same));
    }
}
