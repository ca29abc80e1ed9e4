# For words that are not English. It reads no dictionary, but does read the word list's own definitions.
format_version: 4
views:
  - {name: word, strategy: DEF, encoding: POOLED, senses: 0, model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2}
  - name: mentions
    strategy: RAND
    frame: "{word} {and other} [MASK]"
    model: google-bert/bert-base-multilingual-cased
    windows: true
    optional: true
    weight: 2
    by_coverage: true
