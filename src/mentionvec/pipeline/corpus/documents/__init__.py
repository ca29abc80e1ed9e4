"""The text of documents as people have them. Each library is imported only when a file needs it."""
