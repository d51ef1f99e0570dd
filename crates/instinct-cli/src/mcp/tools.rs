//! The tools, as a model reads of them.

use instinct_lifecycle::{
    Correct, Debrief, DiscoveryKind, Doc, Evidence, Format, Guard, Kind, Log, Observe, Query,
    Remember, Reword, Search,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    JsonObject,
    calls::{self, EVIDENCE, GUARD_MODES, MODES, Reply},
    schema::Input,
    short::Extent,
};
use crate::app::App;

/// What every tool takes.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Envelope {
    /// The conversation's id, if you were told one. By default, this connection.
    pub(super) session: Option<String>,
}

pub(super) struct Tool {
    pub(super) name: &'static str,
    title: &'static str,
    description: &'static str,
    effect: Effect,
    input: fn() -> Input,
    pub(super) call: fn(&App, JsonObject) -> Reply,
}

/// The most that a call may do to what is stored.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Reads,
    Adds,
    Revises,
}

pub(super) const TOOLS: [Tool; 9] = [
    Tool {
        name: "memory",
        title: "Search or add to memory",
        description: "Search everything that is known, or remember one thing. `search` ranks rules, \
            instincts, discoveries and docs by `query`: use it before debugging an error or making \
            a choice that may have been made before. `add` keeps `content` according to its `type`. \
            For a correction use `correct`, and to cite files use `observe`.",
        effect: Effect::Adds,
        input: || {
            Input::requiring(&["mode"])
                .choice("mode", MODES)
                .describe("mode", "`add` needs `content`, and `search` needs `query`.")
                .with::<Remember>()
                .with::<Search>()
                .describe("query", "For `search`: keywords, an error message or a path.")
                .without("format")
                .without("archived")
                .without("kind")
                .without("category")
                .describe("limit", "For `search`: the most entries to give.")
                .choice("scope", ["project", "user"])
                .describe(
                    "scope",
                    "This project, or all of the user's. By default `add` keeps it in the project \
                     and `search` looks in both.",
                )
        },
        call: calls::memory,
    },
    Tool {
        name: "context",
        title: "What to know now",
        description: "What to know before working here, as Markdown: the rules, the instincts to \
            follow or to ask about, and the discoveries and docs that bear on the task. Call it at \
            the start of a task. Each entry has an id, which `evidence` takes as `ref`.",
        effect: Effect::Reads,
        input: || Input::default().with::<Query>().with::<Extent>(),
        call: calls::context,
    },
    Tool {
        name: "observe",
        title: "Note a pattern",
        description: "Note a convention that you saw in this project, as an instinct: a guess that \
            gains or loses confidence with evidence. Word it as one instruction, and cite the files \
            that show it. If the same one is known, it is confirmed instead. Skip what is obvious \
            or already in the project's instructions.",
        effect: Effect::Adds,
        input: || {
            Input::requiring(&["text"]).with::<Observe>().choice("format", formats(Kind::Instinct))
        },
        call: calls::observe,
    },
    Tool {
        name: "evidence",
        title: "Give evidence on an instinct",
        description: "Say how a known instinct fared, and get its new confidence. From what you \
            saw: `confirm` (it held), `contradict` (it did not), `mixed` (it held in part). From \
            what the user said: `endorse` (it holds), `sometimes`. These take `note` and `files`; \
            within a session a repeat counts only if it cites a new file. To reword it, give \
            `text`: `narrow` claims less and resets the score, `rewrite` keeps the evidence. \
            Give `with` to `merge` two that say the same, or if the user says `both-hold`.",
        effect: Effect::Revises,
        input: || {
            Input::requiring(&["op", "ref"])
                .choice("op", EVIDENCE)
                .describe("op", "What happened.")
                .with::<Evidence>()
                .with::<Reword>()
                .text("with", "The other lesson's id.")
        },
        call: calls::evidence,
    },
    Tool {
        name: "correct",
        title: "Keep a correction as a rule",
        description: "Keep a correction from the user as a permanent rule. Call it as soon as you \
            are corrected. State the general rule, not the instance: \"Use pnpm, never npm\" rather \
            than \"Fix the install line\". If an instinct misled you, give its id as `against`; if \
            an older rule no longer holds, give its id as `replace`. If the rule forbids a \
            command, a path or a piece of text, give a `guard` too.",
        effect: Effect::Revises,
        input: || {
            let guard = JsonObject::from(with_guard(Input::default())).remove("properties");
            Input::requiring(&["rule"]).with::<Correct>().set("guard", "properties", guard)
        },
        call: calls::correct,
    },
    Tool {
        name: "record",
        title: "Record a discovery or a doc",
        description: "Record something that you verified and that would surprise the next reader. \
            A discovery is short: its `kind` is Gotcha, Bug Root Cause or the like, and it takes \
            only `title`, `body`, `files` and `resolution`. A doc is a write-up, in sections or as \
            a Markdown `body`. Kind `solution` is a hard problem solved: give `problem_type` or \
            `category`, `problem`, `symptoms`, `what_didnt_work`, `solution`, `why_this_works` and \
            `prevention`. Kind `learning` is a reusable pattern or decision: give `category` \
            (patterns, decisions, anti-patterns, solutions or conventions), `context`, `pattern` \
            and `rationale`. If a doc already covers the ground, call again with `update`.",
        effect: Effect::Revises,
        input: || {
            let discoveries = DiscoveryKind::ALL.iter().map(|kind| kind.as_str());
            Input::requiring(&["kind", "title"])
                .with::<Log>()
                .with::<Doc>()
                .without("format")
                .choice("kind", discoveries.chain(formats(Kind::Doc)))
                .describe("kind", "A sort of discovery, or `solution` or `learning` for a doc.")
                .describe("body", "What happened; for a doc, its Markdown.")
        },
        call: calls::record,
    },
    Tool {
        name: "debrief",
        title: "Debrief the session",
        description: "At the end of a session, save what it taught and you have not recorded yet, \
            all or nothing; then proven lessons are promoted and stale ones swept, if that is due. \
            Each command has an `op` and the arguments of the matching tool: `observe`, `correct`, \
            any `op` of `evidence`, and `log` (a discovery) or `doc` as for `record`. Example: \
            [{\"op\": \"confirm\", \"ref\": \"3fa1\"}, {\"op\": \"observe\", \"text\": \"...\", \
            \"when\": \"...\", \"because\": \"...\"}]. It never commits or pushes.",
        effect: Effect::Revises,
        input: || {
            Input::requiring(&["commands"]).with::<Debrief>().set("commands", "items", step())
        },
        call: calls::debrief,
    },
    Tool {
        name: "status",
        title: "Instincts and their health",
        description: "The instincts, each with its id, confidence and status, and the health of the \
            store: what is decaying, in conflict or ready to become a rule. Use it when the user \
            asks what has been learned. For what bears on a task, use `context`. Long lists are \
            cut short, and `left_out` counts the rest.",
        effect: Effect::Reads,
        input: || Input::default().with::<Extent>(),
        call: calls::status,
    },
    Tool {
        name: "guard",
        title: "Guard a lesson",
        description: "Make a lesson stop the calls that would break it. `add` gives the lesson \
            `ref` a guard: a `command` pattern such as \"npm install|i|add\", a `path` glob, or a \
            `content` regular expression. Give the call that went wrong as `catches`. `test` shows \
            the guards that a `command`, or a write of `text` to `file`, would meet, and runs \
            nothing: try a call that must stay allowed. `list` shows every guard. Leave rules \
            that take judgement unguarded.",
        effect: Effect::Revises,
        input: || {
            with_guard(Input::requiring(&["mode"]))
                .choice("mode", GUARD_MODES)
                .describe(
                    "mode",
                    "`add` needs `ref` and a pattern; `test` a `command` or a `file`.",
                )
                .text("ref", "For `add`: the lesson's id, or some of its words.")
                .text("catches", "For `add`: a command, path or line that the guard must match.")
                .text("file", "For `test`: the file that would be written.")
                .text("text", "For `test`: the lines that would be added to it.")
        },
        call: calls::guard,
    },
];

