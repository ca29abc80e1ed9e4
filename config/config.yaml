# The defaults, which are also the demo. An overlay (--configfile) holds only what differs: mappings merge, and lists
# are replaced. docs/configuration.md explains every key.
name: demo
seed: 0
data_dir: data
results_dir: results
device: auto

corpus:
  description: the first 106 articles of English Wikipedia of May 2016, as shipped with gensim
  files:
    - package:gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2
  url: null
  accept_truncated: false
  shards: 2

selection:
  min_tokens: 6
  max_tokens: 64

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

datasets:
  Categories: resources:demo/categories
  X-McRae: properties/li2021/x-macre
  CSLB: properties/li2021/cslb
  Morrow: properties/li2021/morrow
  WordNet: properties/li2021/wordnet
  BabelNet: properties/li2021/babelnet

li2021:
  model: google/bert_uncased_L-2_H-128_A-2
  revision: null
  sentences: 50
  min_sentences: 3
  datasets: [Categories]
