"""From dump files to pages of clean sentences."""
