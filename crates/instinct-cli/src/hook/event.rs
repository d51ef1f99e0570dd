//! Each host's JSON, in and out. Unknown fields and values are passed over.

use std::path::PathBuf;

use instinct_lifecycle::Cue;
use serde_json::{Value, json};

use super::failure;

pub(super) struct Event {
    payload: Value,
    /// Whether the host reports a failed command as an ordinary result, perhaps with no exit code.
    is_codex: bool,
}

impl Event {
    pub(super) fn new(payload: Value, host: Option<&str>) -> Self {
        let is_codex = host
            .map_or(payload.get("turn_id").is_some(), |host| host.eq_ignore_ascii_case("codex"));
        Self { payload, is_codex }
    }

    fn text(&self, field: &str) -> Option<&str> {
        self.payload.get(field)?.as_str().filter(|text| !text.trim().is_empty())
    }

    fn name(&self) -> &str {
        self.text("hook_event_name").unwrap_or_default()
    }

    /// Cursor also runs the hooks that were set up for Claude Code, so only the event can tell.
    fn is_cursor(&self) -> bool {
        self.name().starts_with(char::is_lowercase)
    }

    pub(super) fn folder(&self) -> Option<PathBuf> {
        self.text("cwd").or_else(|| self.payload["workspace_roots"][0].as_str()).map(Into::into)
    }

    /// A subagent shares its parent's id, but none of what its parent was told.
    pub(super) fn session(&self) -> Option<String> {
        let id = self.text("conversation_id").or(self.text("session_id"))?;
        let agent =
            self.text("agent_id").or((self.name() == "SubagentStart").then_some("subagent"));
        Some(
            agent
                .filter(|_| self.name() != "SessionStart")
                .map_or(id.into(), |agent| format!("{id}/{agent}")),
        )
    }

    pub(super) fn cue(&self) -> Option<Cue> {
        match (self.name(), self.text("source")) {
            ("SessionStart", Some("resume" | "clear" | "compact" | "compress"))
            | ("SubagentStart", _) => Some(Cue::Restart),
            ("SessionStart" | "sessionStart", _) => Some(Cue::Start),
            ("UserPromptSubmit" | "BeforeAgent", None | Some("user")) => {
                Some(Cue::Prompt(self.text("prompt")?.into()))
            }
            ("beforeSubmitPrompt", _) => Some(Cue::Overheard(self.text("prompt")?.into())),
            ("PostToolUseFailure", _) if self.payload["is_interrupt"] != true => {
                Some(Cue::Failure(self.text("error")?.into()))
            }
            ("PostToolUse" | "AfterTool", _) => {
                failure::of_call(&self.payload, &self.payload["tool_response"], self.is_codex)
                    .map(Cue::Failure)
            }
            ("postToolUse", _) => {
                failure::of_call(&self.payload, &self.payload["tool_output"], false)
                    .map(Cue::Failure)
            }
            _ => None,
        }
    }

    pub(super) fn reply(&self, told: Option<String>) -> Value {
        match told {
            _ if self.name() == "beforeSubmitPrompt" => json!({"continue": true}),
            None => json!({}),
            Some(text) if self.is_cursor() => json!({"additional_context": text}),
            Some(text) => {
                json!({"hookSpecificOutput": {"hookEventName": self.name(), "additionalContext": text}})
            }
        }
    }
}
