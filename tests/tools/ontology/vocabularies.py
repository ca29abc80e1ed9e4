"""One small hierarchy, written in every form that users have."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pyhornedowl
import rdflib

PARENTS = {
    "craft": "",
    "boat": "craft",
    "aircraft": "craft",
    "canoe": "boat",
    "ferry": "boat",
    "glider": "aircraft",
    "car ferry": "ferry",
}
IDS = {label: 201 + number for number, label in enumerate(PARENTS)}
LINKS = {(child, parent) for child, parent in PARENTS.items() if parent}
EX = "https://example.org/craft/"


def lineage(label):
    return [*lineage(PARENTS[label]), label] if label else []


def table(header, row_of, separator=",", labels=PARENTS):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(filter(None, [header, *map(row_of, labels)]))
    return text.getvalue()


def pairs(header, separator=","):
    return table(header, lambda label: [label, PARENTS[label]], separator, list(PARENTS)[1:])


def levels(label):
    return [*lineage(label), *[""] * 5][:5]


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Our fleet"])
    for cells in ([f"Level {level}" for level in range(1, 6)], *map(levels, PARENTS)):
        book.active.append([None, *(cell or None for cell in cells)])
    book.create_sheet("notes").append(["=1+1"])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def skos(label="skos:prefLabel {}", link="skos:broader", base=EX, extra=""):
    lines = [
        f"@prefix : <{base}> . @prefix skos: <{rdflib.SKOS}> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .",
        f"@prefix iso: <http://purl.org/iso25964/skos-thes#> . @prefix rdfs: <{rdflib.RDFS}> . {extra}",
    ]
    for name, parent in PARENTS.items():
        text = label.format(f'"{name}"@en-GB')
        lines.append(f":k{IDS[name]} a skos:Concept ; {text} {f'; {link} :k{IDS[parent]}' if parent else ''} .")
    return "\n".join(lines)


def obo(header="", clauses=""):
    stanzas = (
        f"[Term]\nid: CR:{IDS[name]:05}\nname: {name}\n{clauses}" + (f"is_a: CR:{IDS[parent]:05}\n" if parent else "")
        for name, parent in PARENTS.items()
    )
    return "\n".join([f"format-version: 1.2\n{header}ontology: cr\n", *stanzas])


def owl(syntax):
    return pyhornedowl.open_ontology_from_string(obo(), "obo").save_to_string(syntax)


def json_ld(as_list):
    nodes = json.loads(rdflib.Graph().parse(data=skos()).serialize(format="json-ld"))
    return json.dumps(nodes if as_list else {"@graph": nodes, "@context": {"@language": "fr"}}, indent=1)


IN_ORDER = sorted(PARENTS, key=lineage)
TIERS = [f"Tier {level}" for level in range(1, 6)]
UNTIDY = 'xref: SHIP DB:1-2 "a [note"\nproperty_value: seeAlso http\\://a.example/b c\ncomment: {see} this! too\n'
FORMS = {
    "term,parent": pairs(["term", "parent"]),
    "concept;broader": pairs(["Concept", "Broader"], ";"),
    "categories under a title": "Our fleet\n\n" + pairs(["Category", "Parent Category"], "\t"),
    "any name beside parent": pairs(["vessel", "is_a"]),
    "trailing commas": pairs(["child", "parent"]).replace("\n", ",\n"),
    "pandas' index": pd.read_csv(io.StringIO(pairs(["name", "parent"]))).to_csv(),
    "a parent retyped": pairs(["term", "parent"]).replace("ferry,boat", "ferry,Boat."),
    "pandas' ids": table(["id", "name", "parent"], lambda n: [IDS[n], n, PARENTS[n] and float(IDS[PARENTS[n]])]),
    "no header": table(None, lambda label: [PARENTS[label], label], "\t", list(PARENTS)[1:]),
    "ids": table(
        ["id", "name", "parent_id", "Description"], lambda n: [IDS[n], n, IDS.get(PARENTS[n], ""), "A thing."]
    ),
    "ids, and parents by name": table(["code", "title", "parent"], lambda n: [IDS[n], n, PARENTS[n]]),
    "ids and tiers": "Relational ID System,,,Tiered Categories\n"
    + table(["Unique ID", "Parent", "Name", *TIERS], lambda n: [IDS[n], IDS.get(PARENTS[n], ""), n, *levels(n)]),
    "levels": table(TIERS, levels, labels=["canoe", "glider", "car ferry"]),
    "steps": table(TIERS, lambda label: [""] * (len(lineage(label)) - 1) + [label], labels=IN_ORDER),
    "levels without a header": table(None, lambda label: [IDS[label], *lineage(label)]),
    "workbook": workbook(),
    "paths": "# Fleet\n" + "\n".join(" > ".join(lineage(label)) for label in PARENTS),
    "paths retyped": "craft > boat > canoe\nCraft\xa0> Boat > ferry > car ferry\ncraft>aircraft>glider",
    "paths with ids": "".join(f"{IDS[label]} - {' > '.join(lineage(label))}\r\n" for label in PARENTS),
    "a column of paths": table(["Path", "note"], lambda label: ["::".join(lineage(label)), "-"]),
    "tabs": "\n".join("\t" * (len(lineage(label)) - 1) + label for label in IN_ORDER),
    "bullets": "".join(f"{'  ' * (len(lineage(label)) - 1)}- {label}\n\n" for label in IN_ORDER),
    "skos": skos(),
    "skos beside a subclass": skos(extra=":Kind rdfs:subClassOf skos:Concept ."),
    "skos-xl": skos(label="xl:prefLabel [ xl:literalForm {} ]"),
    "iso 25964": skos(link="iso:broaderGeneric"),
    "relative": skos(base="#"),
    "skos as xml": rdflib.Graph().parse(data=skos()).serialize(format="xml"),
    "json-ld": json_ld(as_list=False),
    "json-ld as a list": json_ld(as_list=True),
    "obo": obo(),
    "untidy obo": obo("date: last spring\n", UNTIDY),
    "obo with an idspace": obo(f"idspace: CR {EX}\n"),
    **{syntax: owl(syntax) for syntax in ("rdf", "owx", "ofn", "omn")},
    "turtle": rdflib.Graph().parse(data=owl("rdf"), format="xml").serialize(),
}


def saved(folder, content, name="input"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def links_in(ontology):
    return {(ontology.labels[subject], ontology.labels[above.target]) for subject, above in ontology.axioms}
