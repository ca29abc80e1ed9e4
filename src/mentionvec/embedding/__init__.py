"""Vectors for a list of words, from the same stages as the workflow."""
