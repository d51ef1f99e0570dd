//! Commands that give a lesson a guard, or take one away.

use instinct_core::Guard;

use super::reference::{Ref, one_or_many};

arguments! {
    /// A guard for a lesson. It takes the place of one with the same patterns.
    ///
    /// ```
    /// use instinct_lifecycle::{AddGuard, Command, Guard};
    ///
    /// let json = r#"{"op": "add-guard", "ref": "pnpm", "command": "npm install|i"}"#;
    /// let guard = Guard::default().command("npm install|i");
    /// assert_eq!(serde_json::from_str::<Command>(json)?, AddGuard::new("pnpm", guard).into());
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub struct AddGuard {
        /// The lesson.
        #[serde(flatten)]
        pub lesson: Ref,
        /// What it forbids. One that blocks needs [`At::allow_block`](crate::At::allow_block).
        #[serde(flatten)]
        pub guard: Guard,
        /// Commands, paths or lines that the guard must match, or it is refused.
        #[serde(default, deserialize_with = "one_or_many")]
        pub catches: Vec<String>,
    }

    /// Which guards to take from a lesson: all, unless a pattern picks some.
    pub struct RemoveGuard {
        /// The lesson.
        #[serde(flatten)]
        pub lesson: Ref,
        /// Only those with this command pattern.
        pub command: Option<String>,
        /// Only those with this glob.
        pub path: Option<String>,
        /// Only those with this regular expression.
        pub content: Option<String>,
    }
}

setters!(AddGuard { catches: impl Into<Vec<String>> });

setters!(RemoveGuard {
    command: impl Into<String> => Some,
    path: impl Into<String> => Some,
    content: impl Into<String> => Some,
});

impl AddGuard {
    /// A guard with no examples to try it on.
    pub fn new(lesson: impl Into<Ref>, guard: Guard) -> Self {
        Self { lesson: lesson.into(), guard, catches: Vec::new() }
    }
}

impl RemoveGuard {
    /// Removes all of a lesson's guards.
    pub fn new(lesson: impl Into<Ref>) -> Self {
        Self { lesson: lesson.into(), command: None, path: None, content: None }
    }

    pub(crate) fn picks(&self, guard: &Guard) -> bool {
        let agrees = |wanted: &Option<String>, pattern| wanted.is_none() || wanted == pattern;
        agrees(&self.command, &guard.command)
            && agrees(&self.path, &guard.path)
            && agrees(&self.content, &guard.content)
    }
}
