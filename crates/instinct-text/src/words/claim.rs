//! The loose reading: what each sentence asks for or forbids, and where.

use super::{
    hash,
    lexicon::{Family, Role},
    reader::Word,
};

const AS: u64 = hash::of(b"as");

/// Advice comes first in a long text, and the rest explains it.
const MAX_CLAIMS: usize = 6;
/// A longer sentence is narrative.
const MAX_TERMS: usize = 32;

/// In "Use pnpm over npm in CI": pnpm, npm and CI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Core,
    Rejected,
    Scope,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub(super) id: u32,
    pub(super) part: Part,
    pub(super) family: Option<Family>,
    /// Follows "use" or "with".
    pub(super) chosen: bool,
    pub(super) inflected: bool,
    /// Stands right before another term, as an adjective does.
    pub(super) qualifies: bool,
}

impl Term {
    /// A term that has no rivals.
    fn plain(word: &Word, part: Part) -> Option<Self> {
        let id = term_id(word)?;
        Some(Self {
            id,
            part,
            family: None,
            chosen: false,
            inflected: word.inflected,
            qualifies: false,
        })
    }
}

/// A claim's terms, each as one of a few bits. A clear bit proves that a term is absent.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    pub(super) core: u32,
    pub(super) stated: u32,
    pub(super) all: u32,
    /// Whether the claim forbids something or rejects an alternative.
    pub(super) objects: bool,
}

impl Outline {
    fn add(&mut self, term: Term) {
        let bit = 1 << (term.id % u32::BITS);
        self.core |= if term.part == Part::Core { bit } else { 0 };
        self.stated |= if term.part == Part::Rejected { 0 } else { bit };
        self.all |= bit;
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    pub(super) terms: Vec<Term>,
    pub(super) outline: Outline,
    pub(super) denied: bool,
    /// Names a rejected alternative.
    pub(super) contrasts: bool,
    /// Picks something, with a verb such as "use".
    pub(super) chooses: bool,
    /// Says what the choice is for.
    pub(super) has_purpose: bool,
    pub(super) has_exception: bool,
    /// Puts its core and its scope in order.
    pub(super) orders: bool,
    /// Its numbers are amounts, not labels.
    pub(super) measures: bool,
}

impl Claim {
    pub(super) fn part(&self, part: Part) -> impl Iterator<Item = &Term> + Clone {
        self.terms.iter().filter(move |term| term.part == part)
    }

    /// The core and the scope.
    pub(super) fn stated(&self) -> impl Iterator<Item = &Term> + Clone {
        self.terms.iter().filter(|term| term.part != Part::Rejected)
    }

    pub(super) fn states(&self, term: &Term) -> bool {
        self.stated().any(|own| own.id == term.id)
    }

