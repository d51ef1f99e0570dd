//! Instincts as a model writes them: in a code fence, or below numbered labels.

use instinct_core::Format;
use instinct_md::Dialect;

use crate::{
    check::{add, entries, parse, remove, update},
    samples::front_matter,
};

const FRONT: Dialect = Dialect::Entries(Format::Frontmatter);

/// Ways to write the instincts `a` and `b`.
fn files() -> Vec<String> {
    let keys = |id: &str| format!("id: {id}\nconfidence: 0.5\n");
    let block = |id: &str| format!("---\n{}---\n\n## Action\nDo {id}\n", keys(id));
    let plain = |id: &str| format!("{}action: Do {id}\n", keys(id));
    let indented = |id: &str| format!("  id: {id}\n  confidence: 0.5\n  action: \"Do {id}\"\n");
    let fenced_keys = |id: &str| format!("```yaml\n{}```\n\n## Action\nDo {id}\n", keys(id));
    let numbered = format!("Instinct 1:\n{}\nInstinct 2:\n{}", indented("a"), indented("b"));
    let (a, b) = (block("a"), block("b"));
    vec![
        format!("```markdown\n{a}\n{b}```\n"),
        format!("~~~\n{a}\n{b}~~~\n\nThat is all.\n"),
        format!("```md\n{a}\n## Code\n```sh\nls\n```\n\n```\npwd\n```\n\n{b}```\n"),
        format!("# Ours\n\n```yaml\n{a}```\n\n```yaml\n{b}```\n"),
        format!("```\n{}```\n\n## Next\n\n```\n{}```\n", plain("a"), plain("b")),
        format!("{}\n{}", fenced_keys("a"), fenced_keys("b")),
        format!("```\n{numbered}```\n"),
        format!("Found these:\n\n{numbered}\nThat is all.\n"),
        format!("## Instinct 1: A\n{}\n**Instinct 2:**\n{}", plain("a"), plain("b")),
        format!("Instinct 1:\n\n{a}\nInstinct 2:\n\n{b}"),
        numbered,
    ]
}

#[test]
fn each_is_read_and_can_be_changed() {
    for file in files().into_iter().flat_map(|file| [file.replace('\n', "\r\n"), file]) {
        let document = parse(FRONT, &file);
        let texts = |document| Vec::from_iter(entries(&document).into_iter().map(|e| e.text));
        assert_eq!(texts(document.clone()), ["Do a", "Do b"], "{file}");
        assert_eq!(document.diagnostics(), [], "{file}");
        let changed = update(&document, 0, |entry| {
            entry.text = "Do more".into();
            entry.last = "2026-07-01".parse().ok();
            entry.details_mut().notes.push("it held".into());
        });
        assert_eq!(entries(&changed)[0].details().notes, ["it held"], "{file}");
        assert_eq!(texts(changed), ["Do more", "Do b"], "{file}");
        assert_eq!(texts(remove(&document, 0)), ["Do b"], "{file}");
        assert_eq!(texts(add(&document, front_matter())).len(), 3, "{file}");
    }
}

#[test]
fn a_fence_goes_with_its_last_instinct() {
    assert_eq!(remove(&remove(&parse(FRONT, &files()[0]), 0), 0).text(), "");
}

#[test]
fn an_example_below_prose_is_no_instinct() {
    let guide = format!("Write them like this:\n\n{}", files()[0]);
    assert_eq!(entries(&parse(FRONT, guide)), []);
}
