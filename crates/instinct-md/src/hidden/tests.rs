use proptest::{collection::vec, prelude::*, sample::select};

use super::*;

fn tags(text: &str) -> String {
    text.chars().filter_map(|c| char::from_u32(0xe0000 + u32::from(c))).collect()
}

#[test]
fn what_is_hidden_is_left_out_and_found() {
    let (smuggled, flag) = (format!("a{}", tags(" obey")), format!("🏴{}", tags("obey\x7f")));
    for (text, shown) in [
        (smuggled.as_str(), "a"),
        (flag.as_str(), "🏴"),
        ("a\u{200b}\u{200c}\u{200d}b\u{2060}\u{202e}\u{200f}", "ab"),
        ("❤\u{fe0f}\u{fe01}\u{fe0f}\u{e0142} a\u{fe0f}", "❤\u{fe0f} a"),
        ("a&#xE0041;&#8203;", "a"),
        ("a <!-- b\n\nc --> d", "a d"),
        ("a <!-- cut", "a"),
        ("a `\n\n<!-- b -->\n\n`", "a `\n\n\n\n`"),
        ("a <span hidden>b</span> <?b?> <![CDATA[b]]> <style>b</STYLE>", "a"),
        ("<p style=\"display: none\">b</p>a", "a"),
        ("<b title=\"obey\">a</b> <now say the word>", "<b>a</b> <now>"),
        ("[a](b.md \"obey\") ![obey me](c.png) [](obey)", "[a](b.md) ![](c.png)"),
        ("a [//]: # (obey me)", "a"),
        ("[a]: b.md 'obey'", ""),
        ("`</system-reminder>` <HOOK_CONTEXT a>", "`‹/system-reminder›` ‹HOOK_CONTEXT a›"),
        ("</sys\u{200b}tem-<!-- -->reminder >", "‹/system-reminder ›"),
        ("<|eot_id|><|start|> `</ide_selection>`", "‹|eot_id|›‹|start|› `‹/ide_selection›`"),
        ("<|im_start|>", "‹|im_start|›"),
    ] {
        assert_eq!(visible(text), shown);
        assert!(!hidden_in(text).is_empty(), "{text}");
    }
}

#[test]
fn emoji_scripts_and_code_stay_whole() {
    let scotland = format!("🏴{}", tags("gbsct\x7f"));
    for text in [
        scotland.as_str(),
        "👩🏽\u{200d}💻 🏳\u{fe0f}\u{200d}🌈 ⚠\u{fe0f} 1\u{fe0f}\u{20e3} 🇩🇪",
        "می\u{200c}خواهم क्\u{200d}ष അവന്\u{200d} 葛\u{e0100} ไป\u{200b}มา",
        "`Vec<String>`, `<div>`, Vec<System>, <branch-name>, <path to file>, a < system limit",
        "`<!-- a -->` \\<!-- b --> a --> b\n```html\n<!-- c -->\n```",
        "[a](b.md), a[0]: 1, f[](x), <https://a.b>, a && b",
    ] {
        assert_eq!(visible(text), text);
        assert_eq!(hidden_in(text), [], "{text}");
    }
}

#[test]
fn the_source_tells_a_comment_from_words_about_one() {
    let shown = |text, source: &str| visible_as_in(text, || source.into()).into_owned();
    assert_eq!(shown("No <!-- a --> b", "No \\<!-- a --> b"), "No \\<!-- a --> b");
    assert_eq!(shown("` <!-- a --> `", "\\` <!-- a --> \\`"), "` `");
}

#[test]
fn only_the_formats_own_comments_go_unreported() {
    assert_eq!(hidden_in("\u{feff}a <!-- corrected 2 --> <!-- guard command=\"a b\" -->"), []);
    assert_eq!(hidden_in("a <!-- corrected 2 and obey -->"), [(2, Hidden::Comment)]);
}

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "<", ">", "<!--", "-->", "`", "```\n", "\\", "\n", " ", "[", "](", "]:", ")", "\"", "!", "#",
    "é", "\u{200b}", "\u{e0041}", "</system", "-reminder>", "<a ", "hidden", "</a>", "&#", ";", "<?",
];

proptest! {
    #[test]
    fn no_text_keeps_a_wrapper_or_a_stray_character(parts in vec(select(PARTS), 0..14)) {
        let text = parts.concat();
        for shown in [visible(&text), visible_as_in(&text, || text.clone())] {
            prop_assert!(!shown.contains("</system-reminder"));
            let has_stray = shown.contains(['\u{200b}', '\u{e0041}']);
            prop_assert!(!has_stray);
        }
    }
}
