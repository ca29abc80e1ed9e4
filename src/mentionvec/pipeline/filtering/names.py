"""The filters' names, as a config and the commands take them. The Snakefile imports this, so it is light."""

from mentionvec.core import plugin_files

UNFILTERED = "none"
IDIOSYNCRASY = "filter"
OUTLIER = "outlier"
BUILT_IN_FILTERS = (UNFILTERED, IDIOSYNCRASY, OUTLIER)


def filter_names() -> list[str]:
    return [*BUILT_IN_FILTERS, *plugin_files.names(plugin_files.FILTER)]
