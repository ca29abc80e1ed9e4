"""OBO without what completion doesn't read. Published files often break the grammar just there."""

import re

_TAG = re.compile(r"\s*([\w-]+):\s*(.*)")
_HEADER_TAGS = {"format-version", "ontology", "idspace", "import", "owl-axioms"}
_LOGICAL_TAGS = {
    "id", "is_a", "relationship", "intersection_of", "union_of", "equivalent_to", "disjoint_from", "instance_of",
    "domain", "range", "inverse_of", "transitive_over", "holds_over_chain", "equivalent_to_chain", "disjoint_over",
}  # fmt: skip
_LOGICAL_QUALIFIER = re.compile(r"\{.*(gci_|ardinality|all_only|all_some).*\}")
_UNQUOTED = re.compile(r"(?:[^\\!{]|\\.|(?<!\s)[!{]|\{(?!\w+=))*+")  # up to a comment or qualifiers
_QUOTED = re.compile(r'("(?:[^"\\]|\\.)*+")\s*(EXACT|RELATED|BROAD|NARROW)?')
_PLAIN_ID = re.compile(r"\w+:\w+")


def tidied(text: str) -> str:
    """Other lines are blank, so that an error has the file's own line number."""
    stanza = ""
    lines = []
    for line in text.split("\n"):
        tagged = _TAG.fullmatch(line.rstrip())
        if line.lstrip().startswith("["):
            stanza = line.partition("!")[0].strip()
            lines.append(stanza)
        elif not tagged:
            lines.append("")
        elif not stanza:
            lines.append(line.strip() if tagged[1] in _HEADER_TAGS else "")
        else:
            lines.append(_clause(stanza, tagged[1], tagged[2]))
    return "\n".join(lines)


def _clause(stanza: str, tag: str, value: str) -> str:
    plain = _UNQUOTED.match(value)[0].strip()  # type: ignore[index]
    quoted = _QUOTED.match(value)
    if tag in _LOGICAL_TAGS or tag.startswith("is_"):
        return f"{tag}: {value if _LOGICAL_QUALIFIER.search(value) else plain}"
    if tag in ("name", "comment") and plain:
        return f"{tag}: " + re.sub(r"(?<!\\)[!{]", r"\\\g<0>", plain)
    if tag == "def" and quoted:
        return f"def: {quoted[1]} []"
    if tag in ("synonym", "exact_synonym") and quoted:
        return f"synonym: {quoted[1]} {quoted[2] or ('RELATED' if tag == 'synonym' else 'EXACT')} []"
    if tag == "xref" and stanza == "[Typedef]" and _PLAIN_ID.fullmatch(plain):  # it gives the relation its IRI
        return f"xref: {plain}"
    return ""
