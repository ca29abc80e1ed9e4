"""The stages, in their order: corpus, selection, encoding, filtering, and then evaluation or completion."""
