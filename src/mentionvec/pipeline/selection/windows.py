"""The part of a long sentence that lies around a mention, and frames for the mention."""

from mentionvec.core.records import PLACEHOLDER, Mention

_MARGIN = 200  # characters on each side
WORD_FIELD = "{word}"
_AND_OTHER_FIELD = "{and other}"
_AND_OTHER = {
    **{"bg": "и други", "ca": "i altres", "cs": "a další", "da": "og andre", "de": "und andere", "el": "και άλλα"},
    **{"en": "and other", "es": "y otros", "fa": "و دیگر", "fi": "ja muut", "fr": "et autres", "hi": "और अन्य"},
    **{"hu": "és más", "it": "e altri", "ja": "などの", "nb": "og andre", "nl": "en andere", "pl": "i inne"},
    **{"pt": "e outros", "ro": "și alte", "ru": "и другие", "sv": "och andra", "tr": "ve diğer", "uk": "та інші"},
    **{"zh": "和其他"},
}


def window_of(mention: Mention, margin: int = _MARGIN) -> Mention:
    """Cut between words, where there are spaces."""
    sentence = mention.sentence
    start = max(mention.start - margin, 0)
    stop = mention.end + margin
    if start:
        start = sentence.find(" ", start, mention.start) + 1 or start
    if stop < len(sentence) and " " in sentence[mention.end : stop]:
        stop = sentence.rfind(" ", mention.end, stop)
    return Mention(mention.word, sentence[start:stop], mention.start - start, mention.end - start)


def excerpt_of(mention: Mention) -> Mention:
    """A window for people to read, with a mark where it is cut."""
    window = window_of(mention)
    before = "… " if window.start < mention.start else ""
    after = " …" if len(window.sentence) - window.end < len(mention.sentence) - mention.end else ""
    return Mention(window.word, before + window.sentence + after, window.start + len(before), window.end + len(before))


def frame_in(language: str, frame: str) -> str:
    """With that language's words for "{and other}". Where they aren't known, the word itself is to be masked."""
    if _AND_OTHER_FIELD not in frame:
        return frame
    return frame.replace(_AND_OTHER_FIELD, _AND_OTHER[language]) if language in _AND_OTHER else WORD_FIELD


def framed(mention: Mention, frame: str) -> Mention:
    """With a frame such as "{word} and other [MASK]" in the word's place, and its placeholder as the span."""
    if frame == WORD_FIELD:
        return mention
    sentence = mention.sentence
    word = sentence[mention.start : mention.end]
    before, after = (side.replace(WORD_FIELD, word) for side in frame.split(PLACEHOLDER))
    opening = sentence[: mention.start] + before
    text = opening + PLACEHOLDER + after + sentence[mention.end :]
    return Mention(mention.word, text, len(opening), len(opening) + len(PLACEHOLDER))
