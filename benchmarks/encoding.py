"""Masked encoding on the CPU."""

import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import torch
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, AutoTokenizer

from benchmarks.contestants import Work, cosine_summary, in_sorted_batches, masked_texts, ours, sorted_transformers
from benchmarks.harness import print_race, print_table, race
from benchmarks.inputs import Inputs
from mentionvec import Mention
from mentionvec.core.linear import make_linear

_SENTENCES = 2000
_PAPERS_SENTENCES = 100  # all are padded to one length, so a few give the rate


def papers_way(model: str, mentions: list[Mention]) -> Work:
    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForMaskedLM.from_pretrained(model).eval()

    @torch.inference_mode()
    def encode() -> None:
        for start in range(0, len(mentions), 5):
            texts = masked_texts(tokenizer, mentions[start : start + 5])
            batch = tokenizer(texts, padding="max_length", truncation=True, max_length=128, return_tensors="pt")
            network(**batch, output_hidden_states=True)

    return encode


def export_int8_onnx(model: str, folder: Path) -> Path:
    """ONNX Runtime's own recipe for BERT: fuse the graph, then quantise dynamically, per channel."""
    import onnx
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    class Bare(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = AutoModel.from_pretrained(model, attn_implementation="eager")

        def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
            return self.model(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state

    names = ["input_ids", "attention_mask"]
    exact = str(folder / "fp32.onnx")
    quantised = folder / "int8.onnx"
    example = (torch.full((2, 8), 100), torch.ones(2, 8, dtype=torch.long).tril(6))
    axes = {name: {0: "batch", 1: "length"} for name in names}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(Bare().eval(), example, exact, input_names=names, dynamic_axes=axes, dynamo=False)
    config = AutoConfig.from_pretrained(model)
    optimize_model(exact, "bert", config.num_attention_heads, config.hidden_size).save_model_to_file(exact)
    options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    # Its docs ask for 7-bit weights without VNNI, where sums would saturate.
    narrow = not torch.cpu.get_capabilities().get("avx512_vnni")
    operators = ["MatMul", "Attention"]
    quantize_dynamic(exact, quantised, operators, per_channel=True, reduce_range=narrow, extra_options=options)
    return quantised


def onnx_runtime(model: str, mentions: list[Mention], graph: Path) -> Work:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(graph, options)

    def forward(batch: dict[str, torch.Tensor]) -> torch.Tensor:
        return torch.from_numpy(session.run(None, {name: tensor.numpy() for name, tensor in batch.items()})[0])

    return in_sorted_batches(model, mentions, forward, 32)


def convert_for_ctranslate2(model: str, folder: Path) -> str:
    from ctranslate2.converters import TransformersConverter

    return str(TransformersConverter(model).convert(str(folder / "ctranslate2"), quantization="int8"))


def ctranslate2_int8(model: str, mentions: list[Mention], converted: str, workers: int, size: int) -> Work:
    """Its `workers` share the cores, and each takes a batch at a time."""
    import ctranslate2

    threads = torch.get_num_threads() // workers
    encoder = ctranslate2.Encoder(converted, compute_type="int8", inter_threads=workers, intra_threads=threads)
    tokenizer = AutoTokenizer.from_pretrained(model)

    def at_masks(batch: list[list[int]]) -> np.ndarray:
        states = np.asarray(encoder.forward_batch(batch).last_hidden_state)
        return states[np.arange(len(batch)), [ids.index(tokenizer.mask_token_id) for ids in batch]]

    def encode(mentions: list[Mention]) -> np.ndarray:
        ids = tokenizer(masked_texts(tokenizer, mentions)).input_ids
        order = np.argsort([len(row) for row in ids], kind="stable")
        batches = ([ids[row] for row in order[start : start + size]] for start in range(0, len(order), size))
        with ThreadPoolExecutor(workers) as pool:
            return np.concatenate(list(pool.map(at_masks, batches)))[np.argsort(order)]

    encode(mentions[:size])
    return lambda: encode(mentions)


def best_product_rate() -> float:
    """Floating-point operations a second in a large fp32 product, by the best of torch's two libraries."""
    inputs = torch.randn(2048, 768)
    weight = torch.randn(3072, 768)
    seconds = []
    for product in (make_linear(weight), lambda rows: rows @ weight.T):
        for _ in range(20):
            start = time.perf_counter()
            product(inputs)
            seconds.append(time.perf_counter() - start)
    return 2 * inputs.numel() * len(weight) / min(seconds)


def useful_operations(model: str, mentions: list[Mention]) -> float:
    """In the linear layers, without padding, and with the last layer finished only at the mask."""
    config = AutoConfig.from_pretrained(model)
    tokenizer = AutoTokenizer.from_pretrained(model)
    tokens = sum(map(len, tokenizer(masked_texts(tokenizer, mentions)).input_ids))
    projections = 3 * config.hidden_size**2
    rest = config.hidden_size**2 + 2 * config.hidden_size * config.intermediate_size
    return 2 * (tokens * (config.num_hidden_layers * (projections + rest) - rest) + len(mentions) * rest)


def run(inputs: Inputs) -> None:
    model = inputs.model
    mentions = inputs.mentions(_SENTENCES)
    few = mentions[:_PAPERS_SENTENCES]
    converted = convert_for_ctranslate2(model, inputs.scratch)
    cores = torch.get_num_threads()
    contestants = {
        "transformers, sorted batches of 32": partial(sorted_transformers, model, mentions),
        "mentionvec, fp32": partial(ours, model, mentions, device="cpu"),
        "mentionvec, int8": partial(ours, model, mentions, device="cpu", precision="int8"),
        "ONNX Runtime, int8": partial(onnx_runtime, model, mentions, export_int8_onnx(model, inputs.scratch)),
        "CTranslate2, int8, one worker": partial(ctranslate2_int8, model, mentions, converted, 1, 32),
        "CTranslate2, int8, a worker a core": partial(ctranslate2_int8, model, mentions, converted, cores, 16),
        "papers": partial(papers_way, model, few),
    }
    results = race(contestants, inputs.repeats)
    papers_rate = len(few) / results.pop("papers").seconds
    reference: np.ndarray = next(iter(results.values())).result
    title = f"Masked encoding of {len(mentions):,} sentences with {model}"
    print_race(title, results, "Mean (least) cosine", partial(cosine_summary, reference=reference))

    seconds = results["mentionvec, fp32"].seconds
    peak = best_product_rate()
    rate = len(mentions) / seconds
    operations = useful_operations(model, mentions) / seconds
    rows = [
        ("Sentences a second: mentionvec in fp32, and the papers' way", f"{rate:.1f}, {papers_rate:.1f}"),
        ("Ratio to the papers' way", f"{rate / papers_rate:.1f}"),
        ("GFLOP/s: mentionvec, and the machine's best product", f"{operations / 1e9:.0f}, {peak / 1e9:.0f}"),
        ("Share of the machine's rate", f"{operations / peak:.0%}"),
    ]
    print_table("fp32 in context", ("Figure", "Value"), rows)
