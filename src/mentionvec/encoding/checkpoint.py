"""Finding a model on the Hugging Face hub or on disk, and pinning its revision."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.files import sha256

_WEIGHTS = {"model.safetensors", "pytorch_model.bin"}
_VOCABULARIES = {"tokenizer.json", "vocab.txt"}


@dataclass(frozen=True)
class Checkpoint:
    model: str  # a name on the hub, or a folder
    revision: str  # the hub's commit, or a hash of the folder's files

    @classmethod
    def resolve(cls, model: str, revision: str | None = None) -> Self:
        """A model that is already downloaded is taken as it is, without asking the hub."""
        if (folder := Path(model).expanduser()).is_dir():
            files = sorted(path for path in folder.iterdir() if path.is_file())
            model = str(folder) if model.startswith("~") else model
            return cls(model, hashlib.sha256(" ".join(map(sha256, files)).encode()).hexdigest())
        from huggingface_hub import try_to_load_from_cache
        from transformers.utils.hub import cached_file

        try:
            config = try_to_load_from_cache(model, "config.json", revision=revision)
            config = config if isinstance(config, str) else cached_file(model, "config.json", revision=revision)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{model}: neither a folder nor a model that the hub can supply ({cause})") from error
        return cls(model, Path(str(config)).parent.name)

    @cached_property
    def pooling(self) -> str | None:
        """How a sentence-transformers model joins its tokens: `mean` or `cls`. None for any other model."""
        modules = {module["type"].rpartition(".")[2]: module["path"] for module in self._json("modules.json") or ()}
        if "Pooling" not in modules:
            return None
        config = self._json(f"{modules['Pooling']}/config.json") or {}
        modes = [key.split("_", 2)[2] for key, value in config.items() if key.startswith("pooling_mode_") and value]
        mode = config.get("pooling_mode") or "+".join(modes).removesuffix("s").removesuffix("_token")
        if mode not in ("mean", "cls") or modules.keys() - {"Transformer", "Pooling", "Normalize"}:
            raise InputError(f"{self.model}: only sentence encoders that end in mean or CLS pooling can be used")
        return str(mode)

    def _json(self, name: str) -> Any:
        """The content of one of the model's files, or None if it has no such file."""
        from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
        from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

        path = Path(self.model, name)
        if not Path(self.model).is_dir():
            known = try_to_load_from_cache(self.model, name, revision=self.revision)
            try:
                if known is None and not self._is_masked_model() and not constants.HF_HUB_OFFLINE:
                    known = hf_hub_download(self.model, name, revision=self.revision)
            except (HfHubHTTPError, LocalEntryNotFoundError):
                return None
            path = Path(known) if isinstance(known, str) else path
        try:
            return json.loads(path.read_bytes()) if path.is_file() else None
        except ValueError as error:
            raise InputError(f"{path}: not valid JSON ({error})") from error

    def _is_masked_model(self) -> bool:
        """Known from a file that is already here, so that the usual models need no further request to the hub."""
        from huggingface_hub import try_to_load_from_cache

        config = try_to_load_from_cache(self.model, "config.json", revision=self.revision)
        is_sentence_model = self.model.startswith("sentence-transformers/")
        return isinstance(config, str) and "ForMaskedLM" in Path(config).read_text("utf-8") and not is_sentence_model

    def load(self, *, with_head: bool = False) -> tuple[Any, Any]:
        """The encoder in float32, bare or with its prediction head, and its tokenizer."""
        import torch
        from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer
        from transformers.utils import logging

        # Left alone, transformers lists the unused prediction head on every load.
        verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        source = self._source()
        try:
            tokenizer = AutoTokenizer.from_pretrained(source, revision=self.revision)
            model, report = (AutoModelForMaskedLM if with_head else AutoModel).from_pretrained(
                source, revision=self.revision, dtype=torch.float32, output_loading_info=True
            )
        except Exception as error:  # each of the readers of weights and vocabularies has errors of its own
            cause = " ".join(str(error).split())[:200]
            remedy = (
                "copy its files again" if source == self.model else f"delete {Path(source).parents[1]} to get it again"
            )
            raise InputError(
                f"{self.model}: the model can't be loaded ({cause}); if it is damaged, {remedy}"
            ) from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()
        if missing := sorted(name for name in report["missing_keys"] if "pooler" not in name):
            raise InputError(f"{self.model}: the checkpoint lacks {len(missing)} weights, such as {missing[0]}")
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise InputError(f"{self.model}: its tokenizer is missing; the folder needs tokenizer.json or vocab.txt")
        if tokenizer.mask_token_id is None and not self.pooling:
            raise InputError(f"{self.model}: it has no mask token; need a masked language model, such as BERT")
        if not tokenizer.is_fast:
            raise InputError(f"{self.model}: need a masked language model whose tokenizer gives character offsets")
        return model.eval().requires_grad_(False), tokenizer

    def whole_words(self, words: Iterable[str]) -> set[str]:
        """Those of the words that the model's vocabulary has as one piece."""
        from transformers import AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(self._source(), revision=self.revision)
        listed = [word for word in words if word.isalpha()]
        pieces = tokenizer([f" {word}" for word in listed], add_special_tokens=False)["input_ids"] if listed else []
        return {
            word for word, ids in zip(listed, pieces, strict=True) if len(ids) == 1 and ids[0] != tokenizer.unk_token_id
        }

    def _source(self) -> str:
        """The downloaded copy, if there is one. Given a name, transformers would wait for the hub even then."""
        from transformers.utils.hub import cached_file

        try:
            config = cached_file(self.model, "config.json", revision=self.revision, local_files_only=True)
        except (OSError, ValueError):
            return self.model
        folder = Path(str(config)).parent
        names = {path.name for path in folder.iterdir()}
        return str(folder) if names & _WEIGHTS and names & _VOCABULARIES else self.model

    def save_pin(self, path: Path) -> None:
        with store.write(path, "model") as writer:
            writer.set_facts(**asdict(self))

    @classmethod
    def read_pin(cls, path: Path) -> Self:
        with store.read(path, "model") as reader:
            return cls(**reader.facts)
