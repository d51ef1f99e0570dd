//! Links a release binary so that it starts sooner: see "Start-up" in `docs/performance.md`.

use std::{env, fs, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=hot-code.ld");
    if variable("PROFILE") != "release" || !variable("TARGET").ends_with("-linux-gnu") {
        return;
    }
    let unwinder = "static:-bundle,+whole-archive=gcc_eh";
    if can_link_with(&format!("-l{unwinder}")) {
        println!("cargo::rustc-link-lib={unwinder}");
    }
    let script = format!("-T{}/hot-code.ld", variable("CARGO_MANIFEST_DIR"));
    if can_link_with(&format!("-Clink-arg={script}")) {
        println!("cargo::rustc-link-arg-bins={script}");
    }
}

/// Tries a flag on an empty program. Not every linker takes a script, for one.
fn can_link_with(flag: &str) -> bool {
    let folder = variable("OUT_DIR");
    let empty = Path::new(&folder).join("empty.rs");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args([flag, "--target", &variable("TARGET"), "--out-dir", &folder]).arg(&empty);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    fs::write(&empty, "fn main() {}").is_ok()
        && rustc.output().is_ok_and(|run| run.status.success())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
