"""Plain taxonomies: tables of parents or of levels, paths, and indented outlines."""
