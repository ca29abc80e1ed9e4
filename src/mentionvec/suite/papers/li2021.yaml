# Li and others (2021). `tables/paper.py` explains the keys, and `__init__.py` the values that start with $.
name: li2021
authors: Li and others
url: https://arxiv.org/abs/2012.07580
introduction: >-
  li2021 is Li and others, “Modelling General Properties of Nouns by Selectively Averaging Contextualised
  Embeddings”. A noun's vector is the mean of BERT's vectors for its mentions in Wikipedia. A masked vector is from a
  sentence in which the noun is hidden. The filter drops mentions that fit no other noun.
published_file: published.tsv
verdict_note: The filter only affects a word with more than k sentences, so a run with few sentences is a weak test of it.
check: li2021.settings:check

defaults:
  paper: li2021
  model: $li2021.model
  revision: $li2021.revision
  datasets: $li2021.datasets
  sampled: [RAND]
  sentences: $li2021.sentences
  min_sentences: $li2021.min_sentences
  names: {STATIC: BERT_static, LAST: "NM_{}", MASK: "AVG_{}"}
  finding: by_method:highest_row

tables:
  li2021_table3: &table3
    id: "3"
    title: "li2021, Table 3: word classification with a linear SVM"
    about: How well can a property or a category, such as edible or bird, be read from a word's vector?
    only: {kind: classes}
    mentions_absent: true
    vectors: $li2021.vectors
    skipgram: $li2021.skipgram
    strategies: [RAND]
    encodings: [STATIC, LAST, MASK]
    filters: [none, outlier, filter]
    folder: li2021
    overrides: $li2021.overrides
    shown: $li2021.settings:shown
    classifier: linear
    claims:
      - text: Filtered masked vectors classify better than BERT's static ones
        method: AVG_filter
        baseline: BERT_static
      - text: Filtered masked vectors classify better than skip-gram
        method: AVG_filter
        baseline: SG
      - text: Filtered masked vectors classify better than GloVe
        method: AVG_filter
        baseline: GloVe
      - text: Masking the word helps classification
        method: AVG_all
        baseline: NM_all
      - text: The filter improves masked vectors
        method: AVG_filter
        baseline: AVG_all
        about_filter: true
      - text: The filter beats removing outliers
        method: AVG_filter
        baseline: AVG_outlier
        about_filter: true
      - text: The filter harms unmasked vectors
        method: NM_filter
        baseline: NM_all
        leads: false
        about_filter: true
    results: li2021.words:results
    layout: li2021.words:layout
    finding: li2021.words:reproduction
    headline: true

  li2021_table4:
    <<: *table3
    id: "4"
    title: "li2021, Table 4: word similarity"
    about: Do words that people find alike have vectors that are alike?
    only: {kind: pairs}
    claims:
      - text: On word similarity, masked vectors trail unmasked ones
        method: AVG_filter
        baseline: NM_all
        leads: false
    finding: by_method:highest_row
    headline: false

  li2021_table8:
    <<: *table3
    id: "8"
    title: "li2021, Table 8: word classification with an RBF SVM"
    about: >-
      How well can a property or a category, such as edible or bird, be read from a word's vector?
      Here it needn't be linear.
    classifier: rbf
    finding: by_method:highest_row
    headline: false

  li2021_table9:
    <<: *table3
    id: "9"
    title: "li2021, Table 9: word classification with in-domain negatives"
    about: >-
      How well can a property or a category, such as edible or bird, be read from a word's vector?
      Here a class must be told from all the dataset's other nouns, which is harder.
    only: {kind: classes, in_domain: true}
    in_domain: true
    folder: $li2021.settings:in_domain_folder
    subsamples: $li2021.in_domain_subsamples
    finding: by_method:highest_row
    headline: false

  li2021_table10: &table10
    <<: *table3
    id: "10"
    title: "li2021, Table 10: predicting the Glasgow norms, or other ratings"
    about: How well can people's ratings of a word, such as how concrete or pleasant it is, be predicted from its vector?
    only: {kind: ratings}
    without: {format: anew}
    claims:
      - text: On ratings, masked vectors trail unmasked ones
        method: AVG_filter
        baseline: NM_all
        leads: false
      - text: On ratings, masked vectors beat skip-gram
        method: AVG_filter
        baseline: SG
    finding: by_method:highest_row
    headline: false

  li2021_table12:
    <<: *table10
    id: "12"
    title: "li2021, Table 12: predicting the ANEW norms"
    only: {kind: ratings, format: anew}
    without: {}

  li2021_depth:
    id: 3-depth
    published_as: "3"
    title: "li2021, Table 3 by depth: the filter as sentences are added"
    about: The filter can act only on a word with many sentences. Does it help more as sentences are added?
    datasets: $li2021.depth:datasets
    model: $li2021.depth:model
    revision: $li2021.depth:revision
    encodings: [LAST, MASK]
    filters: [none, outlier, filter]
    folder: li2021-depth
    overrides: $li2021.depth:overrides
    k: $li2021.depth.k
    keep: $li2021.depth.keep
    scoring: li2021.depth:scoring
    claims:
      - text: From 100 sentences, the filter improves masked vectors
        method: AVG_filter
        baseline: AVG_all
        min_sentences: 100
        about_filter: true
      - text: From 100 sentences, the filter beats removing outliers
        method: AVG_filter
        baseline: AVG_outlier
        min_sentences: 100
        about_filter: true
      - text: From 100 sentences, the filter harms unmasked vectors
        method: NM_filter
        baseline: NM_all
        leads: false
        min_sentences: 100
        about_filter: true
    results: li2021.depth:results
    layout: li2021.depth:layout
    finding: li2021.depth:finding
    headline: true

  li2021_table5:
    id: "5"
    title: "li2021, Table 5: ontology completion"
    about: >-
      Some of an ontology's rules are hidden, and a graph network (R-GCN) must find them again, from the other rules
      and from the vectors of the concepts' names. A figure is the mean over folds and trainings.
    parts: $li2021.completion:parts
    only: {kind: ontology}
    mentions_absent: true
    vectors: $li2021.vectors
    skipgram: $li2021.skipgram
    methods: li2021.completion:methods
    folder: ontology
    sentences: $li2021.completion:sentences
    min_sentences: $ontology.min_sentences
    filters: [filter]
    k: $li2021.completion:all_ks
    folds: $li2021.completion:folds
    recipe: $best.recipe
    scoring: li2021.completion:scoring
    results: li2021.completion:results
    layout: li2021.completion_layout:layout
    finding: li2021.completion_layout:finding
    headline: true
    unscored: "No ontology is scored: the corpus mentions too few of their concepts."

  li2021_static:
    id: 3-full
    title: "li2021, static rows: the baselines that need no corpus, on the full datasets"
    about: These rows need no corpus, so every word is scored. With the paper's model, they test our evaluation.
    models: $li2021.static_model
    encodings: [STATIC]
    folder: li2021-full
    all_words: true
    parts:
      - id: 3-full
        published_as: "3"
        title: "As Table 3: word classification with a linear SVM"
        only: {kind: classes}
        vectors: $li2021.vectors
      - id: 4-full
        published_as: "4"
        title: "As Table 4: word similarity"
        only: {kind: pairs}
      - id: 8-full
        published_as: "8"
        title: "As Table 8: word classification with an RBF SVM"
        only: {kind: classes}
        classifier: rbf
      - id: 9-full
        published_as: "9"
        title: "As Table 9: word classification with in-domain negatives"
        only: {kind: classes, in_domain: true}
        in_domain: true
      - id: 10-full
        published_as: "10"
        title: "As Table 10: predicting the Glasgow norms, or other ratings"
        only: {kind: ratings}
        without: {format: anew}
      - id: 12-full
        published_as: "12"
        title: "As Table 12: predicting the ANEW norms"
        only: {kind: ratings, format: anew}
      # It is not laid out, but shows how much of a baseline's gap to its published score is due to our grid.
      - id: 3-full-grid
        only: {kind: classes}
        vectors: $li2021.vectors
        encodings: []
        scoring: li2021.baselines:papers_grid
    results: li2021.words:results
    layout: li2021.static:layout
    finding: li2021.static:finding

