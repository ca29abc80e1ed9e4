"""Growing a user's ontology: the ranker, the reasoner, and `complete`, `place` and `accept`."""
