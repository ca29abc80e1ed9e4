"""The jobs that encode mentions, and filter and average their vectors."""

from typing import Any

from mentionvec.core.registry import Plugin
from mentionvec.pipeline.encoding.settings import PASS_OF, POOLED
from mentionvec.suite.tables.experiment import pass_of
from mentionvec.suite.workflow.jobs.job import Job
from mentionvec.suite.workflow.params import repeated_option, settings
from mentionvec.suite.workflow.sizes import encoding_shards, has_large_pool

_FEWEST_RANKS = 100  # that are counted, so that most changes to the grid of k need no new search


class Encoding(Job):
    """A job whose result depends on the encoder's settings."""

    @property
    def precision(self) -> str:
        return self.config.encoder.precision

    @property
    def precision_pin(self) -> list[str]:
        return self.setup.precision_pin(self.precision)

    @property
    def pin_option(self) -> str:
        return repeated_option("--pin", self.precision_pin)

    @property
    def settings(self) -> str:
        shared = self.config.encoder.model_dump(exclude={"batch_tokens", "shards"})
        return settings(shared, self.own_settings, precision=self.precision)

    @property
    def own_settings(self) -> dict[str, str]:
        return {}


class _OfMentions(Encoding):
    @property
    def own_settings(self) -> dict[str, str]:
        """The table's prefix, for the one pass that reads it."""
        pass_name = self.wildcards.get("pass_name") or pass_of(self.wildcards["encoding"])
        prefix = self.study.table.prefix_of(self.plan.models[self.wildcards["model"]].model)
        return {"prefix": prefix} if pass_name == PASS_OF[POOLED] and prefix is not None else {}


class Encode(_OfMentions):
    stage = "encode"

    @property
    def selections(self) -> list[str]:
        return [self.file(self.files.selection, strategy=name) for name in self.plan.strategies(**self._pass)]

    @property
    def readout_options(self) -> str:
        return repeated_option("--readout", self.plan.readouts(**self._pass))

    @property
    def shards(self) -> int:
        return encoding_shards(self.plan, **self._pass)

    @property
    def _pass(self) -> dict[str, Any]:
        return {name: self.wildcards[name] for name in ("study", "dataset", "model", "pass_name")}


class GatherVectors(_OfMentions):
    stage = "gather-vectors"

    @property
    def receipts(self) -> list[str]:
        return self.setup.receipts(self.wildcards)

    @property
    def is_large(self) -> bool:
        return has_large_pool(self.plan, self.wildcards["study"], self.dataset, self.wildcards["strategy"])


class StaticVectors(Job):
    stage = "static-vectors"


class RankMentions(Encoding):
    stage = "rank-mentions"

    @property
    def gathering(self) -> str:
        gather = GatherVectors(self.setup, self.wildcards)
        return f"{gather.settings} {gather.code}"

    @property
    def settings(self) -> str:
        return settings(
            backend=self.config.filter.backend,
            repeatable=self.config.repeatable,
            max_k=max([_FEWEST_RANKS, *self.study.filter_grids(self.dataset).get("ks", ())]),
            sentences=self.study.sentences(self.dataset, self.wildcards["strategy"]),
        )


class AverageMentions(Job):
    stage = "average-mentions"

    @property
    def ranks(self) -> list[str]:
        return [self.file(self.files.ranks)] if self.study.needs_ranks else []

    @property
    def settings(self) -> str:
        return settings(
            sentences=self.study.sentences(self.dataset, self.wildcards["strategy"]),
            filters=self.study.filters,
            aggregators=self.study.table.aggregators,
            grids=self.study.filter_grids(self.dataset),
        )

    @property
    def plugins(self) -> list[Plugin]:
        return self.study.pool_plugins