exhibits:
  li2021_table1: &example
    title: "li2021, Table 1: what fits the mask"
    folder: li2021
    example: $li2021.examples.table1
    reads: [selection, model]
    inputs: li2021.exhibits:of_example
    make: li2021.examples:predictions

  li2021_table2: &sizes
    title: "li2021, Table 2: the classification datasets"
    folder: li2021
    kinds: [classes]
    inputs: li2021.exhibits:of_datasets
    make: li2021.sizes:sizes

  li2021_table6: &scored_example
    <<: *example
    title: "li2021, Table 6: nearest neighbours"
    example: $li2021.examples.table6
    reads: [selection, model, dataset, scores, vectors, ranks]
    make: li2021.examples:neighbours

  li2021_table7:
    <<: *scored_example
    title: "li2021, Table 7: sentences that the filter dropped"
    example: $li2021.examples.table7
    make: li2021.examples:dropped

  li2021_table11:
    <<: *sizes
    title: "li2021, Table 11: the datasets of ratings and pairs"
    kinds: [ratings, pairs]

  li2021_figure1:
    <<: *scored_example
    title: "li2021, Figure 1: one word's mentions"
    example: $li2021.examples.figure1
    reads: [selection, model, dataset, scores, vectors, ranks, receipts]
    make: li2021.figures:mentions
    is_figure: true

  li2021_figure2:
    <<: *scored_example
    title: "li2021, Figure 2: classes among static and averaged vectors"
    example: $li2021.examples.figure2
    make: li2021.figures:classes
    is_figure: true

  li2021_figure3:
    <<: *scored_example
    title: "li2021, Figure 3: cosines"
    example: $li2021.examples.figure3
    make: li2021.figures:cosines
    is_figure: true

