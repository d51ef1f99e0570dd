//! Asks an agent that is ending its turn to record the instructions that it left unrecorded.

use super::{
    Context,
    shown::{Label, Shown},
};
use crate::{
    learn::proposals::unconfirmed,
    model::{at::At, kinds::Kinds},
    store::{Checkout, load},
};

/// Each instruction is asked about once. Where that cannot be remembered, nothing is asked.
pub(super) fn ask(store: &Checkout, at: &At) -> Option<Context> {
    let session = at.session.as_deref().filter(|_| store.has_store())?;
    let unrecorded = |kinds| Some(unconfirmed::to_ask_for(&load::read(store, kinds).ok()?, at));
    // Most turns have none, and need not read the rules.
    if unrecorded(Kinds::default())?.is_empty() {
        return None;
    }
    let mut words = unrecorded(Kinds::RULES)?;
    let mut shown = Shown::open(store.notebook()?, session, store.lock_timeout)?;
    words.retain(|said| !shown.under(Label::Asked).any(|asked| asked == said.number.to_string()));
    if words.is_empty() {
        return None;
    }
    let numbers: Vec<_> = words.iter().map(|said| said.number.to_string()).collect();
    shown.remember(Label::Asked, numbers.iter().map(String::as_str));
    Some(Context { text: unconfirmed::question(&words, store.wording), ..Context::default() })
}
