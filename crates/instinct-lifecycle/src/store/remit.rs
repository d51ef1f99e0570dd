//! The files that a command could write. A record that names any other was not written by one, so
//! neither recovery nor `undo` follows it.

use camino::{Utf8Path, Utf8PathBuf};
use instinct_core::Format;
use instinct_md::{Dialect, Document};

use super::area::Area;
use crate::{
    project::{
        layout::Layout,
        settings::{self, Settings},
    },
    rules::share::is_export,
};

/// Git's own files, which set-up and the stores add lines to in any folder.
const GIT_FILES: [&str; 3] = [".gitattributes", ".gitignore", ".gitkeep"];

/// Whether a command could have turned the file at `real` from one of `contents` into another.
pub(super) fn covers(area: &Area, real: &Utf8Path, contents: &[Option<&Document>]) -> bool {
    // Only the user writes the records in the user's own area.
    if !area.is_project() {
        return true;
    }
    let Ok(path) = real.strip_prefix(&area.root) else { return false };
    // An export may have any name, but it replaces nothing else.
    let is_blank = |file: &Document| file.obstacle().is_none() && file.text().trim().is_empty();
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"))
        || path.iter().any(|part| part == ".claude")
        || path.file_name().is_some_and(|name| GIT_FILES.contains(&name))
        || contents.iter().flatten().all(|file| is_export(file) || is_blank(file))
        || named(area).iter().any(|known| real.starts_with(known))
}

/// Where the stores and the hosts' files really are.
fn named(area: &Area) -> Vec<Utf8PathBuf> {
    let settings = area.read(settings::PATH, Dialect::Prose);
    let settings = settings.and_then(|file| Settings::parse(file.text()).ok()).unwrap_or_default();
    let layout = Layout { settings, ..Layout::default() };
    let archive = layout.archive().path;
    let mut paths = vec![archive.as_str(), ".claude", settings::PATH];
    paths.extend(GIT_FILES);
    paths.extend(Format::ALL.iter().flat_map(|format| layout.paths(*format)));
    #[cfg(feature = "setup")]
    for host in instinct_hosts::Host::ALL {
        use instinct_hosts::settings::{Reach, wiring};
        let needs = wiring(*host, Reach::Project);
        let edits = needs.edits.iter().map(|edit| edit.paths);
        let plugin = needs.plugin.map(|plugin| plugin.paths);
        paths.extend(edits.chain(plugin).chain(needs.instructions).chain([needs.skill]).flatten());
    }
    paths.into_iter().filter_map(|path| area.resolve(path).ok()).collect()
}
