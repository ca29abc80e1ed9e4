"""The language of a text."""

from functools import cache
from typing import Any

from mentionvec.core.languages import ENGLISH, LAST_LATIN, language_code, length_in_words
from mentionvec.core.records import Page
from mentionvec.core.stop_words import STOP_WORDS

_SAMPLE_CHARACTERS = 2000
_LONG_SENTENCE = 40  # bytes; headings and cells say little of a language
_ENGLISH_SHARE = 0.2  # of function words. English prose has twice as many, and other languages under half as many
_LEAST_PROBABILITY = 0.95
_WRITTEN_AS = {"wuu": "zh", "yue": "zh"}
_LEAST_OF_A_DOCUMENT = 500  # characters, to go against the rest of its corpus


def sample_of(page: Page) -> str:
    """Some sentences from all parts of it, since an abstract may be in another language."""
    sentences = [sentence for sentence in page.sentences if len(sentence.encode()) >= _LONG_SENTENCE] or page.sentences
    step = sum(map(len, sentences)) // _SAMPLE_CHARACTERS + 1
    return " ".join(sentences[::step])[:_SAMPLE_CHARACTERS]


def identify(text: str) -> str | None:
    """None if it is unclear. Plain English is known without the model, which is slow to load."""
    words = text.lower().split()
    if sum(word in STOP_WORDS for word in words) >= _ENGLISH_SHARE * length_in_words(text):
        return ENGLISH
    label, probability = _identifier().classify(text)
    is_other_script = 2 * sum(character > LAST_LATIN for character in text) > len(text)  # so any guess beats English
    if label == "zxx" or (probability < _LEAST_PROBABILITY and not is_other_script):
        return None
    return language_code(_WRITTEN_AS.get(label, label))


def foreign_language(page: Page, language: str) -> str | None:
    """That of a page which is clearly not in its corpus's."""
    sample = sample_of(page)
    found = identify(sample) if len(sample) >= _LEAST_OF_A_DOCUMENT else None
    return None if found == language else found


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
