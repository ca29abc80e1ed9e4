"""The benchmark of ontology completion: folds, templates, the R-GCN and their scores."""
