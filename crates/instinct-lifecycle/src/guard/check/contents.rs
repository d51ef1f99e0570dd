//! Reads the text of files and of git's blobs.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    path::Path,
    process::{Child, ChildStdout, Stdio},
};

use instinct_journal::fs;

use super::change::Content;
use crate::{model::request::MAX_REQUEST, store::git::Git};

/// One git process serves all the blobs. It starts when the first is asked for.
pub(super) struct Reader<'a> {
    git: Git<'a>,
    blobs: Option<Blobs>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(git: Git<'a>) -> Self {
        Self { git, blobs: None }
    }

    /// What is binary has no text.
    pub(super) fn text(&mut self, content: &Content) -> io::Result<String> {
        let bytes = match (content, &mut self.blobs) {
            (Content::NoLines, _) => Vec::new(),
            (Content::File(path), _) => read_file(path)?,
            (Content::Blob(id), Some(blobs)) => blobs.read(id)?,
            (Content::Blob(id), None) => self.blobs.insert(Blobs::start(self.git)?).read(id)?,
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(if text.contains('\0') { String::new() } else { text.into_owned() })
    }
}

/// A link is not followed, as git does not follow one.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if !path.symlink_metadata()?.is_file() {
        return Ok(Vec::new());
    }
    fs::read_open(File::open(path)?, MAX_REQUEST)
}

struct Blobs {
    git: Child,
    answers: BufReader<ChildStdout>,
}

impl Blobs {
    fn start(git: Git<'_>) -> io::Result<Self> {
        let mut command = git.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = command.spawn()?;
        let answers = git.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        Ok(Self { git, answers: BufReader::new(answers) })
    }

    /// Git answers with the line `ID blob SIZE`, the bytes and a line end.
    fn read(&mut self, id: &str) -> io::Result<Vec<u8>> {
        let questions = self.git.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git does not have {id}")))?;
        let mut answer = self.answers.by_ref().take(size + 1);
        if size > MAX_REQUEST as u64 {
            io::copy(&mut answer, &mut io::sink())?;
            return Err(ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        answer.read_to_end(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes git's input, which ends it.
        _ = self.git.wait();
    }
}
