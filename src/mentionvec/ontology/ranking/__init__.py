"""A learnt ranker of (concept, template) pairs. It learns to find again what it has hidden of the known ones."""
