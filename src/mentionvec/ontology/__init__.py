"""Ontology completion: which templates of rules a concept fills."""
