//! A host's call of the hook, and the reply to it. Unknown fields and values are passed over.

pub(crate) mod failure;
pub(crate) mod registered;

use std::path::Path;

use instinct_text::{own_question, surrogates::mend_surrogates};
use serde_json::Value;

pub use self::registered::{is_registered_in, settings_files};
pub use crate::tool::{Action, ToolCall};
use crate::{Host, claude, codex, copilot, cursor, gemini};

/// The most characters of context to put in a reply. Past 10,000, a host gives its model only a
/// preview.
pub const MAX_CONTEXT: usize = 9500;

impl Host {
    /// The most bytes of context that it passes on whole, if it counts in bytes.
    #[doc(hidden)]
    pub const fn max_context_bytes(self) -> Option<usize> {
        match self {
            Self::Codex => Some(codex::MAX_CONTEXT_BYTES),
            Self::Claude | Self::Cursor | Self::Gemini | Self::OpenCode | Self::Copilot => None,
        }
    }
}

/// A moment in an agent's session.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A new session starts, and is counted.
    Start,
    /// The agent has lost what it was told, or is a subagent: it needs the context afresh.
    Restart,
    /// The agent has lost what it was told, and can be told nothing until the next prompt.
    Forgotten,
    /// The user typed this.
    Prompt(String),
    /// The user typed this, in a host that can tell its agent nothing in reply.
    Overheard(String),
    /// The agent is about to end its turn, and no hook has prolonged that turn yet. A reply with
    /// context makes it take one more step.
    TurnEnd,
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
        let mut json = serde_json::from_str(&mend_surrogates(json)).unwrap_or_default();
        copilot::respell(&mut json);
        let payload = Payload { json, host };
        // A hook may have been given the wrong host's name, so the event's name decides.
        let mut hosts = [payload.sender()].into_iter().chain(Host::ALL.iter().copied());
        let event = hosts.find_map(|host| payload.event_of(host));
        let cue = event.and_then(|event| (event.cue)(&payload));
        let cue = cue.filter(|cue| !matches!(cue, Cue::Prompt(text) if own_question::is_in(text)));
        Self { payload, event, cue }
    }

    /// The host that calls. Without a sign of another, that is Claude Code.
    pub fn host(&self) -> Host {
        self.payload.sender()
    }

    /// Whether another copy of the hook answers this call. Cursor and Copilot run the hooks that
    /// were set up for Claude Code as well as their own.
    ///
    /// `in_project` and `in_home` read a file, given its path from the project's root or the
    /// user's home. Neither is called unless the call came through Claude Code's settings.
    #[doc(hidden)]
    pub fn is_second_copy(
        &self,
        in_project: &dyn Fn(&str) -> Option<String>,
        in_home: &dyn Fn(&str) -> Option<String>,
    ) -> bool {
        if self.payload.host != Some(Host::Claude) || self.host() == Host::Claude {
            return false;
        }
        let own = self.host().profile();
        let of_project = own.hook_files.iter().filter_map(|path| in_project(path));
        let of_user = own.user_hook_files.iter().filter_map(|path| in_home(path));
        let event = format!("\"{}\"", self.payload.event_name());
        let command = format!("--host {}", own.name);
        of_project.chain(of_user).any(|settings| {
            settings.contains(&event) && settings.contains(&command) && is_registered_in(&settings)
        })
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

    /// The command or the change to a file that has just ended. It worked, unless the cue is
    /// [`Cue::Failure`].
    #[doc(hidden)]
    pub fn finished_tool(&self) -> Option<ToolCall> {
        const SUCCESSES: [&str; 3] = ["PostToolUse", "postToolUse", "AfterTool"];
        let has_ended = matches!(self.cue, Some(Cue::Failure(_)))
            || SUCCESSES.contains(&self.payload.event_name())
                && self.payload.json["tool_response"]["interrupted"] != true;
        if has_ended { self.payload.tool_call() } else { None }
    }

    /// What a finished call printed, if that ends in an error, whatever the host reports.
    #[doc(hidden)]
    pub fn printed_error(&self) -> Option<String> {
        let output = |field| failure::ToolResult::read(&self.payload.json, field).output;
        let mut outputs = ["tool_response", "tool_output", "tool_result"].into_iter().map(output);
        outputs.find(|output| failure::ends_in_error(output))
    }

    /// The JSON that gives the agent `context`, where the event allows that. With `None`, it only
    /// lets the host go on.
    pub fn reply(&self, context: Option<&str>) -> String {
        let limit = self.host().max_context_bytes().unwrap_or(usize::MAX);
        let context = context.map(|text| first_lines(text, limit));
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

/// As many whole lines as fit in `bytes`, or as much of the first line.
fn first_lines(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let fitting = (0..=bytes).rev().find_map(|end| text.get(..end)).unwrap_or_default();
    fitting.rsplit_once('\n').map_or(fitting, |(lines, _)| lines)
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
    fn sender(&self) -> Host {
        // Cursor and Copilot also run the hooks that were set up for Claude Code.
        if self.event_of(Host::Cursor).is_some() {
            return Host::Cursor;
        }
        let may_be_copilot = self.event_of(Host::Copilot).is_some() && copilot::is_sender(self);
        match self.host {
            Some(Host::Claude) if may_be_copilot => return Host::Copilot,
            Some(host) => return host,
            None => {}
        }
        let transcript = Path::new(self.text("transcript_path").unwrap_or_default());
        let is_kept_in = |folder: &str| transcript.iter().any(|part| part == folder);
        if self.text("turn_id").is_some() || is_kept_in(".codex") {
            Host::Codex
        } else if is_kept_in(".gemini") {
            Host::Gemini
        } else if may_be_copilot && self.event_of(Host::Gemini).is_none() {
            Host::Copilot
        } else {
            let mut hosts = Host::ALL.iter().copied();
            hosts.find(|host| self.event_of(*host).is_some()).unwrap_or(Host::Claude)
        }
    }

    /// The host's event of the name that was sent.
    fn event_of(&self, host: Host) -> Option<&'static Event> {
        let name = self.event_name();
        host.profile().events.iter().find(|event| event.name == name)
    }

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
