//! One line of a transcript. It is parsed once, into the fields that any host uses, and then each
//! host is asked what it means.

use std::fmt;

use instinct_text::surrogates::mend_surrogates;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::Value;

use super::{Turn, claude, codex, cursor, gemini};

pub(super) enum Meaning {
    Typed(Turn),
    /// Names the session of the lines that follow. A subagent's prompts are its parent's words.
    Session {
        id: Option<String>,
        is_subagent: bool,
    },
    /// Written by the host or the agent.
    Machine,
    Unknown,
}

impl Meaning {
    pub(super) fn with_id(self, id: Option<String>) -> Self {
        match self {
            Self::Typed(turn) => Self::Typed(Turn { id, ..turn }),
            other => other,
        }
    }
}

pub(super) fn parse<T: DeserializeOwned>(line: &str) -> Option<T> {
    serde_json::from_str(line).or_else(|_| serde_json::from_str(&mend_surrogates(line))).ok()
}

pub(super) fn meaning(line: &str) -> Meaning {
    if let Some(meaning) = parse(line).as_ref().and_then(known_meaning) {
        return meaning;
    }
    if parse(line).is_some_and(|envelope: Envelope| envelope.is_bookkeeping()) {
        return Meaning::Machine;
    }
    Meaning::Unknown
}

fn known_meaning(record: &Record) -> Option<Meaning> {
    let Some(kind) = record.r#type.as_ref().or(record.role.as_ref()) else {
        return gemini::untyped_meaning(record);
    };
    gemini::meaning(kind, record)
        .or_else(|| claude::meaning(kind, record))
        .or_else(|| codex::meaning(kind, record))
        .or_else(|| cursor::meaning(kind))
}

/// Hosts add kinds of line with every release, so their own lines are known by the envelope:
/// Claude Code's name the session, and Codex's have a payload.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Envelope {
    r#type: String,
    session_id: Option<IgnoredAny>,
    payload: Option<IgnoredAny>,
}

impl Envelope {
    fn is_bookkeeping(&self) -> bool {
        self.r#type != "user" && (self.session_id.is_some() || self.payload.is_some())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Record {
    r#type: Option<String>,
    role: Option<String>,
    uuid: Option<String>,
    pub(super) session_id: Option<String>,
    /// How Claude Code's streamed output spells it. A line may have both.
    #[serde(rename = "session_id")]
    streamed_session_id: Option<String>,
    is_meta: Option<bool>,
    is_compact_summary: Option<bool>,
    is_sidechain: Option<bool>,
    origin: Option<Origin>,
    pub(super) message: Option<Texts>,
    pub(super) attachment: Option<Nested>,
    pub(super) payload: Option<Nested>,
    // The rest are Gemini's.
    pub(super) id: Value,
    pub(super) kind: Value,
    pub(super) content: Option<Texts>,
    pub(super) display_content: Option<Texts>,
    #[serde(rename = "$set")]
    pub(super) set: Option<IgnoredAny>,
    #[serde(rename = "$rewindTo")]
    pub(super) rewind_to: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Origin {
    kind: Option<String>,
}

/// Claude Code's attachment, Codex's payload, or the item in that.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Nested {
    r#type: Option<String>,
    pub(super) id: Option<String>,
    pub(super) origin: Option<Origin>,
    pub(super) source: Value,
    pub(super) prompt: Option<Texts>,
    pub(super) message: Option<Texts>,
    pub(super) content: Option<Texts>,
    pub(super) item: Option<Box<Nested>>,
}

impl Nested {
    pub(super) fn is(&self, kind: &str) -> bool {
        self.r#type.as_deref() == Some(kind)
    }
}

impl Record {
    /// Takes `message` as this line's turn. An `origin` outranks the line's own.
    pub(super) fn as_turn(&self, message: Option<&Texts>, origin: Option<&Origin>) -> Meaning {
        let Some(Texts(texts)) = message else { return Meaning::Unknown };
        let origin = origin.or(self.origin.as_ref());
        let author = origin.and_then(|origin| origin.kind.as_deref()).unwrap_or("human");
        let flags = [self.is_meta, self.is_compact_summary, self.is_sidechain];
        if author != "human" || flags.contains(&Some(true)) {
            return Meaning::Machine;
        }
        let typed = texts.iter().filter(|text| !text.is_empty() && !claude::is_machine_text(text));
        let texts: Vec<String> =
            typed.map(|text| cursor::wrapped_prompt(text).unwrap_or(text).into()).collect();
        if texts.is_empty() {
            return Meaning::Machine;
        }
        let session = self.session_id.clone().or_else(|| self.streamed_session_id.clone());
        Meaning::Typed(Turn { texts, id: self.uuid.clone(), session, ..Turn::default() })
    }
}

/// The text of a string, a message or a list of blocks, without tool results and images.
pub(super) struct Texts(pub(super) Vec<String>);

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
            // Gemini's parts have no type.
            if r#type.is_none_or(|kind| kind == "text") {
                self.0.extend(text);
            }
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
