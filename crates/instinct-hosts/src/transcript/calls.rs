//! Pairs each tool call in a transcript with its result, in bounded memory.

use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, RandomState},
    mem,
    path::PathBuf,
};

use serde_json::Value;

use super::{Ending, PastCall, claude, codex, gemini};
use crate::{hook::failure::ToolResult, tool::ToolCall};

/// Past either limit, the call that has waited longest is taken to have no result.
const MAX_WAITING: usize = 256;
const MAX_WAITING_BYTES: usize = 8 << 20;
/// How many calls back a repeated one is known for certain.
const REMEMBERED: usize = 50_000;

/// What a line says of one call.
pub(super) enum Step {
    Started { call: ToolCall, folder: Option<PathBuf> },
    Ended { id: String, ending: Ending },
}

impl Step {
    pub(super) fn started(id: &Value, tool: &str, input: &Value, folder: Option<&str>) -> Self {
        let call = ToolCall { id: id.as_str().map(Into::into), ..ToolCall::read(tool, input) };
        Self::Started { call, folder: folder.map(Into::into) }
    }

    pub(super) fn ended(id: &Value, ending: Ending) -> Option<Self> {
        Some(Self::Ended { id: id.as_str()?.into(), ending })
    }
}

impl From<ToolResult> for Ending {
    fn from(result: ToolResult) -> Self {
        if result.is_reported_failure() {
            Self::Failed { error: result.output }
        } else {
            Self::after(&result.output)
        }
    }
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(super) struct Calls<'a> {
    on_call: &'a mut dyn FnMut(PastCall),
    waiting: VecDeque<Waiting>,
    seen: RecentIds,
    /// Where the session works, for a host that does not say so with each call.
    folder: Option<PathBuf>,
    /// The session's id, likewise.
    session: Option<String>,
}

struct Waiting {
    past: PastCall,
    /// The length of its line, which bounds the memory that it holds.
    bytes: usize,
}

impl<'a> Calls<'a> {
    pub(super) fn new(on_call: &'a mut dyn FnMut(PastCall)) -> Self {
        Self {
            on_call,
            waiting: VecDeque::new(),
            seen: RecentIds::default(),
            folder: None,
            session: None,
        }
    }

    /// Takes in the line with this `number`, which is `bytes` long.
    pub(super) fn read(&mut self, line: &Value, number: usize, bytes: usize) {
        if matches!(line["type"].as_str(), Some("session_meta" | "turn_context")) {
            self.folder = line["payload"]["cwd"].as_str().map(Into::into);
        }
        let steps = [claude::steps, codex::steps, gemini::steps].map(|steps| steps(line));
        for step in steps.into_iter().flatten() {
            match step {
                Step::Started { call, folder } => {
                    let folder = self.resolve(folder);
                    let named = line["sessionId"].as_str().or(line["session_id"].as_str());
                    let past = PastCall {
                        line: number,
                        call,
                        folder,
                        session: named.or(self.session.as_deref()).map(Into::into),
                        time: line["timestamp"].as_str().and_then(|time| time.parse().ok()),
                        ending: Ending::Unknown,
                    };
                    self.start(Waiting { past, bytes });
                }
                Step::Ended { id, ending } => self.end(&id, ending),
            }
        }
    }

    /// Gives out the calls that are still waiting, and goes on to the `next` session.
    pub(super) fn change_session(&mut self, next: Option<String>) {
        for waiting in self.waiting.drain(..) {
            (self.on_call)(waiting.past);
        }
        self.seen = RecentIds::default();
        self.folder = None;
        self.session = next;
    }

    fn resolve(&self, folder: Option<PathBuf>) -> Option<PathBuf> {
        match (&self.folder, folder) {
            (Some(base), Some(folder)) => Some(base.join(folder)),
            (base, folder) => folder.or(base.clone()),
        }
    }

    fn start(&mut self, waiting: Waiting) {
        if waiting.past.call.id.as_ref().is_some_and(|id| !self.seen.insert(id)) {
            return;
        }
        self.waiting.push_back(waiting);
        while self.is_full()
            && let Some(oldest) = self.waiting.pop_front()
        {
            (self.on_call)(oldest.past);
        }
    }

    fn is_full(&self) -> bool {
        let bytes: usize = self.waiting.iter().map(|waiting| waiting.bytes).sum();
        self.waiting.len() > MAX_WAITING || bytes > MAX_WAITING_BYTES
    }

    fn end(&mut self, id: &str, ending: Ending) {
        let place =
            self.waiting.iter().position(|waiting| waiting.past.call.id.as_deref() == Some(id));
        if let Some(waiting) = place.and_then(|place| self.waiting.remove(place)) {
            (self.on_call)(PastCall { ending, ..waiting.past });
        }
    }
}

/// The hashes of the latest ids, in two generations so that the older can be dropped whole.
#[derive(Default)]
struct RecentIds {
    hasher: RandomState,
    newer: HashSet<u64>,
    older: HashSet<u64>,
}

impl RecentIds {
    /// Whether the id is new.
    fn insert(&mut self, id: &str) -> bool {
        if self.newer.len() >= REMEMBERED {
            self.older = mem::take(&mut self.newer);
        }
        let hash = self.hasher.hash_one(id);
        !self.older.contains(&hash) && self.newer.insert(hash)
    }
}
