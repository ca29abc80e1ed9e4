"""From mention vectors to word vectors, leaving out the mentions that mislead."""
