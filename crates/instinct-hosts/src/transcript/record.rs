//! One line of a transcript. It is parsed once, into the fields that any host uses, and then each
//! host is asked what it means.

use std::fmt;

use instinct_text::surrogates::mend_surrogates;
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use super::Turn;
use crate::{claude, codex, cursor};

pub(crate) enum Meaning {
    Typed(Turn),
    /// Names the session of the lines that follow.
    Session(Option<String>),
    /// Written by the host or the agent.
    Machine,
    Unknown,
}

pub(super) fn meaning(line: &str) -> Meaning {
    let parsed = serde_json::from_str::<Record>(line)
        .or_else(|_| serde_json::from_str(&mend_surrogates(line)));
    let Ok(record) = parsed else { return Meaning::Unknown };
    let Some(kind) = record.r#type.as_ref().or(record.role.as_ref()) else {
        return Meaning::Unknown;
    };
    claude::transcript_line(kind, &record)
        .or_else(|| codex::transcript_line(kind, &record))
        .or_else(|| cursor::transcript_line(kind))
        .unwrap_or(Meaning::Unknown)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Record {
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
    pub(crate) attachment: Option<Nested>,
    pub(crate) payload: Option<Nested>,
}

#[derive(Deserialize)]
struct Origin {
    kind: Option<String>,
}

/// Claude Code's attachment, or Codex's payload.
#[derive(Deserialize)]
pub(crate) struct Nested {
    r#type: Option<String>,
    pub(crate) id: Option<String>,
    origin: Option<Origin>,
    #[serde(alias = "prompt")]
    message: Option<Texts>,
}

impl Record {
    /// Takes the line's own message as a turn.
    pub(crate) fn as_turn(&self) -> Meaning {
        self.turn(self.message.as_ref(), self.origin.as_ref())
    }

    /// Takes the message in `nested` as a turn, if that is of the given kind.
    pub(crate) fn as_turn_in(&self, nested: Option<&Nested>, kind: &str) -> Meaning {
        match nested {
            Some(nested) if nested.r#type.as_deref() == Some(kind) => {
                self.turn(nested.message.as_ref(), nested.origin.as_ref().or(self.origin.as_ref()))
            }
            _ => Meaning::Machine,
        }
    }

    fn turn(&self, message: Option<&Texts>, origin: Option<&Origin>) -> Meaning {
        let Some(Texts(texts)) = message else { return Meaning::Unknown };
        let author = origin.and_then(|origin| origin.kind.as_deref()).unwrap_or("human");
        let flags = [self.is_meta, self.is_compact_summary, self.is_sidechain];
        if author != "human" || flags.contains(&Some(true)) {
            return Meaning::Machine;
        }
        let typed = texts.iter().filter(|text| !claude::is_machine_text(text));
        Meaning::Typed(Turn {
            texts: typed.map(|text| cursor::wrapped_prompt(text).unwrap_or(text).into()).collect(),
            id: self.uuid.clone(),
            session: self.session_id.clone(),
            ..Turn::default()
        })
    }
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
            if r#type.as_deref() == Some("text") {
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
