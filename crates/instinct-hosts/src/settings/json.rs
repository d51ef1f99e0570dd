//! Adds to a host's JSON settings and takes from them, around the user's comments and layout.

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode},
    json,
};

use super::{BadSettings, Syntax};
use crate::{PROGRAM, hook::registered::runs_our_hook, host::Profile};

const HOOKS: &str = "hooks";
const VERSION: &str = "version";

/// JSON, with the comments and trailing commas that some hosts allow.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) enum Addition {
    /// Our MCP server, among those `under` a key.
    Server { under: &'static str, value: CstInputValue },
    /// An `entry` that runs `command`, among an event's hooks. It replaces the `bare` command,
    /// which release 0.1 wrote.
    Hook { event: &'static str, command: String, bare: String, entry: CstInputValue },
    /// `"version": 1`, which a file needs for as long as it has anything else.
    Version,
}

impl Addition {
    /// Answers for a program that is not installed. Some hosts take a failed hook for a refusal.
    pub(crate) const OR_EMPTY_REPLY: &str = " || echo '{}'";
    /// The same for a host that uses Windows PowerShell, which has no `||`.
    pub(crate) const THEN_SUCCEED: &str = "; exit 0";

    /// Our MCP server, as most hosts spell it.
    pub(crate) fn usual_server() -> Self {
        Self::Server { under: "mcpServers", value: json!({"command": PROGRAM, "args": ["mcp"]}) }
    }

    /// A hook for each of a host's events. `fallback` ends the command, and `entry` spells it as
    /// that host wants it.
    pub(crate) fn hooks(
        host: &Profile,
        fallback: &str,
        entry: fn(&str) -> CstInputValue,
    ) -> Vec<Self> {
        let bare = format!("{PROGRAM} hook --host {}", host.name);
        let command = format!("{bare}{fallback}");
        let hook = |event| Self::Hook {
            event,
            command: command.clone(),
            bare: bare.clone(),
            entry: entry(&command),
        };
        host.events.iter().map(|event| hook(event.name)).collect()
    }

    /// The entry that most hosts want: a group of one hook. The unit of `timeout` is the host's.
    pub(crate) fn hook_group(command: &str, timeout: u32) -> CstInputValue {
        json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]})
    }
}

pub(super) fn has_any(text: &str, additions: &[Addition]) -> bool {
    let Ok(root) = parse(text) else { return false };
    root.object_value().is_some_and(|top| additions.iter().any(|addition| has(&top, addition)))
}

fn has(top: &CstObject, addition: &Addition) -> bool {
    match addition {
        Addition::Server { under, .. } => {
            top.object_value(under).is_some_and(|servers| servers.get(PROGRAM).is_some())
        }
        Addition::Hook { event, .. } => {
            handlers(top, event).iter().filter_map(command_of).any(|line| runs_our_hook(&line))
        }
        Addition::Version => false,
    }
}

pub(super) fn add(text: &str, additions: &[Addition]) -> Result<String, BadSettings> {
    let root = parse(text)?;
    let top = root.object_value_or_create().ok_or_else(|| {
        BadSettings::new(
            "these settings are not a JSON object",
            "put them in { }, or delete the file",
            1,
        )
    })?;
    for addition in additions {
        if has(&top, addition) {
            upgrade(&top, addition);
            continue;
        }
        match addition {
            Addition::Server { under, value } => {
                _ = object(&top, under)?.append(PROGRAM, value.clone())
            }
            Addition::Hook { event, entry, .. } => {
                let events = object(&top, HOOKS)?;
                let list = member(&events, event, json!([]))?;
                list.array_value().ok_or_else(|| misshapen(&list, "a list"))?.append(entry.clone());
            }
            Addition::Version => _ = member(&top, VERSION, json!(1))?,
        }
    }
    Ok(root.to_string())
}

fn upgrade(top: &CstObject, addition: &Addition) {
    let Addition::Hook { event, command, bare, .. } = addition else { return };
    for handler in handlers(top, event) {
        if command_of(&handler).as_ref() == Some(bare)
            && let Some(property) = handler.as_object().and_then(|fields| fields.get("command"))
        {
            property.set_value(command.as_str().into());
        }
    }
}

