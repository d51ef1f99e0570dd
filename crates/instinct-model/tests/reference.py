"""Gives the tokens and the vector of each text, as onnxruntime and tokenizers compute them.

It takes the folder of the installed model, and a JSON list of texts on standard input.
"""
import json
import sys

import numpy
import onnxruntime
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

folder = sys.argv[1]
with open(f"{folder}/vocab.txt", encoding="utf-8", newline="\n") as lines:
    ids = {line[:-1]: number for number, line in enumerate(lines)}
tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
compiled = tokenizer.compile()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(f"{folder}/model_quantized.onnx", options)


def embed(text):
    tokens = [ids["[CLS]"], *map(int, compiled.encode(text).ids[:126]), ids["[SEP]"]]
    row = numpy.array([tokens], dtype=numpy.int64)
    inputs = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return tokens, (mean / numpy.linalg.norm(mean)).tolist()


json.dump([embed(text) for text in json.load(sys.stdin.buffer)], sys.stdout)
