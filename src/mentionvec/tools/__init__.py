"""The jobs that word vectors are for: expanding, labelling, clustering and mapping terms, and growing ontologies."""
