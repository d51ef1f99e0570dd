//! Which URLs only work from inside one network.

use std::net::{IpAddr, Ipv6Addr};

const PRIVATE_LABELS: [&str; 4] = ["internal", "intranet", "intra", "corp"];
const PRIVATE_ENDINGS: [&str; 7] =
    ["local", "localhost", "localdomain", "lan", "home", "arpa", "svc"];
/// Room for an IPv6 address with its zone and brackets.
const LONGEST_LITERAL: usize = 80;

/// The host, if `word` is a URL.
pub(super) fn of(word: &str) -> Option<&str> {
    let (scheme, rest) = word.split_once("://")?;
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority.rsplit('@').next()?;
    if let Some(literal) = ipv6_literal(host) {
        return Some(literal);
    }
    let host = host.split(':').next()?;
    // In `s3://bucket` or `app://open`, what follows the scheme is no host.
    let has_host = ["http", "https", "ws", "wss"].iter().any(|web| scheme.ends_with(web))
        || host.contains('.');
    Some(if has_host { host } else { "" })
}

/// The IPv6 address that a text begins with, in its brackets.
pub(super) fn ipv6_literal(text: &str) -> Option<&str> {
    let end = text.bytes().take(LONGEST_LITERAL).position(|byte| byte == b']')?;
    text.get(..=end).filter(|literal| ipv6(literal).is_some())
}

fn ipv6(literal: &str) -> Option<Ipv6Addr> {
    // A zone, as in `[fe80::1%25eth0]`, is no part of the address.
    literal.strip_prefix('[')?.split([']', '%']).next()?.parse().ok()
}

fn is_internal_address(address: IpAddr) -> bool {
    let address = address.to_canonical();
    let is_private = match address {
        IpAddr::V4(address) => address.is_private() || address.is_link_local(),
        IpAddr::V6(address) => address.is_unique_local() || address.is_unicast_link_local(),
    };
    is_private || address.is_loopback() || address.is_unspecified()
}

pub(super) fn is_internal(host: &str) -> bool {
    if let Some(address) = ipv6(host).map(IpAddr::V6).or_else(|| host.parse().ok()) {
        return is_internal_address(address);
    }
    let host = host.to_ascii_lowercase();
    let labels: Vec<_> = host.split('.').collect();
    let is_name =
        !host.is_empty() && host.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._".contains(&b));
    is_name
        && (labels.len() == 1
            || labels
                .iter()
                .flat_map(|label| label.split('-'))
                .any(|word| PRIVATE_LABELS.contains(&word))
            || labels.last().is_some_and(|last| PRIVATE_ENDINGS.contains(last)))
}
