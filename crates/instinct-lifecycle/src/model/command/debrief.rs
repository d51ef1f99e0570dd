//! A session's commands, handed in together at its end.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::Command;
use crate::model::error::Error;
use instinct_text::json;

/// What a session learned. It is applied as one transaction, and followed by the upkeep of the
/// coach file: promotions, flags and, when it is due, a sweep.
///
/// ```
/// use instinct_lifecycle::{At, Debrief, Snapshot};
///
/// let debrief = Debrief::from_json(r#"[
///     {"op": "observe", "text": "Pin the toolchain"},
///     {"op": "observe", "text": "Tabs are faster", "verified": false}
/// ]"#)?;
/// let project = Snapshot::from_files([("MEMORY.md", "")]);
/// let plan = project.plan_debrief(&debrief, &At::new("2026-06-12".parse()?))?;
/// assert_eq!(
///     plan.outcome().summary.as_deref(),
///     Some("Coach: ✓+0 ✗+0 · 1 new · skipped (unverified): 1 → .claude/instincts.md"),
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Debrief {
    /// What the session taught, in order.
    #[serde(rename = "commands", deserialize_with = "read_steps")]
    #[cfg_attr(feature = "schemars", schemars(with = "Vec<Value>"))]
    pub steps: Vec<DebriefStep>,
    /// Applies only the docs, or everything but the docs.
    pub only: Option<DebriefPart>,
    /// Leaves the sweep for later, even if it is due.
    #[serde(default)]
    pub no_sweep: bool,
    /// Commits the files that it changed, and no others. JSON cannot ask for this, or for `push`.
    #[serde(skip)]
    pub commit: bool,
    /// Commits, and then pushes the branch. It is never forced.
    #[serde(skip)]
    pub push: bool,
}

setters!(Debrief {
    steps: Vec<DebriefStep>,
    only: DebriefPart => Some,
    no_sweep: bool,
    commit: bool,
    push: bool,
});

/// One half of a debrief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DebriefPart {
    /// Everything but the docs.
    Instincts,
    /// The docs alone.
    Docs,
}

/// One command of a debrief, and how well founded it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DebriefStep {
    /// What to do.
    #[serde(flatten)]
    pub command: Command,
    /// Whether it was seen to work. If not, it is skipped unless its origin vouches for it.
    pub verified: bool,
    /// Where it came from. `correction` and `workflow` need no verifying.
    pub origin: Option<String>,
}

setters!(DebriefStep {
    verified: impl Into<bool>,
    origin: impl Into<String> => Some,
});

impl From<Command> for DebriefStep {
    fn from(command: Command) -> Self {
        Self { command, verified: true, origin: None }
    }
}

const SHAPE: &str = r#"write a list such as [{"op": "confirm", "ref": "3fa1"}]"#;

impl DebriefStep {
    fn read_all(steps: Vec<Value>) -> Result<Vec<Self>, Error> {
        let help = "give each command an `op`, and the arguments that it takes";
        let read = |(index, step)| {
            Self::read(step)
                .map_err(|error| Error::invalid(error.to_string(), help).in_batch(index))
        };
        steps.into_iter().enumerate().map(read).collect()
    }

    fn read(step: Value) -> Result<Self, serde_json::Error> {
        #[derive(Deserialize)]
        struct Spelling {
            verified: Option<bool>,
            origin: Option<String>,
            #[serde(flatten)]
            command: Map<String, Value>,
        }
        let Spelling { verified, origin, command } =
            serde_json::from_value(as_on_the_command_line(step))?;
        Ok(Self {
            command: serde_json::from_value(command.into())?,
            verified: verified.unwrap_or(true),
            origin,
        })
    }
}

fn read_steps<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<DebriefStep>, D::Error> {
    DebriefStep::read_all(Vec::deserialize(input)?).map_err(serde::de::Error::custom)
}

/// Keys ignore case, and `--problem-type`, `problem-type` and `problem_type` are one key.
fn as_on_the_command_line(step: Value) -> Value {
    let Value::Object(fields) = step else { return step };
    let field = |(key, value): (String, Value)| {
        let key = key.trim().trim_start_matches('-').to_lowercase().replace('-', "_");
        let value = match (key.as_str(), value) {
            ("op", Value::String(op)) => op.trim().to_lowercase().replace([' ', '_'], "-").into(),
            // An id may be all digits.
            ("ref" | "id", Value::Number(id)) => id.to_string().into(),
            (_, value) => value,
        };
        (key, value)
    };
    let mut fields: serde_json::Map<_, _> =
        fields.into_iter().filter(|(_, value)| !value.is_null()).map(field).collect();
    if fields.get("op").is_some_and(|op| op == "doc-add-learning") {
        fields.extend([("op".into(), "doc".into()), ("format".into(), "learning".into())]);
    }
    Value::Object(fields)
}

impl Debrief {
    /// A debrief of verified commands.
    pub fn new(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::default().steps(commands.into_iter().map(DebriefStep::from).collect())
    }

    /// Reads a JSON list of commands, each of which may also have `verified` and `origin`. The
    /// list may be under a `commands` key, or be one command a line.
    ///
    /// # Errors
    /// If it is not JSON, or with the position of the first item that is no command.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let mut steps = Vec::new();
        if json.trim().is_empty() {
            return Err(Error::invalid("the debrief is empty", SHAPE));
        }
        for value in serde_json::Deserializer::from_str(&json::plain(json)).into_iter::<Value>() {
            let value = value.map_err(|error| {
                Error::invalid(format!("the debrief is not valid JSON: {error}"), SHAPE)
            })?;
            let mut value = json::lower_keys(value, 1);
            match value.get_mut("commands").map(Value::take).unwrap_or(value) {
                Value::Array(values) => steps.extend(values),
                value => steps.push(value),
            }
        }
        Ok(Self::default().steps(DebriefStep::read_all(steps)?))
    }
}
