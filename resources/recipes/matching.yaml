# What `match` reads: a name with its definition or its first senses in a dictionary, or else alone.
format_version: 4
views:
  - {name: glosses, strategy: DEF, encoding: POOLED, senses: 4, model: sentence-transformers/all-mpnet-base-v2}
centre: false
loose_look_up: true
