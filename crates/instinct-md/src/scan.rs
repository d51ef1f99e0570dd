//! The block scanner that every format reads through.
//!
//! It knows as much Markdown as entries need: headings, bullets with their wrapped lines, and the
//! fences and comments inside which nothing counts. Any line end will do.

use memchr::{memchr, memchr2, memchr3, memmem};
use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{take_while_m_n, take_while1},
    character::complete::{one_of, satisfy},
    combinator::{eof, peek, recognize, rest, verify},
    sequence::terminated,
};

use crate::{
    edit::Span,
    inline::{self, is_space},
};

/// One line, without its indentation, trailing space and line end.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) content: &'a str,
    pub(crate) indent: usize,
    /// All of the line, its end included.
    pub(crate) span: Span,
}

/// The line that starts at `start`.
#[inline]
pub(crate) fn line_at(text: &str, start: usize) -> Option<Line<'_>> {
    let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
    let length = match rest.as_bytes() {
        [b'\n', ..] => 0,
        rest => memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
    };
    let (line, after) = rest.split_at(length);
    let ending = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
    let span = start..start + length + ending;
    if inline::is_trimmed(line) {
        return Some(Line { content: line, indent: 0, span });
    }
    Some(trimmed(line, span))
}

fn trimmed(line: &str, span: Span) -> Line<'_> {
    let content = inline::trim_start(line);
    let indent = match &line[..line.len() - content.len()] {
        margin if margin.bytes().all(|byte| byte == b' ') => margin.len(),
        margin => margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum(),
    };
    Line { content: inline::trim_end(content), indent, span }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    std::iter::successors(line_at(text, 0), |line| line_at(text, line.span.end))
}

/// Whole lines that belong together.
#[derive(Clone, Debug)]
pub(crate) struct Block<'a> {
    pub(crate) kind: Kind<'a>,
    pub(crate) span: Span,
    /// The number of its first line.
    pub(crate) line: usize,
    pub(crate) indent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind<'a> {
    Blank,
    Heading {
        level: usize,
        title: &'a str,
    },
    /// `content` runs over all of its wrapped lines.
    Bullet {
        marker: &'a str,
        content: &'a str,
    },
    Text(&'a str),
    /// `---` and the like.
    Rule,
    Fence {
        closed: bool,
    },
    Comment {
        closed: bool,
    },
    /// From one git conflict marker to its partner.
    Conflict,
}

/// Whether an unindented line continues a bullet, given the bullet's last line and the new one.
pub(crate) type Wraps = fn(&str, &str) -> bool;

#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    next: Option<Line<'a>>,
    /// The end of the last line taken, and its number.
    end: usize,
    line: usize,
    wraps: Wraps,
}

pub(crate) fn scan(text: &str) -> Scanner<'_> {
    Scanner { text, next: line_at(text, 0), end: 0, line: 0, wraps: |_, _| false }
}

impl<'a> Scanner<'a> {
    pub(crate) fn wrapping(self, wraps: Wraps) -> Self {
        Self { wraps, ..self }
    }

    /// Passes over YAML front matter, whose lists are not bullets.
    pub(crate) fn after_front_matter(self) -> Self {
        let mut ahead = self.clone();
        let opens = ahead.take_line().is_some_and(|line| line.content == "---")
            && ahead.next.as_ref().is_some_and(|line| inline::key_value(line.content).is_some());
        if opens && ahead.take_through(|line| line == "---") { ahead } else { self }
    }

    /// Passes over the lines that start before `at`.
    pub(crate) fn skip_to(mut self, at: usize) -> Self {
        while self.end < at && self.take_line().is_some() {}
        self
    }

    fn take_line(&mut self) -> Option<Line<'a>> {
        let line = self.next.take()?;
        (self.end, self.line) = (line.span.end, self.line + 1);
        self.next = line_at(self.text, self.end);
        Some(line)
    }

    /// Takes lines up to and with the first that is `last`, and says whether there was one.
    fn take_through(&mut self, last: impl Fn(&str) -> bool) -> bool {
        std::iter::from_fn(|| self.take_line()).any(|line| last(line.content))
    }

    fn bullet(&mut self, first: &Line<'a>, marker: &'a str, content: &'a str) -> Kind<'a> {
        let mut last = content;
        while let Some(next) = &self.next {
            let indented = next.indent > first.indent;
            let continues = match opening(next.content) {
                Kind::Text(line) => indented || (self.wraps)(last, line),
                Kind::Comment { closed } => indented && closed,
                _ => false,
            };
            if !continues {
                break;
            }
            last = next.content;
            self.take_line();
        }
        if last.ends_with("<!--") {
            self.take_comment_opened_in(last);
        }
        Kind::Bullet { marker, content: inline::through(self.text, content, last) }
    }

    /// Takes the rest of a comment that opens in mid-line. One that is never closed is just text.
    fn take_comment_opened_in(&mut self, line: &str) {
        if memchr(b'<', line.as_bytes()).is_some() && inline::leaves_comment_open(line) {
            let mut ahead = self.clone();
            let mark = std::iter::from_fn(|| ahead.take_line())
                .find(|line| line.content.contains("-->") || line.content.contains("<!--"));
            if mark.is_some_and(|line| !line.content.contains("<!--")) {
                *self = ahead;
            }
        }
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Block<'a>;

    fn next(&mut self) -> Option<Block<'a>> {
        let first = self.take_line()?;
        let line = self.line;
        let kind = match opening(first.content) {
            Kind::Bullet { marker, content } => self.bullet(&first, marker, content),
            Kind::Fence { .. } => {
                Kind::Fence { closed: self.take_through(closes_fence(first.content)) }
            }
            Kind::Comment { closed } => {
                Kind::Comment { closed: closed || self.take_through(|line| line.contains("-->")) }
            }
            Kind::Conflict if first.content.starts_with('<') => {
                self.take_through(|line| line.starts_with(">>>>>>>"));
                Kind::Conflict
            }
            text @ Kind::Text(content) => {
                self.take_comment_opened_in(content);
                text
            }
            kind => kind,
        };
        Some(Block { kind, span: first.span.start..self.end, line, indent: first.indent })
    }
}

