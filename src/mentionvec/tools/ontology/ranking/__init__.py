"""A learnt ranker of (concept, template) pairs. It is trained to recover known pairs that were hidden."""
