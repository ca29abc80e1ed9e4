"""All that an encoder must know of a model besides its weights. Once cached, it needs no transformers."""

from dataclasses import dataclass
from typing import Any, Self

from mentionvec.core.errors import InputError
from mentionvec.pipeline.encoding.checkpoint import Checkpoint

_NUMBERED_PAST_PADDING = ("roberta", "xlm-roberta", "camembert", "mpnet")


@dataclass(frozen=True)
class Packing:
    """The further sizes of a model that `PackedBert` can run."""

    heads: int
    inner_dimension: int  # of the feed-forward layers
    epsilon: float  # of the layer normalisations


@dataclass(frozen=True)
class Description:
    tokenizer: str  # in the JSON of the library tokenizers
    mask_id: int | None
    unknown_id: int | None
    padding_id: int
    most_pieces: int | None  # in an input
    dimension: int
    layers: int
    packing: Packing | None
    is_decoder: bool = False  # whether a piece sees only those before it
    is_two_way_decoder: bool = False  # one that was made into an encoder
    start_id: int | None = None  # a decoder's token for the start of a text

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        whole = checkpoint.load_config()
        config = whole.get_text_config()  # a model that reads images too has its text's sizes apart
        is_readable = not getattr(whole, "is_encoder_decoder", False) and (config is whole or _generates(whole))
        if not is_readable or not hasattr(config, "num_hidden_layers"):
            raise InputError(
                f"{checkpoint.model}: a model of the type {whole.model_type} can't be read; need a masked language "
                "model, a decoder-only one or a sentence encoder"
            )
        tokenizer = checkpoint.load_tokenizer()
        positions = getattr(config, "max_position_embeddings", None)
        packing = None
        if can_pack(whole):
            packing = Packing(config.num_attention_heads, config.intermediate_size, config.layer_norm_eps)
        return cls(
            tokenizer=tokenizer.backend_tokenizer.to_str(),
            mask_id=tokenizer.mask_token_id,
            unknown_id=tokenizer.unk_token_id,
            padding_id=tokenizer.pad_token_id or 0,
            most_pieces=positions - first_position(config) if positions else None,
            dimension=config.hidden_size,
            layers=config.num_hidden_layers,
            packing=packing,
            is_decoder=_is_decoder(config) or (config is not whole and not _attends_both_ways(config)),
            is_two_way_decoder=_attends_both_ways(config),
            start_id=tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id,
        )


def _is_decoder(config: Any) -> bool:
    """BERT and its like can be either, and XLNet predicts from both sides."""
    from transformers.models.auto.modeling_auto import (
        MODEL_FOR_CAUSAL_LM_MAPPING_NAMES,
        MODEL_FOR_MASKED_LM_MAPPING_NAMES,
    )

    decoders = MODEL_FOR_CAUSAL_LM_MAPPING_NAMES.keys() - {*MODEL_FOR_MASKED_LM_MAPPING_NAMES, "xlnet"}
    return (getattr(config, "is_decoder", False) or config.model_type in decoders) and not _attends_both_ways(config)


def _attends_both_ways(config: Any) -> bool:
    """Gemma has a setting of its own, which may also say that only images do."""
    own = getattr(config, "use_bidirectional_attention", None)
    return own in (True, "all") or getattr(config, "is_causal", None) is False


def _generates(config: Any) -> bool:
    """Whether its text model is a decoder, unlike CLIP's."""
    from transformers.models.auto.modeling_auto import MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES

    return config.model_type in MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES


def can_pack(config: Any) -> bool:
    return (
        config.model_type in ("bert", *_NUMBERED_PAST_PADDING)
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


def first_position(config: Any) -> int:
    """The number of a model's first position. RoBERTa and MPNet count from just past the padding id."""
    return int(config.pad_token_id) + 1 if config.model_type in _NUMBERED_PAST_PADDING else 0