/// What a line would begin, seen on its own.
pub(crate) fn opening(line: &str) -> Kind<'_> {
    // The most usual openings need no parser.
    match line.as_bytes() {
        b"---" => return Kind::Rule,
        [b'-', b' ', first, ..] if first.is_ascii_alphanumeric() => {
            return Kind::Bullet { marker: &line[..1], content: &line[2..] };
        }
        [b'#', b' ', ..] => {
            return Kind::Heading { level: 1, title: inline::trim_start(&line[2..]) };
        }
        [b'#', b'#', b' ', ..] => {
            return Kind::Heading { level: 2, title: inline::trim_start(&line[3..]) };
        }
        _ => {}
    }
    let parsed = match line.as_bytes().first() {
        None => return Kind::Blank,
        Some(b'-' | b'*' | b'_' | b'+' | b'0'..=b'9') => alt((rule, bullet)).parse(line),
        Some(b'#') => heading(line),
        Some(b'`' | b'~') => fence(line).map(|(rest, _)| (rest, Kind::Fence { closed: false })),
        Some(b'<') if line.starts_with("<!--") => {
            return Kind::Comment { closed: line.contains("-->") };
        }
        Some(b'<' | b'>') => conflict_marker(line),
        Some(_) => return Kind::Text(line),
    };
    parsed.map_or(Kind::Text(line), |(_, kind)| kind)
}

/// The test for the line that closes `opener`, which is read once however long it is.
pub(crate) fn closes_fence(opener: &str) -> impl Fn(&str) -> bool {
    let open = fence(opener).ok().map(|(_, run)| run.as_bytes());
    move |line| {
        open.is_some_and(|open| line.len() >= open.len() && line.bytes().all(|b| b == open[0]))
    }
}

/// Whether `text` may hold a fence, a comment or a conflict: the blocks that can be left open.
pub(crate) fn may_enclose(text: &str) -> bool {
    let has = |mark: &str| memmem::find(text.as_bytes(), mark.as_bytes()).is_some();
    has("```")
        || memchr3(b'~', b'<', b'>', text.as_bytes()).is_some()
            && ["~~~", "<!--", "<<<", ">>>"].into_iter().any(has)
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

fn word_end(input: &str) -> Parsed<'_, &str> {
    peek(alt((eof, recognize(satisfy(is_space))))).parse(input)
}

fn heading(line: &str) -> Parsed<'_, Kind<'_>> {
    (terminated(take_while_m_n(1, 6, |c| c == '#'), word_end), rest)
        .map(|(hashes, title): (&str, &str)| Kind::Heading {
            level: hashes.len(),
            title: title.trim_start_matches(is_space),
        })
        .parse(line)
}

fn bullet(line: &str) -> Parsed<'_, Kind<'_>> {
    let number = recognize((take_while_m_n(1, 9, |c: char| c.is_ascii_digit()), one_of(".)")));
    (terminated(alt((recognize(one_of("-*+")), number)), word_end), rest)
        .map(|(marker, content): (&str, &str)| Kind::Bullet {
            marker,
            content: content.trim_start_matches(is_space),
        })
        .parse(line)
}

fn rule(line: &str) -> Parsed<'_, Kind<'_>> {
    let (_, mark) = one_of("-*_")(line)?;
    let marks = terminated(take_while1(|c| c == mark || c == ' '), eof);
    verify(marks, |marks: &str| marks.matches(mark).count() >= 3).map(|_| Kind::Rule).parse(line)
}

fn fence(line: &str) -> Parsed<'_, &str> {
    let run = |mark| take_while_m_n(3, usize::MAX, move |c| c == mark);
    let no_more_backticks = peek(verify(rest, |info: &str| !info.contains('`')));
    alt((terminated(run('`'), no_more_backticks), run('~'))).parse(line)
}

fn conflict_marker(line: &str) -> Parsed<'_, Kind<'_>> {
    let run = |mark| take_while_m_n(7, usize::MAX, move |c| c == mark);
    terminated(alt((run('<'), run('>'))), word_end).map(|_| Kind::Conflict).parse(line)
}
