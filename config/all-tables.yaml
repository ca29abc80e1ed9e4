# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# What sample, simple and paper share: every table, with its datasets and rows. They add a corpus, models and sizes.
repeatable: false  # skip-gram would take too long on one thread

filter:
  backend: auto

li2021:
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
  ranker: {vectors: [BEST, AVG_filter]}
  variants:
    backoff: {methods: [AVG_filter], back_off: true}
    tuned:
      methods: [AVG_filter]
      rgcn: {smoothness: 0.001, prior: true, learning_rate: 0.003, max_epochs: 100, patience: null}
    hidden:
      methods: [AVG_filter]
      back_off: true
      rgcn: {hide_rules: true, bases: 8, learning_rate: 0.01, max_epochs: 100, patience: 20}

best:
  dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv, wordnet/data.noun]
  corpus_datasets: [BabelNet]
  paired_datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
  peers:
    datasets: [X-McRae, CSLB, Morrow, WordNet, BabelNet]
    rows:
      300-dimensions: {dimension: 300}
      without-WordNet: {dictionaries: [definitions/wiktionary-2023-nouns-all-senses.tsv]}
      no-dictionary: {dictionaries: []}
      fast: {recipe: fast}
      best-1: {recipe: best-1}
      best-2: {recipe: best-2}
      roberta-large: {model: FacebookAI/roberta-large}
      ModernBERT: {model: answerdotai/ModernBERT-base}
      MiniLM-glosses: {recipe: joined-glosses, model: sentence-transformers/all-MiniLM-L6-v2}
      MiniLM-word: {recipe: bare-word, model: sentence-transformers/all-MiniLM-L6-v2}
      mpnet-glosses: {recipe: joined-glosses, model: sentence-transformers/all-mpnet-base-v2}
      mpnet-word: {recipe: bare-word, model: sentence-transformers/all-mpnet-base-v2}
      model2vec: {distilled: true}

wang2022:
  model: google-bert/bert-base-uncased
  encodings: [MASK, AVG, LAST]
  datasets: [MC, CSLB, SS, BD]
  deduplicated: [SS]
  svm_datasets: [X-McRae]
