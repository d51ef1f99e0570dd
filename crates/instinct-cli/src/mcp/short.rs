//! Keeps an answer short enough for a model, since a host may show it all of `structuredContent`.
//!
//! Only whole items go, from the ends of lists, so every field keeps its name and type.

use std::mem;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// How many characters of JSON an answer may have, unless the call has a budget.
pub(super) const USUAL_LIMIT: usize = 10_000;
/// The lists may take this many characters even if the rest of the answer is past the limit.
const LEAST_FOR_LISTS: usize = 1000;
/// What `left_out` may take.
const NOTE_LENGTH: usize = 250;
/// The lists that grow with the store, as JSON pointers.
const LISTS: [&str; 5] = ["/entries", "/rules", "/diagnostics", "/files", "/health/conflicts"];

/// What the tools with long answers take.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Extent {
    /// True to get every list whole, however long.
    #[serde(default)]
    pub(super) all: bool,
}

struct List {
    pointer: &'static str,
    items: Vec<Value>,
    kept: usize,
}

/// Cuts the lists of `answer` to bring it within `limit` characters, and counts what went in a
/// field `left_out`. An answer that fits is not changed.
pub(super) fn shorten(answer: &mut Value, limit: usize) {
    if length(answer) <= limit {
        return;
    }
    let mut lists = Vec::new();
    for pointer in LISTS {
        if let Some(Value::Array(items)) = answer.pointer_mut(pointer) {
            lists.push(List { pointer, items: mem::take(items), kept: 0 });
        }
    }
    share_out(&mut lists, limit.saturating_sub(length(answer) + NOTE_LENGTH).max(LEAST_FOR_LISTS));
    for List { pointer, mut items, kept } in lists {
        if kept < items.len() {
            let name = pointer.rsplit('/').next().unwrap_or(pointer);
            answer["left_out"][name] = json!(items.len() - kept);
            answer["left_out"]["help"] =
                json!("to get every list whole, call again with `all`: true");
        }
        items.truncate(kept);
        if let Some(list) = answer.pointer_mut(pointer) {
            *list = Value::Array(items);
        }
    }
}

/// The lists take turns to keep an item, so that a long one does not crowd out the others.
fn share_out(lists: &mut [List], mut room: usize) {
    let mut open: Vec<_> = lists.iter_mut().collect();
    while !open.is_empty() {
        open.retain_mut(|list| {
            let Some(item) = list.items.get(list.kept) else { return false };
            let Some(rest) = room.checked_sub(length(item) + ",".len()) else { return false };
            room = rest;
            list.kept += 1;
            true
        });
    }
}

fn length(json: &Value) -> usize {
    json.to_string().chars().count()
}
