use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Index, Statement, Verdict, claim, conflict, reader, terms::terms};

/// Reads `trigger => text`, or a bare text.
fn statement(lesson: &str) -> Statement {
    match lesson.split_once(" => ") {
        Some((trigger, text)) => Statement::new(text, Some(trigger)),
        None => Statement::new(lesson, None),
    }
}

fn index_of(lessons: &[String]) -> Index {
    let mut index = Index::default();
    for (key, lesson) in lessons.iter().enumerate() {
        index.insert(key, statement(lesson));
    }
    index
}

/// Prints the figures and the misses, and returns the precision and recall of conflicts.
fn measure(fixture: &str) -> (f64, f64) {
    let mut results = Vec::new();
    for line in fixture.lines().filter(|line| !line.starts_with('#')) {
        let [label, a, b] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad line: {line}")
        };
        let found = match statement(a).compare(&statement(b)) {
            Some(Verdict::Same) => "same",
            Some(Verdict::Conflict) => "conflict",
            Some(Verdict::Similar) if label == "similar" => "similar",
            Some(Verdict::Similar) | None => "neither",
        };
        assert!(found != "same" || label == "same", "falsely the same: {line}");
        if found != label {
            println!("found {found}: {line}");
        }
        results.push((label, found));
    }
    let [_, _, conflicts] = ["same", "similar", "conflict"].map(|verdict| {
        let right = results.iter().filter(|&&result| result == (verdict, verdict)).count();
        let labelled = results.iter().filter(|(label, _)| *label == verdict).count();
        let found = results.iter().filter(|(_, found)| *found == verdict).count();
        println!(
            "{verdict}: {right} right, {found} found, {labelled} labelled, of {}",
            results.len()
        );
        (right as f64 / found as f64, right as f64 / labelled as f64)
    });
    conflicts
}

#[test]
fn labelled_pairs_get_their_verdicts() {
    let (precision, recall) = measure(include_str!("pairs.tsv"));
    println!("conflict precision {precision:.3}, recall {recall:.3}");
    assert!(precision >= 0.9 && recall >= 0.8);
}

#[test]
fn terms_split_identifiers_and_cjk() {
    let mut found = Vec::new();
    terms("Don't retry the parseHTTPHeader calls in src/my_db.rs, C++ 数据库", |term| {
        found.push(term.to_owned())
    });
    assert_eq!(
        found.join(" "),
        "retri parsehttpheader pars http header call src/my_db.rs src my db rs c++ c 数据 据库"
    );
}

#[test]
fn copies_pair_with_the_first() {
    let index = index_of(&vec!["Use pnpm".to_owned(); 4]);
    assert_eq!(index.pairs(), [1, 2, 3].map(|copy| (0, copy, Verdict::Same)));
}

fn templated(count: usize) -> Vec<String> {
    let nouns = [
        "order", "user", "invoice", "cart", "token", "queue", "report", "tenant", "upload", "price",
    ];
    (0..count)
        .map(|n| {
            let [a, b, c, d] = [1, 10, 100, 1000].map(|unit| nouns[n / unit % 10]);
            format!("Validate the {a} {b}_id payload in the {c}_api {d}_job handler")
        })
        .collect()
}

#[test]
fn a_conflict_is_found_among_templated_lessons() {
    let mut lessons = templated(3000);
    lessons.push(format!("Do not {}", lessons[17]));
    assert_eq!(
        Index::conflicts(lessons.iter().map(|lesson| statement(lesson)).collect()),
        [(17, 3000)]
    );
}

