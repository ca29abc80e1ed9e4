"""A map of words, as one page that needs no other file, or as a picture."""

QUOTED_SENTENCES = 3  # of each word
