# Wang and others (2022). `tables/paper.py` explains the keys, and `__init__.py` the values that start with $.
name: wang2022
authors: Wang and others
url: https://aclanthology.org/2022.lrec-1.277/
introduction: >-
  wang2022 is Wang and others, “Sentence Selection Strategies for Distilling Word Embeddings from BERT”.
  A noun's vector is the mean of BERT's vectors for a few of its mentions, which a strategy picks.
published_file: published.tsv
verdict_note: >-
  A verdict pools all columns of the first table, in which MC and X-McRae count as one dataset.
  The poster doesn't say how it reads a word that is shown, so those claims have no
  published difference. The authors' code leaves a word visible when it fails to find it, which may be why POS and
  GENERIC trail in their results. Here it is always hidden.
check: wang2022.settings:check

defaults:
  paper: wang2022
  folder: wang2022
  model: $wang2022.model
  revision: $wang2022.revision
  sentences: $wang2022.sentences
  min_sentences: $wang2022.min_sentences
  subsamples: $wang2022.settings:subsamples
  filters: $wang2022.settings:filters
  classifier: logistic
  results: wang2022.results:results

tables:
  wang2022_poster1:
    id: poster1
    title: "wang2022, first table: strategies by number of sentences"
    about: If only a few of a word's sentences can be read, which should they be? Each strategy picks n of them.
    strategies: $wang2022.strategies
    encodings: $wang2022.encodings
    parts:
      - id: poster1
        datasets: $wang2022.datasets
      - id: poster1-dedup
        column_title: "{} without leak"
        datasets: $wang2022.deduplicated
        deduplicate: true
      - id: poster1-svm
        column_title: "{}, SVM"
        datasets: $wang2022.svm_datasets
        classifier: linear
    published_by: [strategy, encoding, n_sentences]
    same_datasets: {MC: X-McRae}
    claims:
      - &beats_rand
        text: HOME beats random sentences at up to 5 a word, if the word is hidden
        method: {strategy: HOME, encoding: MASK}
        baseline: {strategy: RAND}
        metrics: [F1]
        max_sentences: 5
      - <<: *beats_rand
        text: HOME beats random sentences at up to 5 a word, if the word is shown
        method: {strategy: HOME, encoding: [AVG, LAST]}
      - <<: *beats_rand
        text: PMI beats random sentences at up to 5 a word, if the word is hidden
        method: {strategy: PMI, encoding: MASK}
      - <<: *beats_rand
        text: PMI beats random sentences at up to 5 a word, if the word is shown
        method: {strategy: PMI, encoding: [AVG, LAST]}
      - <<: *beats_rand
        text: DEF+HOME beats random sentences at up to 5 a word, if the word is hidden
        method: {strategy: DEF+HOME, encoding: MASK}
      - <<: *beats_rand
        text: DEF+HOME beats random sentences at up to 5 a word, if the word is shown
        method: {strategy: DEF+HOME, encoding: [AVG, LAST]}
      - <<: *beats_rand
        text: DEF+RAND beats random sentences at up to 5 a word, if the word is hidden
        method: {strategy: DEF+RAND, encoding: MASK}
      - <<: *beats_rand
        text: DEF+RAND beats random sentences at up to 5 a word, if the word is shown
        method: {strategy: DEF+RAND, encoding: [AVG, LAST]}
      - &trails_rand
        text: POS trails random sentences, if the word is hidden
        method: {strategy: POS, encoding: MASK}
        baseline: {strategy: RAND}
        leads: false
        metrics: [F1]
      - <<: *trails_rand
        text: GENERIC trails random sentences, if the word is hidden
        method: {strategy: GENERIC, encoding: MASK}
    layout: wang2022.layouts:by_sentences
    plot: wang2022.plot:plot
    finding: wang2022.layouts:best_strategies
    headline: true

  wang2022_poster2:
    id: poster2
    title: "wang2022, second table: strategies by model"
    about: Is the same way to pick a word's sentences best for every language model?
    datasets: $wang2022.settings:compared_datasets
    models: $wang2022.settings:compared_models
    strategies: $wang2022.comparison.strategies
    encodings: [MASK]
    scoring: wang2022.settings:at_most_sentences
    layout: wang2022.layouts:by_model
    finding: wang2022.layouts:highest_strategy

terms:
  LAYERS: shows the word, and averages all layers
  MC: McRae's properties of concrete nouns, such as edible, as wang2022 has them
  SS: "WordNet's supersenses: broad categories, such as animal or artifact"
  BD: "BabelNet's domains: topics, such as music or medicine"
