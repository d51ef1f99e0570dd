//! The words that the reader knows. Where none of them occurs, it goes by position.

use crate::inline::is_space;

/// What a labelled part, or a column, is to its lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Title,
    Advice,
    Reason,
    Story,
    /// Book-keeping, such as a date or a status.
    Record,
    /// A label that is in no table.
    Unknown,
    /// Text with no label.
    Plain,
}

/// Words or phrases in lower case, between bars.
type Table = &'static str;

const LABELS: [(Role, Table); 5] = [
    (Role::Title, "summary|title|摘要|概要|résumé|resumen|resumo|zusammenfassung"),
    (
        Role::Advice,
        "rule|rules|fix|action|lesson|takeaway|key takeaway|prevention|solution|corollary|\
        workaround|do instead|instead|what to do instead|what to do|how to apply|how to avoid|\
        suggested action|suggested fix|recommendation|decision|convention|correction|correct|\
        correct approach|lesson learned|prevention rule|next time|going forward|guideline|\
        règle|leçon|décision|regla|lección|solución|regra|lição|solução|regel|lösung|правило|\
        решение|урок|方案|规则|教训|解决|解决方案|修复|正确做法|建议|建议行动|対策|教訓|규칙|교훈|해결",
    ),
    (Role::Reason, "why|reason|rationale|why it matters|pourquoi|por qué|warum|为什么|理由|이유"),
    (
        Role::Story,
        "context|what happened|what went wrong|mistake|problem|issue|symptom|symptoms|cause|\
        root cause|finding|result|evidence|details|error|resolution|vulnerability|learning|\
        pattern|trigger|impact|example|bug|incident|observation|background|situation|discovery|\
        contexte|résultat|problème|contexto|problema|causa|ursache|проблема|причина|\
        问题|原因|根因|现象|背景|详情|错误|問題|문제|원인",
    ),
    (
        Role::Record,
        "date|logged|priority|status|metadata|tags|source|confidence|related files|files|\
        severity|id|#|see also|reference|references|category|categories|last updated|日期|元数据",
    ),
];

/// In a heading or lead-in, these say that what follows is not to be done.
const BANS: Table = "never|not|don't|dont|don'ts|donts|doesn't|didn't|won't|avoid|forbidden|\
    prohibited|banned|disallowed|rejected|abandoned|deprecated|discouraged|mistake|mistakes|bad|wrong|\
    incorrect|anti-pattern|anti-patterns|antipatterns|non-goals|out of scope|failed|dead ends|\
    jamais|éviter|interdit|pas|nunca|evitar|prohibido|proibido|não|nie|niemals|nicht|vermeiden|\
    verboten|никогда|нельзя|запрещено";
const BAN_SIGNS: Table = "❌|🚫|⛔|禁止|不要|避免|严禁|禁忌|금지";

/// Below a ban, a heading or lead-in that starts with one of these says what to do in its place.
const REMEDIES: Table = "instead|do instead|do this|use instead|what to do|correct|good|better|\
    prefer|preferred|recommended|allowed|always|fix|fixes|solution|solutions|alternatives";

/// Lead-ins to lists that illustrate or praise a rule.
const ASIDES: Table = "benefits|key benefits|advantages|example|examples";

const NEGATIONS: Table = "never|don't|dont|do not|avoid|no|must not|nunca|jamais|ne|nie|niemals";
const CONDITIONS: Table = "when|whenever|if|unless|before|after|while|only|except|exceptions|ask";
const MODALS: Table = "never|always|must|should|don't|do not|avoid|prefer|instead|only|required";

const COMMANDS: Table = "use|run|keep|prefer|always|add|check|write|make|put|set|ask|read|follow|\
    ensure|call|test|commit|pin|treat|verify|update|create|remove|delete|include|return|pass|\
    wrap|name|store|log|validate|mock|freeze|do|be|start|stop|wait|build|deploy|push|rebase|\
    squash|install|import|format|lint|document|handle|split|quote|escape|retry|skip|tag|sign";

const VERBS: Table = "is|are|was|has|have|does|doesn't|isn't|can|can't|cannot|will|won't|not|\
    needs|need|requires|uses|returns|fails|breaks|lives|live|runs|go|goes|means|over";

/// After a dash, these carry the rule on. They give no reason for it.
const CONTINUATIONS: Table = "must|should|always|only|not|use|run|prefer|keep|ask|call|check|set|\
    add|forbidden|banned|prohibited|disallowed|deprecated|required|mandatory|allowed|off limits|\
    except|unless|but|and|or|then|even|if|when|until|including|especially";
const RULINGS: Table = "never|must|forbidden|banned|prohibited|not allowed|do not";
const CAUSES: Table = "because|since|otherwise|so|as|parce|porque|weil";

/// Headings over text about the file itself.
const LEGENDS: Table = "curation rules|template|entry template|entry format|lesson format|\
    report template|legend|status definitions|how to add|\
    table of contents|contents";

/// Headings over records and maps, in which only a plain instruction is a lesson.
const RECORDS: Table = "key files|important files|file map|file structure|project structure|\
    directory structure|repository structure|folder structure|directory layout|roadmap|todo|\
    todos|next steps|current status|project status|phase status|progress|session log|\
    session history|session notes|changelog|recent changes|recent work|what changed|metrics|\
    references|see also|links|resources|completed|open questions";

const SELF_REFERENCES: Table = "this file|this document|this log|this journal|entries|append";

