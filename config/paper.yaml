# The papers' models, sizes and grids on full Wikipedia. docs/performance.md projects its time, memory and disk.
name: paper
repeatable: false  # skip-gram would take too long on one thread
estimate: >-
  From an empty folder, all of this configuration downloads about 55 GB. It is projected to need 650 GB of disk, 32 GB
  of memory, and 8 hours or more on 16 cores and one H100.

corpus:
  description: a monthly export of English Wikipedia
  files: [wikipedia/enwiki]
  # Used if data_dir has no such folder. The newest complete export is taken.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiki/
  shards: 32

definitions:
  description: a monthly export of English Wiktionary
  files: [definitions/enwiktionary]
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/enwiktionary/

generics:
  description: GenericsKB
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
  depth:
    sentences: {X-McRae: [20, 100, 500], Morrow: [20, 100, 500]}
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
      bert-base: {model: google-bert/bert-base-uncased}
      roberta-large: {model: FacebookAI/roberta-large}
      ModernBERT: {model: answerdotai/ModernBERT-base}
      MiniLM-glosses: {recipe: joined-glosses, model: sentence-transformers/all-MiniLM-L6-v2}
      MiniLM-word: {recipe: bare-word, model: sentence-transformers/all-MiniLM-L6-v2}
      mpnet-glosses: {recipe: joined-glosses, model: sentence-transformers/all-mpnet-base-v2}
      mpnet-word: {recipe: bare-word, model: sentence-transformers/all-mpnet-base-v2}
      model2vec: {distilled: true}
  ablation:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    sentences: [1, 5, 20, 100, 500]

wang2022:
  model: google-bert/bert-base-uncased
  encodings: [MASK, AVG, LAST]
  datasets: [MC, CSLB, SS, BD]
  deduplicated: [SS]
  svm_datasets: [X-McRae]
  comparison:
    models: [google-bert/bert-large-uncased, FacebookAI/roberta-base, FacebookAI/roberta-large]
