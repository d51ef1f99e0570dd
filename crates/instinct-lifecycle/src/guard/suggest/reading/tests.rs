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
fn what_another_rule_asks_for_is_exempt() {
    assert_eq!(read(&["Never use npm", "Release with `npm publish`"]), "npm but npm publish");
}
