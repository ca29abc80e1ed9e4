# Any other scheduler, through your own commands. docs/workflow.md has an example.
#   snakemake --profile workflow/profiles/generic --configfile config/paper.yaml \
#     --cluster-generic-submit-cmd "COMMAND with {threads} {resources.mem_mb} {resources.runtime} {resources.gpu}"
executor: cluster-generic
jobs: 100
cores: 16 # the most that one job asks for
local-cores: 2
retries: 2
keep-going: true
latency-wait: 60
default-resources:
  gpu: 0
set-threads:
  encode: 4
  embed_words: 4
