//! Decides whether two claims give opposite advice on one subject.

use super::{
    claim::{Claim, Outline, Part, Term},
    lexicon::{Family, Kind},
};

pub(super) fn between(a: &Claim, b: &Claim) -> bool {
    is_possible(a.outline, b.outline) && by_the_rules(a, b)
}

pub(super) fn is_possible(a: Outline, b: Outline) -> bool {
    is_near(a, b) || is_near(b, a)
}

/// A ban or a rejection needs one claim's core within the other claim. Every other rule needs all
/// but one term that it states. That dismisses most pairs without a look at their terms.
fn is_near(a: Outline, b: Outline) -> bool {
    (a.objects || b.objects) && a.core & !b.all == 0 || (a.stated & !b.stated).count_ones() <= 1
}

pub(super) fn by_the_rules(a: &Claim, b: &Claim) -> bool {
    match (a.denied, b.denied) {
        (true, false) => forbids(a, b),
        (false, true) => forbids(b, a),
        (true, true) => rival_terms(a, b),
        (false, false) => rejects(a, b) || rejects(b, a) || opposed(a, b) || rival_names(a, b),
    }
}

/// "Never use npm" against "Use npm in CI".
fn forbids(ban: &Claim, advice: &Claim) -> bool {
    let covers = |a: &Claim, b: &Claim| a.part(Part::Core).all(|term| b.states(term));
    let has_core = |claim: &Claim| claim.part(Part::Core).next().is_some();
    // "Never use npm" also forbids "Install packages with npm".
    let bans_the_tool = ban.chooses
        && ban.stated().all(|term| advice.stated().any(|own| own.id == term.id && own.chosen))
        && advice.stated().all(|term| !term.chosen || ban.states(term));
    has_core(ban)
        && ban.has_exception == advice.has_exception
        && covers(ban, advice)
        && (covers(advice, ban) || bans_the_tool)
        && scopes_overlap(ban, advice)
        && !reversed(ban, advice)
}

/// "Use pnpm over npm" against "Use npm".
fn rejects(a: &Claim, b: &Claim) -> bool {
    let rejected =
        |claim: &Claim, term: &Term| claim.part(Part::Rejected).any(|own| own.id == term.id);
    a.contrasts
        && a.part(Part::Rejected).all(|term| b.states(term))
        && a.part(Part::Rejected).any(|term| !rejected(b, term) && (b.contrasts || !a.states(term)))
        && b.part(Part::Core).all(|term| rejected(a, term) || a.states(term))
        && (b.part(Part::Scope).all(|term| rejected(a, term) || a.states(term))
            || a.part(Part::Scope).all(|term| b.states(term) || rejected(b, term)))
}

/// "Lint before tests" against either "Lint after tests" or "Test before linting". Making both
/// changes at once restores the meaning.
fn opposed(a: &Claim, b: &Claim) -> bool {
    if reversed(a, b) {
        only_in(a, b).chain(only_in(b, a)).next().is_none()
    } else {
        rival_terms(a, b)
    }
}

fn reversed(a: &Claim, b: &Claim) -> bool {
    let moves = |a: &Claim, b: &Claim| {
        a.part(Part::Core).any(|term| b.part(Part::Scope).any(|own| own.id == term.id))
    };
    a.orders && b.orders && moves(a, b) && moves(b, a)
}

/// Whether the claims pick different members of one family, and agree about the rest.
fn rival_terms(a: &Claim, b: &Claim) -> bool {
    let stands_alone =
        |own: &Claim, term: &Term, other: &Claim| competes(own, term) && !other.states(term);
    let has_rival = |ours: &Term| {
        b.stated().any(|theirs| {
            theirs.family == ours.family
                && theirs.id != ours.id
                && stands_alone(b, theirs, a)
                && stands_alone(a, ours, b)
        })
    };
    // One claim may say more than the other. If each does, they are about different things.
    let within = |a, b| {
        only_in(a, b).count() == 1
            && only_in(b, a).filter(|term| term.part == Part::Core).count() <= 3
    };
    a.stated().filter(|term| term.family.is_some()).any(has_rival) && (within(a, b) || within(b, a))
}

fn competes(claim: &Claim, term: &Term) -> bool {
    match term.family.map(Family::kind) {
        Some(Kind::Numbers) if claim.measures => true,
        // Two prohibitions can both be kept, unless they set one limit twice.
        _ if claim.denied => false,
        Some(Kind::Numbers) => term.chosen && claim.chooses,
        Some(Kind::Tools) => term.chosen,
        Some(Kind::Qualities) => term.chosen || !term.qualifies,
        Some(Kind::Opposites) => true,
        None => false,
    }
}

/// "Use Serilog for logging" against "Use NLog for logging": unknown names, one purpose.
fn rival_names(a: &Claim, b: &Claim) -> bool {
    fn name(claim: &Claim) -> Option<&Term> {
        if !(claim.chooses && claim.has_purpose) {
            return None;
        }
        // A plural is a technique, and techniques combine.
        let mut core = claim.part(Part::Core);
        core.next().filter(|term| term.chosen && !term.inflected && core.next().is_none())
    }
    let (Some(ours), Some(theirs)) = (name(a), name(b)) else { return false };
    ours.family.zip(theirs.family).is_none_or(|(ours, theirs)| ours == theirs)
        && a.part(Part::Scope).next().is_some()
        && only_in(a, b).map(|term| term.id).eq([ours.id])
        && only_in(b, a).map(|term| term.id).eq([theirs.id])
}

/// Whether one scope lies within the other. No scope at all means everywhere.
fn scopes_overlap(a: &Claim, b: &Claim) -> bool {
    a.part(Part::Scope).all(|term| b.states(term)) || b.part(Part::Scope).all(|term| a.states(term))
}

fn only_in<'a>(a: &'a Claim, b: &'a Claim) -> impl Iterator<Item = &'a Term> {
    a.stated().filter(|term| !b.states(term))
}
