//! Parts of a kept value that few readers need, and that the others need neither decode nor copy.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

/// Encoded values of one type, which are decoded one at a time.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Packed<'a> {
    #[serde(borrow, serialize_with = "whole")]
    values: Cow<'a, [u8]>,
    /// Where each value starts, in four bytes.
    #[serde(borrow, serialize_with = "whole")]
    starts: Cow<'a, [u8]>,
}

impl Packed<'_> {
    pub(crate) fn push(&mut self, value: &impl Serialize) {
        self.starts.to_mut().extend((self.values.len() as u32).to_le_bytes());
        // Plain data always encodes, and a vector takes any amount of it.
        _ = postcard::to_io(value, self.values.to_mut());
    }

    #[cfg(feature = "guards")]
    pub(crate) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub(crate) fn get<'a, T: Deserialize<'a>>(&'a self, position: usize) -> Option<T> {
        let start = u32::from_le_bytes(*self.starts.as_chunks().0.get(position)?);
        postcard::from_bytes(self.values.get(start as usize..)?).ok()
    }
}

/// Serde would write them one by one.
fn whole<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}
