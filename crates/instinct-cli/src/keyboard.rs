//! Asks the person at the terminal. It is raw only while a key is awaited, so no exit leaves it so.

use std::io;

use console::{Key, Term};

use crate::{output::Output, render};

/// Why a question got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Left {
    /// Escape, the end of the input, or a terminal that is gone.
    Ended,
    /// Ctrl-C.
    Interrupted,
}

/// Offers each key with its label, and gives the value of the first of them that is pressed.
pub(crate) fn choose<T: Copy>(output: Output, offers: &[(char, &str, T)]) -> Result<T, Left> {
    let menu = render::menu(offers.iter().map(|(key, label, _)| (*key, *label)), output.width());
    output.aside(&menu);
    let chosen = loop {
        match character() {
            Ok(pressed) => match offers.iter().find(|(key, ..)| *key == pressed) {
                Some(offer) => break Ok(offer),
                None => continue,
            },
            Err(left) => break Err(left),
        }
    };
    output.aside(&render::echo(chosen.map_or("", |(_, label, _)| label)));
    chosen.map(|(.., value)| *value)
}

/// A line of text, or `None` if it is left blank.
pub(crate) fn line(output: Output, prompt: &str) -> Result<Option<String>, Left> {
    output.aside(&render::prompt(prompt));
    let mut line = String::new();
    if io::stdin().read_line(&mut line).is_err() || !line.ends_with('\n') {
        output.aside(&render::echo(""));
        return Err(Left::Ended);
    }
    Ok(Some(line.trim().to_owned()).filter(|line| !line.is_empty()))
}

fn character() -> Result<char, Left> {
    // Ctrl-D arrives as a zero if it was typed ahead, before the terminal was raw.
    const END_OF_INPUT: [char; 2] = ['\u{4}', '\0'];
    let ends_sequence = |c: &char| ('@'..='~').contains(c);
    // `console` reads only the start of a long sequence. The `2` in Shift-Up's is no answer.
    let mut is_in_sequence = false;
    loop {
        match Term::stderr().read_key_raw() {
            Ok(Key::CtrlC) => return Err(Left::Interrupted),
            Ok(Key::Escape) | Err(_) => return Err(Left::Ended),
            Ok(Key::Char(c)) if END_OF_INPUT.contains(&c) => return Err(Left::Ended),
            Ok(Key::Char(c)) if is_in_sequence => is_in_sequence = !ends_sequence(&c),
            Ok(Key::Char(c)) => return Ok(c),
            Ok(Key::UnknownEscSeq(start)) => {
                is_in_sequence = matches!(&start[..], ['[', .., last] if !ends_sequence(last));
            }
            Ok(_) => {}
        }
    }
}
