"""The GPU path, on a GPU if there is one and otherwise on the CPU.

Needs only torch, transformers, numpy and h5py: `PYTHONPATH=src python -m unittest tests.test_accelerator`.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from benchmarks.synthetic import random_mentions, random_pool, save_random_bert
from mentionvec import Encoder, idiosyncrasy
from mentionvec.core.devices import resolve_device
from mentionvec.pipeline.completion.graph import Graph
from mentionvec.pipeline.completion.rgcn import Rgcn
from mentionvec.pipeline.completion.templates import Knowledge, Rule
from mentionvec.pipeline.encoding import attention
from mentionvec.pipeline.encoding.packed import PackedBert
from mentionvec.pipeline.filtering import exact
from mentionvec.pipeline.filtering.pool import Pool
from tests.support import cosines, dropped_by_definition

DEVICE = resolve_device("auto")
MENTIONS = random_mentions(60)
needs_accelerator = unittest.skipIf(DEVICE.type == "cpu", "there is no accelerator to compare with the CPU")


class EncoderTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.model = save_random_bert(cls.folder / "model", "tiny")
        tokenizer, plain = AutoTokenizer.from_pretrained(cls.model), AutoModel.from_pretrained(cls.model).eval()
        texts = [m.sentence[: m.start] + "[MASK]" + m.sentence[m.end :] for m in MENTIONS]
        inputs = tokenizer(texts, padding=True, return_tensors="pt")
        with torch.no_grad():
            cls.expected = plain(**inputs).last_hidden_state[inputs.input_ids == tokenizer.mask_token_id].numpy()

    def check(self, vectors, bound=0.9999):
        assert cosines(vectors, self.expected).min() >= bound
        np.testing.assert_allclose(*(np.linalg.norm(v, axis=1) for v in (vectors, self.expected)), rtol=0.02)

    def test_every_precision_equals_plain_transformers(self):
        for precision, bound in (("fp32", 0.9999), ("fp16", 0.9999), ("bf16", 0.999)):
            self.check(Encoder(self.model, "auto", precision, cache=self.folder / "cache").encode(MENTIONS), bound)

    def test_auto_is_sixteen_bits_on_a_gpu(self):
        encoder = Encoder(self.model, precision="auto")
        assert encoder.arguments["precision"] in (("int8", "fp32") if DEVICE.type == "cpu" else ("bf16", "fp16"))
        self.check(encoder.encode(MENTIONS), 0.995)

    def test_unmasked_encodings_equal_plain_transformers(self):
        tokenizer, plain = AutoTokenizer.from_pretrained(self.model), AutoModel.from_pretrained(self.model).eval()
        expected = {"LAST": [], "AVG": []}
        for mention in MENTIONS:
            inputs = tokenizer(mention.sentence, return_tensors="pt")
            pieces = slice(inputs.char_to_token(mention.start), inputs.char_to_token(mention.end - 1) + 1)
            with torch.no_grad():
                states = torch.stack(plain(**inputs, output_hidden_states=True).hidden_states)[1:, 0, pieces]
            expected["LAST"].append(states[-1].mean(0).numpy())
            expected["AVG"].append(states.mean((0, 1)).numpy())
        for encoding, vectors in expected.items():
            np.testing.assert_allclose(Encoder(self.model).encode(MENTIONS, encoding), vectors, atol=1e-3)
            assert (
                cosines(Encoder(self.model, "auto", "bf16").encode(MENTIONS, encoding), np.array(vectors)).min() > 0.999
            )

    @needs_accelerator
    def test_other_architectures_equal_the_cpu(self):
        for family in ("roberta", "mpnet", "modernbert", "gpt2"):
            model = save_random_bert(self.folder / family, "tiny", family=family)
            on_cpu = Encoder(model, "cpu")
            for precision, bound in (("fp32", 0.99999), ("fp16", 0.9999), ("bf16", 0.999)):
                encoder = Encoder(model, "auto", precision)
                for encoding, layer in (("MASK", None), ("LAST", 1), ("AVG", None), ("POOLED", None)):
                    with self.subTest(family=family, precision=precision, encoding=encoding):
                        pair = (each.encode(MENTIONS, encoding, layer=layer) for each in (encoder, on_cpu))
                        assert cosines(*pair).min() >= bound

    def test_the_padded_path(self):
        with mock.patch("mentionvec.pipeline.encoding.description.can_pack", return_value=False):
            self.check(Encoder(self.model).encode(MENTIONS))

    def test_variable_length_attention_gets_the_right_boundaries(self):
        from torch.nn.attention.varlen import varlen_attn

        def stand_in(*arguments):
            """Flash attention has no CPU kernel. torch checks the call on shapes alone, and this does the sums."""
            shaped = varlen_attn(*(a.to("meta") if torch.is_tensor(a) else a for a in arguments))
            query, key, value, boundaries, _, longest, _ = arguments
            lengths = boundaries.diff().long()
            assert (shaped.shape, boundaries.dtype, longest) == (query.shape, torch.int32, lengths.max())
            passage = torch.repeat_interleave(lengths)
            scores = torch.einsum("qhd,khd->hqk", query, key) / query.shape[-1] ** 0.5
            weights = scores.masked_fill(passage[:, None] != passage, -torch.inf).softmax(-1)
            return torch.einsum("hqk,khd->qhd", weights, value)

        with (
            mock.patch("torch.nn.attention.varlen.varlen_attn", stand_in),
            mock.patch(
                "mentionvec.pipeline.encoding.torch_network.choose_attention",
                return_value=partial(attention.attend_variable_length, 4),
            ),
        ):
            self.check(Encoder(self.model, "cpu").encode(MENTIONS))

    def test_batches_shrink_when_memory_runs_out(self):
        forward = PackedBert.__call__

        def cramped(network, batch, **options):
            if len(batch.ids) > 300:
                raise torch.OutOfMemoryError
            return forward(network, batch, **options)

        encoder = Encoder(self.model)
        with mock.patch.object(PackedBert, "__call__", cramped), self.assertLogs("mentionvec", "WARNING"):
            np.testing.assert_allclose(encoder.encode(MENTIONS), self.expected, atol=1e-3)
        assert 100 < encoder.batch_tokens <= 300

    @unittest.skipUnless(DEVICE.type == "cuda", "only CUDA's memory can be capped")
    def test_a_gpu_that_really_runs_out_of_memory_goes_on(self):
        encoder = Encoder(self.model)
        others = random_mentions(2000, seed=1)
        encoder.encode(MENTIONS)
        torch.cuda.empty_cache()
        room = torch.cuda.memory_reserved() + 50e6
        torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
        self.addCleanup(torch.cuda.set_per_process_memory_fraction, 1.0)
        with self.assertLogs("mentionvec", "WARNING"):
            vectors = encoder.encode([*MENTIONS, *others])
        np.testing.assert_allclose(vectors[: len(MENTIONS)], self.expected, atol=1e-3)


class FilterTest(unittest.TestCase):
    def test_exact_search_equals_the_definition(self):
        vectors, owners = random_pool(15, 80, 64)
        ranks = idiosyncrasy(vectors, owners, "exact")
        for k, dropped in dropped_by_definition(vectors, owners, (1, 3, 10, 50)).items():
            np.testing.assert_array_equal(ranks >= k, dropped)

    def test_half_precision_screening_loses_nothing(self):
        vectors, owners = random_pool(15, 80, 64)
        vectors += 3  # crowds the cosines closer together than float16 can tell apart
        unit = vectors.astype(np.float64) / np.linalg.norm(vectors.astype(np.float64), axis=1, keepdims=True)
        expected = np.where(owners[:, None] == owners, -2, unit @ unit.T).max(1)
        for memory_bytes in (10**9, 200_000):
            nearest = exact.nearest_foreign(Pool.of(vectors, owners), DEVICE, memory_bytes, screen=True)
            np.testing.assert_allclose(nearest.cpu().numpy(), expected, atol=1e-6, rtol=0)


@needs_accelerator
class RgcnTest(unittest.TestCase):
    def test_training_equals_that_on_the_cpu(self):
        knowledge = Knowledge.of(Rule((f"n{n}",), (f"n{n // 4}", f"r{n % 3}")) for n in range(1, 30))
        graph = Graph.of(knowledge, knowledge.names)
        inputs = graph, np.random.default_rng(0).standard_normal((30, 8), np.float32), graph.validation_nodes(0), 0
        for bases in (None, 2):
            models = (Rgcn(max_epochs=5, smoothness=0, bases=bases, device=name) for name in (str(DEVICE), "cpu"))
            np.testing.assert_allclose(*(model(*inputs) for model in models), atol=1e-3)


@unittest.skipUnless(os.name == "posix", "GPUs are claimed with POSIX locks")
class SeveralGpusTest(unittest.TestCase):
    def test_jobs_take_different_gpus_and_free_them(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        script = "from mentionvec.core.devices import claim_gpu; print(claim_gpu(2), flush=True); input()"

        def start():
            options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": os.environ | {"TMPDIR": folder}}
            job = self.enterContext(subprocess.Popen([sys.executable, "-c", script], **options))
            self.addCleanup(job.kill)
            return job, int(job.stdout.readline())

        (first, first_gpu), (_, second_gpu) = start(), start()
        first.kill()
        first.wait()
        assert (first_gpu, second_gpu, start()[1]) == (0, 1, 0)
