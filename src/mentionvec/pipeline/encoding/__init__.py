"""From mentions to vectors."""
