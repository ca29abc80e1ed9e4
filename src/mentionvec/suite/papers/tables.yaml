# What a table in a user's config is given, to stand beside the papers' tables.
name: tables
introduction: >-
  This table is declared in the run's config. It has a row for every combination of the models, strategies,
  encodings, layers, filters and numbers of sentences that are listed there.
authors: the config
check: by_levels.checks:check
lists_choices: false

defaults:
  paper: tables
  section: Declared tables
  model: $li2021.model
  revision: $li2021.revision
  results: by_levels.results:results
  layout: by_levels.layout:layout
  finding: by_levels.layout:finding
  plot: by_levels.plot:plot
