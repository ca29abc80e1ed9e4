# For words that are not English. It reads no dictionary, but does read the word list's own definitions.
format_version: 2
views:
  - {name: word, strategy: DEF, encoding: POOLED, senses: 0, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
