//! The notes that a memory file links to.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use percent_encoding::percent_decode_str;

/// The path of what `index` links to, if that is text in the project.
pub(crate) fn resolve(index: &str, link: &str) -> Option<String> {
    let target = link.split(['#', '?']).next()?.trim_matches(['<', '>']);
    let target = percent_decode_str(target).decode_utf8().ok()?;
    let target = Utf8PathBuf::from(target.replace('\\', "/"));
    let extension = target.extension()?.to_ascii_lowercase();
    if target.as_str().contains(':') || !matches!(&*extension, "md" | "markdown" | "mdx" | "txt") {
        return None;
    }
    let mut parts = Vec::new();
    for part in Utf8Path::new(index).parent()?.components().chain(target.components()) {
        match part {
            Utf8Component::Normal(name) => parts.push(name),
            Utf8Component::ParentDir => _ = parts.pop()?,
            Utf8Component::CurDir => {}
            Utf8Component::RootDir | Utf8Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}
