# Every table from public downloads, on a laptop's processor. The sizes are those of sample.yaml.
name: simple
repeatable: false  # skip-gram would take too long on one thread
estimate: >-
  From an empty folder, all of this configuration downloads about 7 GB, most of it models. It is projected to need
  25 GB of disk, 16 GB of memory, and a night on four to eight x86 cores. On other processors, set
  encoder.precision to fp32, which takes twice as long. A stopped run goes on where it was.

corpus:
  description: a monthly export of Simple English Wikipedia
  files: [wikipedia/simplewiki]
  # Used if data_dir has no such folder. The newest complete export is taken.
  url: https://dumps.wikimedia.org/other/mediawiki_content_current/simplewiki/
  shards: 4

definitions:
  description: the noun senses of Wiktionary of 2023
  files: [definitions/wiktionary-2023-nouns-all-senses.tsv]

generics:
  description: GenericsKB
  files: [generics/GenericsKB.tsv]

encoder:
  precision: int8

filter:
  backend: auto
  k: [3, 5, 10]
  outlier: {keep: [0.5, 0.9]}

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
  datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet, SemEval, SimLex, WordSim, Glasgow, ANEW,
             Wine, Economy, Olympics, Transport, SUMO]
  overrides:
    X-McRae: {sentences: 50, min_sentences: 10}
    CSLB: {classes: 50}
    Morrow: {sentences: 20}
    WordNet: {words: 2500}
    BabelNet: {words: 2000}
    Glasgow: {words: 800}
  depth:
    sentences: {X-McRae: [20, 100, 500], Morrow: [20, 100]}
  vectors: {GloVe: vectors/glove.6B.300d.txt}
  examples:
    table1: {dataset: X-McRae, show: [banana, hammer, violin, owl]}
    table6: {dataset: WordNet, show: [saint, emeritus, rent, austrian]}
    table7: {dataset: X-McRae, show: [banana, hammer, violin, owl]}
    figure1: {dataset: Morrow, show: [sapling, cockroach, mosquito]}
    figure2: {dataset: CSLB, show: [is_eaten_edible, made_of_metal]}
    figure3: {dataset: CSLB}

ontology:
  k: [3, 5]
  ranker: {vectors: [BEST, AVG_filter]}
  variants:
    backoff: {methods: [AVG_filter], back_off: true, seeds: 1}
    tuned:
      methods: [AVG_filter]
      rgcn: &tuned {smoothness: 0.001, prior: true, learning_rate: 0.003, max_epochs: 100, patience: null}
  overrides:
    SUMO: {k: [3], seeds: 1, rgcn: {<<: *tuned, bases: 16}}

best:
  dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv, wordnet/data.noun]
  peers:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    subsamples: {CSLB: {words: 900, classes: 50}, Morrow: {words: 700}, WordNet: {words: 900}, BabelNet: {words: 900}}
    rows:
      300-dimensions: {dimension: 300}
      without-WordNet: {dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv]}
      no-dictionary: {dictionaries: []}
      fast: {recipe: fast}
      best-1: {recipe: best-1}
      bert-large: {model: google-bert/bert-large-uncased}
      roberta-large: {model: FacebookAI/roberta-large}
      ModernBERT: {model: answerdotai/ModernBERT-base, precision: fp32}
      MiniLM-glosses: {recipe: joined-glosses, model: sentence-transformers/all-MiniLM-L6-v2}
      MiniLM-word: {recipe: bare-word, model: sentence-transformers/all-MiniLM-L6-v2}
      mpnet-glosses: {recipe: joined-glosses, model: sentence-transformers/all-mpnet-base-v2}
      mpnet-word: {recipe: bare-word, model: sentence-transformers/all-mpnet-base-v2}
      model2vec: {distilled: true}
  ablation:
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
