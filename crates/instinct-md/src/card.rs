//! A heading with bold labels below it, as logs of adaptations and prompts have them.

use crate::{
    Diagnostic,
    edit::{self, Edit, Span},
    escape::{self, BLOCK},
    grammar,
    inline::{self, one_line},
    scan::{self, Block, Kind},
};

/// A bold label, with the text and the list that follow it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Field {
    /// Without its asterisks and colon.
    pub label: String,
    /// The text, which may have several lines.
    pub value: String,
    /// The bullets below it.
    pub items: Vec<String>,
    pub(crate) span: Span,
}

impl Field {
    /// A label and its text.
    pub fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), ..Self::default() }
    }

    /// Adds bullets.
    #[must_use]
    pub fn items(self, items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn as_bullet(&self) -> String {
        format!("- **{}:** {}\n", self.label, line(&self.value))
    }

    pub(crate) fn as_paragraph(&self) -> String {
        let mut out = format!("**{}:**", self.label);
        let text = inline::paragraphs(&self.value);
        if text.contains('\n') {
            // In a block quote, no line can start a heading or a fence of the file's own.
            for quoted in text.lines() {
                out += format!("\n> {}", escape::write(quoted, &[BLOCK])).trim_end();
            }
        } else if !text.is_empty() {
            out += &format!(" {}", line(&text));
        }
        out.extend(self.items.iter().map(|item| format!("\n- {}", line(item))));
        out + "\n"
    }

    fn add_line(&mut self, text: &str) {
        if !self.value.is_empty() {
            self.value.push('\n');
        }
        self.value.push_str(text);
    }
}

/// A heading and its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    /// The heading's text.
    pub title: String,
    /// The number of the heading's line.
    pub line: usize,
    /// In the order of the file.
    pub fields: Vec<Field>,
    /// From the heading to the end of the last field.
    pub(crate) span: Span,
}

impl Card {
    /// The card that `blocks` start with. It ends at the next heading or rule.
    pub(crate) fn read(text: &str, blocks: &[Block<'_>]) -> Option<Self> {
        let (head, body) = blocks.split_first()?;
        let Kind::Heading { title, .. } = head.kind else { return None };
        let fields = fields(text, body);
        let end = fields.last().map_or(head.span.end, |field| field.span.end);
        Some(Self { title: read(title), line: head.line, fields, span: head.span.start..end })
    }

    /// The field with this label, in any letter case.
    pub fn field(&self, label: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.label.eq_ignore_ascii_case(label))
    }

    /// The text of a field, unless it is empty.
    pub fn value(&self, label: &str) -> Option<&str> {
        self.field(label).map(|field| field.value.as_str()).filter(|value| !value.is_empty())
    }

    /// The day that the title starts with, and what follows the dash after it.
    pub fn dated(&self) -> Option<(instinct_core::Day, &str)> {
        let (day, rest) = self.title.trim_start_matches('[').split_at_checked(10)?;
        let rest = rest.trim_start_matches(']').trim_start();
        let rest = rest.strip_prefix(['-', '–', '—', ':']).unwrap_or(rest);
        Some((day.parse().ok()?, rest.trim_start()))
    }
}

/// The fields that `body` has above its first heading or rule.
pub(crate) fn fields(text: &str, body: &[Block<'_>]) -> Vec<Field> {
    let mut fields = Vec::<Field>::new();
    let mut is_open = false;
    let mut first_value = "";
    let mut in_paragraphs = false;
    let within = |block: &&Block<'_>| !matches!(block.kind, Kind::Heading { .. } | Kind::Rule);
    for block in body.iter().take_while(within) {
        let labelled = match block.kind {
            Kind::Text(text) => grammar::label(text),
            Kind::Bullet { content, .. } if !in_paragraphs => grammar::label(content),
            _ => None,
        };
        if let Some((label, value)) = labelled {
            fields.push(Field { span: block.span.clone(), ..Field::new(label, read(value)) });
            is_open = true;
            first_value = value;
            in_paragraphs |= matches!(block.kind, Kind::Text(_));
            continue;
        }
        if !is_open {
            continue;
        }
        let Some(field) = fields.last_mut() else { continue };
        match block.kind {
            Kind::Bullet { content, .. } => field.items.push(read(content)),
            // Text that starts beside its label is one line, however it is wrapped.
            Kind::Text(line) if !line.starts_with('>') && !first_value.is_empty() => {
                field.value.extend([" ", &read(line)]);
            }
            Kind::Text(text) => field.add_line(&read(text.strip_prefix('>').unwrap_or(text))),
            Kind::Fence { closed: true } => {
                let mut lines = text[block.span.clone()].lines();
                lines.next_back();
                for code in lines.skip(1) {
                    field.add_line(code);
                }
            }
            kind => {
                is_open = kind == Kind::Blank && field.value.is_empty() && field.items.is_empty();
                continue;
            }
        }
        field.span.end = block.span.end;
    }
    fields
}

/// Text from outside, as one line that is only text.
pub(crate) fn line(text: &str) -> String {
    escape::write(&one_line(text), &[BLOCK])
}

fn read(raw: &str) -> String {
    escape::read(raw, &[BLOCK])
}

/// Where the content of `blocks` ends, above any blank lines and rules.
pub(crate) fn content_end(blocks: &[Block<'_>]) -> Option<usize> {
    let last = blocks.iter().rfind(|block| !matches!(block.kind, Kind::Blank | Kind::Rule))?;
    Some(last.span.end)
}

/// `lines`, set off from the content that ends at `at`.
pub(crate) fn below(text: &str, at: usize, lines: &str) -> Edit {
    let gap = match &text[..at] {
        "" => "",
        above if above.ends_with(['\n', '\r']) => "\n",
        _ => "\n\n",
    };
    Edit::insert(at, format!("{gap}{lines}"))
}

/// Refuses a text that ends within a fence or a comment. The diagnostic still needs its path.
pub(crate) fn check_end(text: &str, code: &'static str) -> Result<(), Diagnostic> {
    match scan::scan(text).last() {
        Some(Block { kind, line, .. }) if kind.is_unclosed() => {
            let message = "this fence or comment is never closed, so it would hide what is added";
            Err(Diagnostic::error(code, message, "close it").at("", line))
        }
        _ => Ok(()),
    }
}

/// `text` with a heading and a line of text added at its end.
///
/// # Errors
/// If the text ends inside a fence or a comment. The diagnostic still needs its path.
pub fn with_note(text: &str, title: &str, note: &str) -> Result<String, Diagnostic> {
    check_end(text, "unclosed")?;
    let lines = format!("## {}\n\n{}\n", line(title), line(note));
    Ok(edit::apply(text, vec![below(text, text.len(), &lines)]))
}