pub(super) fn take(text: &str, additions: &[Addition]) -> Result<String, BadSettings> {
    let root = parse(text)?;
    let Some(top) = root.object_value() else { return Ok(text.into()) };
    for addition in additions {
        match addition {
            Addition::Server { under, value } => {
                let server = top.object_value(under).and_then(|servers| servers.get(PROGRAM));
                if let Some(found) = server.and_then(|server| server.value())
                    && has_value(&found, value)
                {
                    remove_and_prune(found);
                }
            }
            Addition::Hook { event, command, bare, .. } => {
                for handler in handlers(&top, event) {
                    if command_of(&handler).is_some_and(|found| found == *command || found == *bare)
                    {
                        remove_and_prune(handler);
                    }
                }
            }
            Addition::Version => {}
        }
    }
    let rest = root.to_string();
    let needs_version = additions.iter().any(|addition| matches!(addition, Addition::Version));
    let empty = if needs_version { r#"{"version":1}"# } else { "{}" };
    let is_empty = rest.chars().filter(|c| !c.is_whitespace()).eq(empty.chars());
    if is_empty && rest != text {
        return Ok(String::new());
    }
    Ok(rest)
}

/// What a host that reads only `syntax` stumbles on.
pub(super) fn check(text: &str, syntax: Syntax) -> Result<(), BadSettings> {
    let (options, help) = match syntax {
        Syntax::Lenient => return Ok(()),
        Syntax::Commented => {
            (ParseOptions { allow_trailing_commas: false, ..SYNTAX }, "remove its trailing commas")
        }
        Syntax::Strict => (
            ParseOptions { allow_comments: false, allow_trailing_commas: false, ..SYNTAX },
            "remove its comments and trailing commas",
        ),
    };
    // The parser that keeps the layout takes comments whatever the options say.
    match jsonc_parser::parse_to_ast(text, &Default::default(), &options) {
        Ok(_) => Ok(()),
        Err(error) => Err(BadSettings::new(&error.kind().to_string(), help, error.line_display())),
    }
}

fn parse(text: &str) -> Result<CstRootNode, BadSettings> {
    CstRootNode::parse(text, &SYNTAX).map_err(|error| {
        let message = format!("this is not valid JSON: {}", error.kind());
        BadSettings::new(
            &message,
            "mend the file, then run the command again",
            error.line_display(),
        )
    })
}

/// A key's property, which is added if it is missing.
fn member(parent: &CstObject, key: &str, new: CstInputValue) -> Result<CstObjectProp, BadSettings> {
    let named = |property: &CstObjectProp| property.decoded_name().as_deref() == Some(key);
    let mut found = parent.properties().into_iter().filter(named);
    match (found.next(), found.next()) {
        (_, Some(second)) => Err(misshapen(&second, "given once")),
        (first, None) => Ok(first.unwrap_or_else(|| parent.append(key, new))),
    }
}

fn object(parent: &CstObject, key: &str) -> Result<CstObject, BadSettings> {
    let property = member(parent, key, json!({}))?;
    property.object_value().ok_or_else(|| misshapen(&property, "an object"))
}

fn misshapen(property: &CstObjectProp, wanted: &str) -> BadSettings {
    let key = property.decoded_name().unwrap_or_default();
    let outer = property.ancestors().flat_map(|node| Vec::from_iter(node.previous_siblings()));
    let above: String =
        property.previous_siblings().chain(outer).map(|node| node.to_string()).collect();
    let help = format!("see that it is {wanted}, or delete it");
    BadSettings::after(&above, &format!("`{key}` is not {wanted}"), &help)
}

/// An event's entries, and the hooks that those group.
fn handlers(top: &CstObject, event: &str) -> Vec<CstNode> {
    let list = top.object_value(HOOKS).and_then(|events| events.array_value(event));
    let within = |entry: CstNode| match entry.as_object().and_then(|group| group.array_value(HOOKS))
    {
        Some(hooks) => hooks.elements(),
        None => vec![entry],
    };
    list.into_iter().flat_map(|list| list.elements()).flat_map(within).collect()
}

fn command_of(handler: &CstNode) -> Option<String> {
    handler.as_object()?.get("command")?.value()?.as_string_lit()?.decoded_value().ok()
}

/// Whether a node has a value, in whatever layout and order of keys.
fn has_value(node: &CstNode, value: &CstInputValue) -> bool {
    match value {
        CstInputValue::String(text) => {
            node.as_string_lit().and_then(|found| found.decoded_value().ok()).as_ref() == Some(text)
        }
        CstInputValue::Array(values) => node.as_array().is_some_and(|list| {
            let found = list.elements();
            found.len() == values.len() && found.iter().zip(values).all(|(a, b)| has_value(a, b))
        }),
        CstInputValue::Object(members) => node.as_object().is_some_and(|object| {
            let value_of = |key| object.get(key).and_then(|property| property.value());
            object.properties().len() == members.len()
                && members
                    .iter()
                    .all(|(key, value)| value_of(key).is_some_and(|v| has_value(&v, value)))
        }),
        _ => false,
    }
}

/// Removes a value with its key, and then each list or object that held nothing else.
fn remove_and_prune(mut node: CstNode) {
    while let Some(parent) = node.parent().filter(|parent| !parent.is_root()) {
        let holds_comment = parent.children().iter().any(CstNode::is_comment);
        let is_alone = parent.children_exclude_trivia_and_tokens().len() == 1 && !holds_comment;
        let is_top = parent.parent().is_some_and(|above| above.is_root());
        if !parent.is_object_prop() && (is_top || !is_alone) {
            break;
        }
        node = parent.into();
    }
    node.remove();
}