terms:
  AVG_all: the mean of all mentions, with the noun hidden (masked)
  AVG_outlier: the mean of those masked mentions that are nearest to the mean
  AVG_filter: "li2021's method: the mean of masked mentions, except those whose k nearest are all of that noun"
  NM_all: the mean of all mentions, with the noun shown (not masked)
  NM_outlier: as AVG_outlier, with the noun shown
  NM_filter: as AVG_filter, with the noun shown
  BERT_static: the noun's input embedding in BERT, without any sentence
  SG: skip-gram (word2vec) vectors
  GloVe: vectors from counts of co-occurring words
  X-McRae: properties of concrete nouns, such as edible or made of metal
  CSLB: a larger set of properties of concrete nouns
  Morrow: everyday categories, such as birds or tools
  WordNet: "WordNet's supersenses: broad categories, such as animal or artifact"
  BabelNet: "BabelNet's domains: topics, such as music or medicine"
  SemEval: pairs of words, with people's scores for how alike they are
  SimLex: pairs of words, with people's scores for how alike they are
  WordSim: pairs of words, with people's scores for how alike they are
  Glasgow-AROU: "people's ratings of a word: how exciting"
  Glasgow-VAL: "people's ratings of a word: how pleasant"
  Glasgow-DOM: "people's ratings of a word: how much in control"
  Glasgow-CNC: "people's ratings of a word: how concrete"
  Glasgow-IMAG: "people's ratings of a word: how easy to picture"
  Glasgow-FAM: "people's ratings of a word: how familiar"
  Glasgow-AOA: "people's ratings of a word: how late it is learnt"
  Glasgow-SIZE: "people's ratings of a word: how large"
  Glasgow-GEND: "people's ratings of a word: how masculine"
  Wine: a small ontology of that subject
  Economy: a small ontology of that subject
  Olympics: a small ontology of that subject
  Transport: a small ontology of that subject
  SUMO: a large, general ontology
  Restricted: >-
    li2021's score, which counts only predictions among the concepts and templates of the hidden rules.
    A user would not know those
  Open F1: counts all predictions
  random: the graph network on random vectors, so it has the graph alone
  shuffled(AVG_filter): "like each row of that form, a control: the graph network with each concept given another's vector"
  similarity(AVG_filter): "like each row of that form, it has no graph: similar concepts vote for their rules"
  everything: predicts every candidate rule
