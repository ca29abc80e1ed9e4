"""Reading and editing ontologies, with a file for each syntax."""