    fn add(&mut self, term: Option<Term>) {
        let Some(term) = term else { return };
        let rejected = term.part == Part::Rejected;
        let known = self
            .terms
            .iter()
            .any(|own| own.id == term.id && (own.part == Part::Rejected) == rejected);
        if !known && self.terms.len() <= MAX_TERMS {
            self.terms.push(term);
            self.outline.add(term);
            self.contrasts |= rejected;
        }
    }
}

/// `None` for a word that says nothing about the subject.
pub(super) fn term_id(word: &Word) -> Option<u32> {
    use Role::{Activity, Content, Measure, Number, Sequence};
    matches!(word.role, Activity | Content | Measure | Number | Sequence)
        .then(|| hash::mix(word.sense) as u32)
}

/// The trigger joins the scope of every claim.
pub(super) fn read(trigger: &[Word], mut advice: &[Word]) -> Box<[Claim]> {
    let mut claims = Vec::with_capacity(1);
    while !advice.is_empty() && claims.len() < MAX_CLAIMS {
        let (mut claim, length) = first_claim(advice);
        advice = &advice[length..];
        if claim.terms.is_empty() {
            continue;
        }
        for word in trigger.iter().take(MAX_TERMS).filter(|word| word.role != Role::Activity) {
            claim.add(Term::plain(word, Part::Scope));
        }
        if claim.terms.len() <= MAX_TERMS {
            claim.outline.objects = claim.denied || claim.contrasts;
            claims.push(claim);
        }
    }
    claims.into()
}

/// Also returns how many words the claim took, which is at least one.
fn first_claim(words: &[Word]) -> (Claim, usize) {
    let mut claim = Claim { terms: Vec::with_capacity(words.len().min(8)), ..Claim::default() };
    let (mut part, mut previous) = (Part::Core, Role::Stop);
    let (mut chosen, mut prefers, mut conditional) = (false, false, false);
    for (at, word) in words.iter().enumerate() {
        let has_core = claim.outline.core != 0;
        let new_clause = has_core && matches!(previous, Role::Pause | Role::Conjunction);
        let offers_alternative = has_core && !claim.denied;
        match word.role {
            Role::Stop => return (claim, at + 1),
            Role::Choice | Role::Preference | Role::Always if new_clause && claim.denied => {
                return (claim, at);
            }
            Role::Choice | Role::Preference | Role::Reversal if new_clause => return (claim, at),
            Role::Filler | Role::Always | Role::Grammar => continue,
            Role::Auxiliary if new_clause => continue,
            Role::Auxiliary | Role::Conjunction => {}
            Role::Pause if !has_core => part = Part::Core,
            Role::Pause => {}
            Role::Not if offers_alternative && previous != Role::Auxiliary => part = Part::Rejected,
            Role::Negation if offers_alternative && new_clause => part = Part::Rejected,
            Role::Not | Role::Negation => claim.denied = true,
            Role::Reversal => claim.denied = !claim.denied,
            Role::Choice | Role::Preference => {
                prefers = word.role == Role::Preference;
                (claim.chooses, chosen) = (true, true);
                if !has_core {
                    part = Part::Core;
                }
            }
            Role::Instead => part = Part::Rejected,
            Role::Over if claim.chooses => part = Part::Rejected,
            Role::To if prefers && has_core && !claim.contrasts => part = Part::Rejected,
            Role::To if !has_core => {}
            // "Rather than X" and "not with X" still name the alternative.
            Role::Place | Role::Means | Role::Purpose | Role::To
                if part == Part::Rejected && !claim.contrasts => {}
            Role::Means => chosen = true,
            Role::Over
            | Role::Sequence
            | Role::To
            | Role::Purpose
            | Role::Place
            | Role::When
            | Role::Exception => {
                claim.orders |= matches!(word.role, Role::Over | Role::Sequence);
                claim.has_purpose |= matches!(word.role, Role::Purpose | Role::To);
                claim.has_exception |= word.role == Role::Exception;
                conditional = matches!(word.role, Role::When | Role::Exception);
                part = Part::Scope;
                // "Store it as JSON" and "in JSON" choose, unless "use" has done so already.
                chosen = !claim.chooses && (word.role == Role::Place || word.base == AS);
                claim.add(Term::plain(word, part).map(|term| Term { family: word.family, ..term }));
            }
            Role::Activity if part == Part::Scope => {}
            Role::Activity | Role::Content | Role::Measure | Role::Number => {
                claim.measures |= word.role == Role::Measure;
                let next = words.get(at + 1).map(|next| next.role);
                let family = match word.role {
                    _ if conditional && part == Part::Scope => None,
                    // The number in "migration 12" is a name.
                    Role::Number
                        if previous == Role::Content
                            && next != Some(Role::Measure)
                            && !(chosen && claim.chooses) =>
                    {
                        None
                    }
                    Role::Number => Some(Family::NUMBERS),
                    _ => word.family,
                };
                let qualifies =
                    matches!(next, Some(Role::Content | Role::Measure | Role::Activity));
                claim.add(Term::plain(word, part).map(|term| Term {
                    family,
                    chosen,
                    qualifies,
                    ..term
                }));
                chosen |= word.role == Role::Activity && !has_core;
            }
        }
        previous = word.role;
    }
    (claim, words.len())
}
