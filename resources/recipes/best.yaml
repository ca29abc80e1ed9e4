# The default, chosen on validation data. docs/vectors.md explains it.
format_version: 4
views:
  - name: glosses
    strategy: DEF
    encoding: POOLED
    senses: 12
    model: sentence-transformers/all-MiniLM-L6-v2
    weight_without_sense: 0.55
  - name: term
    strategy: DEF
    encoding: POOLED
    senses: 0
    frame: "a kind of thing: {word}"
    model: sentence-transformers/all-mpnet-base-v2
    weight: 0.7
    weight_without_sense: 1.2
  - name: kind
    strategy: PROMPT
    prompts: [kind_in_context]
    senses: 1
    fill: false
    weight: 0.7
    weight_without_sense: 0.4
  - name: mentions
    strategy: ENUM
    frame: "{word} and other [MASK]"
    windows: true
    optional: true
    joins: kind
    weight_without_sense: 2
    by_coverage: true
remove_rarity: true
loose_look_up: true
reject_senses: true
