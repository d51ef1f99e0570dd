//! The network: six BERT layers, then the mean over the tokens.

use std::{
    io,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::{Matrix, NdTensorView};
use rten_vecmath::{Gelu, Softmax, Sum, SumSquare, SumSquareSub};

use crate::{
    linear::{Linear, Multiplier, Weights},
    onnx::{Offset, Tensors},
};

const LAYERS: usize = 6;
/// How many numbers stand for a token.
const WIDTH: usize = 384;
const HEAD_WIDTH: usize = 32;
const INNER_WIDTH: usize = 1536;
/// Keeping the weights pays only for a process that goes on beyond so many texts.
const STREAMED_TEXTS: usize = 3;

thread_local! {
    /// The kernels would spread each product over rayon's global pool. Ours are too small to gain
    /// by that, so each calling thread confines them to one worker.
    static WORKER: Option<ThreadPool> = ThreadPoolBuilder::new().num_threads(1).build().ok();
}

pub(crate) struct Bert {
    tensors: Tensors,
    words: Table,
    segments: Table,
    positions: Table,
    norm: Norm,
    layers: Vec<Layer>,
    texts_seen: AtomicUsize,
}

impl Bert {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let tensors = Tensors::open(path)?;
        // The export numbered the matrices instead of naming them. They come in the order of use.
        let mut matrices = (tensors.names())
            .filter(|name| name.starts_with("onnx::MatMul"))
            .filter_map(|name| name.strip_suffix("_quantized"));
        let layers = (0..LAYERS).map(|index| Layer::open(&tensors, index, &mut matrices));
        let layers = layers.collect::<io::Result<_>>()?;
        drop(matrices);
        Ok(Self {
            words: Table::open(&tensors, "word")?,
            segments: Table::open(&tensors, "token_type")?,
            positions: Table::open(&tensors, "position")?,
            norm: Norm::open(&tensors, "embeddings")?,
            layers,
            tensors,
            texts_seen: AtomicUsize::new(0),
        })
    }

    pub(crate) fn embed(&self, tokens: &[u16]) -> io::Result<Vec<f32>> {
        WORKER.with(|worker| {
            let worker = worker.as_ref().ok_or_else(|| io::Error::other("no thread to run on"))?;
            worker.install(|| self.states(tokens).map(|states| pool(&states)))
        })
    }

    /// A row for each token, after the last layer.
    fn states(&self, tokens: &[u16]) -> io::Result<Vec<f32>> {
        let mut states = Vec::with_capacity(tokens.len() * WIDTH);
        for &token in tokens {
            states.extend(self.words.rows(&self.tensors, token.into(), 1)?);
        }
        let segment = self.segments.rows(&self.tensors, 0, 1)?;
        states.chunks_exact_mut(WIDTH).for_each(|row| add(row, &segment));
        add(&mut states, &self.positions.rows(&self.tensors, 0, tokens.len())?);
        self.norm.apply(&mut states);

        let is_early = self.texts_seen.fetch_add(1, Ordering::Relaxed) < STREAMED_TEXTS;
        let weights = if is_early { Weights::Stream } else { Weights::Keep };
        let mut multiplier = Multiplier::new(&self.tensors, weights);
        for layer in &self.layers {
            layer.apply(&mut states, &mut multiplier)?;
        }
        Ok(states)
    }
}

/// The mean of the rows, scaled to length 1.
fn pool(states: &[f32]) -> Vec<f32> {
    let mut sum = vec![0.0; WIDTH];
    states.chunks_exact(WIDTH).for_each(|row| add(&mut sum, row));
    let length = SumSquare::new(&sum).dispatch().sqrt();
    sum.iter().map(|value| value / length).collect()
}

