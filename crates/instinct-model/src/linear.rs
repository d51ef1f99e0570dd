//! A dense layer with 8-bit weights, computed as the ONNX graph does: `DynamicQuantizeLinear`,
//! `MatMulInteger`, then scale and bias.

use std::{io, sync::OnceLock};

use rten_gemm::{
    GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams,
};
use rten_simd::SimdOp;
use rten_tensor::NdTensorView;
use rten_vecmath::{MinMax, Quantize};

use crate::onnx::{Offset, Tensors};

/// The weights are symmetric and within ±64: they have no zero point, and no kernel saturates.
pub(crate) struct Linear {
    inputs: usize,
    weights: Offset,
    packed: OnceLock<PackedBMatrix<i8>>,
    scales: Vec<f32>,
    biases: Vec<f32>,
}

impl Linear {
    pub(crate) fn open(
        tensors: &Tensors,
        matrix: &str,
        bias: &str,
        [inputs, outputs]: [usize; 2],
    ) -> io::Result<Self> {
        Ok(Self {
            inputs,
            weights: tensors.find(&format!("{matrix}_quantized"))?,
            packed: OnceLock::new(),
            scales: tensors.floats(&format!("{matrix}_scale"), outputs)?,
            biases: tensors.floats(bias, outputs)?,
        })
    }
}

/// What to do with weights once they have been read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weights {
    /// Pass them all through one small buffer, which is fastest for a single text.
    Stream,
    /// Keep them in the kernel's own layout, which is fastest for many.
    Keep,
}

/// Applies the layers for one text.
pub(crate) struct Multiplier<'a> {
    tensors: &'a Tensors,
    weights: Weights,
    kernel: GemmExecutor<u8, i8, i32>,
    buffer: Vec<u8>,
}

impl<'a> Multiplier<'a> {
    pub(crate) fn new(tensors: &'a Tensors, weights: Weights) -> Self {
        Self { tensors, weights, kernel: GemmExecutor::new(), buffer: Vec::new() }
    }

    /// `input` and the result have a row for each token.
    pub(crate) fn apply(&mut self, layer: &Linear, input: &[f32]) -> io::Result<Vec<f32>> {
        let (rows, outputs) = (input.len() / layer.inputs, layer.biases.len());
        let (scale, zero) = quantisation(input);
        let mut bytes = Box::new_uninit_slice(input.len());
        let bytes: &[u8] = Quantize::new(input, &mut bytes, 1.0 / scale, zero).dispatch();

        let weights = if let Some(packed) = layer.packed.get() {
            GemmInputB::Packed(packed)
        } else {
            let size = layer.inputs * outputs;
            self.buffer.resize(size.max(self.buffer.len()), 0);
            let buffer = &mut self.buffer[..size];
            self.tensors.read(layer.weights, buffer)?;
            let signed: &[i8] = bytemuck::cast_slice(buffer);
            let matrix = NdTensorView::from_data([layer.inputs, outputs], signed);
            match self.weights {
                Weights::Stream => GemmInputB::Unpacked(matrix),
                Weights::Keep => {
                    GemmInputB::Packed(layer.packed.get_or_init(|| self.kernel.prepack_b(matrix)))
                }
            }
        };

        let input = GemmInputA::Unpacked(NdTensorView::from_data([rows, layer.inputs], bytes));
        let zero_point = &vec![zero; rows];
        let options =
            GemmUninitOptions { a_quant: Some(QuantParams { zero_point }), ..Default::default() };
        let mut sums = Box::new_uninit_slice(rows * outputs);
        let sums = self
            .kernel
            .gemm_uninit(&mut sums, input, weights, options)
            .map_err(io::Error::other)?;

        let mut output = Vec::with_capacity(sums.len());
        for row in sums.chunks_exact(outputs) {
            let columns = row.iter().zip(&layer.scales).zip(&layer.biases);
            output.extend(columns.map(|((&sum, own), bias)| sum as f32 * (scale * own) + bias));
        }
        Ok(output)
    }
}

/// The scale and the zero point that spread `values`, and 0, over a byte.
fn quantisation(values: &[f32]) -> (f32, u8) {
    let (least, most) = MinMax::new(values).dispatch();
    let (least, most) = (least.min(0.0), most.max(0.0));
    let scale = if most > least { (most - least) / 255.0 } else { 1.0 };
    (scale, (-least / scale).round_ties_even() as u8)
}
