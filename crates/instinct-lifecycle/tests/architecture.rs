//! Holds the source to what `docs/architecture.md` says of it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::{
    fs,
    path::{Path, PathBuf},
};

/// From the bottom up. A room may import only from those before it.
const ROOMS: [&str; 12] = [
    "model", "project", "rules", "team", "store", "merge", "learn", "measure", "setup", "guard",
    "recall", "api",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file below `folder` with its code, less its comments and its tests.
fn code_below(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_str().unwrap();
        if path.is_dir() {
            files.extend(code_below(&path));
        } else if name.ends_with(".rs") && !name.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            files.push((path, code.collect::<Vec<_>>().join("\n")));
        }
    }
    files
}

/// The names that follow `root`, as in `crate::a::b` or `crate::{a::{b, c}, d}`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let name = |path: &'a str| {
        path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let mut depth = 0;
        names.push(name(rest));
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::{\n a::{b, c},\n D,\n};\nlet e = crate::f::g(h, i);";
    assert_eq!(names_after("crate::", code), ["a", "D", "f"]);
}

#[test]
fn the_top_has_only_rooms() {
    let entries = fs::read_dir(source()).unwrap();
    let mut found: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    let mut expected = [&ROOMS[..], &["lib.rs"]].concat();
    found.sort();
    expected.sort_unstable();
    assert_eq!(found, expected);
}

/// The crate root re-exports from every room, so only the top room may import from it.
#[test]
fn imports_run_one_way() {
    let mut wrong = Vec::new();
    for (level, room) in ROOMS[..ROOMS.len() - 1].iter().enumerate() {
        for (path, code) in code_below(&source().join(room)) {
            let module = path.strip_prefix(source()).unwrap();
            let depth = module.iter().count() - usize::from(module.ends_with("mod.rs"));
            let mut names = names_after("crate::", &code);
            names.extend(names_after(&"super::".repeat(depth), &code));
            names.retain(|name| !ROOMS[..=level].contains(name));
            wrong.extend(names.iter().map(|name| format!("{} imports {name}", module.display())));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn each_handle_is_defined_in_one_place() {
    let files = code_below(&source());
    for name in ["Snapshot", "Store", "Project", "Checkout"] {
        let start = format!("impl {name} {{");
        let blocks: usize = files.iter().map(|(_, code)| code.matches(&start).count()).sum();
        assert_eq!(blocks, 1, "{start}");
    }
}

#[test]
fn the_lowest_rooms_touch_no_disk() {
    for room in ["model", "project", "rules", "team"] {
        for (path, code) in code_below(&source().join(room)) {
            let has_io = code.contains("fs::") || code.contains("process::");
            assert!(!has_io, "{}", path.display());
        }
    }
}
