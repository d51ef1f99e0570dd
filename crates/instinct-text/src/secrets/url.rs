//! Passwords in URLs: the part between the colon and the `@`.

use memchr::memmem;

use super::{Secret, scan::leading, value::is_stand_in};

const AFTER_SCHEME: &str = "://";

pub(super) fn find(text: &str) -> Vec<Secret> {
    memmem::find_iter(text.as_bytes(), AFTER_SCHEME)
        .filter_map(|at| password(text, at + AFTER_SCHEME.len()))
        .collect()
}

fn password(text: &str, at: usize) -> Option<Secret> {
    let authority = leading(&text[at..], |c| !c.is_whitespace() && !"/?\"`".contains(c));
    // The last `@`, because people forget to escape those in the password.
    let (credentials, _host) = authority.rsplit_once('@')?;
    let (user, password) = credentials.split_once(':')?;
    // `postgres:postgres` is a published default.
    if password == user || is_stand_in(password) {
        return None;
    }
    let end = at + credentials.len();
    Some(Secret { kind: "a password in a URL", span: end - password.len()..end })
}
