# A baseline: the word alone through a sentence encoder.
format_version: 2
views:
  - {name: word, strategy: DEF, encoding: POOLED, senses: 0, model: sentence-transformers/all-MiniLM-L6-v2}
centre: false
