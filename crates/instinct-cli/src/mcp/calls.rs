//! Each tool's arguments, turned into a command or a query. The answers are those of `--json`.

use instinct_lifecycle::{
    AddGuard, Answer, Command, Correct, Doc, Format, Kind, Log, Observe, Query, Remember, Request,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    JsonObject,
    protocol::ToolResult,
    short::{Extent, USUAL_LIMIT, shorten},
};
use crate::{app::App, failure::Failure};

pub(super) type Reply = Result<ToolResult, Failure>;

pub(super) const MODES: [&str; 2] = ["add", "search"];
pub(super) const GUARD_MODES: [&str; 3] = ["add", "test", "list"];
pub(super) const EVIDENCE: [&str; 9] = [
    "confirm",
    "contradict",
    "mixed",
    "endorse",
    "sometimes",
    "narrow",
    "rewrite",
    "merge",
    "both-hold",
];

pub(super) fn memory(app: &App, mut arguments: JsonObject) -> Reply {
    let is_add = word(&arguments, "mode", &MODES)? == "add";
    // The two modes share a schema, so a model may well fill in the other's arguments.
    let unused = if is_add { ["mode", "query", "limit"] } else { ["mode", "content", "type"] };
    arguments.retain(|name, value| !unused.contains(&name.as_str()) && !value.is_null());
    if is_add {
        return change(app, read::<Remember>(arguments)?);
    }
    ask(app, &Request::Search(read(arguments)?))
}

pub(super) fn context(app: &App, mut arguments: JsonObject) -> Reply {
    let Extent { all } = read(arguments.remove_entry("all").into_iter().collect())?;
    let query: Query = read(arguments)?;
    // The Markdown may take all of the budget, and the lists then get a quarter as much again.
    let limit = query.budget.map_or(USUAL_LIMIT, |budget| budget.saturating_add(budget / 4));
    let mut result = ask(app, &Request::Context(query))?;
    if !all {
        shorten(&mut result.json, limit);
    }
    Ok(result)
}

pub(super) fn observe(app: &App, arguments: JsonObject) -> Reply {
    change(app, read::<Observe>(arguments)?)
}

pub(super) fn evidence(app: &App, arguments: JsonObject) -> Reply {
    word(&arguments, "op", &EVIDENCE)?;
    change(app, read::<Command>(arguments)?)
}

pub(super) fn correct(app: &App, arguments: JsonObject) -> Reply {
    change(app, read::<Correct>(arguments)?)
}

pub(super) fn guard(app: &App, mut arguments: JsonObject) -> Reply {
    let mode = word(&arguments, "mode", &GUARD_MODES)?.to_owned();
    arguments.retain(|name, value| name != "mode" && !value.is_null());
    match mode.as_str() {
        "add" => change(app, read::<AddGuard>(arguments)?),
        "test" => ask(app, &Request::TestGuards(read(arguments)?)),
        _ => ask(app, &Request::ListGuards),
    }
}

pub(super) fn record(app: &App, arguments: JsonObject) -> Reply {
    let format = arguments.get("kind").and_then(|kind| kind.as_str()?.parse::<Format>().ok());
    match format.map(Format::kind) {
        Some(Kind::Doc) => change(app, read::<Doc>(arguments)?),
        _ => change(app, read::<Log>(arguments)?),
    }
}

pub(super) fn debrief(app: &App, arguments: JsonObject) -> Reply {
    ask(app, &Request::Debrief(read(arguments)?))
}

pub(super) fn status(app: &App, arguments: JsonObject) -> Reply {
    let Extent { all } = read(arguments)?;
    let mut json = ask(app, &Request::Status)?.json;
    if !all {
        shorten(&mut json, USUAL_LIMIT);
    }
    Ok(json.into())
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

fn change(app: &App, command: impl Into<Command>) -> Reply {
    ask(app, &command.into().into())
}

fn ask(app: &App, request: &Request) -> Reply {
    let answer = app.store.answer(request, &app.at)?;
    let json = serde_json::to_value(&answer).map_err(std::io::Error::from)?;
    let mut result = ToolResult::from(json);
    // A model reads the context best as Markdown.
    if let Answer::Context(context) = answer {
        result.text = context.text;
    }
    Ok(result)
}
