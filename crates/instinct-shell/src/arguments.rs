//! Splits arguments into options and operands, as `getopt` does.

/// An option, such as `-u` or `--user`, and its value.
type Opt<'a> = (String, Option<&'a str>);

#[derive(Default)]
pub(crate) struct Arguments<'a> {
    options: Vec<Opt<'a>>,
    pub(crate) operands: Vec<&'a str>,
}

/// Whether `name` is one of the space-separated `names`.
pub(crate) fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

impl<'a> Arguments<'a> {
    /// For a program whose options end at its first operand. `valued` lists those that take a value.
    pub(crate) fn leading(words: &'a [String], valued: &str) -> Self {
        Self::split(words, valued, true)
    }

    /// For a program whose options may stand anywhere before `--`.
    pub(crate) fn mixed(words: &'a [String], valued: &str) -> Self {
        Self::split(words, valued, false)
    }

    fn split(words: &'a [String], valued: &str, stops_at_operand: bool) -> Self {
        let mut split = Self::default();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if word == "--" {
                break;
            } else if word.starts_with("--") {
                split.options.push(match word.split_once('=') {
                    Some((name, value)) => (name.to_owned(), Some(value)),
                    None if is_among(word, valued) => (word.to_owned(), words.next()),
                    None => (word.to_owned(), None),
                });
            } else if let Some(letters) = word.strip_prefix('-') {
                for (at, letter) in letters.char_indices() {
                    let name = format!("-{letter}");
                    if is_among(&name, valued) {
                        let attached = &letters[at + letter.len_utf8()..];
                        let value = if attached.is_empty() { words.next() } else { Some(attached) };
                        split.options.push((name, value));
                        break;
                    }
                    split.options.push((name, None));
                }
            } else {
                split.operands.push(word);
                if stops_at_operand {
                    break;
                }
            }
        }
        split.operands.extend(words);
        split
    }

    pub(crate) fn has(&self, names: &str) -> bool {
        self.options.iter().any(|(name, _)| is_among(name, names))
    }

    /// The value of each use of the option `name`.
    pub(crate) fn values(&self, name: &str) -> Vec<&'a str> {
        self.options
            .iter()
            .filter(|option| option.0 == name)
            .filter_map(|option| option.1)
            .collect()
    }

    pub(crate) fn value(&self, names: &str) -> Option<&'a str> {
        self.options.iter().find(|(name, _)| is_among(name, names))?.1
    }
}
