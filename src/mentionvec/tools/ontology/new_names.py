"""Names for new classes: fresh, well-formed, and in the ontology's own space."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from urllib.parse import urlparse

from rdflib import OWL, RDF, SKOS, Graph, URIRef

from mentionvec.core.errors import InputError
from mentionvec.io.ontology.axioms import Ontology
from mentionvec.io.ontology.names import is_opaque
from mentionvec.io.ontology.obo import OBO_BASE
from mentionvec.io.ontology.source import OBO, Source

ASK_FOR_ID = "give the new class an id, in a column `id`"
_NOT_IN_IRI = re.compile(r'[\s<>"{}|^`\\]')
_NUMBERED = re.compile(r"(.*?)(\d{1,30})")
_OBO_SPACE = re.compile(rf"{re.escape(OBO_BASE)}\w+_(?=[^_#/]+$)")
# Vocabularies that many ontologies borrow from. They count as a file's own only if it bears their name.
_BORROWED = (
    *(str(namespace) for _, namespace in Graph().namespaces()),
    *(f"{OBO_BASE}{prefix}_" for prefix in ("BFO", "CHEBI", "CL", "GO", "IAO", "NCBITaxon", "OBI", "PATO", "UBERON")),
    "http://schema.org/",
    "http://dbpedia.org/",
    "http://www.wikidata.org/",
)


class _Series:
    """Names with one stem and a number. Each stem's next number is past all that are in use."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._last: dict[str, dict[int, int]] = defaultdict(dict)  # by stem and number of digits
        self._padded: dict[str, Counter[int]] = defaultdict(Counter)
        for name in taken:
            self.add(name)

    def add(self, name: str) -> None:
        found = _NUMBERED.fullmatch(name)
        if found:
            stem, digits = found.groups()
            self._last[stem][len(digits)] = max(self._last[stem].get(len(digits), 0), int(digits))
            if digits.startswith("0") and len(digits) > 1:
                self._padded[stem][len(digits)] += 1

    def next_after(self, stem: str) -> str:
        """Where numbers are padded, one of another length is a typo, unless the usual length is used up."""
        last = self._last[stem]
        widths = [width for width, _ in self._padded[stem].most_common(1) if last[width] + 1 < 10**width]
        width = max(widths or last or [1])
        return f"{stem}{last.get(width, 0) + 1:0{width}}"


class TaxonomyNames:
    def __init__(self, ontology: Ontology, *, has_ids: bool) -> None:
        self._has_ids = has_ids
        self._taken = set(ontology.classes)
        self._series = _Series(self._taken)
        self._stems = Counter(found[1] for found in map(_NUMBERED.fullmatch, ontology.classes) if found)
        links = [(axiom.subject, axiom.superclass.target) for axiom in ontology.axioms]
        self._are_nested = all(child.startswith(parent) for child, parent in links)  # as in 2, 21, 211
        self._last_children = {parent: child for child, parent in sorted(links, key=lambda link: (len(link[0]), link))}

    def stated(self, given: str) -> str:
        return given if self._has_ids else ""

    def new(self, word: str, parent: str, stated: str) -> str:
        name = stated or (self._next_id(parent) if self._has_ids else word)
        if name in self._taken:
            raise InputError(ASK_FOR_ID if self._has_ids else "the taxonomy has no ids, so each name must be new")
        self._taken.add(name)
        self._series.add(name)
        self._last_children[parent] = name
        return name

    def _next_id(self, parent: str) -> str:
        if not self._are_nested:
            if 2 * max(self._stems.values(), default=0) <= self._stems.total() or not self._stems:
                raise InputError(ASK_FOR_ID)
            return self._series.next_after(self._stems.most_common(1)[0][0])
        sibling = _NUMBERED.fullmatch(self._last_children.get(parent, "").removeprefix(parent))
        if not sibling or set(sibling[2]) == {"9"}:
            raise InputError(ASK_FOR_ID)
        return f"{parent}{sibling[1]}{int(sibling[2]) + 1:0{len(sibling[2])}}"


