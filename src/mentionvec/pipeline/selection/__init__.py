"""From sentences to the mentions that represent each word."""
