use super::bans;

/// The bans of the first rule, as "pattern but exception; pattern".
fn read(rules: &[&str]) -> String {
    let bans = bans(rules).swap_remove(0).into_iter();
    let shown = bans.map(|ban| [vec![ban.pattern], ban.except].concat().join(" but "));
    shown.collect::<Vec<_>>().join("; ")
}

#[test]
fn plain_prohibitions_give_patterns() {
    for (rule, expected) in [
        ("Use pnpm, never npm", "npm"),
        ("We install with `bun` (not yarn or npm).", "yarn; npm"),
        ("Use `python3`, not `python`", "python"),
        ("Never commit or push unless asked", "git commit; git push"),
        ("Do not use `git tag` or commit.", "git tag; git commit"),
        ("Prefer `rg` over `grep`.", "grep"),
        ("Use `just test` instead of `go test ./...`", "go test"),
        ("Never: `git reset --hard` - it loses work", "git reset --hard"),
        ("**Don’t** run `acme deploy <env>` or `make clean`", "acme deploy; make clean"),
        ("Never run risky commands such as `terraform apply`", "terraform apply"),
        ("Never skip the hooks with `--no-verify`", "git --no-verify"),
        ("`yarn` and `bun` are not allowed", "yarn; bun"),
        ("Do not use `--fix` with `eslint`", "eslint --fix"),
        ("No force-push to main", "git push --force|-f main|master|*:main|*:master"),
        ("Never run `make` without `-j4`", "make but make -j4"),
        ("Don't use npm, pnpm is faster", "npm"),
        ("Avoid `cargo update`; run `cargo update -p x`", "cargo update but cargo update -p x"),
    ] {
        assert_eq!(read(&[rule]), expected, "{rule}");
    }
}

#[test]
fn a_command_that_is_only_near_a_negation_is_not_forbidden() {
    for rule in [
        "Never commit without running `cargo fmt`",
        "Don't forget to run `npm test`",
        "Do not edit generated files (`make gen`)",
        "`make check` does not run `pytest`",
        "If you are not using `uv`, install it",
        "Never run `npm test` before `npm ci`",
        "Avoid `any` and `unwrap()`",
        "Do not add npm packages",
        "Never commit secrets",
        "`dist/` is built; do not commit",
        "Run `npx tsc`, never a global `tsc`",
        "Use our helpers instead of bun:test",
        "Never use sed/cat to read a file",
        "No, use `pnpm`",
    ] {
        assert_eq!(read(&[rule]), "", "{rule}");
    }
}

#[test]
fn a_ban_that_holds_only_sometimes_gives_no_pattern() {
    for rule in [
        "Never run `npm install` in CI",
        "In CI, never run `npm install`",
        "Use `npm ci` in CI, not `npm install`",
        "Avoid `cargo update` for production",
        "`make clean` is forbidden on Windows",
        "Don't run `rake db:reset` against the live database",
        "Never run `git gc` during a deployment",
        "Never run `make docs` and `make test` simultaneously",
        "Don't use `git stash` when that would hide a conflict",
        "Do not run `prettier` project-wide",
        "Never run `bundle install` unless the Gemfile is new",
        "Do not use `cargo build` to look for type errors",
        "Never run `brew link` for keg-only libraries",
        "Don't run `git log` carelessly",
        "Never run `make` directly on the router",
        "Never run `make` (except on a clean tree)",
        "Never run `make`, unless the cache is cold",
        "Do not run `tox` or other slow suites during review",
        "Do not use `--fix` with `eslint` on vendored code",
        "Never run `make` inside the container",
        "Never run `make` in this checkout while the watcher is up",
        "Never run `tox`, long benchmarks, or fuzzers on a laptop",
        "Never run `tox` or any script that builds wheels during review",
    ] {
        assert_eq!(read(&[rule]), "", "{rule}");
    }
}

#[test]
fn a_limit_elsewhere_or_a_need_for_consent_leaves_the_ban() {
    for rule in [
        "Releases are made in CI. Never run `cargo publish`",
        "Never run `cargo publish`, which happens in CI",
        "Never run `cargo publish` unless I ask",
        "Never run `cargo publish` directly in this repo",
        "Never run `cargo publish` because it cannot be undone",
        "Avoid `cargo publish`, as it skips the signing",
        "Never run `cargo publish` (it is final), use the release job",
        "Do not run `cargo publish` or anything similar without approval",
        "Never run `cargo publish` inside this repository",
        "Do not run `cargo publish` from this checkout",
        "Never run `cargo publish` unprompted",
        "Don't run `cargo publish`, leave that to the release job",
        "Never run `cargo publish`, upload scripts, or other release steps",
        "Never run `cargo publish` or any script that uploads a crate",
        "A bot runs the release, so do not run `cargo publish`",
    ] {
        assert_eq!(read(&[rule]), "cargo publish", "{rule}");
    }
}

#[test]
fn saying_what_a_script_runs_forbids_nothing() {
    assert_eq!(read(&["The hook runs `ruff`, not `pytest`"]), "");
    assert_eq!(read(&["The nightly job runs `tox` instead of `pytest`"]), "");
    assert_eq!(read(&["The server runs on `bun`, not `node`"]), "node");
}

#[test]
fn asking_for_a_clean_install_leaves_adding_a_package_free() {
    assert_eq!(read(&["Use `npm ci`, not `npm install`"]), "");
    assert_eq!(read(&["Use `pnpm install`, not `npm install`"]), "npm install|i|add");
}

#[test]
fn what_another_rule_asks_for_is_exempt() {
    assert_eq!(read(&["Never use npm", "Release with `npm publish`"]), "npm but npm publish");
}
