//! Each tool's arguments, turned into a command or a query. The answers are those of `--json`.

use instinct_lifecycle::{
    Command, Correct, Debrief, DebriefPart, Doc, Filter, Format, Kind, Kinds, Log, Observe, Query,
    Remember, Scope, Search,
};
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{app::App, failure::Failure};

pub(super) type Answer = Result<CallToolResult, Failure>;

pub(super) const MODES: [&str; 2] = ["add", "search"];
pub(super) const EVIDENCE: [&str; 7] =
    ["confirm", "contradict", "mixed", "endorse", "sometimes", "narrow", "rewrite"];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Lookup {
    /// For `search`: keywords, an error message or a path.
    query: String,
    /// For `search`: the most entries to give.
    limit: Option<usize>,
    scope: Option<Scope>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Work {
    /// The task at hand, in a sentence. It selects the discoveries and docs.
    #[serde(default, rename = "for", alias = "query", alias = "task", alias = "text")]
    task: String,
    /// The files at hand, relative to the project's root.
    #[serde(default)]
    files: Vec<String>,
    /// The most characters of Markdown to give.
    budget: Option<usize>,
}

/// It has no `commit` and no `push`: the history is the user's to write.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Debriefing {
    /// What the session taught, in order.
    commands: Vec<Value>,
    /// Applies only the docs, or everything but the docs.
    only: Option<DebriefPart>,
    /// Leaves the sweep for later, even if it is due.
    #[serde(default)]
    no_sweep: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

pub(super) fn memory(app: &App, mut arguments: JsonObject) -> Answer {
    let is_add = word(&arguments, "mode", &MODES)? == "add";
    // The two modes share a schema, so a model may well fill in the other's arguments.
    let unused = if is_add { ["mode", "query", "limit"] } else { ["mode", "content", "type"] };
    arguments.retain(|name, _| !unused.contains(&name.as_str()));
    if is_add {
        return change(app, read::<Remember>(arguments)?);
    }
    let Lookup { query, limit, scope } = read(arguments)?;
    let mut filter = Filter::default();
    filter.scope = scope;
    let search = limit.into_iter().fold(Search::new(query).filter(filter), Search::limit);
    answer(&app.store.read(Kinds::ALL)?.search(&search, &app.at)?)
}

pub(super) fn context(app: &App, arguments: JsonObject) -> Answer {
    let Work { task, files, budget } = read(arguments)?;
    let query = budget.into_iter().fold(Query::new(task).files(files), Query::budget);
    let context = app.store.read(Kinds::ALL)?.context(&query, &app.at);
    let mut result = answer(&context)?;
    result.content = vec![ContentBlock::text(context.text)];
    Ok(result)
}

pub(super) fn observe(app: &App, arguments: JsonObject) -> Answer {
    change(app, read::<Observe>(arguments)?)
}

pub(super) fn evidence(app: &App, arguments: JsonObject) -> Answer {
    word(&arguments, "op", &EVIDENCE)?;
    change(app, read::<Command>(arguments)?)
}

pub(super) fn correct(app: &App, arguments: JsonObject) -> Answer {
    change(app, read::<Correct>(arguments)?)
}

pub(super) fn record(app: &App, arguments: JsonObject) -> Answer {
    let format = arguments.get("kind").and_then(|kind| kind.as_str()?.parse::<Format>().ok());
    match format.map(Format::kind) {
        Some(Kind::Doc) => change(app, read::<Doc>(arguments)?),
        _ => change(app, read::<Log>(arguments)?),
    }
}

pub(super) fn debrief(app: &App, arguments: JsonObject) -> Answer {
    let Debriefing { commands, only, no_sweep } = read(arguments)?;
    let mut debrief = Debrief::from_json(&Value::from(commands).to_string())?;
    (debrief.only, debrief.no_sweep) = (only, no_sweep);
    answer(&app.store.debrief(&debrief, &app.at)?)
}

pub(super) fn status(app: &App, arguments: JsonObject) -> Answer {
    let Nothing {} = read(arguments)?;
    answer(&app.store.read(Kinds::INSTINCTS | Kinds::RULES | Kinds::DISCOVERIES)?.status(&app.at))
}

pub(super) fn read<T: DeserializeOwned>(arguments: JsonObject) -> Result<T, Failure> {
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|error| {
        let help = "call again, with the arguments that the tool's input schema lists";
        Failure::usage(format!("{:.1000}", error.to_string()), help)
    })
}

/// The argument that tells what the others mean.
fn word<'a>(arguments: &'a JsonObject, name: &str, words: &[&str]) -> Result<&'a str, Failure> {
    let given = arguments.get(name);
    given.and_then(Value::as_str).filter(|word| words.contains(word)).ok_or_else(|| {
        let message = match given {
            Some(given) => format!("{:.40} is no `{name}` of this tool", given.to_string()),
            None => format!("missing field `{name}`"),
        };
        Failure::usage(message, format!("use one of: {}", words.join(", ")))
    })
}

fn change(app: &App, command: impl Into<Command>) -> Answer {
    answer(&app.store.run([command.into()], &app.at)?)
}

fn answer(answer: &impl Serialize) -> Answer {
    Ok(CallToolResult::structured(serde_json::to_value(answer).map_err(std::io::Error::from)?))
}
