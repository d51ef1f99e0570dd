//! Parts of a kept value that few readers need, and that the others need not decode.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One encoded value.
#[cfg(feature = "guards")]
#[derive(Serialize, Deserialize)]
pub(crate) struct Packed<T>(Bytes, std::marker::PhantomData<T>);

#[cfg(feature = "guards")]
impl<T: Serialize + serde::de::DeserializeOwned> Packed<T> {
    pub(crate) fn new(value: &T) -> Self {
        Self(Bytes(postcard::to_allocvec(value).unwrap_or_default()), std::marker::PhantomData)
    }

    pub(crate) fn unpack(&self) -> Option<T> {
        postcard::from_bytes(&self.0.0).ok()
    }
}

/// Encoded values of one type, which are decoded one at a time.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PackedList {
    bytes: Bytes,
    /// Where each value starts.
    starts: Vec<usize>,
}

impl PackedList {
    pub(crate) fn push(&mut self, value: &impl Serialize) {
        self.starts.push(self.bytes.0.len());
        // Plain data always encodes, and a vector takes any amount of it.
        _ = postcard::to_io(value, &mut self.bytes.0);
    }

    pub(crate) fn get<'a, T: Deserialize<'a>>(&'a self, position: usize) -> Option<T> {
        postcard::from_bytes(self.bytes.0.get(*self.starts.get(position)?..)?).ok()
    }
}

/// Serde would take a `Vec<u8>` apart, byte by byte.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(|bytes| Self(bytes.into()))
    }
}
