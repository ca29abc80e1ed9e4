# The default's view of glosses alone, with fewer senses.
format_version: 2
views:
  - {name: glosses, strategy: DEF, encoding: POOLED, senses: 2, model: sentence-transformers/all-MiniLM-L6-v2}
remove_rarity: true