fn lesson() -> impl Strategy<Value = String> {
    "(when ci => )?(Use |Never use |Prefer |)((npm|pnpm|`npm`|tabs|spaces|lint|tests?|80|100|over|not|for|before|after|the)[,.]? ){1,4}"
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_the_same_as_itself(text in "(\\PC|[ `*'.,(不な数—-]){0,30}") {
        prop_assert_eq!(statement(&text).compare(&statement(&text)), Some(Verdict::Same));
        terms(&text, |term| assert!(!term.is_empty()));
    }

    #[test]
    fn the_finder_sees_every_term_that_the_tokeniser_does(
        text in "((try|tries|using|Dying|possibility|happy|URLs|parse|HTTPHeader|c\\+\\+|x|db|user's|Über|İstanbul|BİLGİ|ŞİRKET|İş|ПУТЬ|数据库|[a-z]{2,9}(ing|ies|ed|bility|ational|ly)?)[ _/.,]){0,8}"
    ) {
        let mut finder = super::Finder::new(&text);
        let mut missing: Vec<_> = finder.terms().iter().map(|term| Some(term.text.clone())).collect();
        finder.each_in(&text, |found| missing[found.term] = None);
        prop_assert_eq!(missing.into_iter().flatten().collect::<Vec<_>>(), Vec::<String>::new());
    }

    #[test]
    fn outlines_dismiss_no_pair_that_a_rule_would_find(lessons in prop::collection::vec(lesson(), 24)) {
        let read = |lesson: &String| claim::read(&[], &reader::read(lesson));
        let claims: Vec<_> = lessons.iter().flat_map(read).collect();
        for (a, b) in claims.iter().flat_map(|a| claims.iter().map(move |b| (a, b))) {
            prop_assert_eq!(conflict::between(a, b), conflict::by_the_rules(a, b), "{:?} {:?}", a, b);
        }
    }

    #[test]
    fn comparison_is_symmetric_and_the_index_agrees(lessons in prop::collection::vec(lesson(), 0..16)) {
        let index = index_of(&lessons);
        let statements: Vec<_> = lessons.iter().map(|lesson| statement(lesson)).collect();
        let mut pairs = Vec::new();
        for (a, ours) in statements.iter().enumerate() {
            let mut matches = Vec::new();
            for (b, theirs) in statements.iter().enumerate() {
                prop_assert_eq!(ours.compare(theirs), theirs.compare(ours));
                matches.extend(ours.compare(theirs).map(|verdict| (b, verdict)));
            }
            prop_assert_eq!(&index.matches(ours), &matches);
            let (same, rest): (Vec<_>, Vec<_>) = matches.into_iter().partition(|found| found.1 == Verdict::Same);
            prop_assert!(index.same(ours).into_iter().eq(same.iter().map(|found| found.0)));
            pairs.extend(rest.into_iter().filter(|found| a < found.0).map(|(b, verdict)| (a, b, verdict)));
        }
        let conflicts = pairs.iter().filter(|pair| pair.2 == Verdict::Conflict).map(|pair| (pair.0, pair.1));
        prop_assert!(Index::conflicts(statements).into_iter().eq(conflicts));
        prop_assert!(index.pairs().into_iter().filter(|pair| pair.2 != Verdict::Same).eq(pairs));
    }
}

#[test]
fn a_lead_that_is_a_rule_of_its_own_bans_nothing_after_it() {
    let statement = |text| Statement::new(text, None);
    let verdict = statement("Don't mock: use fakes").compare(&statement("Never use fakes"));
    assert_ne!(verdict, Some(Verdict::Same));
}

#[test]
fn siblings_and_captions_are_not_similar() {
    let verdict = |a, b| statement(a).compare(&statement(b));
    for (a, b) in [
        ("Before a commit run `uv run ruff format`", "Before a commit run `uv run ruff check`"),
        ("Lint the sources with `ruff check`", "Lint the sources with `ruff check --fix`"),
        ("**Bad manual schema error handling:**", "**Bad manual error handling:**"),
    ] {
        assert_eq!(verdict(a, b), None, "{a}");
    }
    for (a, b) in [
        ("Check the types with `uv run mypy`", "Check all Python types with `uv run mypy`"),
        ("Pin `node` base images in Docker", "Pin node base images in `Docker` files"),
        ("Format sources with `ruff format`", "Format Python sources with ruff format"),
    ] {
        assert_eq!(verdict(a, b), Some(Verdict::Similar), "{a}");
    }
}