/// The start of `text` as lower-case words, each between two spaces. Code counts as one word.
fn spaced(text: &str) -> String {
    let mut words = String::from(" ");
    let mut in_code = false;
    for c in text.chars().take(400) {
        match c {
            '`' if in_code => in_code = false,
            '`' => {
                in_code = true;
                words.push('`');
            }
            _ if in_code => {}
            '’' => words.push('\''),
            _ if c.is_alphanumeric() || "'-#".contains(c) => words.extend(c.to_lowercase()),
            _ if words.ends_with(' ') => {}
            _ => words.push(' '),
        }
    }
    if !words.ends_with(' ') {
        words.push(' ');
    }
    words
}

fn begins(words: &str, table: Table) -> bool {
    let words = words.trim_start();
    table.split('|').any(|word| starts_with_word(words, word))
}

fn starts_with_word(words: &str, word: &str) -> bool {
    words.as_bytes().get(word.len()) == Some(&b' ') && words.starts_with(word)
}

fn has(words: &str, table: Table) -> bool {
    let starts: Vec<_> =
        memchr::memchr_iter(b' ', words.as_bytes()).map(|at| &words[at + 1..]).collect();
    table.split('|').any(|word| starts.iter().any(|start| starts_with_word(start, word)))
}

/// Roughly how many words `text` has. Scripts without spaces take about two characters a word.
pub(super) fn count(text: &str) -> usize {
    let words = text.split(is_space).filter(|word| word.contains(char::is_alphanumeric));
    words.count() + text.chars().filter(|c| ('\u{3040}'..='\u{9fff}').contains(c)).count() / 2
}

pub(super) fn role(label: &str) -> Role {
    let words = spaced(label.split(['(', '（', '/']).next().unwrap_or(label));
    let name = words.trim();
    let name = name.strip_prefix("the ").unwrap_or(name);
    let known = LABELS.iter().find(|(_, table)| table.split('|').any(|word| word == name));
    known.map_or(Role::Unknown, |(role, _)| *role)
}

pub(super) fn is_ban(text: &str) -> bool {
    let words = spaced(text);
    let has_both_sides = has(&words, "do and|dos|do's|do don't|do vs|good|right|and what");
    !has_both_sides && (has(&words, BANS) || BAN_SIGNS.split('|').any(|sign| text.contains(sign)))
}

pub(super) fn is_negated(text: &str) -> bool {
    begins(&spaced(text), NEGATIONS) || BAN_SIGNS.split('|').any(|sign| text.starts_with(sign))
}

pub(super) fn is_lack(text: &str) -> bool {
    begins(&spaced(text), "no")
}

pub(super) fn is_remedy(text: &str) -> bool {
    let words = spaced(text);
    text.contains('✅') || words.trim() == "do" || begins(&words, REMEDIES)
}

pub(super) fn is_aside(lead_in: &str) -> bool {
    count(lead_in) <= 3 && begins(&spaced(lead_in), ASIDES)
}

pub(super) fn is_condition(text: &str) -> bool {
    begins(&spaced(text), CONDITIONS)
}

/// Whether `text` says what to do.
pub(super) fn is_instruction(text: &str) -> bool {
    let words = spaced(text);
    begins(&words, COMMANDS) || begins(&words, NEGATIONS) || has(&words, MODALS)
}

/// "Rebasing shared branches" is long enough for a sentence, but is none.
fn names_an_act(words: &str) -> bool {
    words.split_whitespace().next().is_some_and(|first| first.ends_with("ing"))
}

/// Whether `text` says something, where a topic would only name something.
pub(super) fn is_statement(text: &str) -> bool {
    let words = spaced(text);
    match count(text) {
        0 | 1 => false,
        5.. if !names_an_act(&words) => true,
        _ => is_instruction(text) || has(&words, VERBS),
    }
}

/// Whether `text` only names what the words after it are about. That takes more than a letter.
pub(crate) fn is_subject(text: &str) -> bool {
    text.len() > 1 && !is_statement(text)
}

/// Whether, in `head — tail`, the head is a whole rule and the tail its reason.
pub(crate) fn gives_reason(head: &str, tail: &str) -> bool {
    let words = spaced(tail);
    let goes_on = begins(&words, CONTINUATIONS) || is_negated(tail) || has(&words, "instead");
    if begins(&words, CAUSES) {
        return true;
    }
    if goes_on {
        return false;
    }
    if is_instruction(head) && count(head) > 1 {
        return true;
    }
    // The head may be a rule with a verb that no table has, unless the tail has the rule's words.
    let is_clause =
        count(head) > 2 && !head.starts_with(['`', '*']) && !names_an_act(&spaced(head));
    (is_clause || !is_subject(head)) && !has(&words, RULINGS)
}

pub(super) fn is_legend(title: &str) -> bool {
    let words = spaced(title);
    LEGENDS.split('|').any(|legend| legend == words.trim()) || has(&words, "this file|add a lesson")
}

pub(super) fn is_record(title: &str) -> bool {
    count(title) <= 5 && begins(&spaced(title), RECORDS)
}

/// Whether `text` would be taken for a record below `heading`.
pub(crate) fn hides(heading: &str, text: &str) -> bool {
    is_record(super::title::without_tags(heading)) && !is_instruction(text)
}

pub(super) fn is_about_the_file(text: &str) -> bool {
    has(&spaced(text), SELF_REFERENCES)
}
