//! The thresholds at which a lesson is promoted, swept, called stale or imported.

use std::{fmt::Display, ops::Deref};

use crate::Confidence;

/// Declares each threshold once: its name, its type, its default and the values that it may take.
macro_rules! thresholds {
    ($($(#[$doc:meta])+ $key:ident: $ty:ty = $default:expr, $least:expr => $most:expr;)+) => {
        /// The values that make up a [`Policy`], before they are checked.
        ///
        /// Start from the default and set what differs. Each name is also the threshold's key in
        /// a settings file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Thresholds {
            $($(#[$doc])+ pub $key: $ty,)+
        }

        impl Default for Thresholds {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl Thresholds {
            /// The name of every threshold.
            #[doc(hidden)]
            pub const KEYS: &[&str] = &[$(stringify!($key)),+];

            $(
                #[doc = concat!("A copy with this `", stringify!($key), "`.")]
                #[must_use]
                pub fn $key(self, value: $ty) -> Self {
                    Self { $key: value, ..self }
                }
            )+

            /// Sets a threshold from its name and value, as a settings file spells them.
            #[doc(hidden)]
            pub fn set(&mut self, key: &str, text: &str) -> Result<(), PolicyError> {
                match key {
                    $(stringify!($key) => match text.trim().parse() {
                        Ok(value) => self.$key = value,
                        // A key with no value keeps its default.
                        Err(_) if text.is_empty() => {}
                        Err(_) => {
                            return Err(PolicyError::out_of_range(key, &text, &$least, &$most));
                        }
                    },)+
                    _ => return Err(PolicyError::unknown(key)),
                }
                Ok(())
            }

            fn check_ranges(&self) -> Result<(), PolicyError> {
                $(if !($least..=$most).contains(&self.$key) {
                    let key = stringify!($key);
                    return Err(PolicyError::out_of_range(key, &self.$key, &$least, &$most));
                })+
                Ok(())
            }
        }
    };
}

/// A century, for a project that wants something never to happen.
const MAX_DAYS: u32 = 36_500;
const MAX_COUNT: u32 = 10_000;

thresholds! {
    /// The confidence at which a Track or Linear instinct is ready to become a rule: 0.9, or as
    /// low as 0.7, where an agent starts to follow it.
    promote_at: Confidence = Confidence(90), Confidence::STRONG => Confidence::PROMOTABLE;
    /// The confirmations that it also needs: 0. A Linear instinct needs one in any case.
    promote_after_confirmations: u32 = 0, 0 => MAX_COUNT;
    /// The sessions that must have followed a Tally lesson before it is ready: 3.
    promote_after_sessions: u32 = 3, 1 => MAX_COUNT;
    /// The number of like gotchas that earn a rule: 3.
    promote_after_gotchas: u32 = 3, 2 => MAX_COUNT;
    /// The projects in which an instinct must count before it may become global: 2.
    global_after_projects: u32 = 2, 2 => MAX_COUNT;
    /// The mean confidence that it needs across those projects: 0.8.
    global_at: Confidence = Confidence(80), Confidence::MODERATE => Confidence::PROMOTABLE;

    /// A sweep archives a Track instinct below this confidence: 0.2. It is 0.3 at most, so that a
    /// new guess survives.
    archive_below: Confidence = Confidence(20), Confidence::ZERO => Confidence::TENTATIVE;
    /// A sweep archives a contradicted Track instinct after this many idle sessions: 5.
    archive_contradicted_after_sessions: u32 = 5, 1 => Policy::MAX_IDLE_SESSIONS;
    /// A sweep flags a discovery older than this many days: 90.
    flag_log_after_days: u32 = 90, 1 => MAX_DAYS;
    /// A sweep archives a discovery older than this many days: 180.
    archive_log_after_days: u32 = 180, 1 => MAX_DAYS;
    /// A sweep of the daily notes archives those older than this many days: 30.
    archive_notes_after_days: u32 = 30, 1 => MAX_DAYS;
    /// A debrief sweeps the coach file once it has had this many commits since its last sweep: 10.
    sweep_after_commits: u32 = 10, 1 => MAX_COUNT;

    /// A Track instinct is stale after this many idle sessions: 10.
    stale_after_sessions: u32 = 10, 1 => Policy::MAX_IDLE_SESSIONS;
    /// A Tally lesson that was never confirmed is dormant after this many calendar months: 6.
    dormant_after_months: u32 = 6, 1 => 1200;
    /// A Linear instinct starts to decay after this many idle weeks: 4.
    decay_after_weeks: u32 = 4, 0 => 5200;
    /// An instinct's status is `reinforced` for this many days after a confirmation: 7.
    reinforced_for_days: u32 = 7, 0 => MAX_DAYS;

    /// The confidence that an instinct needs to be exported, unless the export says otherwise: 0.7.
    export_at: Confidence = Confidence(70), Confidence::ZERO => Confidence::PROMOTABLE;
    /// The confidence that an instinct loses when it is imported: 0.2.
    import_loss: Confidence = Confidence(20), Confidence::ZERO => Confidence(60);
    /// An instinct that would arrive below this confidence is skipped: 0.3.
    import_floor: Confidence = Confidence(30), Confidence::TENTATIVE => Confidence(89);
    /// The highest confidence at which an instinct arrives: 0.7. It is below `promote_at`, so that
    /// an import alone makes no rule.
    import_cap: Confidence = Confidence(70), Confidence::TENTATIVE => Confidence(89);
}

/// [`Thresholds`] that make sense, each alone and all together. It dereferences to them.
///
/// A policy says what follows from a score. How an event moves a score is the same everywhere, so
/// that a number in a file means the same in every project.
///
/// ```
/// use instinct_core::{Confidence, Policy, Thresholds};
///
/// let policy = Policy::new(Thresholds::default().stale_after_sessions(25))?;
/// assert_eq!(policy.stale_after_sessions, 25);
///
/// let error = Policy::new(Thresholds::default().promote_at(Confidence::MODERATE)).unwrap_err();
/// assert_eq!(error.to_string(), "`promote_at` cannot be `0.5`");
/// assert_eq!(error.help(), "give a value from 0.7 to 0.9");
/// # Ok::<(), instinct_core::PolicyError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy(Thresholds);

impl Policy {
    /// The most idle sessions that a policy may wait for. A history must remember that many.
    #[doc(hidden)]
    pub const MAX_IDLE_SESSIONS: u32 = 500;

    /// Checks the thresholds.
    ///
    /// # Errors
    /// If one of them is out of its range, or two contradict each other.
    pub fn new(thresholds: Thresholds) -> Result<Self, PolicyError> {
        thresholds.check_ranges()?;
        let Thresholds { promote_at, import_loss, import_floor, import_cap, .. } = thresholds;
        if import_cap >= promote_at {
            return Err(PolicyError::new(
                "promote_at",
                format!("`promote_at` is {promote_at}, which an import can reach with no evidence"),
                format!("raise it, or lower `import_cap` from {import_cap} to below {promote_at}"),
            ));
        }
        let best_arrival = thresholds.on_arrival(Confidence::PROMOTABLE);
        if import_floor > best_arrival {
            return Err(PolicyError::new(
                "import_floor",
                format!(
                    "`import_floor` is {import_floor}, and a proven instinct arrives at only {best_arrival}"
                ),
                format!(
                    "lower it, or change `import_loss` ({import_loss}) and `import_cap` ({import_cap})"
                ),
            ));
        }
        let flagged = thresholds.flag_log_after_days;
        let archived = thresholds.archive_log_after_days;
        if flagged > archived {
            return Err(PolicyError::new(
                "archive_log_after_days",
                format!(
                    "`archive_log_after_days` is {archived}, which comes before the warning on day {flagged}"
                ),
                format!("raise it, or lower `flag_log_after_days` to {archived} or less"),
            ));
        }
        Ok(Self(thresholds))
    }
}

impl Thresholds {
    /// The confidence here of an instinct that had `theirs` in another project.
    #[doc(hidden)]
    pub fn on_arrival(&self, theirs: Confidence) -> Confidence {
        theirs.less(self.import_loss.0).min(self.import_cap)
    }
}

impl Deref for Policy {
    type Target = Thresholds;

    fn deref(&self) -> &Thresholds {
        &self.0
    }
}

/// Why some thresholds make no [`Policy`]. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PolicyError {
    key: String,
    message: String,
    help: String,
}

impl PolicyError {
    /// The name of the threshold at fault.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// How to mend it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// A threshold that a file sets twice.
    #[doc(hidden)]
    pub fn repeated(key: &str) -> Self {
        Self::new(key, format!("`{key}` is set twice"), "keep one of the two".into())
    }

    fn new(key: &str, message: String, help: String) -> Self {
        Self { key: key.into(), message, help }
    }

    fn out_of_range(
        key: &str,
        found: &dyn Display,
        least: &dyn Display,
        most: &dyn Display,
    ) -> Self {
        let message = format!("`{key}` cannot be `{found:.40}`");
        Self::new(key, message, format!("give a value from {least} to {most}"))
    }

    fn unknown(key: &str) -> Self {
        let help = format!("use one of {}", Thresholds::KEYS.join(", "));
        Self::new(key, format!("`{key:.60}` is no threshold of the policy"), help)
    }
}
