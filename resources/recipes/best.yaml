# The recommended recipe, chosen on validation data. docs/recipes.md explains the keys, and shows the search.
format_version: 1
views:
  - {name: kind, strategy: PROMPT, prompts: [kind_in_context]}
  - {name: sibling, strategy: PROMPT, prompts: [sibling_in_context]}
  - {name: properties, strategy: PROMPT, prompts: [adjective, quality, material, use]}
centre: true
normalise: true
dimension: null