/// Adds the parts of a guard. Only the user may make one block.
fn with_guard(input: Input) -> Input {
    input.with::<Guard>().choice("level", ["remind", "pause"])
}

fn formats(kind: Kind) -> impl Iterator<Item = &'static str> {
    Format::ALL.iter().filter(move |format| format.kind() == kind).map(|format| format.as_str())
}

/// One command of a debrief.
fn step() -> JsonObject {
    let capture = Input::requiring(&["op"]).with::<Observe>().with::<Correct>().with::<Log>();
    let all = capture.with::<Doc>().with::<Evidence>().with::<Reword>().terse();
    all.choice("op", ["observe", "correct", "log", "doc"].into_iter().chain(EVIDENCE))
        .set("verified", "type", "boolean")
        .describe("verified", "False if you did not see it work; it is then skipped.")
        .into()
}

impl Tool {
    pub(super) fn schema(&self) -> JsonObject {
        (self.input)().with::<Envelope>().into()
    }

    /// The tool as `tools/list` gives it.
    pub(super) fn definition(&self) -> Value {
        json!({
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "inputSchema": self.schema(),
            "annotations": {
                "readOnlyHint": self.effect == Effect::Reads,
                "idempotentHint": self.effect == Effect::Reads,
                "destructiveHint": self.effect == Effect::Revises,
                "openWorldHint": false,
            },
        })
    }
}
