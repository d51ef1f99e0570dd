//! Installs and runs the sentence model all-MiniLM-L6-v2. It knows nothing about lessons.
//!
//! A [`Folder`] holds the model's files, which come from a [`Source`] and must match pinned
//! checksums. A [`Model`] turns a text into a vector, in this process.
//!
//! This crate is internal to instinct, and its API may change.

mod bert;
mod download;
mod error;
mod folder;
mod linear;
mod onnx;
mod pinned;
mod source;
mod wordpiece;

use std::{fmt, fs, io};

use self::{bert::Bert, wordpiece::WordPiece};
pub use self::{error::Error, folder::Folder, source::Source};

/// The model's repository on Hugging Face.
pub const NAME: &str = "Xenova/all-MiniLM-L6-v2";
/// The size of the installed files.
pub const BYTES: u64 = pinned::WEIGHTS.bytes + pinned::VOCABULARY.bytes;

/// The model, ready to run. Threads can share it.
pub struct Model {
    tokenizer: WordPiece,
    network: Bert,
}

impl Model {
    /// Opens the model that is installed in `folder`.
    pub fn load(folder: &Folder) -> Result<Self, Error> {
        folder.verify_if_changed()?;
        let open = || -> io::Result<Self> {
            let vocabulary = fs::read_to_string(folder.file(&pinned::VOCABULARY))?;
            let network = Bert::open(&folder.file(&pinned::WEIGHTS))?;
            Ok(Self { tokenizer: WordPiece::new(vocabulary), network })
        };
        open().map_err(Error::Run)
    }

    /// The meaning of a text as 384 numbers, of length 1. Only the first 128 tokens count.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>, Error> {
        self.network.embed(&self.tokens(text)).map_err(Error::Run)
    }

    /// The ids of the tokens that the network is given for a text.
    pub fn tokens(&self, text: &str) -> Vec<u16> {
        self.tokenizer.encode(text)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Model").field(&NAME).finish()
    }
}
