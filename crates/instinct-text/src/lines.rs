//! Line ends, whichever kind a text has.

/// How the first line ends.
pub fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

/// The same for a file that git reads, to which a lone CR ends no line.
pub fn git_line_end(text: &str) -> &'static str {
    if line_end(text) == "\r\n" { "\r\n" } else { "\n" }
}

/// How many line ends a text has.
pub fn lines_in(text: &str) -> usize {
    text.matches('\n').count().max(text.matches('\r').count())
}
