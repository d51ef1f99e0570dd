//! One line of a transcript, as Claude Code, Codex or Cursor writes it.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

/// The types of line that hosts write for their own use.
const BOOKKEEPING: &str = "assistant system summary progress result attachment tag last-prompt \
    file-history-project queue-operation custom-title ai-title agent-name permission-mode pr-link \
    event_msg response_item turn_context compacted turn_ended";
/// How text opens that a host wrote in the person's name.
const MACHINE_OPENERS: [&str; 7] = [
    "<local-command-",
    "<session-start-hook>",
    "<tick>",
    "<goal>",
    "[Request interrupted by user",
    "This session is being continued from",
    "Stop hook feedback:",
];

pub(super) enum Meaning {
    Typed(Turn),
    /// Names the session of the lines that follow.
    Session(Option<String>),
    Machine,
    Unknown,
}

pub(super) struct Turn {
    pub(super) texts: Vec<String>,
    pub(super) uuid: Option<String>,
    pub(super) session: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record {
    r#type: Option<String>,
    role: Option<String>,
    uuid: Option<String>,
    #[serde(alias = "session_id")]
    session_id: Option<String>,
    is_meta: Option<bool>,
    is_compact_summary: Option<bool>,
    is_sidechain: Option<bool>,
    origin: Option<Origin>,
    message: Option<Texts>,
    attachment: Option<Event>,
    payload: Option<Event>,
}

#[derive(Deserialize)]
struct Origin {
    kind: Option<String>,
}

/// Claude Code's attachment, or Codex's payload.
#[derive(Deserialize)]
struct Event {
    r#type: Option<String>,
    id: Option<String>,
    origin: Option<Origin>,
    #[serde(alias = "prompt")]
    message: Option<Texts>,
}

impl Record {
    pub(super) fn meaning(line: &str) -> Meaning {
        let mended = |_| serde_json::from_str(&instinct_text::surrogates::mend_surrogates(line));
        serde_json::from_str(line).or_else(mended).map_or(Meaning::Unknown, Self::into_meaning)
    }

    fn into_meaning(self) -> Meaning {
        let Some(kind) = self.r#type.or(self.role) else { return Meaning::Unknown };
        let (message, origin) = match (kind.as_str(), self.attachment.or(self.payload)) {
            ("user", _) => (self.message, self.origin),
            ("session_meta", Some(event)) => return Meaning::Session(event.id),
            // Codex repeats each prompt as a `response_item`, among text of its own.
            ("attachment" | "event_msg", Some(event))
                if matches!(event.r#type.as_deref(), Some("queued_command" | "user_message")) =>
            {
                (event.message, event.origin.or(self.origin))
            }
            _ if BOOKKEEPING.split(' ').any(|known| known == kind) => return Meaning::Machine,
            _ => return Meaning::Unknown,
        };
        let Some(Texts(texts)) = message else { return Meaning::Unknown };
        if [self.is_meta, self.is_compact_summary, self.is_sidechain].contains(&Some(true))
            || origin.and_then(|origin| origin.kind).is_some_and(|kind| kind != "human")
        {
            return Meaning::Machine;
        }
        let texts = texts.iter().filter_map(|text| typed(text)).map(String::from).collect();
        Meaning::Typed(Turn { texts, uuid: self.uuid, session: self.session_id })
    }
}

fn typed(text: &str) -> Option<&str> {
    let opens = |opener: &&str| text.trim_start().starts_with(opener);
    if MACHINE_OPENERS.iter().any(opens) || text.contains("<command-name>") {
        return None;
    }
    // Cursor wraps the prompt, to tell it from the context around it.
    let query = text.split_once("<user_query>").and_then(|(_, on)| on.rsplit_once("</user_query>"));
    Some(query.map_or(text, |(query, _)| query))
}

/// The text of a string, a message or a list of blocks, without tool results and images.
struct Texts(Vec<String>);

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Texts {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a message or blocks")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.into()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut blocks: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Block {
            r#type: Option<String>,
            text: Option<String>,
        }
        while let Some(Block { r#type, text }) = blocks.next_element()? {
            self.0.extend(text.filter(|_| r#type.as_deref() == Some("text")));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut message: A) -> Result<Self, A::Error> {
        while let Some(key) = message.next_key::<String>()? {
            if key == "content" {
                self = message.next_value()?;
            } else {
                message.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self)
    }
}
