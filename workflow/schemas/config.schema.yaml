$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's configuration. config/config.yaml has the defaults, and docs/configuration.md the meanings.

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
  text: {type: string, minLength: 1}
  count: {type: integer, minimum: 1}
  names: {type: array, uniqueItems: true, items: {$ref: "#/$defs/name"}}
  texts: {type: array, uniqueItems: true, items: {$ref: "#/$defs/text"}}
  url: {type: [string, "null"], pattern: "^https?://"}
  size: {type: [integer, "null"], minimum: 1}
  share: {type: number, exclusiveMinimum: 0, maximum: 1}
  grid: {type: array, minItems: 1, uniqueItems: true, items: {type: number, exclusiveMinimum: 0}}
  grid_or_linear:
    type: object
    additionalProperties: false
    properties:
      C: {anyOf: [{$ref: "#/$defs/grid"}, {type: "null"}]}
  dataset:
    type: [string, object]
    minLength: 1
    required: [path]
    additionalProperties: false
    properties:
      path: {$ref: "#/$defs/text"}
      format: {$ref: "#/$defs/text"}
      nouns: {type: [string, "null"], minLength: 1}
      max_positives: {$ref: "#/$defs/size"}
      members: {anyOf: [{$ref: "#/$defs/dataset"}, {type: "null"}]}
      in_domain: {type: boolean}
      optional: {type: boolean}
      columns: {type: object, additionalProperties: {$ref: "#/$defs/text"}}
      decimal: {enum: [".", ","]}
  precision: {enum: [fp32, bf16, fp16, int8]}
  ks_or_null: {type: [array, "null"], minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
  rgcn:
    type: object
    additionalProperties: false
    properties:
      hidden: {$ref: "#/$defs/count"}
      learning_rate: {type: number, exclusiveMinimum: 0}
      smoothness: {type: number, minimum: 0}
      max_epochs: {$ref: "#/$defs/count"}
      patience: {$ref: "#/$defs/size"}
      prior: {type: boolean}
      bases: {$ref: "#/$defs/size"}
  example:
    type: [object, "null"]
    required: [dataset]
    additionalProperties: false
    properties:
      dataset: {$ref: "#/$defs/name"}
      show: {$ref: "#/$defs/texts", minItems: 1}
  paper:
    type: object
    additionalProperties: false
    properties:
      model: {$ref: "#/$defs/text"}
      revision: {type: [string, "null"]}
      sentences: {$ref: "#/$defs/count"}
      min_sentences: {$ref: "#/$defs/count"}
      datasets: {$ref: "#/$defs/names"}
  # Checked against the code's own table, so that a new strategy needs no change here.
  strategies: {$ref: "#/$defs/texts"}

type: object
additionalProperties: false
properties:
  name:
    $ref: "#/$defs/name"
    not: {enum: [cache, downloads]}
  seed: {type: integer, minimum: 0}
  data_dir: {$ref: "#/$defs/text"}
  results_dir: {$ref: "#/$defs/text"}
  device: {type: string, pattern: "^(auto|cpu|mps|cuda(:[0-9]+)?)$"}
  repeatable: {type: boolean}
  estimate: {type: [string, "null"]}
  partitions:
    type: object
    additionalProperties: false
    properties:
      cpu: {type: [string, "null"], minLength: 1}
      gpu: {type: [string, "null"], minLength: 1}

  corpus:
    type: object
    additionalProperties: false
    properties:
      description: {$ref: "#/$defs/text"}
      files: {$ref: "#/$defs/texts"}
      url: {$ref: "#/$defs/url"}
      accept_truncated: {type: boolean}
      shards: {$ref: "#/$defs/count"}

  definitions:
    type: object
    additionalProperties: false
    properties:
      description: {$ref: "#/$defs/text"}
      files: {$ref: "#/$defs/texts"}
      url: {$ref: "#/$defs/url"}

  generics:
    type: object
    additionalProperties: false
    properties:
      description: {$ref: "#/$defs/text"}
      files: {$ref: "#/$defs/texts"}

  prompts: {$ref: "#/$defs/text"}

  selection:
    type: object
    additionalProperties: false
    properties:
      min_tokens: {$ref: "#/$defs/count"}
      max_tokens: {$ref: "#/$defs/count"}
      pmi_min_count: {$ref: "#/$defs/count"}
      avoid_names: {type: boolean}

  encoder:
    type: object
    additionalProperties: false
    properties:
      precision: {$ref: "#/$defs/precision"}
      max_length: {type: integer, minimum: 3}
      mask_repeats: {type: boolean}
      batch_tokens: {type: [integer, "null"], minimum: 1}
      shards: {$ref: "#/$defs/count"}

  filter:
    type: object
    additionalProperties: false
    properties:
      backend: {enum: [auto, exact, hnsw]}
      memory_mb: {$ref: "#/$defs/count"}
      k: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
      outlier:
        type: object
        additionalProperties: false
        properties:
          keep: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/share"}}
          scope: {enum: [word, global]}

  svm:
    type: object
    additionalProperties: false
    properties:
      linear:
        type: object
        additionalProperties: false
        properties:
          C: {$ref: "#/$defs/grid"}
      rbf:
        type: object
        additionalProperties: false
        properties:
          C: {$ref: "#/$defs/grid"}
          gamma:
            type: array
            minItems: 1
            uniqueItems: true
            items: {anyOf: [{const: scale}, {type: number, exclusiveMinimum: 0}]}
      in_domain: {$ref: "#/$defs/grid_or_linear"}
      regression: {$ref: "#/$defs/grid_or_linear"}

  skipgram:
    type: object
    additionalProperties: false
    properties:
      dimension: {$ref: "#/$defs/count"}
      window: {$ref: "#/$defs/count"}
      negative: {$ref: "#/$defs/count"}
      min_count: {$ref: "#/$defs/count"}
      epochs: {$ref: "#/$defs/count"}

  logistic:
    type: object
    additionalProperties: false
    properties:
      learning_rate: {type: number, exclusiveMinimum: 0}
      weight_decay: {type: number, minimum: 0}
      batch_size: {$ref: "#/$defs/count"}
      max_epochs: {$ref: "#/$defs/count"}
      patience: {$ref: "#/$defs/count"}

  datasets:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/dataset"}

  li2021:
    type: object
    additionalProperties: false
    properties:
      model: {$ref: "#/$defs/text"}
      revision: {type: [string, "null"]}
      sentences: {$ref: "#/$defs/count"}
      min_sentences: {$ref: "#/$defs/count"}
      static_model: {type: [string, "null"], minLength: 1}
      datasets: {$ref: "#/$defs/names"}
      overrides:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            sentences: {$ref: "#/$defs/count"}
            min_sentences: {$ref: "#/$defs/count"}
            words: {$ref: "#/$defs/size"}
            classes: {$ref: "#/$defs/size"}
      vectors:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {type: [string, "null"], minLength: 1}
      skipgram: {type: boolean}
      depth:
        type: object
        additionalProperties: false
        properties:
          sentences: {type: object, additionalProperties: {$ref: "#/$defs/ks_or_null"}}
          k: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
          keep: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/share"}}
      similarity:
        type: object
        additionalProperties: false
        properties:
          k: {$ref: "#/$defs/count"}
          keep: {$ref: "#/$defs/share"}
      examples:
        type: object
        propertyNames: {enum: [table1, table6, table7, figure1, figure2, figure3]}
        additionalProperties: {$ref: "#/$defs/example"}

  ontology:
    type: object
    additionalProperties: false
    properties:
      sentences: {$ref: "#/$defs/size"}
      min_sentences: {$ref: "#/$defs/count"}
      k: {$ref: "#/$defs/ks_or_null"}
      dimension: {$ref: "#/$defs/count"}
      seeds: {$ref: "#/$defs/count"}
      folds: {$ref: "#/$defs/size"}
      methods: {$ref: "#/$defs/names"}
      ranker:
        type: object
        additionalProperties: false
        properties:
          vectors: {type: array, uniqueItems: true, items: {enum: [BEST, AVG_filter]}}
          seeds: {$ref: "#/$defs/count"}
      variants:
        type: object
        propertyNames: {pattern: "^[a-z0-9_]+$", not: {enum: [open, baselines, full, filter, filled, chosen, cost, vs]}}
        additionalProperties:
          type: [object, "null"]
          additionalProperties: false
          properties:
            methods: {$ref: "#/$defs/names"}
            back_off: {type: boolean}
            seeds: {$ref: "#/$defs/size"}
            rgcn: {$ref: "#/$defs/rgcn"}
      rgcn: {$ref: "#/$defs/rgcn"}
      overrides:
        type: object
        additionalProperties:
          type: object
          additionalProperties: false
          properties:
            k: {$ref: "#/$defs/ks_or_null"}
            seeds: {$ref: "#/$defs/count"}
            folds: {$ref: "#/$defs/size"}
            rgcn: {$ref: "#/$defs/rgcn"}

  best:
    type: object
    additionalProperties: false
    properties:
      recipe: {$ref: "#/$defs/text"}
      dictionaries: {anyOf: [{$ref: "#/$defs/texts"}, {type: "null"}]}
      peers:
        type: object
        additionalProperties: false
        properties:
          datasets: {$ref: "#/$defs/names"}
          subsamples:
            type: object
            additionalProperties:
              type: object
              additionalProperties: false
              properties:
                words: {$ref: "#/$defs/count"}
                classes: {$ref: "#/$defs/count"}
          rows:
            type: object
            propertyNames: {$ref: "#/$defs/name", not: {const: BEST}}
            additionalProperties:
              type: [object, "null"]
              additionalProperties: false
              properties:
                recipe: {$ref: "#/$defs/text"}
                model: {$ref: "#/$defs/text"}
                dictionaries: {$ref: "#/$defs/texts"}
                dimension: {$ref: "#/$defs/count"}
                precision: {$ref: "#/$defs/precision"}
                distilled: {type: boolean}
      words:
        type: object
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties: {$ref: "#/$defs/text"}
      datasets: {anyOf: [{$ref: "#/$defs/names"}, {type: "null"}]}
      ablation:
        type: object
        additionalProperties: false
        properties:
          datasets: {$ref: "#/$defs/names"}
          sentences: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}

  wang2022:
    type: object
    additionalProperties: false
    properties:
      model: {$ref: "#/$defs/text"}
      revision: {type: [string, "null"]}
      strategies: {$ref: "#/$defs/strategies"}
      sentences: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/count"}}
      min_sentences: {$ref: "#/$defs/count"}
      encodings: {type: array, minItems: 1, uniqueItems: true, items: {enum: [MASK, AVG, LAST]}}
      filters: {type: array, uniqueItems: true, items: {enum: [filter, outlier]}}
      datasets: {$ref: "#/$defs/names"}
      deduplicated: {$ref: "#/$defs/names"}
      svm_datasets: {$ref: "#/$defs/names"}
      subsample: {type: object, additionalProperties: {$ref: "#/$defs/size"}}
      comparison:
        type: object
        additionalProperties: false
        properties:
          models: {$ref: "#/$defs/texts"}
          strategies: {$ref: "#/$defs/strategies"}
          datasets: {anyOf: [{$ref: "#/$defs/names"}, {type: "null"}]}
