# The datasets that a config or `mentionvec evaluate --dataset` can name. A config's own `datasets` add to them.
# `words` lets a run be sized before anything is downloaded.
datasets:
  Categories: resources:demo/categories
  Intuitions: {path: "resources:demo/ratings.csv", format: ratings}
  WordSim-353: {path: "package:gensim/test/test_data/wordsim353.tsv", format: pairs}
  Toy: resources:demo/ontology.ttl
  X-McRae: {path: properties/li2021/x-macre, in_domain: false, words: 514}
  CSLB: {path: properties/li2021/cslb, words: 7318}
  Morrow: {path: properties/li2021/morrow, words: 1744}
  WordNet:
    path: properties/li2021/wordnet
    members: {path: wordnet/data.noun, format: wordnet}
    words: 18201
  BabelNet:
    path: properties/li2021/babelnet
    members: properties/wang2022/BD
    words: 12478
  SemEval: {path: similarity/semeval17, format: semeval, words: 915}
  SimLex: {path: similarity/simlex999/SimLex-999.txt, format: simlex, words: 751}
  WordSim: {path: similarity/wordsim353/wordsim_similarity_goldstandard.txt, format: pairs, words: 277}
  Glasgow: {path: norms/glasgow/13428_2018_1099_MOESM2_ESM.csv, format: glasgow, nouns: wordnet/data.noun, words: 3594}
  ANEW: {path: norms/anew/ANEW.txt, format: anew, nouns: wordnet/data.noun, optional: true}
  Wine: {path: ontology/folds/wine/10_fold, words: 137}
  Economy: {path: ontology/folds/economy/10_fold, words: 324}
  Olympics: {path: ontology/folds/olympics/10_fold, words: 146}
  Transport: {path: ontology/folds/transport/10_fold, words: 418}
  SUMO: {path: ontology/folds/sumo/3_fold, words: 4552}
  MC: {path: properties/wang2022/MC, words: 475}
  wang2022.CSLB: {path: properties/wang2022/CSLB, words: 570}
  SS: {path: properties/wang2022/SS, words: 24324}
  BD: {path: properties/wang2022/BD, words: 43319}
