# Real figures on two CPU cores. docs/data.md says what the corpus is, and what to use in its place.
name: sample

corpus:
  description: 13,812 English Wikipedia articles of 2015, and Simple English Wikipedia of 2017
  files: [wikipedia/text]
  shards: 4

filter:
  backend: auto

li2021:
  model: google-bert/bert-base-uncased
  sentences: 50
  min_sentences: 10
  datasets: [X-McRae]
