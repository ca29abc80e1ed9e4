"""What a group of terms might be called: by their own words, by their glosses, and by a masked model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING

from mentionvec.core.records import PLACEHOLDER, Mention, spelling
from mentionvec.core.stop_words import STOP_WORDS
from mentionvec.pipeline.selection.prompts import Noun

if TYPE_CHECKING:
    from mentionvec.pipeline.encoding.encoder import Encoder

Support = dict[str, float]  # for each candidate, how much speaks for it, from 0 to 1
_FRAMES = ("{}, and other " + PLACEHOLDER + ".", "Many " + PLACEHOLDER + ", such as {}.")
_SHOWN = 4  # members in one prompt
_PIECES = 20  # predicted for a prompt
_FROM_EACH_SOURCE = 5
_LEAST_SHARE = 0.12  # of the members that have a word in common
# They fit any group, and so name one only after a modifier.
_VAGUE = frozenset({
    "things", "items", "objects", "types", "kinds", "forms", "others", "species", "products", "materials", "varieties",
    "examples", "terms", "words", "stuff", "groups", "elements", "features", "factors", "aspects",
    "activities", "uses", "structures", "people", "persons", "areas", "parts", "ones", "pieces", "members", "states",
})  # fmt: skip
# As modifiers, they narrow nothing.
_IDLE = frozenset({
    "related", "similar", "various", "common", "associated", "specialized", "specialised", "special", "miscellaneous",
    "small", "large", "major", "minor", "popular", "useful", "important", "general", "different", "basic", "specific",
    "rare", "abnormal", "severe",
})  # fmt: skip
_UNCOUNTED = re.compile(r"\w{3}(ing|ea|ia|sis|itis)$")  # bleeding, nausea, anemia
_WORD = re.compile(r"[^\W\d_][\w'+#-]*")
_OPENING = re.compile(r"^(?:(?:any|one) of |(?:an?|the) (?:\w+ )?(?:kind|type|form|species|variety|piece) of )", re.I)
# The genus ends at punctuation, a preposition, a relative word or a participle.
_AFTER_GENUS = re.compile(
    r"[,;:.(]| (?:of|with|without|that|which|who|whose|for|in|on|from|to|by|at|as|made|found|native|having|\w+ly"
    r"|\w{2,}ed (?:to|for|in|by|with|as|on|from)|\w{3,}ing (?:an?|the|of|in|to))\b"
)


def candidates_of(members: Sequence[str], glosses: Iterable[str], predicted: Support) -> Support:
    """A member's own name is none, since it says nothing of the others."""
    terms = [[_folded(word) for word in _WORD.findall(re.sub(r"\(.*?\)", "", spelling(term)))] for term in members]
    heads = _shared([_endings(words) for words in terms if len(words) > 1], len(terms))
    genera = _shared([_endings(_genus(gloss)) for gloss in glosses], len(terms))
    modifiers = _shared([set(words[:-1]) - STOP_WORDS - _IDLE for words in terms], len(terms))
    support: Support = defaultdict(float)
    nouns = {noun: share for noun, share in predicted.items() if noun not in modifiers or noun in heads}
    for source in (heads, genera, nouns):
        for name, share in source.items():
            support[name] = min(support[name] + share, 1)
    for (modifier, share), noun in product(modifiers.items(), best_nouns(support, 3)):
        if _plural(modifier) != noun:
            support[f"{modifier} {noun}"] = max(support[f"{modifier} {noun}"], min(share, support[noun]))
    own = {form.lower() for term in members for form in (spelling(term), Noun.of(term).plural)}
    return {name: share for name, share in support.items() if name not in own or name in heads}


def best_nouns(support: Support, count: int) -> list[str]:
    return sorted((name for name in support if " " not in name), key=lambda name: -support[name])[:count]


