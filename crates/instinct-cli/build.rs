//! On Linux, links the binary at a fixed address. Relocating it touches a hundred pages at every
//! start, which is a large part of a short command's time. Its stack, heap and libraries still move.

fn main() {
    let is = |name: &str, value: &str| std::env::var(name).is_ok_and(|set| set.contains(value));
    let is_glibc = is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu");
    if is_glibc && !is("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
