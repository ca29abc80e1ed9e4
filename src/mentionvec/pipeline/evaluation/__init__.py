"""From word vectors to scores."""
