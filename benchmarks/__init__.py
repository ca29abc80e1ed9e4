"""Each heavy stage beside its best peer. See docs/results.md."""
