# The papers' models, sizes and grids on full Wikipedia. docs/performance.md projects its time, memory and disk.
name: paper
repeatable: false  # skip-gram would take too long on one thread

corpus:
  description: English Wikipedia of December 2026
  files: [wikipedia/enwiki]
  # Used if data_dir has no such folder. Wikimedia keeps only recent exports, so you may need a later month.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/2026-12-01/xml/bzip2/
  shards: 32

definitions:
  description: English Wiktionary of December 2026
  files: [definitions/enwiktionary]
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiktionary/2026-12-01/xml/bzip2/

generics:
  description: GenericsKB
  # You supply this one, from https://allenai.org/data/genericskb.
  files: [generics/GenericsKB.tsv]

selection:
  pmi_min_count: 10

encoder:
  precision: bf16
  shards: 8

filter:
  backend: auto
  memory_mb: 16000

li2021:
  model: google-bert/bert-large-uncased
  sentences: 500
  min_sentences: 10
  datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet, SemEval, SimLex, WordSim, Glasgow, ANEW,
             Wine, Economy, Olympics, Transport, SUMO]
  # You supply this file. The run says where to get it.
  vectors: {GloVe: vectors/glove.6B.300d.txt}
  examples:
    table1: {dataset: X-McRae, show: [banana, hammer, violin, owl]}
    table6: {dataset: WordNet, show: [saint, emeritus, rent, austrian]}
    table7: {dataset: X-McRae, show: [banana, hammer, violin, owl]}
    figure1: {dataset: Morrow, show: [sapling, cockroach, mosquito]}
    figure2: {dataset: CSLB, show: [is_eaten_edible, made_of_metal]}
    figure3: {dataset: CSLB}

ontology:
  ranker: {vectors: [BEST, AVG_filter], seeds: 3}
  # SUMO's last layer has 644 million weights. With less than 16 GB for it, take the overrides of sample.yaml.
  variants:
    backoff: {methods: [AVG_filter], back_off: true}
    tuned:
      methods: [AVG_filter, BEST]
      rgcn: {smoothness: 0.001, prior: true, learning_rate: 0.003, max_epochs: 100, patience: null}

best:
  dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv, wordnet/data.noun]
  peers:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    rows:
      300-dimensions: {dimension: 300}
      without-WordNet: {dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv]}
      no-dictionary: {dictionaries: []}
      fast: {recipe: fast}
      best-1: {recipe: best-1}
      MiniLM-glosses: {recipe: joined-glosses, model: sentence-transformers/all-MiniLM-L6-v2}
      MiniLM-word: {recipe: bare-word, model: sentence-transformers/all-MiniLM-L6-v2}
      mpnet-glosses: {recipe: joined-glosses, model: sentence-transformers/all-mpnet-base-v2}
      mpnet-word: {recipe: bare-word, model: sentence-transformers/all-mpnet-base-v2}
      model2vec: {distilled: true}
  ablation:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    sentences: [1, 5, 20, 100, 500]
  comparison:
    datasets: [X-McRae]
    models: [google-bert/bert-base-uncased, FacebookAI/roberta-large, answerdotai/ModernBERT-base]
    sentence_models: [sentence-transformers/all-mpnet-base-v2]
    distilled_models: [google-bert/bert-large-uncased]

wang2022:
  model: google-bert/bert-base-uncased
  encodings: [MASK, AVG, LAST]
  datasets: [MC, CSLB, SS, BD]
  deduplicated: [SS]
  svm_datasets: [X-McRae]
  comparison:
    models: [google-bert/bert-large-uncased, FacebookAI/roberta-base, FacebookAI/roberta-large]
