"""Finding a model on the Hugging Face hub or on disk, and pinning its revision."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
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
        if Path(model).is_dir():
            files = sorted(path for path in Path(model).iterdir() if path.is_file())
            return cls(model, hashlib.sha256(" ".join(map(sha256, files)).encode()).hexdigest())
        from transformers.utils.hub import cached_file

        try:
            config = cached_file(model, "config.json", revision=revision)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{model}: neither a folder nor a model that the hub can supply ({cause})") from error
        return cls(model, Path(str(config)).parent.name)

    def load(self, *, with_head: bool = False) -> tuple[Any, Any]:
        """The encoder in float32, bare or with its prediction head, and its tokenizer."""
        import torch
        from transformers import AutoModel, AutoModelForMaskedLM, AutoTokenizer
        from transformers.utils import logging

        # Left alone, transformers lists the unused prediction head on every load.
        verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            source = self._source()
            tokenizer = AutoTokenizer.from_pretrained(source, revision=self.revision)
            model, report = (AutoModelForMaskedLM if with_head else AutoModel).from_pretrained(
                source, revision=self.revision, dtype=torch.float32, output_loading_info=True
            )
        except (OSError, ValueError) as error:
            raise InputError(f"{self.model}: the model can't be loaded ({error})") from error
        finally:
            logging.set_verbosity(verbosity)
            if bars:
                logging.enable_progress_bar()
        if missing := sorted(name for name in report["missing_keys"] if "pooler" not in name):
            raise InputError(f"{self.model}: the checkpoint lacks {len(missing)} weights, such as {missing[0]}")
        if tokenizer.mask_token_id is None:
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
