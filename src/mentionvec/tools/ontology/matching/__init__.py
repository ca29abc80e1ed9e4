"""Which terms mean the same."""
