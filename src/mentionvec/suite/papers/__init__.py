"""The papers, as YAML files. Each folder here has the functions that one of them names.

In these files, a value that starts with `$` comes from the config: `$seeds` is that key's, and `$module:name` is what
that function makes of the config. If it is null, the key keeps its default. `defaults` apply to all of a file's tables.
"""

from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from mentionvec.core.errors import InputError
from mentionvec.suite.config.fields import CHECKED
from mentionvec.suite.config.run import Config
from mentionvec.suite.config.tables import Table
from mentionvec.suite.tables.experiment import USERS_FOLDER
from mentionvec.suite.tables.paper import Paper, function, targets_of

Keys = dict[str, Any]
_FILES = ("li2021.yaml", "wang2022.yaml", "ours.yaml")
_FOR_USERS = "tables.yaml"


def read_papers(config: Config) -> list[Paper]:
    """The papers as a config sets them up, and then that config's own tables as one more."""
    papers = [_paper(file, config) for file in _FILES]
    taken = config.declared_tables.keys() & {*targets_of(papers), "index"}
    if taken:
        raise InputError(f"tables: the name {min(taken)} is that of a built-in target; choose another")
    defaults = _filled(_read(_FOR_USERS)["defaults"], config)
    own = [defaults | _users_table(name, table) for name, table in config.declared_tables.items()]
    return [*papers, _paper(_FOR_USERS, config, tables=own)]


def recorded_papers(configs: Mapping[str, Config]) -> list[Paper]:
    """The papers of a report. `configs` has the config that made each target, and that one declares it."""
    distinct = {id(config): config for config in configs.values()}
    by_config = {key: read_papers(config) for key, config in distinct.items()}
    papers = []
    for place, paper in enumerate(read_papers(Config())):
        tables = {table.target: table for table in paper.tables}
        for target, config in configs.items():
            tables |= {table.target: table for table in by_config[id(config)][place].tables if table.target == target}
        papers.append(paper.model_copy(update={"tables": list(tables.values())}))
    return papers


@cache
def _read(file: str) -> Keys:
    return dict(yaml.safe_load((Path(__file__).parent / file).read_bytes()))


def _paper(file: str, config: Config, **changes: Any) -> Paper:
    keys = dict(_read(file))
    defaults = keys.pop("defaults")
    tables = keys.get("tables", {}).items()
    exhibits = keys.get("exhibits", {}).items()
    keys["tables"] = [_papers_table(defaults | table | {"target": target}, config) for target, table in tables]
    keys["exhibits"] = [_filled(exhibit | {"target": target}, config) for target, exhibit in exhibits]
    return Paper.model_validate(keys | changes, context=CHECKED)


def _papers_table(table: Keys, config: Config) -> Keys:
    parts = _value(table.pop("parts", []), config)
    return _filled(table, config) | {"parts": [_filled(table | part, config) for part in parts]}


def _users_table(name: str, table: Table) -> Keys:
    """Each has a folder of its own. They share the cache of vectors."""
    keys = table.model_dump() | {
        "target": name,
        "id": name,
        "title": table.title or name,
        "folder": USERS_FOLDER + name,
    }
    return keys if table.ordered_factor else keys | {"plot": None}


def _filled(keys: Keys, config: Config) -> Keys:
    values = {key: _value(value, config) for key, value in keys.items()}
    return {key: value for key, value in values.items() if value is not None}


def _value(written: Any, config: Config) -> Any:
    if not (isinstance(written, str) and written.startswith("$")):
        return written
    name = written.removeprefix("$")
    return to_jsonable_python(function(name)(config) if ":" in name else reduce(_key_of, name.split("."), config))


def _key_of(section: Any, key: str) -> Any:
    return section.get(key) if isinstance(section, dict) else getattr(section, key)
