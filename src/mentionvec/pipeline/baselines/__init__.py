"""Word vectors that use no language model."""
