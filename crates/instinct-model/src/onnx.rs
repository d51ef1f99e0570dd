//! Finds the tensors in an ONNX file without reading them, so that each is read only if needed.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

// The numbers of the fields in onnx.proto that lead to a tensor's name and data.
const MODEL_GRAPH: u64 = 7;
const GRAPH_INITIALIZER: u64 = 5;
const TENSOR_FLOAT_DATA: u64 = 4;
const TENSOR_NAME: u64 = 8;
const TENSOR_RAW_DATA: u64 = 9;

/// Where a tensor's data begins in the file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offset(u64);

impl Offset {
    pub(crate) fn plus(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u64)
    }
}

pub(crate) struct Tensors {
    file: Mutex<File>,
    /// In the order of the file.
    named: Vec<(String, Offset)>,
}

impl Tensors {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let end = file.metadata()?.len();
        let mut named = Vec::new();
        Protobuf { reader: BufReader::new(&file), at: 0 }.fields(
            end,
            &mut |model, field, end| {
                if field != MODEL_GRAPH {
                    return Ok(());
                }
                model.fields(end, &mut |graph, field, end| {
                    if field == GRAPH_INITIALIZER {
                        named.push(graph.tensor(end)?);
                    }
                    Ok(())
                })
            },
        )?;
        Ok(Self { file: Mutex::new(file), named })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn find(&self, name: &str) -> io::Result<Offset> {
        let found = self.named.iter().find(|(other, _)| other == name);
        found.map(|&(_, at)| at).ok_or_else(|| io::Error::other(format!("no tensor {name}")))
    }

    pub(crate) fn read(&self, at: Offset, into: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(at.0))?;
        file.read_exact(into)
    }

    pub(crate) fn floats(&self, name: &str, count: usize) -> io::Result<Vec<f32>> {
        let mut bytes = vec![[0; 4]; count];
        self.read(self.find(name)?, bytes.as_flattened_mut())?;
        Ok(bytes.into_iter().map(f32::from_le_bytes).collect())
    }
}

struct Protobuf<'a> {
    reader: BufReader<&'a File>,
    at: u64,
}

impl Protobuf<'_> {
    fn tensor(&mut self, end: u64) -> io::Result<(String, Offset)> {
        let (mut name, mut data) = (String::new(), Offset::default());
        self.fields(end, &mut |tensor, field, end| {
            match field {
                TENSOR_NAME => {
                    let mut text = tensor.reader.by_ref().take(end - tensor.at);
                    tensor.at += text.read_to_string(&mut name)? as u64;
                }
                TENSOR_FLOAT_DATA | TENSOR_RAW_DATA => data = Offset(tensor.at),
                _ => {}
            }
            Ok(())
        })?;
        Ok((name, data))
    }

    /// Gives `visit` the number and the end of each field that has a length, up to `end`.
    fn fields(
        &mut self,
        end: u64,
        visit: &mut dyn FnMut(&mut Self, u64, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        while self.at < end {
            let (key, value) = (self.varint()?, self.varint()?);
            match key & 7 {
                0 => {}
                2 if value <= end.saturating_sub(self.at) => {
                    let field_end = self.at + value;
                    visit(self, key >> 3, field_end)?;
                    self.reader.seek_relative(field_end as i64 - self.at as i64)?;
                    self.at = field_end;
                }
                _ => return Err(io::ErrorKind::InvalidData.into()),
            }
        }
        Ok(())
    }

    fn varint(&mut self) -> io::Result<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let mut byte = [0];
            self.reader.read_exact(&mut byte)?;
            self.at += 1;
            value |= u64::from(byte[0] & 0x7f) << shift;
            if byte[0] < 0x80 {
                break;
            }
        }
        Ok(value)
    }
}
