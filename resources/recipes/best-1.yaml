# The default of release 0.2: six prompts through the main model.
format_version: 1
views:
  - {name: kind, strategy: PROMPT, prompts: [kind_in_context]}
  - {name: sibling, strategy: PROMPT, prompts: [sibling_in_context]}
  - {name: properties, strategy: PROMPT, prompts: [adjective, quality, material, use]}
centre: true
normalise: true
dimension: null
