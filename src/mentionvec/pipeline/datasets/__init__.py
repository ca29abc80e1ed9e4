"""From the publishers' files, and users' own, to datasets of classes, ratings and pairs."""
