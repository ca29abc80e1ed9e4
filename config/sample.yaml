# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# Real figures on two CPU cores. docs/results.md says what the corpus is, and what to use in its place.
extends: all-tables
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

# SS and BD have one seed: another draws other words, which take about an hour on two cores.
datasets:
  MC: {seeds: 3}
  wang2022.CSLB: {seeds: 3}

encoder:
  precision: auto

svm:
  rbf: {gamma: [scale, 0.001]}
  in_domain: {C: [0.01, 0.1, 1, 10]}
  regression: {C: [0.01, 0.1, 1]}

skipgram:
  epochs: 3

li2021:
  model: google-bert/bert-base-uncased
  static_model: google-bert/bert-large-uncased
  sentences: 10
  min_sentences: 5
  overrides:
    X-McRae: {sentences: 50, min_sentences: 10}
    Morrow: {sentences: 20}
    Glasgow: {words: 800}
  in_domain_subsamples: {CSLB: {classes: 50}, WordNet: {words: 2500}, BabelNet: {words: 2000}}
  depth:
    model: google-bert/bert-large-uncased
    sentences: {Morrow: null}
  vectors: {GloVe: vectors/glove.6B.50d.slice.txt}

ontology:
  k: [3, 5]
  ranker: {seeds: 3}
  variants:
    backoff: {seeds: 1}
  overrides:
    SUMO:
      k: [3]
      seeds: 1
      rgcn: {smoothness: 0.001, prior: true, learning_rate: 0.003, max_epochs: 100, patience: null, bases: 16}

best:
  peers:
    subsamples: {CSLB: {words: 900, classes: 50}, Morrow: {words: 700}, WordNet: {words: 900}, BabelNet: {words: 900}}
    rows:
      bert-large: {model: google-bert/bert-large-uncased}
  ablation:
    datasets: [X-McRae]

wang2022:
  subsample: {SS: 1500, BD: 2000}
  comparison:
    models: [FacebookAI/roberta-base]
    datasets: [MC]

tables:
  newer_models:
    title: Do li2021's findings hold for other models?
    datasets: [X-McRae]
    models: &models [google-bert/bert-base-uncased, google-bert/bert-large-uncased, FacebookAI/roberta-base,
                     answerdotai/ModernBERT-base, openai-community/gpt2]
    encodings: [MASK, LAST, STATIC]
    filters: [none, outlier, filter]
    sentences: [20]
    min_sentences: 10
    baselines: [{encoding: LAST}, {encoding: STATIC}, {filter: none}, {filter: outlier}]
  newer_masking:
    title: Does hiding the word help other models to tell broad categories apart?
    datasets: [WordNet]
    subsamples: {WordNet: {words: 1200}}
    models: *models
    encodings: [MASK, LAST, STATIC]
    sentences: [5]
    min_sentences: 5
    baselines: [{encoding: LAST}, {encoding: STATIC}]
  newer_strategies:
    title: Do wang2022's strategies beat a random sentence for other models?
    datasets: [X-McRae]
    models: [google-bert/bert-base-uncased, google-bert/bert-large-uncased, FacebookAI/roberta-base,
             answerdotai/ModernBERT-base]
    strategies: [RAND, HOME, PMI, DEF+HOME, POS, GENERIC]
    sentences: [1]
    baselines: [{strategy: RAND}]
  layers:
    title: Which layer knows what things are?
    datasets: [X-McRae]
    models: [google-bert/bert-base-uncased, openai-community/gpt2]
    encodings: [MASK, LAST]
    layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    sentences: [20]
    min_sentences: 10
    baselines: [{layer: 12}]
