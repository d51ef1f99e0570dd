//! What tells one project from another.

use std::sync::{Arc, LazyLock};

use instinct_core::{Activity, Entry};

type FindIds = Box<dyn FnOnce() -> Vec<String> + Send>;

/// A project's name, and the ids that it is or was known by.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    /// The path of the work tree that all others share. Empty for a project in memory.
    pub(crate) main_tree: String,
    /// Worked out on first use, because it may take a run of git.
    ids: Arc<LazyLock<Vec<String>, FindIds>>,
}

/// Where a repository comes from, and where it is.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) origin: Option<String>,
    /// The path of the main work tree, which all others share.
    pub(crate) main_tree: String,
}

impl Default for Identity {
    fn default() -> Self {
        Self {
            name: "project".into(),
            main_tree: String::new(),
            ids: Arc::new(LazyLock::new(Box::new(Vec::new))),
        }
    }
}

impl Identity {
    /// `written` is the address in the repository's own files. `resolve` gives the one that git
    /// reports, from which ECC takes its id.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) fn new(
        written: Address,
        resolve: impl FnOnce() -> Address + Send + 'static,
    ) -> Self {
        let last =
            |path: &str| path.rsplit(['/', '\\']).find(|part| !part.is_empty()).map(Into::into);
        let name = last(&written.main_tree).or_else(|| last(&normalised(written.origin.as_ref()?)));
        Self {
            name: name.unwrap_or_else(|| Self::default().name),
            main_tree: written.main_tree.clone(),
            ids: Arc::new(LazyLock::new(Box::new(move || ids(&[resolve(), written])))),
        }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.ids().first().map(String::as_str)
    }

    /// The present id first. Those of other spellings of its remote, and from before it had one,
    /// follow, so that nothing is hidden.
    pub(crate) fn ids(&self) -> &[String] {
        &self.ids
    }
}

fn ids(addresses: &[Address]) -> Vec<String> {
    let origins = addresses.iter().filter_map(|address| address.origin.as_deref());
    let by_origin =
        origins.flat_map(|url| [id(&as_ecc_spells(url)), id(&normalised(url)), id(url)]);
    let mut ids = Vec::new();
    for id in by_origin.chain(addresses.iter().map(|address| id(&address.main_tree))) {
        if !ids.contains(&id) {
            ids.push(id);
        }
    }
    ids
}

/// Another known checkout.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "store"), expect(dead_code))]
pub(crate) enum Peer {
    Read {
        project: Identity,
        instincts: Vec<(Entry, Activity)>,
    },
    /// Its path, at which it is no more.
    Gone(String),
}

fn id(source: &str) -> String {
    instinct_text::digest::hex(source, 6)
}

/// As [`normalised`], except that ECC takes `host:path` for a URL only if it names a user.
fn as_ecc_spells(url: &str) -> String {
    match url.split_once(':') {
        Some((host, path)) if !path.starts_with("//") && !host.contains('/') => {
            match host.split_once('@') {
                Some((_, host)) => without_suffix(&format!("{host}/{path}")).to_lowercase(),
                None => without_suffix(url).into(),
            }
        }
        _ => normalised(url),
    }
}

/// One spelling for all the ways to reach a repository.
fn normalised(url: &str) -> String {
    let url = url.trim();
    let without_user = |rest: &str| {
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        format!("{}{path}", authority.rsplit('@').next().unwrap_or_default()).to_lowercase()
    };
    let plain = match (url.split_once("://"), url.split_once(':')) {
        (Some((scheme, path)), _) if scheme.eq_ignore_ascii_case("file") => path.into(),
        (Some((_, rest)), _) => without_user(rest),
        // One letter before the colon is a drive.
        (None, Some((host, path))) if host.len() > 1 && !host.contains('/') => {
            without_user(&format!("{host}/{}", path.trim_start_matches('/')))
        }
        _ => url.into(),
    };
    without_suffix(&plain).into()
}

fn without_suffix(url: &str) -> &str {
    let url = url.trim_end_matches('/');
    url.strip_suffix(".git").unwrap_or(url).trim_end_matches('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_a_repository_gives_one_id() {
        for url in [
            "git@github.com:Acme/Widgets.git",
            "https://github.com/acme/widgets",
            "https://name:word@GitHub.com/acme/widgets.git/",
            "ssh://git@github.com/acme/widgets.git",
        ] {
            let address = Address { origin: Some(url.into()), main_tree: "/code/w".into() };
            assert_eq!(ids(&[address])[0], "f60ecdb16e5e", "{url}");
        }
        assert_eq!(normalised("file:///Srv/Widgets.git"), "/Srv/Widgets");
        assert_eq!(normalised("/Srv/Widgets.git/"), "/Srv/Widgets");
    }
}
