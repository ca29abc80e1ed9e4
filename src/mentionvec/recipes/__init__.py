"""Word vectors as combinations of views. This method is ours, and in neither paper."""
