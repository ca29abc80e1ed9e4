"""The kinds of value that the config has, and the base of its sections."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    WithJsonSchema,
    model_serializer,
    model_validator,
)
from pydantic_core import PydanticCustomError

from mentionvec.core.errors import guess_or_list, require_choice

UNKNOWN_KEY = "unknown_key"  # the type of that error
# Contexts of validation, in which the names of plug-ins are taken as they are.
FROM_RECORD = "from a record"  # an earlier release's keys are ignored too
CHECKED = "checked"
_NAME = "^[A-Za-z0-9][A-Za-z0-9_.-]*$"
_LOWER_NAME = "^[a-z0-9_]+$"
_TARGET = "^[A-Za-z][A-Za-z0-9_]*$"
_URL = "^https?://"
PATTERN_RULES = {
    _NAME: "should start with a letter or digit, and have only those of ASCII and _ . -",
    _LOWER_NAME: "should have only lower-case letters, digits and _",
    _TARGET: "should start with a letter, and have only letters, digits and _",
    _URL: "should start with http:// or https://",
}
_Item = TypeVar("_Item")


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, validate_default=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, Mapping):
            return given
        if info.context == FROM_RECORD:
            return {key: value for key, value in given.items() if key in cls.model_fields}
        for key in given:
            if key not in cls.model_fields:
                advice = guess_or_list(str(key), cls.model_fields, "the keys here are")
                raise PydanticCustomError(UNKNOWN_KEY, "no such key; {advice}", {"key": key, "advice": advice})
        return given


class Changes(Section):
    """A section in which only the given keys count. A given null differs from an absent key."""

    @model_serializer(mode="wrap")
    def _only_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key in self.model_fields_set}

    def get(self, key: str, otherwise: Any = None) -> Any:
        return getattr(self, key) if key in self.model_fields_set else otherwise


def one_of(choices: Collection[str], kind: str = "value") -> AfterValidator:
    def check(value: str) -> str:
        require_choice(kind, value, choices)
        return value

    return AfterValidator(check)


def listing(choices: Collection[str]) -> WithJsonSchema:
    return WithJsonSchema({"enum": list(choices)})


def none_of(*taken: str) -> AfterValidator:
    def check(name: str) -> str:
        if name in taken:
            raise ValueError(f"the name {name!r} is taken; choose another")
        return name

    return AfterValidator(check)


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str | int | float | Mapping) else given


def _without_repeats(items: list[Any]) -> list[Any]:
    for place, item in enumerate(items):
        if item in items[:place]:
            raise ValueError(f"{item!r} is listed twice")
    return items


Name = Annotated[str, Field(pattern=_NAME)]  # it becomes part of a path
LowerName = Annotated[str, Field(pattern=_LOWER_NAME)]
Target = Annotated[str, Field(pattern=_TARGET)]
Text = Annotated[str, Field(min_length=1)]
Url = Annotated[str, Field(pattern=_URL)]
Count = Annotated[int, Field(ge=1)]
MOST_SEEDS = 30  # each has jobs of its own, and takes room in the search of the corpus
Seeds = Annotated[int, Field(ge=1, le=MOST_SEEDS)]
Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(gt=0, le=1)]
Listed = Annotated[list[_Item], BeforeValidator(_as_list), AfterValidator(_without_repeats)]
OneOrMore = Annotated[list[_Item], Field(min_length=1), BeforeValidator(_as_list), AfterValidator(_without_repeats)]
