//! A host's call of the hook, and the reply to it. Unknown fields and values are passed over.

pub(crate) mod failure;

use std::path::Path;

use instinct_text::surrogates::mend_surrogates;
use serde_json::Value;

pub use crate::tool::{Action, ToolCall};
use crate::{Host, PROGRAM, claude, cursor, gemini};

/// The most characters of context to put in a reply. Past 10,000, a host gives its model only a
/// preview.
pub const MAX_CONTEXT: usize = 9500;

/// A moment in an agent's session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A new session starts, and is counted.
    Start,
    /// The agent has lost what it was told, or is a subagent: it needs the context afresh.
    Restart,
    /// The user typed this.
    Prompt(String),
    /// The user typed this, in a host that can tell its agent nothing in reply.
    Overheard(String),
    /// A tool call failed with this output.
    Failure(String),
    /// The agent is about to run a command or change a file, and the call can still be refused.
    BeforeTool(ToolCall),
    /// Such a call has succeeded, in a host that could tell its agent nothing before it.
    AfterTool(ToolCall),
}

/// One call of the hook, from any [`Host`].
///
/// `Store::hook` answers it for a project on disk. To answer it from elsewhere, look at its
/// [`cue`](Self::cue) and send the host a [`reply`](Self::reply).
#[derive(Clone, Debug)]
pub struct HookCall {
    payload: Payload,
    event: Option<&'static Event>,
    cue: Option<Cue>,
}

impl HookCall {
    /// Reads the JSON that a host sent. Without `host`, the sender is told from the JSON.
    ///
    /// This never fails: text that is no known event makes a call with no cue.
    pub fn parse(json: &str, host: Option<Host>) -> Self {
        let json = serde_json::from_str(&mend_surrogates(json)).unwrap_or_default();
        let payload = Payload { json, host };
        // One host may run the hooks that were set up for another, so the event's name decides.
        let mut events = Host::ALL.iter().flat_map(|host| host.profile().events);
        let event = events.find(|event| event.name == payload.event_name());
        let cue = event.and_then(|event| (event.cue)(&payload));
        Self { payload, event, cue }
    }

    /// The host that calls. Without a sign of another, that is Claude Code.
    pub fn host(&self) -> Host {
        let payload = &self.payload;
        let has_event =
            |host: Host| host.profile().events.iter().any(|e| e.name == payload.event_name());
        // Cursor also runs the hooks that were set up for Claude Code.
        if has_event(Host::Cursor) {
            return Host::Cursor;
        }
        if let Some(host) = payload.host {
            return host;
        }
        let transcript = Path::new(payload.text("transcript_path").unwrap_or_default());
        let is_kept_in = |folder: &str| transcript.iter().any(|part| part == folder);
        if payload.text("turn_id").is_some() || is_kept_in(".codex") {
            Host::Codex
        } else if is_kept_in(".gemini") {
            Host::Gemini
        } else {
            Host::ALL.iter().copied().find(|host| has_event(*host)).unwrap_or(Host::Claude)
        }
    }

    /// The folder in which the agent works, if the host named it.
    pub fn folder(&self) -> Option<&Path> {
        self.payload.text("cwd").or(cursor::workspace(&self.payload)).map(Path::new)
    }

    /// The session, if the host named it. A subagent has its own, since it knows nothing of what
    /// its parent was told.
    pub fn session(&self) -> Option<String> {
        let id = cursor::conversation(&self.payload).or(self.payload.text("session_id"))?;
        match claude::subagent(&self.payload) {
            Some(subagent) => Some(format!("{id}/{subagent}")),
            None => Some(id.into()),
        }
    }

    /// What has happened, if it is a reason to recall anything.
    pub fn cue(&self) -> Option<&Cue> {
        self.cue.as_ref()
    }

    /// The JSON that gives the agent `context`, where the event allows that. With `None`, it only
    /// lets the host go on.
    pub fn reply(&self, context: Option<&str>) -> String {
        match self.event {
            Some(event) => (event.reply)(event.name, context).to_string(),
            None => "{}".into(),
        }
    }

    /// The JSON that stops a tool call, and tells the agent why. At any cue but
    /// [`Cue::BeforeTool`] there is nothing to stop, so it lets the host go on.
    pub fn refuse(&self, reason: &str) -> String {
        if !matches!(self.cue, Some(Cue::BeforeTool(_))) {
            return self.reply(None);
        }
        (self.host().profile().refusal)(reason).to_string()
    }

    /// Whether a [`reply`](Self::reply) before a tool reaches the agent. Where it does not, the
    /// call comes again as [`Cue::AfterTool`].
    pub fn takes_context_before_tool(&self) -> bool {
        self.payload.event_name() != gemini::BEFORE_TOOL.name
    }
}

/// Two calls are equal if the same host sent the same JSON.
impl PartialEq for HookCall {
    fn eq(&self, other: &Self) -> bool {
        self.payload.host == other.payload.host && self.payload.json == other.payload.json
    }
}

impl Eq for HookCall {}

/// One of a host's hook events. Listing it in the host's profile both registers and answers it.
#[derive(Debug)]
pub(crate) struct Event {
    pub(crate) name: &'static str,
    pub(crate) cue: fn(&Payload) -> Option<Cue>,
    pub(crate) reply: fn(event: &str, context: Option<&str>) -> Value,
}

/// What a host sent.
#[derive(Clone, Debug)]
pub(crate) struct Payload {
    pub(crate) json: Value,
    /// The host for which the hook was set up, if that is known.
    pub(crate) host: Option<Host>,
}

impl Payload {
    /// A field's text, unless it is blank.
    pub(crate) fn text(&self, field: &str) -> Option<&str> {
        self.json[field].as_str().filter(|text| !text.trim().is_empty())
    }

    /// The tool call that the event is about, if it runs a command or changes a file.
    pub(crate) fn tool_call(&self) -> Option<ToolCall> {
        let mut call = ToolCall::read(self.text("tool_name")?, &self.json["tool_input"]);
        // Codex reports a patch in a shell command again, as a call within that one.
        let outer = if call.tool == "apply_patch" { self.text("parent_tool_use_id") } else { None };
        call.id = outer.or(self.text("tool_use_id")).map(Into::into);
        if call.actions.is_empty() { None } else { Some(call) }
    }

    pub(crate) fn event_name(&self) -> &str {
        self.text("hook_event_name").unwrap_or_default()
    }
}

/// The project's files in which one host or another lists its hooks.
pub fn settings_files() -> impl Iterator<Item = &'static str> {
    Host::ALL.iter().flat_map(|host| host.profile().hook_files).copied()
}

/// Whether the text of such a file names our hook. This needs no parser, so the file may be broken.
pub fn is_registered_in(settings: &str) -> bool {
    let uncommented = settings.lines().filter(|line| !line.trim_start().starts_with("//"));
    // Each piece is at most one JSON value, even in a file of one line.
    uncommented.flat_map(|line| line.split([',', '{'])).any(runs_our_hook)
}

/// Whether a command line runs our hook, wherever the program is and whatever its flags.
pub(crate) fn runs_our_hook(command: &str) -> bool {
    let is_program = |word: &str| word.strip_suffix(".exe").unwrap_or(word) == PROGRAM;
    let words = command.split(|c: char| c.is_whitespace() || "\"'\\/".contains(c));
    words.skip_while(|word| !is_program(word)).any(|word| word == "hook")
}
