//! Keeps local state and git apart: what git brings is not used, and what a kill leaves is not
//! committed.

use std::{fs::File, io::Write};

use camino::{Utf8Path, Utf8PathBuf};
use instinct_md::{Diagnostic, Severity};

use super::{
    area::{Area, real_path},
    index, repository,
};
use crate::project::layout::STATE;

/// In a work tree's git folder, where no checkout can put a file.
const REFUGE: &str = "instinct-local/state";
/// What may follow the state folder's name in a path that is local state.
const ENDINGS: [&str; 3] = ["", ".intent", ".pending"];
const LEFTOVERS: [&str; 5] = [
    "**/.claude/.instinct/",
    ".instinct.intent",
    ".instinct.pending",
    ".*.instinct-new",
    ".*.instinct-tmp",
];
const MAX_EXCLUDE_BYTES: usize = 1 << 20;

/// The folder for a project's local state. If git tracks any state in the usual one, someone else
/// may have written it, so none of it is used.
pub(super) fn folder(root: &Utf8Path) -> Utf8PathBuf {
    refuge(root).unwrap_or_else(|| root.join(STATE))
}

fn refuge(root: &Utf8Path) -> Option<Utf8PathBuf> {
    let usual = root.join(STATE);
    // The folder around the state may be a link, or a submodule.
    let around = usual.parent()?;
    let around = if around.is_symlink() { real_path(around) } else { around.into() };
    let top = work_tree(&around)?;
    let (own, _) = repository::git_folders(top)?;
    let name = around.strip_prefix(top).ok()?.join(usual.file_name()?);
    let name = name.iter().collect::<Vec<_>>().join("/");
    let is_state = |path: &String| {
        let rest = path.get(name.len()..).unwrap_or_default();
        rest != "/.gitignore" && ENDINGS.contains(&rest.split('/').next().unwrap_or_default())
    };
    let is_tracked = index::tracked(top, &own, &name).iter().any(is_state);
    // One repository may hold several projects.
    is_tracked.then(|| own.join(format!("{REFUGE}-{}", super::fs::hash(name.as_bytes()))))
}

fn work_tree(folder: &Utf8Path) -> Option<&Utf8Path> {
    folder.ancestors().find(|folder| folder.join(".git").exists())
}

/// The file that `path` leads to, as git's index has it. If git tracks it but cannot show it, all
/// of the file may have come from git.
#[cfg(feature = "learn")]
pub(super) fn tracked(area: &Area, path: &str) -> Option<instinct_md::Document> {
    use instinct_md::{Dialect, Document};

    let real = area.resolve(path).ok()?;
    let top = work_tree(real.parent()?)?;
    let (own, _) = repository::git_folders(top)?;
    let name = real.strip_prefix(top).ok()?.iter().collect::<Vec<_>>().join("/");
    if !index::tracked(top, &own, &name).contains(&name.to_ascii_lowercase()) {
        return None;
    }
    let words = ["-c", "core.fsmonitor=", "cat-file", "blob", &format!(":0:{name}")];
    match super::git::Git(top).bytes(words) {
        Ok(bytes) => Some(Document::parse(Dialect::Prose, path, bytes)),
        Err(_) => area.read(path, Dialect::Prose),
    }
}

/// Says so if git tracks local state.
pub(crate) fn warning(area: &Area) -> Option<Diagnostic> {
    let message = "git tracks local state here, which another checkout may have written, so it is \
                   not used";
    let help = format!("remove it with `git rm -rf '{STATE}' '{STATE}.*' --ignore-unmatch`");
    let warning = Diagnostic::new(Severity::Warning, "tracked-state", message, help).at(STATE, 1);
    area.has_tracked_state().then_some(warning)
}

/// Has this clone ignore the files of an unfinished write, which lie beside those that they
/// replace. If git's list cannot be written, they only show as untracked.
pub(super) fn ignore_leftovers(root: &Utf8Path) -> Option<()> {
    let (_, folder) = repository::git_folders(work_tree(root)?)?;
    // A folder that is merely named `.git` is left alone.
    let info = folder.join("HEAD").is_file().then(|| folder.join("info"))?;
    let path = info.join("exclude");
    let listed = match instinct_journal::fs::read_plain(&path, MAX_EXCLUDE_BYTES) {
        Err(cause) if instinct_journal::fs::is_absent(&cause) => Vec::new(),
        read => read.ok()?,
    };
    let listed = String::from_utf8_lossy(&listed);
    let missing = LEFTOVERS.iter().filter(|pattern| !listed.lines().any(|line| line == **pattern));
    let lines: String = missing.flat_map(|pattern| [pattern, "\n"]).collect();
    if lines.is_empty() {
        return Some(());
    }
    std::fs::create_dir_all(&info).ok()?;
    let mut file = File::options().create(true).append(true).open(&path).ok()?;
    file.write_all(format!("\n# instinct's local state\n{lines}").as_bytes()).ok()
}
