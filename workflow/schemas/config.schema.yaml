$schema: https://json-schema.org/draft/2020-12/schema
description: The workflow's configuration. config/config.yaml has the defaults, and docs/configuration.md the meanings.

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
  text: {type: string, minLength: 1}
  count: {type: integer, minimum: 1}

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
      files: {type: array, uniqueItems: true, items: {$ref: "#/$defs/text"}}
      url: {type: [string, "null"], pattern: "^https?://"}
      accept_truncated: {type: boolean}
      shards: {$ref: "#/$defs/count"}

  selection:
    type: object
    additionalProperties: false
    properties:
      min_tokens: {$ref: "#/$defs/count"}
      max_tokens: {$ref: "#/$defs/count"}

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
      datasets: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/name"}}
