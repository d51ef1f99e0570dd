//! What tells one project from another.

use instinct_core::{Activity, Entry};

/// A project's name, and the ids that it is or was known by.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub(crate) name: String,
    /// The present id first. Those from before it had a remote follow, so that nothing is hidden.
    pub(crate) ids: Vec<String>,
    /// The path of the work tree that all others share. Empty for a project in memory.
    pub(crate) main_tree: String,
}

impl Default for Identity {
    fn default() -> Self {
        Self { name: "project".into(), ids: Vec::new(), main_tree: String::new() }
    }
}

impl Identity {
    /// `main_tree` is the path of the main work tree, which all others share.
    #[cfg_attr(not(feature = "store"), expect(dead_code))]
    pub(crate) fn new(origin: Option<&str>, main_tree: &str) -> Self {
        let origin = origin.map(|url| (normalised(url), url));
        let last =
            |path: &str| path.rsplit(['/', '\\']).find(|part| !part.is_empty()).map(Into::into);
        let mut ids: Vec<_> = origin.iter().flat_map(|(plain, raw)| [id(plain), id(raw)]).collect();
        ids.push(id(main_tree));
        ids.dedup();
        let name = last(main_tree).or_else(|| last(&origin?.0));
        Self {
            name: name.unwrap_or_else(|| Self::default().name),
            ids,
            main_tree: main_tree.into(),
        }
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.ids.first().map(String::as_str)
    }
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
    let plain = plain.trim_end_matches('/');
    plain.strip_suffix(".git").unwrap_or(plain).trim_end_matches('/').into()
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
            assert_eq!(Identity::new(Some(url), "/code/w").id(), Some("f60ecdb16e5e"), "{url}");
        }
        assert_eq!(normalised("file:///Srv/Widgets.git"), "/Srv/Widgets");
        assert_eq!(normalised("/Srv/Widgets.git/"), "/Srv/Widgets");
    }
}
