"""The language that a MediaWiki dump declares. The Snakefile imports this, so it is light."""

import re

from mentionvec.core.languages import ENGLISH

_DECLARATION = re.compile(rb'<mediawiki\b[^<>]*\bxml:lang="([a-z]{2,3})\b')


def declared_language(head: bytes) -> str:
    """From a file's first bytes. English if it declares none."""
    declared = _DECLARATION.search(head)
    return declared[1].decode() if declared else ENGLISH
