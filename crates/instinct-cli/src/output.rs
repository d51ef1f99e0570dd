//! Prints JSON or text, coloured or plain. A closed pipe is not a failure.

use std::{
    env,
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
};

use anstream::AutoStream;
use clap::ColorChoice;
use serde::Serialize;

use crate::render::Text;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    json: bool,
    color: ColorChoice,
}

impl Output {
    pub(crate) fn new(json: bool, color: ColorChoice) -> Self {
        Self { json, color }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Whether a person is there to answer questions.
    pub(crate) fn is_attended(self) -> bool {
        !self.json
            && io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && io::stderr().is_terminal()
    }

    /// The columns to fit; `None` in a pipe, where a line may be as long as it likes.
    pub(crate) fn width(self) -> Option<usize> {
        if let Ok(columns) = env::var("COLUMNS")
            && let Ok(columns @ 1..) = columns.parse()
        {
            return Some(columns);
        }
        let (width, _) = terminal_size::terminal_size_of(io::stdout())?;
        Some(width.0.into())
    }

    /// Gives the answer as JSON, or as the text that `render` makes of it.
    pub(crate) fn answer<T: Serialize>(
        self,
        answer: &T,
        render: impl FnOnce(&T) -> Text,
    ) -> io::Result<()> {
        if self.json { self.json(answer) } else { self.print(&render(answer)) }
    }

    pub(crate) fn json(self, answer: &impl Serialize) -> io::Result<()> {
        let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = serde_json::to_writer(&mut stdout, answer).map_err(io::Error::from);
        ignore_closed_pipe(written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
    }

    pub(crate) fn print(self, text: &Text) -> io::Result<()> {
        ignore_closed_pipe(self.write(io::stdout(), text))
    }

    /// Prints what another program will read, byte for byte.
    pub(crate) fn verbatim(self, text: &str) -> io::Result<()> {
        ignore_closed_pipe(io::stdout().write_all(text.as_bytes()))
    }

    /// Says something beside the answer, on standard error. The JSON has a field for each such thing.
    pub(crate) fn aside(self, text: &Text) {
        if !self.json {
            _ = self.write(io::stderr(), text);
        }
    }

    fn write<S>(self, mut stream: S, text: &Text) -> io::Result<()>
    where
        S: anstream::stream::RawStream + anstream::stream::AsLockedWrite,
    {
        let choice = match self.color {
            ColorChoice::Auto => AutoStream::choice(&stream),
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        };
        match choice {
            anstream::ColorChoice::Never => stream.write_all(text.plain().as_bytes()),
            choice => AutoStream::new(stream, choice).write_all(text.coloured().as_bytes()),
        }
    }
}

fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}
