"""Finding the terms of a corpus, by counts alone."""

DEFAULT_COUNT = 300
