"""What a wikitext template contributes to running text."""

import re
from collections.abc import Callable
from functools import lru_cache

from mentionvec.pipeline.corpus.sentences import HOLE, SOFT_HOLE
from mentionvec.pipeline.corpus.units import render_conversion

Arguments = dict[str, str]  # by name; the positional ones under "1", "2", ...
Renderer = Callable[[Arguments], str]

_ARGUMENT = re.compile(r"\|((?:[^|\[]++|\[\[[^\[\]]*+\]\]|\[)*+)")
_NAMED = re.compile(r"\s*+([\w -]++)=")
# Marks for what depends on the text before a template. XML can't contain them.
_FRACTION = "\x04"
_TRANSCRIPTION = "\x05"
_AFTER_WHOLE_NUMBER = re.compile(rf"{_FRACTION}(?<=\d{_FRACTION})")
_AFTER_HEADWORD = re.compile(rf"(''',? *+){_TRANSCRIPTION}")
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905

# Footnotes, maintenance tags and icons: the sentence is whole without them.
_SILENT = re.compile(
    r"sfn\w*|efn.*|refn|rp?|ref|ref label|note|notetag|cref2?|#tag|cn|fact|citation|cite .*|.* needed|.*[ -]inline"
    r"|clarify|dubious|vague|when\??|who\??|where\??|which\??|why\??|by whom\??|according to whom|or|qn|dead link"
    r"|failed verification|verify .*|unreliable .*|better source|request quotation|update after|inflation[-/]fn"
    r"|self-published source|flag ?icon|anchor|extinct|shy|zwj|zwsp|wbr"
    r"|post-nominals|nihongo foot|defaultsort|displaytitle"
)
# Boxes and notices, which stand between paragraphs.
_BLOCK = re.compile(
    r".*(?:box|sidebar|stub)|infobox.*|main|main article|see also|further|about|for|other uses.*|redirect.*"
    r"|distinguish|short description|use .*|pp(?:-.*)?|(?:good|featured) article|italic title|toc.*|clear.*|-"
    r"|reflist|refimprove|more citations needed|multiple image|wide image|(?:block)?quote|cquote"
)
_CONSTANTS = {
    **dict.fromkeys(("nbsp", "nbs", "spaces", "space", "thinsp", "sp"), " "),
    **dict.fromkeys(("snd", "snds", "spnd", "spaced ndash", "spaced en dash", "dash"), " – "),
    **dict.fromkeys(("ndash", "en dash", "--"), "–"),
    **dict.fromkeys(("mdash", "mdashb", "em dash"), "—"),
    # As entities, so that they don't join the markup around them.
    **{"'": "&#39;", "'s": "&#39;s", "`": "&#39;", "=": "&#61;", "nbhyph": "-"},
    **{"' \"": '&#39;"', "'\"": '&#39;"', "\" '": '"&#39;', '-"': '"', "-'": "&#39;"},
}


def _positional(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdigit() and value]


def _argument(name: str, pattern: str = "{}") -> Renderer:
    def render(arguments: Arguments) -> str:
        value = arguments.get(name) or arguments.get("text")
        return pattern.format(value) if value else HOLE

    return render


def _last(arguments: Arguments) -> str:
    return (_positional(arguments) or [arguments.get("text", HOLE)])[-1]


def _joined(separator: str, prefix: str = "") -> Renderer:
    return lambda arguments: prefix + separator.join(_positional(arguments))


def _number(arguments: Arguments) -> str:
    value = arguments.get("1", HOLE)
    whole, point, fraction = value.partition(".")
    return f"{int(whole):,}{point}{fraction}" if re.fullmatch(r"-?[1-9]\d{3,20}", whole) else value


def _fraction(arguments: Arguments) -> str:
    match _positional(arguments):
        case [denominator]:
            return f"{_FRACTION}1/{denominator}"
        case [numerator, denominator]:
            return f"{_FRACTION}{numerator}/{denominator}"
        case [whole, numerator, denominator]:
            return f" {whole} {numerator}/{denominator}"
    return HOLE


def _formula(arguments: Arguments) -> str:
    """A charge after a count is raised, or the two would be one number."""
    *parts, last = _positional(arguments) or [""]
    start = "".join(parts)
    return start + (f"<sup>{last}</sup>" if start[-1:].isdigit() and last[:1].isdigit() else last)


