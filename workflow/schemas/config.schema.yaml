$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's configuration. config/config.yaml has the defaults, and docs/configuration.md the meanings.

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
  text: {type: string, minLength: 1}
  count: {type: integer, minimum: 1}
  names: {type: array, uniqueItems: true, items: {$ref: "#/$defs/name"}}
  texts: {type: array, uniqueItems: true, items: {$ref: "#/$defs/text"}}
  url: {type: [string, "null"], pattern: "^https?://"}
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
      precision: {enum: [fp32, bf16, fp16, int8]}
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
          keep: {type: array, minItems: 1, uniqueItems: true, items: {type: number, exclusiveMinimum: 0, maximum: 1}}
          scope: {enum: [word, global]}

  svm:
    type: object
    additionalProperties: false
    properties:
      linear:
        type: object
        additionalProperties: false
        properties:
          C: {type: array, minItems: 1, uniqueItems: true, items: {type: number, exclusiveMinimum: 0}}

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
    additionalProperties: {$ref: "#/$defs/text"}

  li2021:
    type: object
    additionalProperties: false
    properties:
      model: {$ref: "#/$defs/text"}
      revision: {type: [string, "null"]}
      sentences: {$ref: "#/$defs/count"}
      min_sentences: {$ref: "#/$defs/count"}
      datasets: {$ref: "#/$defs/names"}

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
      subsample: {type: object, additionalProperties: {type: [integer, "null"], minimum: 1}}
      comparison:
        type: object
        additionalProperties: false
        properties:
          models: {$ref: "#/$defs/texts"}
          strategies: {$ref: "#/$defs/strategies"}
          datasets: {anyOf: [{$ref: "#/$defs/names"}, {type: "null"}]}
