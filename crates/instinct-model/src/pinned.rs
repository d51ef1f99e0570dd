//! The only bytes that we install or run.

use sha2::{Digest, Sha256};

/// A file of the model's repository.
pub(crate) struct Pinned {
    /// Its path in the repository.
    pub(crate) path: &'static str,
    pub(crate) bytes: u64,
    sha256: &'static str,
}

pub(crate) const WEIGHTS: Pinned = Pinned {
    path: "onnx/model_quantized.onnx",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

pub(crate) const VOCABULARY: Pinned = Pinned {
    path: "vocab.txt",
    bytes: 231_508,
    sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
};

/// It holds the vocabulary too, and serves where a copy of the repository lacks `vocab.txt`.
pub(crate) const TOKENIZER: Pinned = Pinned {
    path: "tokenizer.json",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

impl Pinned {
    pub(crate) fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    pub(crate) fn matches(&self, content: &[u8]) -> bool {
        let hex = |byte: &u8| format!("{byte:02x}");
        content.len() as u64 == self.bytes
            && Sha256::digest(content).iter().map(hex).collect::<String>() == self.sha256
    }
}
