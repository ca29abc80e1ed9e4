# One workstation with NVIDIA GPUs:
#   snakemake --profile workflow/profiles/gpu --configfile config/paper.yaml
# With N GPUs, add `--resources gpu=N`. Each job then takes a GPU that no other job has.
cores: all
retries: 2
keep-going: true
resources:
  gpu: 1
set-threads:
  encode: 4
  embed_words: 4
  rank_mentions: 4
set-resources:
  encode:
    gpu: 1
    device: cuda
  embed_words:
    gpu: 1
    device: cuda
  export_vectors:
    gpu: 1
    device: cuda
  score_ontology:
    gpu: 1
    device: cuda
  rank_mentions:
    gpu: 1
    device: cuda