class OntologyNames:
    def __init__(self, ontology: Ontology, sources: Sequence[Source]) -> None:
        self._ontology = ontology
        self._source = sources[0]
        names = {
            str(node) for source in sources for triple in source.graph for node in triple if isinstance(node, URIRef)
        }
        # OBO's merged and cited ids are no IRIs, and are never used again either.
        cited = re.findall(r"\b([A-Za-z]\w*):(\d+)\b", self._source.text)
        names |= {self._expanded(prefix, number) for prefix, number in set(cited)}
        self._taken = {name.lower() for name in names}
        self._series = _Series(names)

    def stated(self, given: str) -> str:
        """The IRI that a row's id stands for. A mere row number, or an unknown prefix, stands for none."""
        if not given or re.match(r"\w+://|urn:", given):
            return given
        prefix, colon, local = given.rpartition(":")
        if colon and (prefix in self._source.prefixes or self._is_obo):
            return self._expanded(prefix, local)
        if colon or not self._space:
            return ""
        if self._space.startswith(OBO_BASE):
            return OBO_BASE + given if _OBO_SPACE.match(OBO_BASE + given) else ""
        return self._space + given if not given.isdecimal() or self._stem == self._space else ""

    def new(self, word: str, parent: str, stated: str) -> str:
        if stated and (stated.lower() in self._taken or _NOT_IN_IRI.search(stated)):
            raise InputError(f"its id must be new to the ontology, and fit for an IRI, which {stated!r} is not")
        name = stated or self._minted(word)
        self._taken.add(name.lower())
        self._series.add(name)
        return name

    def _minted(self, word: str) -> str:
        if not self._space:
            raise InputError(f"the ontology's own namespace can't be determined; {ASK_FOR_ID}")
        if self._stem:
            return self._series.next_after(self._stem)
        camel_case = "".join(part[0].upper() + part[1:] for part in re.findall(r"[^\W_]+", word))
        name = self._space + (camel_case or "Class")
        numbered = (f"{name}{suffix}" for suffix in count(2))
        return next(free for free in chain([name], numbered) if free.lower() not in self._taken)

    def _expanded(self, prefix: str, local: str) -> str:
        return self._source.prefixes.get(prefix, f"{OBO_BASE}{prefix}_") + local

    @cached_property
    def _is_obo(self) -> bool:
        return self._source.syntax == OBO or self._space.startswith(OBO_BASE)

    @cached_property
    def _own_classes(self) -> list[str]:
        return [name for name in self._ontology.classes if name not in self._ontology.imported]

    @cached_property
    def _space(self) -> str:
        """The one that the ontology's own name points to, or else the only one in which it defines classes."""
        spaces = [space for space, _ in Counter(map(self._space_of, self._own_classes)).most_common()]
        graph = self._source.graph
        headers = [str(name) for kind in (OWL.Ontology, SKOS.ConceptScheme) for name in graph.subjects(RDF.type, kind)]
        named = [space for space in spaces if any(self._bears_name(space, header) for header in headers)]
        if named:
            return named[0]
        defining = {
            self._space_of(a.subject) for a in self._ontology.axioms if a.subject not in self._ontology.imported
        }
        candidates = [space for space in spaces if space in defining and not space.startswith(_BORROWED)]
        if self._source.prefixes.get("") in candidates:
            return self._source.prefixes[""]
        hosts = {urlparse(header).netloc for header in headers} - {""}
        candidates = [space for space in candidates if not hosts or urlparse(space).netloc in hosts]
        return candidates[0] if len(candidates) == 1 else ""

    def _space_of(self, name: str) -> str:
        obo = _OBO_SPACE.match(name)
        return obo[0] if obo else re.sub("[^#/:]*$", "", name)

    def _bears_name(self, space: str, header: str) -> bool:
        if not header.startswith(OBO_BASE):
            return space.startswith(header.rstrip("#/").removesuffix(".owl"))
        short = re.split(r"[./#]", header.removeprefix(OBO_BASE))[0].lower()
        declared = {prefix.lower(): namespace for prefix, namespace in self._source.prefixes.items()}
        own = (f"{OBO_BASE}{short}_", f"{OBO_BASE}{short}#", declared.get(short, "").lower())
        return space.lower() in own

    @cached_property
    def _stem(self) -> str:
        """What precedes the number, if most of the ontology's own classes are numbered."""
        names = [name for name in self._own_classes if self._space_of(name) == self._space]
        stems: Counter[str] = Counter()
        for name in names:
            found = _NUMBERED.fullmatch(name)
            label = self._ontology.labels.get(name, "")
            if found and (is_opaque(name) or (label and found[2] not in label)):
                stems[found[1]] += 1
        return stems.most_common(1)[0][0] if 2 * stems.total() > len(names) else ""
