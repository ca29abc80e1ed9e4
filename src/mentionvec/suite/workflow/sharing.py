"""How many of a job's mentions it is likely to encode, where other jobs put the same ones in the cache."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from mentionvec.pipeline.encoding.settings import PASS_OF
from mentionvec.suite.tables.experiment import Maker
from mentionvec.suite.workflow import sizes
from mentionvec.suite.workflow.plan import Plan


class Pass(NamedTuple):
    """One model's pass over a dataset's mentions."""

    study: str
    dataset: str
    model: str
    pass_name: str | None  # None for a recipe, which is taken to mask the mentions that it reads

    @classmethod
    def of(cls, rule: str, job: Mapping[str, str]) -> Self | None:
        """None unless the job encodes mentions of the corpus."""
        if rule == "encode" or (rule == "embed_words" and job["encoding"] == Maker.RECIPE):
            return cls(job["study"], job["dataset"], job["model"], job.get("pass_name"))
        return None

    def mentions(self, plan: Plan, sentences: float) -> float:
        """`sentences` are those of the corpus."""
        study, dataset, model, pass_name = self
        if pass_name:
            each = sizes.distinct_among(sizes.sentences_a_word(plan, study, dataset, model, pass_name))
        else:
            each = sum(plan.studies[study].embedding().selections.values())
        return sizes.likely_mentions(sizes.words_of(plan, study, dataset), each, sentences)


def new_shares(passes: Iterable[Pass], plan: Plan, sentences: float) -> dict[Pass, float]:
    """Whichever pass comes first encodes a shared mention, so all that fill one cache are given the same share."""
    by_cache: dict[tuple[int, str, str], dict[Pass, float]] = defaultdict(dict)
    for key in dict.fromkeys(passes):
        cache = plan.studies[key.study].repetition, key.model, key.pass_name or PASS_OF["MASK"]
        by_cache[cache][key] = key.mentions(plan, sentences)
    shares: dict[Pass, float] = {}
    for listed in by_cache.values():
        most = {key.dataset: listed[key] for key in sorted(listed, key=listed.__getitem__)}
        shares |= dict.fromkeys(listed, sizes.distinct_among(most.values()) / (sum(listed.values()) or 1))
    return shares
