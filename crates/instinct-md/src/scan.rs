//! The block scanner that every format reads through.
//!
//! It knows as much Markdown as entries need: headings, bullets with their wrapped lines, and the
//! fences and comments inside which nothing counts. Any line end will do.

use nom::{
    Parser,
    branch::alt,
    bytes::complete::{take_while_m_n, take_while1},
    character::complete::{one_of, satisfy},
    combinator::{eof, peek, recognize, rest, verify},
    sequence::{separated_pair, terminated},
};

use crate::{
    edit::Span,
    grammar::{self, Parsed, space},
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
        rest => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
    };
    let (line, after) = rest.split_at(length);
    let ending = if after.starts_with("\r\n") { 2 } else { after.len().min(1) };
    let content = inline::trim_start(line);
    let margin = &line[..line.len() - content.len()];
    let indent = margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
    Some(Line { content: inline::trim_end(content), indent, span: start..start + length + ending })
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines_in(text, 0..text.len())
}

/// The lines of a part of `text`. Their spans count from the start of all of it.
pub(crate) fn lines_in(text: &str, span: Span) -> impl Iterator<Item = Line<'_>> {
    let text = text.get(..span.end).unwrap_or(text);
    std::iter::successors(line_at(text, span.start), move |line| line_at(text, line.span.end))
}

/// The number, from 1, of the line that holds the byte `at`.
pub(crate) fn line_number(text: &str, at: usize) -> usize {
    lines(text).take_while(|line| line.span.end <= at).count() + 1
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

impl<'a> Kind<'a> {
    /// The text of a bullet or of a line of prose.
    pub(crate) fn prose(self) -> Option<&'a str> {
        match self {
            Self::Text(content) | Self::Bullet { content, .. } => Some(content),
            _ => None,
        }
    }

    /// Whether it is a fence or a comment that runs to the end of the file.
    pub(crate) fn is_unclosed(self) -> bool {
        matches!(self, Self::Fence { closed: false } | Self::Comment { closed: false })
    }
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
        if ahead.take_line().is_none_or(|line| line.content != "---") {
            return self;
        }
        while ahead.next.as_ref().is_some_and(|line| line.content.starts_with('#')) {
            ahead.take_line();
        }
        let opens = ahead.next.as_ref().is_some_and(|line| grammar::key(line.content).is_ok());
        if opens && ahead.take_through(|line| line == "---") { ahead } else { self }
    }

    /// Where the next block starts.
    pub(crate) fn position(&self) -> usize {
        self.end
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

    /// Takes lines up to and including the first that `last` accepts. False if there is none.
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
        if inline::leaves_comment_open(line) {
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

/// The kind of block that a line would start. Its first byte picks the grammar to try.
pub(crate) fn opening(line: &str) -> Kind<'_> {
    // The commonest line. Without this shortcut, a pipe file takes 4% more instructions.
    if let [b'-', b' ', first, ..] = line.as_bytes()
        && first.is_ascii_alphanumeric()
    {
        return Kind::Bullet { marker: &line[..1], content: &line[2..] };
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
    ["```", "~~~", "<!--", "<<<", ">>>"].iter().any(|mark| text.contains(mark))
}

fn word_end(input: &str) -> Parsed<'_, &str> {
    peek(alt((eof, recognize(satisfy(is_space))))).parse(input)
}

fn heading(line: &str) -> Parsed<'_, Kind<'_>> {
    separated_pair(take_while_m_n(1, 6, |c| c == '#'), (word_end, space), rest)
        .map(|(hashes, title): (&str, _)| Kind::Heading { level: hashes.len(), title })
        .parse(line)
}

fn bullet(line: &str) -> Parsed<'_, Kind<'_>> {
    let number = recognize((take_while_m_n(1, 9, |c: char| c.is_ascii_digit()), one_of(".)")));
    separated_pair(alt((recognize(one_of("-*+")), number)), (word_end, space), rest)
        .map(|(marker, content)| Kind::Bullet { marker, content })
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
