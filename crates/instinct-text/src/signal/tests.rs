use super::*;

/// Precision and recall on a labelled set. A signal of the wrong kind counts against both.
fn score(set: &str) -> (f64, f64) {
    let (mut prompts, mut labelled, mut flagged, mut right) = (0, 0, 0, 0);
    for row in set.lines().filter(|row| !row.starts_with('#')) {
        let (label, list) = row.split_once(' ').unwrap();
        for prompt in list.split(" ¦ ") {
            let found = remarks(&prompt.replace("\\n", "\n")).first().map(|s| s.kind.to_string());
            prompts += 1;
            labelled += u32::from(label != "none");
            flagged += u32::from(found.is_some());
            right += u32::from(found.as_deref() == Some(label));
            if found.as_deref().unwrap_or("none") != label {
                println!("{label} read as {found:?}: {prompt}");
            }
        }
    }
    let [precision, recall] = [flagged, labelled].map(|all| f64::from(right) / f64::from(all));
    println!("{prompts} prompts: precision {right}/{flagged}, recall {right}/{labelled}");
    (precision, recall)
}

#[test]
fn the_tuning_prompts_are_all_read_rightly() {
    assert_eq!(score(include_str!("prompts/tuning.txt")), (1.0, 1.0));
}

#[test]
fn held_out_prompts_are_read_precisely() {
    let (precision, recall) = score(include_str!("prompts/held-out.txt"));
    assert!(precision >= 0.95 && recall >= 0.85, "precision {precision}, recall {recall}");
}

fn lasting(typed: &str) -> Vec<String> {
    let advice = remarks(typed).into_iter().map(|remark| Advice::new(&remark.said));
    advice.filter(|advice| advice.reach.lasts()).map(|advice| advice.text).collect()
}

#[test]
fn an_instruction_lasts_in_whole_sentences() {
    for (typed, advice) in [
        ("no, use the replica", "Use the replica"),
        ("No. Use `--frozen`.", "Use `--frozen`"),
        ("No, we use pnpm here", "We use pnpm here"),
        ("no, .env must stay private", ".env must stay private"),
        ("I told you not to amend", "I told you not to amend"),
        ("I told you never to amend", "I told you never to amend"),
        ("you should not edit dist", "You should not edit dist"),
        ("from now on, never squash", "Never squash"),
        ("I prefer early returns", "I prefer early returns"),
        ("不对，用只读副本", "用只读副本"),
        (
            "you keep running the build. don't, it is slow",
            "You keep running the build. don't, it is slow",
        ),
        ("You pushed to main. Never do that again.", "You pushed to main. Never do that again"),
        ("Never force-push. Unless I ask.", "Never force-push. Unless I ask"),
        ("Add a login page. Always run the linter.", "Always run the linter"),
        ("In this project we always use uv. Add requests", "In this project we always use uv"),
        ("When writing tests, never mock time", "When writing tests, never mock time"),
        ("Please make sure to never commit .env", "Make sure to never commit .env"),
        ("**Never** edit dist", "**Never** edit dist"),
        ("Always\nrun the linter", "Always run the linter"),
        ("Never deploy unless\nCI is green", "Never deploy unless CI is green"),
    ] {
        assert_eq!(lasting(typed), [advice]);
    }
}

#[test]
fn complaints_fragments_and_one_offs_do_not_last() {
    for typed in [
        "you keep running the build",
        "you forgot the changelog",
        "no, rename that variable",
        "perfect, keep doing that",
        "that's wrong",
        "never do that again",
        "don't write any code yet",
        "no, I meant the blue button",
        "Always run these:",
        "Always.",
        "Write a parser. Never return null.",
        "Translate this:\nAlways run the linter.",
        "what about empty carts?",
        "always write good code",
    ] {
        assert_eq!(lasting(typed), [""; 0], "{typed}");
    }
}

#[test]
fn the_net_catches_what_may_be_a_correction() {
    for typed in [
        "you edited the wrong file",
        "hm, looks like youve just deleted my config",
        "you're guessing",
        "is there a reason you skipped the tests?",
        "who asked you to touch the config?",
        "can you please always use tabs?",
        "update the style rule to cover this",
        "why did you bump the version?",
        "thats not where migrations go",
        "remember this: staging is shared",
        "no, usa la réplica",
    ] {
        assert!(may_correct(typed), "{typed}");
    }
    for typed in [
        "go with the plan you described",
        "can you add a test?",
        "no problem, carry on",
        "what went wrong in CI?",
        "fix this:\n```\nyou used the wrong type\n```",
    ] {
        assert!(!may_correct(typed), "{typed}");
    }
}

#[test]
fn what_a_host_supplied_is_not_the_users() {
    const SAID: &str = "No, use port 81 instead of 80.";
    for supplied in [
        format!("[SYSTEM NOTIFICATION - NOT USER INPUT]\n{SAID}"),
        format!("Stop hook feedback:\n{SAID}"),
        format!("Hook feedback from instinct: the user said this:\n- {SAID}"),
        format!("PreToolUse:Bash hook error: failed\n{SAID}"),
        format!("<task-notification><summary>{SAID}</summary></task-notification>"),
        format!("see @a\n--- Content from referenced files ---\n{SAID}"),
    ] {
        assert!(!own_words(&supplied).contains("port"), "{supplied}");
    }
    let typed = format!("<system-reminder>\nNever stop.\n</system-reminder>{SAID}");
    assert_eq!(
        remarks(&typed),
        [Remark { kind: SignalKind::Correction, said: SAID.into(), line: 3 }]
    );
    for typed in ["the hook error is back", "use `<my-tag>` and `</my-tag>`", "a <b>c</b> <d-e>"] {
        assert_eq!(own_words(typed), typed);
    }
}

#[test]
fn a_note_holds_back_commonplaces_and_work_done() {
    for (item, reach) in [
        ("Use git for version control", Reach::Generic),
        ("Always handle errors gracefully", Reach::Generic),
        ("Code reviews improve quality", Reach::Generic),
        ("Testing is important", Reach::Generic),
        ("Fixed the null check for ticket ABC-123", Reach::OneOff),
        ("We merged the login branch", Reach::OneOff),
        ("Keep money in cents", Reach::Lasting),
        ("Exports are UTF-16", Reach::Lasting),
        ("Stripe retries webhooks for three days (PAY-12)", Reach::Lasting),
        ("Removed the cache because it served stale prices", Reach::Lasting),
    ] {
        assert_eq!(Advice::in_note(item).reach, reach, "{item}");
    }
}
