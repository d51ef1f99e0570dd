//! A direction in an embedder's space, at one byte for each dimension.

use std::sync::Arc;

/// With more dimensions than this, a sum of products might not fit an `i32`.
const MAX_DIMENSIONS: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vector {
    /// Each is an `i8`.
    bytes: Arc<[u8]>,
    length: f32,
}

impl Vector {
    /// `None` if there are no numbers or too many, or one is not finite.
    pub(crate) fn new(numbers: &[f32]) -> Option<Self> {
        if !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        let largest = numbers.iter().fold(f32::MIN_POSITIVE, |most, n| most.max(n.abs()));
        let byte = |number: &f32| ((number / largest * 127.0).round() as i8).cast_unsigned();
        Self::from_bytes(&numbers.iter().map(byte).collect::<Vec<_>>())
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let is_sound = (1..=MAX_DIMENSIONS).contains(&bytes.len());
        is_sound.then(|| Self { bytes: bytes.into(), length: dot(bytes, bytes).sqrt().max(1.0) })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn cosine(&self, other: &Self) -> f32 {
        dot(&self.bytes, &other.bytes) / (self.length * other.length)
    }

    /// Its coordinates, scaled to a length of one.
    pub(crate) fn unit(&self) -> impl Iterator<Item = f32> {
        self.bytes.iter().map(|byte| f32::from(byte.cast_signed()) / self.length)
    }
}

fn dot(a: &[u8], b: &[u8]) -> f32 {
    let product = |(a, b): (&u8, &u8)| i32::from(a.cast_signed()) * i32::from(b.cast_signed());
    a.iter().zip(b).map(product).fold(0, i32::wrapping_add) as f32
}

#[cfg(test)]
mod tests {
    use super::Vector;

    #[test]
    fn the_cosine_survives_rounding_at_any_scale() {
        let cosine = |a, b| Vector::new(a).unwrap().cosine(&Vector::new(b).unwrap());
        assert!((cosine(&[3e30, 4e30], &[4e-9, 3e-9]) - 0.96).abs() < 0.005);
        assert!((cosine(&[1.0, 0.0], &[-2.0, 0.0]) + 1.0).abs() < 0.005);
        assert!(cosine(&[0.0, 0.0], &[1.0, 1.0]).abs() < 0.005);
    }
}
