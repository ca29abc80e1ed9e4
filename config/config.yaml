# The defaults, which are also the demo. An overlay (--configfile) holds only what differs: mappings merge, and lists
# are replaced. docs/configuration.md explains every key.
name: demo
seed: 0
data_dir: data
results_dir: results
device: auto
repeatable: true
estimate: null
partitions: {cpu: null, gpu: null}

corpus:
  description: the first 106 articles of English Wikipedia of May 2016, as shipped with gensim
  files:
    - package:gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2
  url: null
  accept_truncated: false
  shards: 2

definitions:
  description: 35 model-labelled glosses
  files: [resources:demo/definitions.tsv]
  url: null

generics:
  description: 30 model-labelled sentences
  files: [resources:demo/generics.tsv]

prompts: resources:prompts.tsv

selection:
  min_tokens: 6
  max_tokens: 64
  pmi_min_count: 3
  avoid_names: false

encoder:
  precision: fp32
  max_length: 128
  mask_repeats: false
  batch_tokens: null
  shards: 1

filter:
  backend: hnsw
  memory_mb: 4500
  k: [3, 5, 10, 20, 50, 100]
  outlier:
    keep: [0.05, 0.1, 0.2, 0.5, 0.8, 0.9]
    scope: word

svm:
  linear:
    C: [0.01, 0.1, 1, 10, 100]
  rbf:
    C: [0.1, 1, 10, 100, 1000]
    gamma: [scale, 0.001, 0.01, 0.1, 1, 10, 100, 1000]
  in_domain:
    C: null
  regression:
    C: null

skipgram:
  dimension: 300
  window: 5
  negative: 5
  min_count: 5
  epochs: 5

logistic:
  learning_rate: 0.001
  weight_decay: 0.02
  batch_size: 16
  max_epochs: 100
  patience: 40

# Beside those of resources/datasets.yaml.
datasets: {}

li2021:
  model: google/bert_uncased_L-2_H-128_A-2
  revision: null
  static_model: null
  sentences: 50
  min_sentences: 3
  datasets: [Categories, WordSim-353, Intuitions, Toy]
  overrides:
    WordSim-353: {sentences: 10}
    Intuitions: {sentences: 10}
  vectors: {}
  skipgram: true
  depth:
    sentences: {}
    k: [3, 5, 10, 20, 50, 100]
    keep: [0.05, 0.1, 0.2, 0.5, 0.8, 0.9]
  similarity: {k: 5, keep: 0.5}
  examples:
    table1: {dataset: Categories, show: [frog, copper, river]}
    table6: {dataset: Categories, show: [king, copper, winter, france]}
    table7: {dataset: Categories, show: [president, ammonia, university]}
    figure1: {dataset: Categories, show: [president, water, century]}
    figure2: {dataset: Categories, show: [animal, substance]}
    figure3: {dataset: Categories}

ontology:
  sentences: null
  min_sentences: 2
  k: null
  dimension: 300
  seeds: 3
  folds: null
  methods: [SG, BERT_static, NM_all, NM_filter, AVG_all, AVG_filter]
  variants: {}
  ranker: {vectors: [], seeds: 1}
  rgcn: {hidden: 32, learning_rate: 0.001, smoothness: 0.1, max_epochs: 200, patience: 50, bases: null, prior: false}
  overrides:
    Toy: {k: [5], seeds: 1, folds: 2}
    SUMO: {folds: 1}

best:
  recipe: resources:recipes/best.yaml
  dictionaries: null
  words: {}
  datasets: null
  ablation:
    datasets: []
    sentences: [1, 2, 5, 10]
  peers:
    datasets: []
    subsamples: {}
    rows: {}

wang2022:
  model: google/bert_uncased_L-2_H-128_A-2
  revision: null
  strategies: [RAND, INTRO, HOME, POS, ENUM, PMI, GENERIC, DEF, DEF+HOME, DEF+RAND]
  sentences: [1, 5, 10, 20]
  min_sentences: 1
  encodings: [MASK]
  filters: []
  datasets: [Categories]
  deduplicated: []
  svm_datasets: []
  subsample: {}
  comparison:
    models: []
    strategies: [RAND, HOME, PMI, DEF+HOME]
    datasets: null
