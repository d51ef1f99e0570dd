//! What an entry is, how it is written and whom it is for.

/// Declares an enum of plain words, with `ALL`, `as_str`, `Display`, `FromStr` and serde.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$each:meta])* $variant:ident = $word:literal $(| $alias:literal)*,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The spelling used in JSON and on the command line.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            /// Ignores case and separators.
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let spellings = [$(($word, Self::$variant), $(($alias, Self::$variant),)*)+];
                match spellings.iter().find(|(word, _)| $crate::kind::same_word(word, text)) {
                    Some((_, value)) => Ok(*value),
                    None => {
                        let help = format!("use one of: {}", [$($word),+].join(", "));
                        Err($crate::ParseError::new($what, text, "is not known", help))
                    }
                }
            }
        }

        $crate::error::serde_as_text!($name);

        #[cfg(feature = "schemars")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": [$($word),+]})
            }
        }
    };
}
pub(crate) use words;

/// The characters of a name that count when names are matched.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    let separates = |c: &char| c.is_whitespace() || matches!(c, '-' | '_' | '/' | '.');
    let lower = |c: char| {
        if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
    };
    name.chars().filter(move |c| !separates(c)).map(lower)
}

pub(crate) fn same_word(a: &str, b: &str) -> bool {
    // Every entry's category is compared with ten names, most of which differ in their first letter.
    if let (Some(a), Some(b)) = (a.bytes().next(), b.bytes().next())
        && a.is_ascii_alphabetic()
        && b.is_ascii_alphabetic()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    a.eq_ignore_ascii_case(b) || letters(a).eq(letters(b))
}

words! {
    /// What an entry means.
    Kind, "kind" {
        /// A hypothesis with evidence.
        Instinct = "instinct",
        /// Confirmed and permanent.
        Rule = "rule",
        /// Explains something surprising.
        Discovery = "discovery",
        /// A write-up.
        Doc = "doc",
    }
}

words! {
    /// The convention that an entry is written in. It selects the scoring machine.
    Format, "format" {
        /// One-line instincts with `| key: value` fields.
        Pipe = "pipe",
        /// When, do, because lessons behind a `[✓2 ✗0]` badge.
        Coach = "coach",
        /// Instincts with YAML front matter.
        Frontmatter = "frontmatter",
        /// Rules, one a line.
        Memory = "memory",
        /// Dated discoveries.
        Log = "log",
        /// Solution docs.
        Solution = "solution",
        /// Learning docs.
        Learning = "learning",
        /// A lesson or instruction in a file that people or other tools keep, in any layout.
        Outline = "outline",
    }
}

impl Format {
    /// The kind of entry that this format holds.
    pub const fn kind(self) -> Kind {
        self.spec().kind
    }
}

words! {
    /// Where an entry applies.
    Scope, "scope" {
        /// In one project.
        Project = "project",
        /// In all of a user's projects. `user` parses too.
        Global = "global" | "user",
    }
}
