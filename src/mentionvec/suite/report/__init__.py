"""Renderers of documents, as Markdown, LaTeX, a page or a plot. They know no paper."""
