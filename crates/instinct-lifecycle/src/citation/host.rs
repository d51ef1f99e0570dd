//! Which URLs only work from inside one network.

use std::net::IpAddr;

const PRIVATE_LABELS: [&str; 4] = ["internal", "intranet", "intra", "corp"];
const PRIVATE_ENDINGS: [&str; 7] =
    ["local", "localhost", "localdomain", "lan", "home", "arpa", "svc"];

/// The host, if `word` is a URL.
pub(super) fn of(word: &str) -> Option<&str> {
    let (scheme, rest) = word.split_once("://")?;
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let host = authority.rsplit('@').next()?.split(':').next()?;
    // In `s3://bucket` or `app://open`, what follows the scheme is no host.
    let has_host = ["http", "https", "ws", "wss"].iter().any(|web| scheme.ends_with(web))
        || host.contains('.');
    Some(if has_host { host } else { "" })
}

pub(super) fn is_internal(host: &str) -> bool {
    if let Ok(IpAddr::V4(address)) = host.parse() {
        return address.is_private() || address.is_loopback() || address.is_link_local();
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
