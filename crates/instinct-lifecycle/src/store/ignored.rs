//! The files that are meant for the team, and that git would never take to it.

use camino::Utf8Path;
use foldhash::HashSet;
use instinct_core::spec::Storage;
use instinct_md::{Diagnostic, Dialect, Severity};

use super::{Checkout, git::Git};
use crate::{
    model::code::Code,
    project::{Project, inventory, layout::RULE_FILES, settings},
};

/// A warning for each ignored file among the stores, the settings and `others`. Where a folder has
/// a file for each entry or topic, the first speaks for all.
pub(crate) fn warnings(store: &Checkout, project: &Project, others: &[String]) -> Vec<Diagnostic> {
    let mut paths = others.to_vec();
    let mut folders = HashSet::default();
    for file in project.documents() {
        let path = Utf8Path::new(file.path());
        if path.is_absolute() || inventory::is_only_read(project, file) {
            continue;
        }
        let is_one_of_many = matches!(file.dialect(), Dialect::Entries(format)
            if matches!(format.spec().storage, Storage::FilePerEntry { .. }));
        let is_one_of_many = is_one_of_many || path.starts_with(RULE_FILES);
        if !is_one_of_many || folders.insert(path.parent()) {
            paths.push(file.path().into());
        }
    }
    if store.top().join(settings::PATH).exists() {
        paths.push(settings::PATH.into());
    }
    if paths.is_empty() {
        return Vec::new();
    }
    paths.sort();
    paths.dedup();
    let warning = |path: &String| {
        let message = format!("git ignores {path}, so it does not reach the team");
        let help = "`git check-ignore -v PATH` shows the rule to change";
        Diagnostic::new(Severity::Warning, Code::Ignored.as_str(), message, help).at(path, 1)
    };
    Git(store.top()).ignored(&paths).iter().map(warning).collect()
}
