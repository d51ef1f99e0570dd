//! Where the model's files come from.

use std::{collections::BTreeMap, fmt, path::PathBuf};

use serde::Deserialize;

use crate::{
    Error, NAME, download, folder,
    pinned::{Pinned, TOKENIZER, VOCABULARY},
};

/// A copy of the model's repository.
#[derive(Clone, Debug)]
pub enum Source {
    /// The address of Hugging Face, or of a mirror.
    Hub(String),
    /// A folder with the files, laid out as on the hub or side by side.
    Folder(PathBuf),
}

impl Default for Source {
    fn default() -> Self {
        Self::Hub("https://huggingface.co".into())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hub(address) => download::without_password(address).fmt(formatter),
            Self::Folder(path) => path.display().fmt(formatter),
        }
    }
}

impl Source {
    /// The content of a file, checked.
    pub(crate) fn fetch(
        &self,
        pinned: &Pinned,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Vec<u8>, Error> {
        let place = format!("{} in {self}", pinned.path);
        let content = match self {
            Self::Hub(address) => {
                let address = address.trim().trim_end_matches('/');
                let url = format!("{address}/{NAME}/resolve/main/{}", pinned.path);
                download::get(url, pinned.bytes + 1, progress)
                    .map_err(|cause| Error::Download(place.clone(), cause))?
            }
            Self::Folder(path) => match folder::read(&path.join(pinned.path), pinned)? {
                None => folder::read(&path.join(pinned.file_name()), pinned)?,
                found => found,
            },
        };
        match content {
            Some(content) if pinned.matches(&content) => Ok(content),
            Some(_) => Err(Error::Checksum(place)),
            None => Err(Error::NotFound(place)),
        }
    }

    /// The content of `vocab.txt`, from that file or else from `tokenizer.json`.
    pub(crate) fn vocabulary(&self) -> Result<Vec<u8>, Error> {
        let missing = match self.fetch(&VOCABULARY, &mut |_| {}) {
            Err(missing @ Error::NotFound(_)) => missing,
            fetched => return fetched,
        };
        match self.fetch(&TOKENIZER, &mut |_| {}) {
            Err(Error::NotFound(_)) => Err(missing),
            json => listed_in(&json?).filter(|list| VOCABULARY.matches(list)).ok_or(missing),
        }
    }
}

/// The tokens of a `tokenizer.json`, one on each line, in the order of their ids.
fn listed_in(json: &[u8]) -> Option<Vec<u8>> {
    #[derive(Deserialize)]
    struct Tokenizer {
        model: Pieces,
    }
    #[derive(Deserialize)]
    struct Pieces {
        vocab: BTreeMap<String, usize>,
    }
    let ids = serde_json::from_slice::<Tokenizer>(json).ok()?.model.vocab;
    let mut lines = vec![String::new(); ids.len()];
    for (token, id) in ids {
        *lines.get_mut(id)? = token + "\n";
    }
    Some(lines.concat().into_bytes())
}
