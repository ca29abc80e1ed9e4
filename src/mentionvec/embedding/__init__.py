"""From words to their vectors: recipes, their views, and the `Embedder` that fits and applies them."""
