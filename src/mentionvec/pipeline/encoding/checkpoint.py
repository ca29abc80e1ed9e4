"""Finding a model on the Hugging Face hub or on disk, and pinning its revision."""

import hashlib
import json
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self

from mentionvec.core.errors import InputError
from mentionvec.io import store
from mentionvec.io.files import sha256
from mentionvec.io.paths import found_path, is_stored_path, stored_path

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_VOCABULARIES = {"tokenizer.json", "vocab.txt"}
_LOADING = threading.Lock()  # transformers patches its own classes while it loads, which threads would leave patched


@dataclass(frozen=True)
class Checkpoint:
    model: str  # a name on the hub, or a folder
    revision: str  # the hub's commit, or a hash of the folder's files

    @classmethod
    def resolve(cls, model: str, revision: str | None = None) -> Self:
        """A model that is already downloaded is taken as it is, without asking the hub."""
        folder = Path(model).expanduser()
        if folder.is_dir():
            files = sorted(path for path in folder.iterdir() if path.is_file())
            content = hashlib.sha256(" ".join(map(sha256, files)).encode()).hexdigest()
            return cls(str(folder) if model.startswith("~") else model, content)
        try:
            config = _config_file(model, revision)
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"{model}: neither a folder nor a model that the hub can supply ({cause})") from error
        return cls(model, config.parent.name)

    def folder_name(self, *parts: str) -> str:
        """A name for a folder of the cache, by which users can recognise the model."""
        return "-".join([re.sub(r"[^\w.-]", "_", Path(self.model).name), *parts])

    def read_json(self, name: str) -> Any:
        """The content of one of the model's files, or None if it has no such file."""
        path = self._file(name)
        try:
            return json.loads(path.read_bytes()) if path else None
        except ValueError as error:
            raise InputError(f"{path}: not valid JSON ({error})") from error

    def load_weights(self, folder: str) -> dict[str, Any]:
        """Those of a module in a folder of its own, as float32 arrays."""
        from transformers.modeling_utils import load_state_dict

        path = next(filter(None, (self._file(f"{folder}/{name}") for name in _WEIGHTS)), None)
        if not path:
            raise InputError(f"{self.model}: its file {folder}/{_WEIGHTS[0]} is missing")
        with self._loading():
            return {name: values.float().numpy() for name, values in load_state_dict(str(path)).items()}

    def _file(self, name: str) -> Path | None:
        path = Path(self.model, name) if Path(self.model).is_dir() else self._download(name)
        return path if path and path.is_file() else None

    def is_unasked(self, name: str) -> bool:
        """Whether, offline, nothing says if the model has this file."""
        from huggingface_hub import constants, try_to_load_from_cache

        if Path(self.model).is_dir() or not constants.HF_HUB_OFFLINE:
            return False
        return try_to_load_from_cache(self.model, name, revision=self.revision) is None

    def _download(self, name: str) -> Path | None:
        """Only a 404 means that the file is absent. To guess after any other failure would give other vectors."""
        from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
        from huggingface_hub.errors import HfHubHTTPError

        known = try_to_load_from_cache(self.model, name, revision=self.revision)
        if known is not None or constants.HF_HUB_OFFLINE:
            return Path(known) if isinstance(known, str) else None
        try:
            return Path(hf_hub_download(self.model, name, revision=self.revision))
        except OSError as error:
            answer = error if isinstance(error, HfHubHTTPError) else error.__cause__
            status = answer.response.status_code if isinstance(answer, HfHubHTTPError) else None
            if status != HTTPStatus.NOT_FOUND:
                cause = f"answered {status}" if status else "can't be reached"
                raise InputError(
                    f"{self.model}: the hub {cause}, and the model's {name} is not here. Try again, or set "
                    "HF_HUB_OFFLINE=1 to go by the files that are downloaded"
                ) from error
        self._note_absence(name)
        return None

    def _note_absence(self, name: str) -> None:
        """As the hub's library would, had a mirror's answer named the commit. Without it, every job would ask again."""
        marker = _config_file(self.model, self.revision).parents[2] / ".no_exist" / self.revision / name
        with suppress(OSError):  # the models' folder may be another user's
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()

    def load_model(self, loader: str = "AutoModel", dtype: str = "float32") -> Any:
        """The model, by one of transformers' classes. With the `dtype` auto, its weights stay as they are stored."""
        import transformers

        with self._loading() as source:
            model, report = getattr(transformers, loader).from_pretrained(
                source, revision=self.revision, dtype=dtype, output_loading_info=True, trust_remote_code=False
            )
        missing = sorted(name for name in report["missing_keys"] if "pooler" not in name)
        if missing:
            raise InputError(f"{self.model}: the checkpoint lacks {len(missing)} weights, such as {missing[0]}")
        return model.eval().requires_grad_(False)

    def load_config(self) -> Any:
        from transformers import AutoConfig

        with self._loading() as source:
            return AutoConfig.from_pretrained(source, revision=self.revision, trust_remote_code=False)

    def load_tokenizer(self) -> Any:
        from transformers import AutoTokenizer

        with self._loading() as source:
            tokenizer = AutoTokenizer.from_pretrained(source, revision=self.revision, trust_remote_code=False)
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise InputError(f"{self.model}: its tokenizer is missing; the folder needs tokenizer.json or vocab.txt")
        if not tokenizer.is_fast:
            raise InputError(f"{self.model}: need a model whose tokenizer gives character offsets")
        return tokenizer

    @contextmanager
    def _loading(self) -> Iterator[str]:
        """Gives the name or folder to load from, and turns any failure into an error that says what to do."""
        from transformers.utils import logging

        # Left alone, transformers lists the unused prediction head on every load.
        verbosity = logging.get_verbosity()
        shows_bars = logging.is_progress_bar_enabled()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        source = self._source()
        try:
            with _LOADING:
                yield source
        except Exception as error:  # each of the readers of weights and vocabularies has errors of its own
            if "trust_remote_code" in str(error):
                message = f"{self.model}: it needs code from its own repository (auto_map), which mentionvec never runs"
                raise InputError(message) from error
            cause = " ".join(str(error).split())[:200]
            is_download = source != self.model
            remedy = f"delete {Path(source).parents[1]} to get it again" if is_download else "copy its files again"
            message = f"{self.model}: the model can't be loaded ({cause}); if it is damaged, {remedy}"
            raise InputError(message) from error
        finally:
            logging.set_verbosity(verbosity)
            if shows_bars:
                logging.enable_progress_bar()

    def whole_words(self, words: Iterable[str]) -> set[str]:
        """Those of the words that the model's vocabulary has as one piece."""
        tokenizer = self.load_tokenizer()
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
        return str(folder) if _has_weights(folder) and names & _VOCABULARIES else self.model

    def save_pin(self, path: Path) -> None:
        with store.write(path, "model") as writer:
            model = stored_path(self.model, path.parent) if Path(self.model).is_absolute() else self.model
            writer.set_metadata(model=model, revision=self.revision)

    @classmethod
    def read_pin(cls, path: Path) -> Self:
        with store.read(path, "model") as reader:
            model = reader.metadata["model"]
            return cls(found_path(model, path.parent) if is_stored_path(model) else model, reader.metadata["revision"])


def _has_weights(folder: Path) -> bool:
    """In one file, or in all the shards that an index lists."""
    index = next(folder.glob("*.index.json"), None)
    if index:
        return all((folder / shard).exists() for shard in json.loads(index.read_bytes())["weight_map"].values())
    return any((folder / name).exists() for name in _WEIGHTS)


def _config_file(model: str, revision: str | None) -> Path:
    from huggingface_hub import try_to_load_from_cache

    downloaded = try_to_load_from_cache(model, "config.json", revision=revision)
    if isinstance(downloaded, str):
        return Path(downloaded)
    from transformers.utils.hub import cached_file  # slow to import

    return Path(str(cached_file(model, "config.json", revision=revision)))
