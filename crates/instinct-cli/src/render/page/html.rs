//! Markup with text kept apart from it, so that a lesson cannot become part of the page.

use std::fmt::Display;

use instinct_lifecycle::printable;

#[derive(Debug, Default)]
pub(super) struct Html(String);

impl Html {
    /// Only what the program itself spells out can be markup.
    pub(super) fn add(&mut self, markup: &'static str) {
        self.0 += markup;
    }

    /// Adds `markup` with a value, as text, in place of each `{}`. In a tag, put `{}` in quotes.
    pub(super) fn fill(&mut self, markup: &'static str, values: &[&dyn Display]) {
        debug_assert_eq!(markup.matches("{}").count(), values.len(), "{markup}");
        let mut values = values.iter();
        for piece in markup.split("{}") {
            self.add(piece);
            if let Some(value) = values.next() {
                self.escape(&value.to_string());
            }
        }
    }

    /// Adds our own advice, in which backticks enclose a command.
    pub(super) fn prose(&mut self, words: &str) {
        for (index, piece) in words.split('`').enumerate() {
            self.fill(if index % 2 == 0 { "{}" } else { "<code>{}</code>" }, &[&piece]);
        }
    }

    fn escape(&mut self, text: &str) {
        for character in printable(text).chars() {
            match character {
                '&' => self.add("&amp;"),
                '<' => self.add("&lt;"),
                '>' => self.add("&gt;"),
                '"' => self.add("&quot;"),
                '\'' => self.add("&#39;"),
                other => self.0.push(other),
            }
        }
    }

    pub(super) fn finish(self) -> String {
        // Git may check the style and the script out with CRLF.
        self.0.replace('\r', "")
    }
}

/// `12,345`.
pub(super) fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_neither_markup_nor_a_template() {
        let mut html = Html::default();
        html.fill("<p title=\"{}\">{}</p>", &[&"\"' {}", &"</p>&lt;\u{202e}"]);
        assert_eq!(html.finish(), "<p title=\"&quot;&#39; {}\">&lt;/p&gt;&amp;lt;␦</p>");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 2_003_040].map(grouped), ["0", "999", "1,000", "2,003,040"]);
    }
}
