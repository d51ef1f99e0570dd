//! What stands above a doc's body: front matter and a title, either of them first or absent.

use crate::{
    Diagnostic, escape,
    front_matter::{FrontMatter, Key},
    grammar,
    inline::{non_empty, one_line},
    outline,
    reader::Reader,
    scan::{self, Block, Kind},
};

/// Headings that name a part of a doc, and so are not its title.
const PARTS: &str = "problem problemstatement symptom symptoms whatdidntwork solution whythisworks \
                     prevention context guidance whythismatters whentoapply rootcause summary \
                     overview";
/// Two `---` below a title may enclose prose. They are front matter if it has one of these keys.
const USUAL_KEYS: [&str; 7] =
    ["title", "date", "created", "category", "module", "tags", "problem_type"];

#[derive(Default)]
pub(crate) struct Head<'a> {
    pub(crate) front: Option<FrontMatter<'a>>,
    /// The text of the heading that is the title.
    pub(crate) heading: Option<&'a str>,
    /// Where the body starts.
    pub(crate) end: usize,
    /// The line of an opening `---` that has keys below it and no partner.
    unclosed: Option<usize>,
}

impl<'a> Head<'a> {
    pub(crate) fn find(text: &'a str) -> Self {
        let mut head = Self::default();
        let mut blocks = scan::scan(text);
        while let Some(block) = blocks.next() {
            match block.kind {
                Kind::Blank | Kind::Comment { closed: true } => continue,
                Kind::Heading { level, title } if head.takes_as_title(level, title) => {
                    (head.heading, head.end) = (Some(title), block.span.end);
                }
                Kind::Rule if head.front.is_none() => {
                    head.front = head.front_matter(text, &block);
                    let Some(front) = &head.front else { break };
                    head.end = front.span.end;
                    blocks = blocks.skip_to(head.end);
                }
                _ => break,
            }
        }
        head
    }

    fn takes_as_title(&self, level: usize, title: &str) -> bool {
        let agrees = || self.text("title").is_none_or(|key| key == escape::read(title, &[]));
        self.heading.is_none() && can_be_title(title) && (level == 1 || agrees())
    }

    fn front_matter(&mut self, text: &'a str, rule: &Block<'_>) -> Option<FrontMatter<'a>> {
        let front = FrontMatter::fenced(text, rule.span.start, rule.line);
        if self.heading.is_some() {
            return front.filter(|front| USUAL_KEYS.iter().any(|key| front.get(key).is_some()));
        }
        let below = scan::line_at(text, rule.span.end);
        let has_keys = below.is_some_and(|line| grammar::key(line.content).is_ok());
        if front.is_none() && has_keys {
            self.unclosed = Some(rule.line);
        }
        front
    }

    /// Reports what is wrong with it, and with the blocks below it.
    pub(crate) fn report(&self, reader: &mut Reader<'_>) {
        for problem in self.front.iter().flat_map(|front| &front.problems) {
            match problem.code {
                "conflict-markers" => reader.conflict(problem.line),
                _ => reader.report(problem.line, problem.clone()),
            }
        }
        if let Some(line) = self.unclosed {
            let message = "this front matter is never closed, so its keys are not read";
            let help = "end it with a line of `---`";
            reader.report(line, Diagnostic::warning("bad-yaml", message, help));
        }
        if scan::may_enclose(&reader.text[self.end..]) {
            let mut blocks = scan::scan(reader.text).skip_to(self.end);
            while reader.next(&mut blocks).is_some() {}
        }
    }

    pub(crate) fn key(&self, name: &str) -> Option<&Key<'a>> {
        self.front.as_ref()?.get(name)
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        non_empty(one_line(&self.key(name)?.value.text()))
    }

    /// The first heading, unless that names a part of the doc; then the first `#` heading.
    pub(crate) fn heading_title(&self, text: &str) -> Option<String> {
        let headings = scan::scan(&text[self.end..]).filter_map(|block| match block.kind {
            Kind::Heading { level, title } => Some((level, title)),
            _ => None,
        });
        let mut titles = headings
            .enumerate()
            .filter(|(index, (level, title))| (*index == 0 || *level == 1) && can_be_title(title));
        let title = self.heading.or_else(|| titles.next().map(|(_, (_, title))| title))?;
        Some(escape::read(title, &[]))
    }
}

fn can_be_title(heading: &str) -> bool {
    let name = outline::name(heading);
    !heading.is_empty() && !PARTS.split(' ').any(|part| part == name)
}
