//! Adds our MCP server to Codex's TOML settings, and takes it from them.

use instinct_text::lines::line_end;
use toml_edit::{Array, Document, DocumentMut, Item, Table, value};

use super::BadSettings;
use crate::{PROGRAM, hook::is_registered_in};

const SERVERS: &str = "mcp_servers";

pub(super) fn has_server(text: &str) -> bool {
    parse(text).is_ok_and(|settings| server_in(settings.as_table()).is_some())
}

/// Whether the settings themselves list our hook for an event.
pub(super) fn has_hook(text: &str, event: &str) -> bool {
    let Ok(settings) = parse(text) else { return false };
    let settings = settings.into_mut();
    let hooks = settings.get("hooks").and_then(|events| events.get(event));
    // As an inline value, tables of any spelling print the same way.
    let inline = hooks.and_then(|hooks| hooks.clone().into_value().ok());
    inline.is_some_and(|hooks| is_registered_in(&hooks.to_string()))
}

pub(super) fn add(text: &str) -> Result<String, BadSettings> {
    let settings = parse(text)?;
    if server_in(settings.as_table()).is_some() {
        return Ok(text.into());
    }
    match settings.get(SERVERS) {
        Some(servers) if servers.is_inline_table() => {
            let mut settings = settings.into_mut();
            settings[SERVERS][PROGRAM] = value(server().into_inline_table());
            Ok(written_like(text, &settings))
        }
        Some(servers) if !servers.is_table() => {
            let above = text_before(text, servers.span());
            Err(BadSettings::after(
                above,
                "`mcp_servers` is not a table",
                "make it one, or delete it",
            ))
        }
        // Printing the document would regroup its dotted keys; appending moves nothing.
        _ => {
            let gap = if text.is_empty() {
                ""
            } else if text.ends_with('\n') {
                "\n"
            } else {
                "\n\n"
            };
            let table = format!("{gap}[{SERVERS}.{PROGRAM}]\n{}", server());
            Ok(format!("{text}{}", table.replace('\n', line_end(text))))
        }
    }
}

pub(super) fn take(text: &str) -> Result<String, BadSettings> {
    let settings = parse(text)?;
    let Some(ours) = server_in(settings.as_table()).filter(|found| is_ours(found)) else {
        return Ok(text.into());
    };
    let Some(table) = ours.as_table().filter(|table| !table.is_dotted()) else {
        let mut settings = settings.into_mut();
        if let Some(servers) = settings[SERVERS].as_table_like_mut() {
            servers.remove(PROGRAM);
        }
        return Ok(written_like(text, &settings));
    };
    // By span, so that the comments above and below the table stay.
    let start = table.span().map_or(0, |header| header.start);
    let end = table.iter().filter_map(|(_, item)| item.span()).map(|span| span.end).max();
    let (above, below) = (&text[..start], &text[end.unwrap_or(start)..]);
    let blank_line = line_end(text).repeat(2);
    let above =
        if above.ends_with(&blank_line) { &above[..start - blank_line.len() / 2] } else { above };
    Ok([above, below.strip_prefix(line_end(text)).unwrap_or(below)].concat())
}

fn parse(text: &str) -> Result<Document<&str>, BadSettings> {
    Document::parse(text).map_err(|error| {
        let message = format!("this is not valid TOML: {}", error.message());
        let above = text_before(text, error.span());
        BadSettings::after(above, &message, "mend the file, then run the command again")
    })
}

fn server() -> Table {
    Table::from_iter([("command", value(PROGRAM)), ("args", value(Array::from_iter(["mcp"])))])
}

fn server_in(settings: &Table) -> Option<&Item> {
    settings.get(SERVERS)?.get(PROGRAM)
}

fn is_ours(server: &Item) -> bool {
    let arguments = server.get("args").and_then(Item::as_array);
    server.as_table_like().is_some_and(|table| table.len() == 2)
        && server.get("command").and_then(Item::as_str) == Some(PROGRAM)
        && arguments.is_some_and(|list| list.iter().map(|word| word.as_str()).eq([Some("mcp")]))
}

fn text_before(text: &str, span: Option<std::ops::Range<usize>>) -> &str {
    span.and_then(|span| text.get(..span.start)).unwrap_or_default()
}

/// The settings as text, with the line ends of the original.
fn written_like(original: &str, settings: &DocumentMut) -> String {
    settings.to_string().replace("\r\n", "\n").replace('\n', line_end(original))
}
