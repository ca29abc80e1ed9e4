# A SLURM cluster. docs/workflow.md has the steps, and how to name an account or a partition.
#   snakemake --profile workflow/profiles/slurm --configfile config/paper.yaml
# Never add `--resources gpu=N` here: it would let only N GPU jobs wait in the queue.
executor: slurm
jobs: 100
cores: 16 # the most that one job asks for
local-cores: 2
retries: 2
keep-going: true
latency-wait: 60
# A job's command can be too long for an argument of sbatch.
slurm-pass-command-as-script: true
set-threads:
  encode: 4
  embed_words: 4
