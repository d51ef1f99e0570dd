//! The model that we offer, as an [`Embedder`].

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use instinct_model::{Error, Folder, Model, Source};
use serde::Serialize;

use crate::model::embedder::Embedder;

/// all-MiniLM-L6-v2, kept in the user's folder and run in this process. It is loaded when the
/// first text is embedded.
#[derive(Debug)]
pub struct LocalModel {
    folder: Folder,
    loaded: OnceLock<Model>,
}

impl LocalModel {
    /// The size of its files.
    pub const BYTES: u64 = instinct_model::BYTES;

    /// The model of the user whose folder is `home`, as for `UserFolders`. It touches no file.
    pub fn new(home: impl AsRef<Path>) -> Self {
        Self { folder: Folder::under(&home.as_ref().join("models")), loaded: OnceLock::new() }
    }

    /// Whether it has been installed. That is quick to tell, and it may still be damaged.
    pub fn is_present(&self) -> bool {
        self.folder.is_present()
    }

    /// Reads its files, and compares their checksums.
    pub fn status(&self) -> ModelStatus {
        let state = match self.folder.verify() {
            Ok(()) => ModelState::Ready,
            Err(_) if self.is_present() => ModelState::Damaged,
            Err(_) => ModelState::Absent,
        };
        ModelStatus {
            name: instinct_model::NAME,
            installed: state == ModelState::Ready,
            state,
            path: self.folder.path().to_string_lossy().into_owned(),
            bytes: Self::BYTES,
        }
    }

    /// Downloads it from Hugging Face, or from the mirror at `endpoint`. Nothing else in this crate
    /// opens a socket. `progress` is told how many bytes have come. A failure changes nothing.
    pub fn download(
        &self,
        endpoint: Option<&str>,
        mut progress: impl FnMut(u64),
    ) -> Result<(), ModelError> {
        let hub = endpoint.map_or_else(Source::default, |address| Source::Hub(address.into()));
        self.folder.install(&hub, &mut progress).map_err(ModelError)
    }

    /// Installs it from a copy of its repository's files. A failure changes nothing.
    pub fn copy_from(&self, folder: impl Into<PathBuf>) -> Result<(), ModelError> {
        self.folder.install(&Source::Folder(folder.into()), &mut |_| {}).map_err(ModelError)
    }

    /// Deletes its files, if they are there.
    pub fn remove(&self) -> Result<(), ModelError> {
        self.folder.remove().map_err(ModelError)
    }
}

impl Embedder for LocalModel {
    fn name(&self) -> &str {
        instinct_model::NAME
    }

    fn embed(&self, text: &str) -> Result<Vec<f32>, Box<dyn std::error::Error + Send + Sync>> {
        let model = match self.loaded.get() {
            Some(model) => model,
            None => {
                let model = Model::load(&self.folder).map_err(ModelError)?;
                self.loaded.get_or_init(|| model)
            }
        };
        Ok(model.embed(text).map_err(ModelError)?)
    }
}

/// What there is to say about the [`LocalModel`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelStatus {
    /// Its repository on Hugging Face.
    pub name: &'static str,
    /// Whether it is there and whole.
    pub installed: bool,
    /// If it is not, why.
    pub state: ModelState,
    /// The folder that holds it, or would.
    pub path: String,
    /// The size of its files, once installed.
    pub bytes: u64,
}

/// Whether the [`LocalModel`] can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ModelState {
    /// It is not installed.
    Absent,
    /// A file is missing or has changed.
    Damaged,
    /// Its files are whole.
    Ready,
}

/// Why the [`LocalModel`] could not be installed, removed or run.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ModelError(Error);

impl ModelError {
    /// A stable name for the kind of failure.
    pub fn code(&self) -> &'static str {
        match self.0 {
            Error::Damaged(_) | Error::Run(_) => "model_damaged",
            Error::NotFound(_) => "not_found",
            Error::Checksum(_) => "checksum",
            Error::Download(..) => "download",
            Error::Io(..) => "io",
        }
    }

    /// How to mend it.
    pub fn help(&self) -> &'static str {
        match self.0 {
            Error::Damaged(_) | Error::Run(_) => "run `instinct model install` again",
            Error::NotFound(_) | Error::Checksum(_) => {
                "it takes onnx/model_quantized.onnx, and vocab.txt or tokenizer.json, unchanged \
                 from Xenova/all-MiniLM-L6-v2"
            }
            Error::Download(..) => {
                "try again, set HF_ENDPOINT to a mirror, or fetch the files yourself and pass --from"
            }
            Error::Io(..) => "check the permissions and the free space",
        }
    }
}
