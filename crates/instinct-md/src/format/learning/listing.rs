//! The lines of an index that stand for one doc.

use nom::{
    Parser, branch::alt, bytes::complete::take_while, character::complete::char, combinator::not,
    sequence::preceded,
};

use super::LearningFolder;
use crate::{
    edit::Span,
    grammar::{self, between},
    inline::{self, trim},
    outline,
    scan::{self, Kind},
};

/// A block of labelled bullets, with or without a heading, or one link bullet.
#[derive(Default)]
pub(super) struct Listing<'a> {
    pub(super) span: Span,
    /// The doc's path below the store.
    pub(super) file: String,
    /// The heading's text.
    pub(super) title: Option<&'a str>,
    pub(super) fields: Vec<(String, &'a str)>,
    pub(super) marker: &'a str,
    pub(super) is_link: bool,
}

impl<'a> Listing<'a> {
    pub(super) fn field(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, value)| *value)
    }
}

const KEYS: [&str; 6] = ["category", "file", "confidence", "scope", "summary", "date"];

/// `store` is the name of the store's folder, which some paths start with.
pub(super) fn find<'a>(text: &'a str, store: &str) -> Vec<Listing<'a>> {
    let mut found = Vec::new();
    let mut open = Listing::default();
    let mut close = |open: &mut Listing<'a>| {
        let listing = std::mem::take(open);
        if !listing.file.is_empty() {
            found.push(listing);
        }
    };
    for block in scan::scan(text).after_front_matter() {
        match block.kind {
            Kind::Blank if open.file.is_empty() => {}
            Kind::Heading { level: 3.., title } if LearningFolder::named(title).is_none() => {
                close(&mut open);
                (open.title, open.span) = (Some(title), block.span);
            }
            Kind::Bullet { marker, content } => match grammar::label(content) {
                Some((name, value)) => {
                    let key = outline::name(name);
                    let is_usual = KEYS.contains(&&*key);
                    if is_usual && open.field(&key).is_some() {
                        close(&mut open);
                    }
                    let start = if open.span.is_empty() { &block.span } else { &open.span }.start;
                    (open.span, open.marker) = (start..block.span.end, marker);
                    if key == "file" {
                        open.file = path(target(value).unwrap_or(value), store).unwrap_or_default();
                    }
                    if is_usual {
                        open.fields.push((key, value));
                    }
                }
                None if block.indent > 0 && !open.fields.is_empty() => {
                    open.span.end = block.span.end
                }
                None => {
                    close(&mut open);
                    let file = target(content).and_then(|to| path(to, store)).unwrap_or_default();
                    open = Listing { span: block.span, file, marker, is_link: true, ..open };
                    close(&mut open);
                }
            },
            _ => close(&mut open),
        }
    }
    close(&mut open);
    found
}

/// Where a text that starts with a link leads.
fn target(text: &str) -> Option<&str> {
    let name = (take_while(|c| c == '*'), between("[", "]("));
    let bare = preceded(not(char('<')), between("", ")"));
    let (_, target) = preceded(name, alt((between("<", ">"), bare))).parse(text).ok()?;
    target.split('#').next()
}

fn path(written: &str, store: &str) -> Option<String> {
    let code = written.strip_prefix('`').and_then(|rest| rest.split('`').next());
    let path =
        inline::one_line(trim(code.unwrap_or(written))).replace("%20", " ").replace('\\', "/");
    let is_above_store = |above: &str| {
        above.ends_with('/') && LearningFolder::of(above).is_none() && !above.contains("://")
    };
    let path = match path.split_once(&format!("{store}/")) {
        Some((above, below)) if above.is_empty() || is_above_store(above) => below,
        _ => &path,
    };
    let path = path.trim_start_matches("./");
    let leaves_store =
        path.starts_with(['/', '~']) || path.starts_with("..") || path.contains("://");
    if leaves_store || !path.to_lowercase().ends_with(".md") { None } else { Some(path.into()) }
}
