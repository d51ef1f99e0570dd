//! Tells what a person typed from what a host, a hook or a file put into their prompt.

/// How the turns begin that no person wrote, in lower case.
const MACHINE_TURNS: [&str; 9] = [
    "[system",
    "[automated",
    "system notification",
    "system: ",
    "hook feedback from",
    "this session is being continued from",
    "caveat: the messages below",
    "base directory for this skill",
    "a session-scoped stop hook",
];
/// What follows an event's name where a host passes a hook's answer on: "Stop hook feedback:".
const HOOK_ANSWERS: [&str; 5] = [
    "hook feedback",
    "hook blocking error",
    "hook error",
    "hook additional context",
    "hook success",
];
/// The text of each `@file` follows this line.
const FILES_FOLLOW: &str = "--- Content from referenced files ---";
/// The one element that holds the person's words.
const QUERY: &str = "user_query";
/// Each costs a search to the end of the prompt.
const MAX_UNCLOSED: usize = 16;

/// A prompt without notifications, hooks' answers and attached files. It is empty if the whole
/// turn was a machine's.
///
/// ```
/// use instinct_text::signal::own_words;
///
/// assert_eq!(own_words("<ide_selection>never</ide_selection> fix it"), "fix it");
/// assert_eq!(own_words("Stop hook feedback:\nNo, use port 81"), "");
/// ```
pub fn own_words(prompt: &str) -> String {
    let prompt = prompt.split_once(FILES_FOLLOW).map_or(prompt, |(typed, _)| typed);
    let typed = without_elements(prompt.trim_start_matches('\u{feff}'));
    if is_machine_turn(typed.trim_start()) { String::new() } else { typed.trim_matches(' ').into() }
}

fn is_machine_turn(text: &str) -> bool {
    let opening = text.chars().take(80).collect::<String>().to_lowercase();
    let after_event = opening.split_once(' ').map_or("", |(_, rest)| rest);
    let is_answer = |label: &&str| {
        after_event
            .strip_prefix(label)
            .is_some_and(|rest| rest.starts_with([':', '\n']) || rest.starts_with(" from"))
    };
    MACHINE_TURNS.iter().any(|start| opening.starts_with(start))
        || HOOK_ANSWERS.iter().any(is_answer)
}

/// Takes out the hosts' elements but leaves their line ends, so that lines keep their numbers.
fn without_elements(prompt: &str) -> String {
    let (mut kept, mut rest, mut unclosed) = (String::new(), prompt, 0);
    while unclosed < MAX_UNCLOSED
        && let Some(at) = rest.find('<')
    {
        kept += &rest[..at];
        rest = &rest[at + 1..];
        let name = host_element(rest).filter(|_| !kept.ends_with('`'));
        match name.and_then(|name| rest.split_once(&format!("</{name}>"))) {
            Some((inside, after)) => {
                match inside.split_once('>').filter(|(tag, _)| *tag == QUERY) {
                    Some((_, typed)) => kept += typed,
                    None => kept.extend(inside.matches('\n')),
                }
                rest = after;
            }
            None => {
                unclosed += usize::from(name.is_some());
                kept.push('<');
            }
        }
    }
    kept + rest
}

/// Hosts name their elements with several words, as in `task-notification`. HTML does not.
fn host_element(after_bracket: &str) -> Option<&str> {
    let end = after_bracket.find(|c: char| !c.is_ascii_lowercase() && !matches!(c, '-' | '_'))?;
    let (name, rest) = after_bracket.split_at(end);
    (name.contains(['-', '_']) && rest.starts_with(['>', ' '])).then_some(name)
}
