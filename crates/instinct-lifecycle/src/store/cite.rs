//! One spelling for each path that a caller names, and whether it exists.

use camino::Utf8Path;
use instinct_text::citation::without_line;

use super::Checkout;
use crate::{
    model::command::Command,
    project::{plan::Plan, settings::inside_project},
};

pub(crate) fn cite_files(store: &Checkout, command: &mut Command) {
    for file in command.files_mut() {
        *file = cite(store, file);
    }
}

/// Whether a cited path leads somewhere, from the root or from the file that cites it.
pub(crate) fn exists(store: &Checkout, path: &str, citing: &str) -> bool {
    store.top().join(path).exists() || store.top().join(citing).with_file_name(path).exists()
}

/// Warns of each path that the plan cites, and that neither exists nor is about to.
pub(super) fn warn_of_missing(store: &Checkout, mut plan: Plan) -> Plan {
    let exists = |path: &String| {
        store.top().join(path).exists()
            || store.folder.join(path).exists()
            || plan.outcome.changed.contains(path)
    };
    let missing: Vec<_> = plan.doubts.drain(..).filter(|(path, _)| !exists(path)).collect();
    plan.outcome.notices.extend(missing.into_iter().map(|(_, notice)| notice));
    plan
}

/// `path` from the root, with any `:line` that it has. One outside the project stays as it is.
pub(crate) fn cite(store: &Checkout, path: &str) -> String {
    let (file, line) = path.split_at(without_line(path).len());
    if file.contains("://") || file.trim().is_empty() {
        return path.into();
    }
    let here = store.folder.join(file);
    let meant = if here.exists() || !store.top().join(file).exists() {
        here
    } else {
        store.top().join(file)
    };
    let inside = |full: &Utf8Path| inside_project(full.strip_prefix(store.top()).ok()?.as_str());
    // An absolute path may reach the project through a link.
    let through_link = || inside(&meant.canonicalize_utf8().ok()?);
    inside(&meant).or_else(through_link).map_or_else(|| path.into(), |file| file + line)
}