def all_candidates(
    groups: Sequence[Sequence[str]], glosses: Sequence[Sequence[str]], encoder: "Encoder"
) -> list[Support]:
    """The model is asked twice: for a group's noun, and then for a word that narrows it, as in "urinary symptoms"."""
    nouns = _predicted([_prompts(members, _FRAMES) for members in groups], encoder)
    candidates = list(map(candidates_of, groups, glosses, nouns))
    heads = [next(iter(best_nouns(support, 1)), "things") for support in candidates]
    frames = ([f"{{}}, and other {PLACEHOLDER} {head}."] for head in heads)
    modifiers = _predicted(list(map(_prompts, groups, frames)), encoder)
    for support, head, of_group in zip(candidates, heads, modifiers, strict=True):
        for modifier, share in islice(of_group.items(), _FROM_EACH_SOURCE):
            if modifier not in _IDLE and _plural(modifier) != head:
                support[f"{modifier} {head}"] = max(support.get(f"{modifier} {head}", 0), share / 2)
    usable = [{name: share for name, share in support.items() if _is_telling(name)} for support in candidates]
    of_the_rest = _of_the_rest(usable)
    return [support | of_the_rest for support in usable]


def _is_telling(name: str) -> bool:
    return name not in _VAGUE and not name.endswith((" others", " ones"))


def _of_the_rest(candidates: Sequence[Support]) -> Support:
    """Such as "other software", after the nouns that most groups have, for a group that has no good name of its own."""
    shares: Support = defaultdict(float)
    for support in candidates:
        for noun in best_nouns(support, _FROM_EACH_SOURCE):
            shares[noun] += 1 / len(candidates)
    return {f"other {noun}": shares[noun] for noun in best_nouns(shares, 3) if len(candidates) > 2}


def _predicted(prompts: Sequence[Sequence[Mention]], encoder: "Encoder") -> list[Support]:
    """For each group, the words that a masked model puts in its prompts, by their reciprocal ranks."""
    predictions = iter(encoder.predict([prompt for of_group in prompts for prompt in of_group], _PIECES))
    names = []
    for of_group in prompts:
        votes: Support = defaultdict(float)
        for pieces in islice(predictions, len(of_group)):
            words = (piece.lower() for piece in pieces if piece.isalpha() and len(piece) > 2)
            for rank, word in enumerate((word for word in words if word not in STOP_WORDS), 1):
                votes[word] += 1 / rank / len(of_group)
        best = sorted(votes, key=lambda word: -votes[word])[: 2 * _FROM_EACH_SOURCE]
        names.append({word: votes[word] for word in best})
    return names


def _shared(by_member: Sequence[Iterable[str]], members: int) -> Support:
    counts = Counter(phrase for phrases in by_member for phrase in sorted(set(phrases)))
    common = counts.most_common(_FROM_EACH_SOURCE)
    return {phrase: count / members for phrase, count in common if count >= max(2, _LEAST_SHARE * members)}


def _endings(words: Sequence[str]) -> list[str]:
    """A phrase's head noun, alone and after its last modifier, in the plural."""
    if not words or words[-1] in STOP_WORDS:
        return []
    head = _plural(words[-1])
    return [head, *(f"{modifier} {head}" for modifier in words[-2:-1] if modifier not in STOP_WORDS)]


def _genus(gloss: str) -> list[str]:
    """The words of the phrase that opens a gloss, such as "a nocturnal bird" before "of prey"."""
    phrase = _AFTER_GENUS.split(_OPENING.sub("", gloss), maxsplit=1)[0]
    return list(map(_folded, _WORD.findall(phrase)))


def _plural(noun: str) -> str:
    return noun if _UNCOUNTED.search(noun) else Noun.of(noun).plural


def _folded(word: str) -> str:
    """In lower case, unless it has inner capitals, as SQL has."""
    return word.lower() if word[1:].islower() or len(word) == 1 else word


def _prompts(members: Sequence[str], frames: Sequence[str]) -> list[Mention]:
    """Each frame, with the most typical members and then with the next few."""
    plurals = [Noun.of(word).plural for word in members[: 2 * _SHOWN]]
    parts = [plurals[:_SHOWN], plurals[_SHOWN:]] if len(plurals) > _SHOWN + 1 else [plurals]
    prompts = []
    for part, frame in product(parts, frames):
        text = frame.format(", ".join(part).replace(PLACEHOLDER, ""))
        start = text.index(PLACEHOLDER)
        prompts.append(Mention("", text, start, start + len(PLACEHOLDER)))
    return prompts
