//! What a call starts from: the project, the moment and the session.

use std::{
    env,
    hash::{BuildHasher, RandomState},
    process,
};

use super::{
    JsonObject,
    calls::{Reply, read},
    stringified,
    tools::{Envelope, TOOLS},
};
use crate::{
    app::{App, variable},
    args::Common,
    failure::Failure,
    output::Output,
};

pub(super) struct Connection {
    common: Common,
    output: Output,
}

impl Connection {
    pub(super) fn new(mut common: Common, output: Output) -> Self {
        let named_by_host = || env::var_os("CLAUDE_PROJECT_DIR").filter(|path| !path.is_empty());
        common.folder = common.folder.or_else(|| named_by_host().map(Into::into));
        // Not the host's own variable: a server outlives the session in which it was started.
        let fresh = || format!("mcp-{:016x}", RandomState::new().hash_one(process::id()));
        let explicit = unless_blank(common.session).or_else(|| variable("INSTINCT_SESSION"));
        common.session = Some(explicit.unwrap_or_else(fresh));
        Self { common, output }
    }

    pub(super) fn call(&self, name: &str, mut arguments: JsonObject) -> Reply {
        let tool = TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
            let help = format!("use one of: {}", TOOLS.map(|tool| tool.name).join(", "));
            Failure::usage(format!("there is no tool \"{name:.40}\""), help)
        })?;
        stringified::decode(&mut arguments, &tool.schema())?;
        // Some clients send every argument, with null for those that are not given.
        arguments.retain(|_, value| !value.is_null());
        let Envelope { session } = read(arguments.remove_entry("session").into_iter().collect())?;
        let mut common = self.common.clone();
        common.session = unless_blank(session).or(common.session);
        // A new `App` for each call: the date may change, or the folder become a repository.
        (tool.call)(&App::new(&common, self.output)?, arguments)
    }
}

fn unless_blank(session: Option<String>) -> Option<String> {
    session.filter(|id| !id.trim().is_empty())
}
