"""model2vec, which a user might pick instead of a recipe. It sees only the bare word."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from mentionvec.core.errors import InputError
from mentionvec.core.records import spelling
from mentionvec.io.files import digest
from mentionvec.pipeline.encoding.checkpoint import Checkpoint


def distilled(checkpoint: Checkpoint, words: Sequence[str], cache: Path) -> NDArray[np.float32]:
    """The words' vectors from model2vec's default distillation of the model, which takes minutes and so is cached."""
    try:
        from model2vec import StaticModel, __version__
        from model2vec.distill import distill_from_model
    except ImportError as error:
        raise InputError(f"this row needs `pip install model2vec skeletoken` ({error})") from error
    folder = cache / "distilled" / digest(asdict(checkpoint), __version__)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            saved = Path(scratch, "model")
            model = distill_from_model(checkpoint.load_model(), checkpoint.load_tokenizer(), device="cpu")
            model.save_pretrained(saved)
            with suppress(OSError):  # another job was quicker
                saved.rename(folder)
    return np.asarray(StaticModel.from_pretrained(folder).encode(list(map(spelling, words))), np.float32)
