# The datasets that a config or `mentionvec evaluate --dataset` can name. A config's own `datasets` add to them.
datasets:
  Categories: resources:demo/categories
  Intuitions: {path: "resources:demo/ratings.csv", format: ratings}
  WordSim-353: {path: "package:gensim/test/test_data/wordsim353.tsv", format: pairs}
  Toy: resources:demo/ontology.ttl
  X-McRae: {path: properties/li2021/x-macre, in_domain: false}
  CSLB: properties/li2021/cslb
  Morrow: properties/li2021/morrow
  WordNet:
    path: properties/li2021/wordnet
    members: {path: wordnet/data.noun, format: wordnet}
  BabelNet:
    path: properties/li2021/babelnet
    members: properties/wang2022/BD
  SemEval: {path: similarity/semeval17, format: semeval}
  SimLex: {path: similarity/simlex999/SimLex-999.txt, format: simlex}
  WordSim: {path: similarity/wordsim353/wordsim_similarity_goldstandard.txt, format: pairs}
  Glasgow: {path: norms/glasgow/13428_2018_1099_MOESM2_ESM.csv, format: glasgow, nouns: wordnet/data.noun}
  ANEW: {path: norms/anew/ANEW.txt, format: anew, nouns: wordnet/data.noun, optional: true}
  Wine: ontology/folds/wine/10_fold
  Economy: ontology/folds/economy/10_fold
  Olympics: ontology/folds/olympics/10_fold
  Transport: ontology/folds/transport/10_fold
  SUMO: ontology/folds/sumo/3_fold
  MC: properties/wang2022/MC
  wang2022.CSLB: properties/wang2022/CSLB
  SS: properties/wang2022/SS
  BD: properties/wang2022/BD
