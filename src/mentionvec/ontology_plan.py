"""The config's `ontology` section, as experiments and their settings. The Snakefile imports this, so it stays light."""

from collections.abc import Iterator, Mapping
from typing import Any

from mentionvec.errors import InputError, require_choice
from mentionvec.li2021_plan import Li2021
from mentionvec.targets import BASELINE, BEST, CONTROLS, NO_STRATEGY, ONTOLOGY, RECIPE, SKIPGRAM, Experiment

_ENCODING_OF = {"BERT_static": "STATIC", "NM_all": "LAST", "NM_filter": "LAST", "AVG_all": "MASK", "AVG_filter": "MASK"}


def tables_in(section: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Table 5 and its variants, by their ids."""
    published: dict[str, Any] = {
        "methods": section["methods"],
        "seeds": None,
        "back_off": False,
        "rgcn": {},
    }
    variants = {f"5-{name}": published | variant for name, variant in section["variants"].items() if variant}
    return {"5": published} | variants


class Completion:
    def __init__(self, config: Mapping[str, Any], li2021: Li2021, model: str) -> None:
        self._config, self._section, self._sources = config, config["ontology"], li2021.datasets
        self.ontologies = li2021.of_kinds("ontology")
        self._rows = {name: (NO_STRATEGY, name, BASELINE) for name in li2021.baselines} | {
            method: (NO_STRATEGY if encoding == "STATIC" else "RAND", model, encoding)
            for method, encoding in _ENCODING_OF.items()
        }
        self._rows[BEST] = (NO_STRATEGY, model, RECIPE)
        self._tables = tables_in(self._section)
        for method in (method for table in self._tables.values() for method in table["methods"]):
            require_choice("method under `ontology`", method, dict.fromkeys([SKIPGRAM, *self._rows]))
        if unknown := sorted(self._section["overrides"].keys() - config["datasets"].keys()):
            raise InputError(f"ontology.overrides names {unknown[0]}, which is not under `datasets`")

    def experiments(self) -> Iterator[Experiment]:
        for table, variant in self._tables.items():
            rows = [self._rows[method] for method in variant["methods"] if method in self._rows]
            for row in (*rows, (NO_STRATEGY, CONTROLS, BASELINE)) if rows else ():
                yield from (Experiment(ONTOLOGY, table, ontology, *row) for ontology in self.ontologies)

    def reading(self, ontology: str) -> dict[str, Any]:
        source, folds = self._sources[ontology], self._setting(ontology, "folds")
        return {"format": source.format, "folds": folds, "seed": self._config["seed"]}

    @property
    def sentences(self) -> int:
        return int(self._section["sentences"] or self._config["li2021"]["sentences"])

    def ks(self, *ontologies: str) -> list[int]:
        return sorted({k for name in ontologies for k in self._setting(name, "k") or self._config["filter"]["k"]})

    def scoring(self, experiment: Experiment) -> dict[str, Any]:
        name, row, seed = (
            experiment.dataset,
            (experiment.strategy, experiment.model, experiment.encoding),
            self._config["seed"],
        )
        variant = self._tables[experiment.table]
        rgcn = self._section["rgcn"] | self._section["overrides"].get(name, {}).get("rgcn", {})
        return {
            "methods": {
                method: [f"k={k}" for k in self.ks(name)] if method.endswith("_filter") and row[0] == "RAND" else [""]
                for method in variant["methods"]
                if self._rows.get(method) == row
            },
            "back_off": variant["back_off"],
            "dimension": self._section["dimension"],
            "seeds": list(range(seed, seed + (variant["seeds"] or self._setting(name, "seeds")))),
            "rgcn": rgcn | variant["rgcn"],
        }

    def _setting(self, ontology: str, key: str) -> Any:
        return self._section["overrides"].get(ontology, {}).get(key, self._section[key])