fn add(sum: &mut [f32], other: &[f32]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

/// A table of embeddings, which stays on disk: a text needs only a few of its rows.
struct Table {
    start: Offset,
    scale: f32,
}

impl Table {
    const ZERO: f32 = 128.0;

    fn open(tensors: &Tensors, kind: &str) -> io::Result<Self> {
        let name = format!("embeddings.{kind}_embeddings.weight");
        let scale = tensors.floats(&format!("{name}_scale"), 1)?[0];
        Ok(Self { start: tensors.find(&format!("{name}_quantized"))?, scale })
    }

    fn rows(&self, tensors: &Tensors, first: usize, count: usize) -> io::Result<Vec<f32>> {
        let mut bytes = vec![0; count * WIDTH];
        tensors.read(self.start.plus(first * WIDTH), &mut bytes)?;
        Ok(bytes.iter().map(|&byte| (f32::from(byte) - Self::ZERO) * self.scale).collect())
    }
}

/// Layer normalisation.
struct Norm {
    gains: Vec<f32>,
    biases: Vec<f32>,
}

impl Norm {
    const EPSILON: f32 = 1e-12;

    fn open(tensors: &Tensors, name: &str) -> io::Result<Self> {
        let floats = |part| tensors.floats(&format!("{name}.LayerNorm.{part}"), WIDTH);
        Ok(Self { gains: floats("weight")?, biases: floats("bias")? })
    }

    fn apply(&self, states: &mut [f32]) {
        for row in states.chunks_exact_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let scale = (variance + Self::EPSILON).sqrt().recip();
            for ((value, gain), bias) in row.iter_mut().zip(&self.gains).zip(&self.biases) {
                *value = (*value - mean) * scale * gain + bias;
            }
        }
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    mix: Linear,
    attention_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

impl Layer {
    fn open(
        tensors: &Tensors,
        index: usize,
        matrices: &mut dyn Iterator<Item = &str>,
    ) -> io::Result<Self> {
        let norm = |name| Norm::open(tensors, &format!("encoder.layer.{index}.{name}"));
        let mut linear = |name, shape| {
            let bias = format!("encoder.layer.{index}.{name}.bias");
            Linear::open(tensors, matrices.next().unwrap_or_default(), &bias, shape)
        };
        Ok(Self {
            query: linear("attention.self.query", [WIDTH, WIDTH])?,
            key: linear("attention.self.key", [WIDTH, WIDTH])?,
            value: linear("attention.self.value", [WIDTH, WIDTH])?,
            mix: linear("attention.output.dense", [WIDTH, WIDTH])?,
            attention_norm: norm("attention.output")?,
            widen: linear("intermediate.dense", [WIDTH, INNER_WIDTH])?,
            narrow: linear("output.dense", [INNER_WIDTH, WIDTH])?,
            output_norm: norm("output")?,
        })
    }

    fn apply(&self, states: &mut [f32], multiplier: &mut Multiplier<'_>) -> io::Result<()> {
        let attended = attend(
            &multiplier.apply(&self.query, states)?,
            &multiplier.apply(&self.key, states)?,
            &multiplier.apply(&self.value, states)?,
        )?;
        add(states, &multiplier.apply(&self.mix, &attended)?);
        self.attention_norm.apply(states);

        let mut inner = multiplier.apply(&self.widen, states)?;
        Gelu {}.map_mut(&mut inner);
        add(states, &multiplier.apply(&self.narrow, &inner)?);
        self.output_norm.apply(states);
        Ok(())
    }
}

/// Self-attention. Each head works on its own columns of the three matrices.
fn attend(queries: &[f32], keys: &[f32], values: &[f32]) -> io::Result<Vec<f32>> {
    let tokens = queries.len() / WIDTH;
    let kernel = GemmExecutor::<f32>::new();
    let multiply = |product: &mut [f32], left: Matrix<'_>, right: Matrix<'_>, alpha| {
        let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
        let options = GemmOptions { alpha, ..Default::default() };
        kernel.gemm(product, left, right, options).map_err(io::Error::other)
    };
    let mut attended = vec![0.0; queries.len()];
    let (mut scores, mut head) = (vec![0.0; tokens * tokens], vec![0.0; tokens * HEAD_WIDTH]);
    for start in (0..WIDTH).step_by(HEAD_WIDTH) {
        let queries = view(&queries[start..], [tokens, HEAD_WIDTH], [WIDTH, 1])?;
        let keys_transposed = view(&keys[start..], [HEAD_WIDTH, tokens], [1, WIDTH])?;
        multiply(&mut scores, queries, keys_transposed, (HEAD_WIDTH as f32).sqrt().recip())?;
        for row in scores.chunks_exact_mut(tokens) {
            Softmax::new_mut(row).dispatch();
        }
        let values = view(&values[start..], [tokens, HEAD_WIDTH], [WIDTH, 1])?;
        multiply(&mut head, view(&scores, [tokens, tokens], [tokens, 1])?, values, 1.0)?;
        for (row, part) in attended.chunks_exact_mut(WIDTH).zip(head.chunks_exact(HEAD_WIDTH)) {
            row[start..start + HEAD_WIDTH].copy_from_slice(part);
        }
    }
    Ok(attended)
}

fn view(values: &[f32], shape: [usize; 2], strides: [usize; 2]) -> io::Result<Matrix<'_>> {
    NdTensorView::from_slice_with_strides(shape, values, strides).map_err(io::Error::other)
}
