# Real figures on two CPU cores. docs/data.md says what the corpus is, and what to use in its place.
name: sample

corpus:
  description: 13,812 English Wikipedia articles of 2015, and Simple English Wikipedia of 2017
  files: [wikipedia/text]
  shards: 4

definitions:
  description: first noun senses of 157,817 Wiktionary entries of 2023
  files: [definitions/wiktionary-2023-nouns-first-sense.tsv]

generics:
  description: 60,000 rows of GenericsKB, mostly one a term and without their sources
  files: [generics/GenericsKB-50k.3col.tsv, generics/GenericsKB-additional.3col.tsv]

encoder:
  precision: int8

filter:
  backend: auto

li2021:
  model: google-bert/bert-base-uncased
  sentences: 50
  min_sentences: 10
  datasets: [X-McRae]

wang2022:
  model: google-bert/bert-base-uncased
  encodings: [MASK, AVG, LAST]
  datasets: [MC, CSLB, SS, BD]
  deduplicated: [SS]
  svm_datasets: [X-McRae]
  subsample: {SS: 1500, BD: 2000}
  comparison:
    models: [FacebookAI/roberta-base]
    datasets: [MC]
