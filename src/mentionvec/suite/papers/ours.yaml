# mentionvec's own method, the recipe, under li2021's datasets and protocol. `tables/paper.py` explains the keys.
name: ours
introduction: BEST is in neither paper. It is mentionvec's own recipe, which reads dictionaries and needs no corpus.
published_file: published.tsv
check: ours.settings:check

defaults:
  paper: li2021
  section: Beyond the papers
  model: $li2021.model
  revision: $li2021.revision
  sampled: [RAND]
  recipe: $best.recipe
  encodings: [RECIPE]
  published_as: "3"
  results: ours.results:results
  finding: by_method:highest_row

tables:
  best:
    id: best
    title: "Ours: the recipe's scores"
    about: The vectors that `mentionvec embed` gives, put to li2021's tests. Every word of a dataset is scored.
    datasets: $ours.settings:datasets
    folder: best
    all_words: true
    min_sentences: 0
    parts:
      - id: best
        title: Word classification with a linear SVM
        only: {kind: classes}
        word_lists: $best.words
      - id: best-corpus
        title: Word classification with a linear SVM, where the recipe reads the corpus too
        datasets: $best.corpus_datasets
        folder: best-corpus
        optional_views: true
      - id: best-similarity
        published_as: "4"
        title: Word similarity
        only: {kind: pairs}
      - id: best-ratings
        published_as: "10"
        title: Ratings
        datasets: $best.datasets
        only: {kind: ratings}
    layout: ours.layouts:beside_published
    finding: ours.layouts:above_published
    headline: true

  best_paired:
    id: best-paired
    title: "Ours: the recipe beside li2021's method, on the same words"
    about: Published scores come from other words and another corpus. Here both methods face the words of Table 3.
    datasets: $best.paired_datasets
    <<: &words_of_table3
      min_sentences: $li2021.min_sentences
      overrides: $li2021.overrides
      shown: $li2021.settings:shown
    folder: best-paired
    parts:
      - encodings: [RECIPE]
      - encodings: [MASK]
        folder: li2021
    results: ours.paired:results
    layout: ours.paired:layout
    finding: ours.paired:finding
    headline: true

  corpus_method:
    id: corpus-method
    title: "Ours: a method that uses only the corpus, beside li2021's"
    about: >-
      It has the corpus, the model and the number of sentences of AVG_filter. It skips mentions inside names, weighs the
      others by the filter's ranks, and centres and scales the means.
    datasets: $best.paired_datasets
    <<: *words_of_table3
    sentences: $li2021.sentences
    encodings: [MASK]
    folder: corpus-method
    recipe: null
    parts:
      - strategies: [COMMON]
        aggregators: [soft]
      - folder: li2021
    results: ours.paired:results
    layout: ours.paired:layout
    finding: ours.paired:finding

  best_peers:
    id: best-peers
    title: "Ours: what else could embed a list of words"
    about: >-
      Each row is what `embed` gives with other settings and no corpus, or else model2vec's default distillation of the
      model. A subsample trains on fewer words, so compare these rows only with each other.
    datasets: $best.peers.datasets
    methods: ours.settings:peers
    <<: *words_of_table3
    overrides: $ours.settings:subsamples_of_table3
    subsamples: $best.peers.subsamples
    folder: best-peers
    all_words: true
    embedding: ours.settings:peer_embedding
    results: ours.results:peer_results
    layout: ours.layouts:peers
    finding: ours.layouts:nearest_peer

  best_ablation:
    id: best-ablation
    title: "Ours: the recipe's parts, and their cost"
    about: >-
      What does each part of the recipe add, and at what cost? Masked RAND n is the papers' plain mean over n random
      sentences with the word hidden.
    datasets: $best.ablation.datasets
    <<: *words_of_table3
    folder: best-ablation
    embedding: ours.settings:with_ablations
    results: ours.results:ablation_results
    layout: ours.layouts:ablation
    plot: ours.plot:plot

  ontology_ranker:
    id: 5-ours
    published_as: "5"
    title: "Ours: ontology completion with a learnt ranker"
    about: "The task of li2021's Table 5, on its folds: hidden rules of an ontology must be found again."
    datasets: $li2021.datasets
    only: {kind: ontology}
    methods: ours.ranker:methods
    folder: ontology
    scoring: ours.ranker:scoring
    results: ours.ranker:results
    layout: ours.ranker:layout
    finding: ours.ranker:finding
    unscored: No ontology has enough rules to be scored.

terms:
  BEST: mentionvec's own recipe, which joins a word's definitions, the word itself, and a prompt for its kind
  AVG_all+soft: mentionvec's own mean of masked mentions outside names, in which one that fits no other noun weighs less
  Published best: the highest cell of that column in li2021, by any of its methods or baselines
  Cost: tokens through BERT-base for the average word, where a smaller model's tokens count for less
  RANKER: >-
    mentionvec's learnt ranker of missing rules, which sees the known rules, the names' spelling, and the recipe's
    vectors or those in brackets. For the restricted score it has a model and a threshold of its own
  RANKER(open model): the ranker with one model for both scores, as the published ones have. Compare this row with them
  shared word: predicts the rules whose names have a word in common