def _quantity(arguments: Arguments) -> str:
    if "1" not in arguments or arguments.keys() - {"1", "u", "ul", "fmt"}:
        return HOLE
    return f"{arguments['1']} {arguments.get('u') or arguments.get('ul', '')}".strip()


def _as_of(arguments: Arguments) -> str:
    if "alt" in arguments:
        return arguments["alt"]
    month = arguments.get("2", "")
    month = {str(number): name for number, name in enumerate(_MONTHS, 1)}.get(month.lstrip("0"), month)
    opening = "Since" if arguments.get("since") else "As of"
    opening = "" if arguments.get("bare") else opening.lower() if arguments.get("lc") else opening
    return " ".join(filter(None, (opening, arguments.get("3", "").lstrip("0"), month, arguments.get("1", HOLE))))


def _ship(prefix: str) -> Renderer:
    return _argument("1", prefix.upper() + " {}")


_TRANSPARENT = (
    "nowrap nobr nobreak small smaller big large em strong sc smallcaps abbr tooltip mvar var code unicode iast "
    "keypress flag flagcountry flagu notatypo typo ill nihongo italic noitalic nobold oldstyledate"
)
_RENDERERS: dict[str, Renderer] = {
    **dict.fromkeys((*_TRANSPARENT.split(), "interlanguage link", "visible anchor", "not a typo"), _argument("1")),
    **dict.fromkeys(("convert", "cvt"), lambda a: render_conversion(_positional(a), a.get("adj") == "on") or HOLE),
    **dict.fromkeys(("lang", "langx", "rtl-lang", "wikt-lang", "script"), _argument("2")),
    **dict.fromkeys(("transl", "transliteration", "tlit", "w"), _last),
    **dict.fromkeys(("frac", "sfrac", "fraction"), _fraction),
    **dict.fromkeys(("as of", "asof"), _as_of),
    **dict.fromkeys(("circa", "c."), _joined("–", "c. ")),
    **dict.fromkeys(("us$", "usd"), _argument("1", "US${}")),
    **dict.fromkeys(("linktext", "sic"), _joined("")),
    **{prefix: _ship(prefix) for prefix in ("uss", "hms", "rms", "ss", "mv")},
    "sup": _argument("1", "<sup>{}</sup>"),
    "sub": _argument("1", "<sub>{}</sub>"),
    "chem": _formula,
    "ipa": lambda _: _TRANSCRIPTION,
    "bce": _argument("1", "{} BCE"),
    "ce": _argument("1", "{} CE"),
    "formatnum": _number,
    "val": _quantity,
}


@lru_cache(maxsize=8192)
def _look_up(written_name: str) -> Renderer | str:
    name = " ".join(written_name.replace("_", " ").lower().split())
    if name in _RENDERERS:
        return _RENDERERS[name]
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name.startswith(("lang-", "script/")):
        return _argument("1")
    if name.startswith(("ipac-", "ipa-")) or name in ("respell", "pronunciation", "audio"):
        return SOFT_HOLE
    if _SILENT.fullmatch(name):
        return ""
    return "\n\n" if _BLOCK.fullmatch(name) else HOLE


def parse_arguments(text: str) -> Arguments:
    """A template's arguments, from the text that follows its name."""
    arguments = {}
    position = 0
    for argument in _ARGUMENT.findall(text):
        named = _NAMED.match(argument)
        if named:
            arguments[named[1].strip()] = argument[named.end() :].strip()
        else:
            position += 1
            arguments[str(position)] = argument.strip()
    return arguments


def joined_to_text(text: str) -> str:
    """Part a fraction from its whole number. A transcription can go after the headword, but elsewhere is a noun."""
    if _FRACTION in text:
        text = _AFTER_WHOLE_NUMBER.sub(" ", text).replace(_FRACTION, "")
    if _TRANSCRIPTION in text:
        text = _AFTER_HEADWORD.sub(rf"\1{SOFT_HOLE}", text).replace(_TRANSCRIPTION, HOLE)
    return text


def render_template(body: str) -> str:
    """The text of `{{body}}`, or HOLE where it is unknown. Inner templates are already rendered."""
    name = body.partition("|")[0].partition(":")[0]  # a colon follows a parser function's name
    renderer = _look_up(name)
    if isinstance(renderer, str):
        return renderer
    return renderer(parse_arguments("|" + body[len(name) + 1 :]))
